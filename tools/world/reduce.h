// What the two ways of reducing colours share: reduce_patch.c and reduce_zones.c.
#ifndef ZILCH_TOOLS_WORLD_REDUCE_H
#define ZILCH_TOOLS_WORLD_REDUCE_H

#include "tools/world/quantise.h"
#include "tools/world/stages.h"

typedef struct Tint {
    uint16_t colour, pixels;
} Tint;

// The colours of each cell. Those of cell n run from `starts[n]` to before `starts[n + 1]`.
typedef struct Reducer {
    const PackJob *job;
    Tint *tints;
    uint32_t *starts;
    Census *census;  // empty between uses
} Reducer;

// Every cell has a palette, though that may lack its colours. No limit is broken.
typedef struct Approximation {
    uint32_t *homes;
    ColourSet *palettes;
    uint32_t palette_count;
    uint64_t error;
} Approximation;

// The error of a cell in a palette that is not empty. It stops counting at `enough`.
uint32_t cell_error(const Reducer *reducer, size_t cell, const ColourSet *palette, uint32_t enough);

// The best palette for one cell.
ColourSet palette_for_cell(const Reducer *reducer, size_t cell);

// Fits each palette to the cells that have it. One that has none becomes empty.
void refit_palettes(const Reducer *reducer, Approximation *approximation);

void approximation_free(Approximation *approximation);

// Keeps a packing, and gives the cells that it left out the nearest palettes that can be had.
Approximation patch_packing(const Reducer *reducer, const Packing *packing);

// Makes all palettes afresh.
Approximation fit_zones(const Reducer *reducer);

#endif
