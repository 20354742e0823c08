#include "tools/project/builder.h"

bool build_for_gbc(Builder *builder)
{
    return diag_error(builder->diag, NOWHERE, "this Zilch cannot build for that machine");
}
