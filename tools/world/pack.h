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
    bool is_list;            // the cells are one row and one window, and their order means nothing
    void (*progress)(void *context, unsigned percent);
    void *progress_context;
} PackJob;

// It keeps to every limit, but may leave cells out.
typedef struct Packing {
    uint32_t *homes;  // for each cell, its palette or NO_HOME
    ColourSet *palettes;
    uint32_t palette_count;
    size_t homeless;           // cells that need a palette and have none
    uint32_t palettes_wanted;  // if cells are left out for the limit on palettes in all: how many would serve
} Packing;

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

static inline size_t job_cells(const PackJob *job)
{
    return (size_t)job->columns * (size_t)job->rows;
}

// The cells up to half a window from one. All of a list is near.
static inline Rectangle job_surroundings(const PackJob *job, uint32_t cell)
{
    int column = (int)cell % job->columns, row = (int)cell / job->columns;
    int across = job->is_list ? job->columns : job->window_columns / 2, down = job->window_rows / 2;
    int left = larger(column - across, 0), top = larger(row - down, 0);
    return (Rectangle){left, top, smaller(column + across + 1, job->columns) - left,
                       smaller(row + down + 1, job->rows) - top};
}

// A number below `limit`. Every run draws the same ones.
static inline uint32_t pack_random(uint64_t *seed, size_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

static inline void job_report(const PackJob *job, unsigned percent)
{
    if (job->progress) {
        job->progress(job->progress_context, percent);
    }
}

// The same job always gives the same packing.
Packing pack_palettes(const PackJob *job);

// Its last resort: each block of a window's size by itself, in a quarter of the palettes, as a window touches
// at most four. Only success replaces `packing`.
bool pack_in_blocks(const PackJob *job, Packing *packing);

// No packing gives a part of the grid fewer palettes than this.
int pack_lower_bound(const PackJob *job, Rectangle part);

// Makes a packing of `homes`, which it takes over. Their numbers are below `bound`, and may have gaps.
Packing packing_from_homes(const PackJob *job, uint32_t *homes, uint32_t bound);

void packing_free(Packing *packing);

#endif
