// Gives each cell a palette that holds its colours, so that no window uses too many palettes.
#ifndef ZILCH_TOOLS_WORLD_PACK_H
#define ZILCH_TOOLS_WORLD_PACK_H

#include "tools/world/colour_set.h"

#define NO_HOME UINT32_MAX

// A window is no larger than the grid, and has at most 32 places along either side that hold any one cell.
typedef struct PackJob {
    int columns, rows, window_columns, window_rows;
    int colours, palettes;   // the most in a palette, and in a window
    uint32_t max_palettes;   // in all
    const ColourSet *needs;  // for each cell. One that needs nothing is left without a home.
    void (*progress)(void *context, unsigned percent);
    void *progress_context;
} PackJob;

// No window has too many palettes, but cells may be left out, and there may be too many palettes in all.
typedef struct Packing {
    uint32_t *homes;  // for each cell, its palette or NO_HOME
    ColourSet *palettes;
    uint32_t palette_count;
    size_t homeless;  // cells that need a palette and have none
} Packing;

static inline size_t job_cells(const PackJob *job)
{
    return (size_t)job->columns * (size_t)job->rows;
}

static inline void job_report(const PackJob *job, unsigned percent)
{
    if (job->progress) {
        job->progress(job->progress_context, percent);
    }
}

// The same job always gives the same packing.
Packing pack_palettes(const PackJob *job);

// Makes a packing of `homes`, which it takes over. Their numbers are below `bound`, and may have gaps.
Packing packing_from_homes(const PackJob *job, uint32_t *homes, uint32_t bound);

void packing_free(Packing *packing);

#endif
