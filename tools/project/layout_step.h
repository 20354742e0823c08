// Checks a project's layout against its assets, and writes the layout's constants: docs/layouts.md.
#ifndef ZILCH_PROJECT_LAYOUT_STEP_H
#define ZILCH_PROJECT_LAYOUT_STEP_H

#include "tools/layout/layout.h"
#include "tools/project/asset_rom.h"
#include "tools/project/builder.h"

// A project with no layout passes. For a machine with no assets, the last two are NULL.
bool layout_step(const Builder *builder, const Assets *assets, const AssetRom *rom);

// The assets of the project that a layout lies in, for checking it outside a build. Set the first three.
typedef struct LayoutProject {
    const char *layout_path, *stamp;  // the stamp tells this Zilch from others
    Diagnostics *diag;

    Manifest manifest;
    Assets assets;
    AssetRom rom;
    LayoutAssets sizes;
    Arena memory;
} LayoutProject;

// A layout's `find_assets`, whose context is a LayoutProject. It converts the assets, and builds no code.
const LayoutAssets *layout_project_find_assets(void *context);
void layout_project_free(LayoutProject *project);

#endif
