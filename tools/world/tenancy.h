// Which cells have which palettes while a packing is being made, and so which windows are full.
//
// A window goes by its top left cell. A palette is present in a window if any of the window's cells has it.
#ifndef ZILCH_TOOLS_WORLD_TENANCY_H
#define ZILCH_TOOLS_WORLD_TENANCY_H

#include "tools/world/pack.h"

enum { MAX_WINDOW_SIDE = 32, MAX_WINDOW_PALETTES = 16, MAX_NEIGHBOURS = 25 * MAX_WINDOW_PALETTES };

#define NO_CELL UINT32_MAX

// The windows that hold a cell, and a bit for each of them.
typedef struct Windows {
    int left, top, across, down;
    uint32_t rows[MAX_WINDOW_SIDE];
} Windows;

typedef struct Tenant {
    uint32_t next, previous;  // among the cells of its palette
} Tenant;

typedef struct Home {
    uint8_t
        *reach;  // for each row of cells, a bit for each column of windows in which that row has the palette
    uint32_t first_cell, cell_count;
    uint64_t listed;  // when it was last put in a list
} Home;

// The palettes of a square of cells that is no larger than a window.
typedef struct Block {
    uint32_t homes[MAX_WINDOW_PALETTES], uses[MAX_WINDOW_PALETTES];
} Block;

typedef struct Tenancy {
    const PackJob *job;
    int across, down;  // of windows
    size_t stride;     // the bytes of a row of bits
    uint8_t *counts;   // of palettes, for each window
    uint8_t *full;     // a bit for each window
    uint32_t *home_of;
    Tenant *tenants;
    Home *homes;
    uint32_t home_limit, homes_made, homes_in_use;
    uint32_t *vacant;  // the homes that were made and are not in use
    int block_columns, block_rows, blocks_across;
    Block *blocks;
    uint64_t lists_made;
} Tenancy;

Tenancy tenancy_new(const PackJob *job);
void tenancy_free(Tenancy *tenancy);

// Gives a cell the palette of that number, or a new one for NO_HOME, and returns which. No window may be in
// the way.
uint32_t tenancy_enter(Tenancy *tenancy, uint32_t cell, uint32_t number);
void tenancy_leave(Tenancy *tenancy, uint32_t cell);

// Finds the full windows that would gain a palette if a cell had `home`, which may be NO_HOME. Returns how
// many would gain one, full or not.
int tenancy_obstacles(const Tenancy *tenancy, uint32_t cell, uint32_t home, Windows *blocked);

static inline bool windows_any(const Windows *windows)
{
    uint32_t any = 0;
    for (int i = 0; i < windows->down; i++) {
        any |= windows->rows[i];
    }
    return any != 0;
}

// The first of some windows, or else the last. There is at least one.
void windows_pick(const Windows *windows, bool first, int *left, int *top);

// Whether no window is in the way.
bool tenancy_admits(const Tenancy *tenancy, uint32_t cell, uint32_t home);

// Lists the palettes that share a window with a cell, and some that nearly do. Returns their number.
int tenancy_neighbours(Tenancy *tenancy, uint32_t cell, uint32_t list[MAX_NEIGHBOURS]);

#endif
