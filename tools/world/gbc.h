// Worlds on the Game Boy Color: docs/game-boy-color.md.
#ifndef ZILCH_TOOLS_WORLD_GBC_H
#define ZILCH_TOOLS_WORLD_GBC_H

#include "tools/world/world.h"

// For a viewer, which has all 8 palettes. Every world that converts within them can be shown.
extern const WorldLimits world_gbc_limits;

// Appends a whole cartridge to an empty buffer. It runs SDCC's assembler, in a temporary folder.
bool world_gbc_viewer(const World *world, const char *sdk_folder, Buffer *rom, Diagnostics *diag);

#endif
