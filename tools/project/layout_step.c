#include "tools/project/layout_step.h"

bool layout_step(const Builder *builder, const Assets *assets, const AssetRom *rom)
{
    (void)assets, (void)rom;
    return !builder->manifest.layout.path ||
           diag_error(builder->diag, builder->manifest.layout.place, "this Zilch cannot check layouts");
}
