// Shares the console's palettes out among a project's assets: docs/projects.md, "Palettes".
//
// The palettes of what is always there come first. The scenes take turns with those that follow, and after
// them the pictures that cover the screen take turns.
#ifndef ZILCH_PROJECT_PALETTE_GROUPS_H
#define ZILCH_PROJECT_PALETTE_GROUPS_H

#include "tools/project/asset.h"

// Palettes that are loaded together.
typedef struct PaletteGroup {
    const struct PaletteGroup *outer;  // loaded whenever this one is; NULL for the common group
    const char *scene;                 // its identifier, if it is a scene's
    const Asset *first_member;
    size_t first, count;
    Palette palettes[PALETTE_COUNT];
    uint16_t handle;  // for the helpers; not set here
} PaletteGroup;

typedef struct PaletteGroups {
    LIST_OF(PaletteGroup *) list;  // the common group first, and each after its outer one
    PaletteGroup **of_asset;
    size_t first_free;
    LIST_OF(Palette) counted;  // the actors', which belong to no group: a world loads them as they are needed
} PaletteGroups;

// The result is in the memory of `assets`.
bool palette_groups_make(PaletteGroups *groups, Assets *assets, uint16_t background, Diagnostics *diag);

// The palette of a group, or of an outer one, that has what is needed, and its number; or NULL.
const Palette *palette_group_find(const PaletteGroup *group, const Palette *need, uint8_t *number);

// The same among the counted ones, whose numbers start from 1.
const Palette *palette_groups_find_counted(const PaletteGroups *groups, const Palette *need, uint8_t *number);

#endif
