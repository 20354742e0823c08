// Worlds on the console, in the form that sdk/lib/world reads: docs/worlds.md.
#ifndef ZILCH_TOOLS_WORLD_CONSOLE_H
#define ZILCH_TOOLS_WORLD_CONSOLE_H

#include "tools/world/world.h"

enum { WORLD_CONSOLE_HEADER_SIZE = 32, WORLD_CONSOLE_CHANGE_SIZE = 16 };

// For a viewer, which has all 16 palettes.
extern const WorldLimits world_console_limits;

// Appends a whole package to an empty buffer. It refuses a world that the ROM cannot hold.
bool world_console_viewer(const World *world, const char *sdk_folder, Buffer *package, Diagnostics *diag);

// ---- The pieces, for a project's build

typedef struct ConsoleTable {
    unsigned bank, offset;
} ConsoleTable;

// A world's size, and where its pieces are.
typedef struct ConsoleWorld {
    int width, height;  // in pixels
    unsigned first_bank;
    unsigned actor_slot, map_slot;  // the first hardware palette of each; the map has all from its own on
    ConsoleTable regions, boxes, homes, actor_palettes;
    unsigned object_count;
} ConsoleWorld;

// Appends whole banks of cells, palettes and patterns. They are right for bank 0.
bool world_console_banks(const World *world, Buffer *banks, Diagnostics *diag);

// Makes those right for the world's `first_bank`.
void world_console_relocate(const ConsoleWorld *placed, uint8_t *banks);

// Below, `after` is the grid of tools/world/console_changes.h, or NULL.

// The most palettes that a window can need, whichever changes are made.
int world_console_peak(const World *world, const WorldCell *after);

// Appends the table that says which copies of cells are safe, if the map has so many palette slots.
void world_console_regions(const World *world, const WorldCell *after, int slots, Buffer *regions);

// Appends a block of cells as world_change reads them. They are right for bank 0.
void world_console_change(const World *world, const WorldCell *after, Rectangle block, Buffer *cells);

// Makes those right for the world's `first_bank`.
void world_console_relocate_change(const ConsoleWorld *placed, Buffer *cells);

void world_console_change_entry(const ConsoleWorld *placed, Rectangle block, ConsoleTable cells,
                                uint8_t entry[WORLD_CONSOLE_CHANGE_SIZE]);

void world_console_header(const ConsoleWorld *placed, uint8_t header[WORLD_CONSOLE_HEADER_SIZE]);

#endif
