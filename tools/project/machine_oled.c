#include "tools/project/builder.h"

bool build_for_oled(Builder *builder)
{
    return diag_error(builder->diag, NOWHERE, "this Zilch cannot build for that machine");
}
