// Checks a project's layout against its assets, and writes the layout's constants: docs/layouts.md.
#ifndef ZILCH_PROJECT_LAYOUT_STEP_H
#define ZILCH_PROJECT_LAYOUT_STEP_H

#include "tools/project/asset_rom.h"
#include "tools/project/builder.h"

// A project with no layout passes.
bool layout_step(const Builder *builder, const Assets *assets, const AssetRom *rom);

#endif
