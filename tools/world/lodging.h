// The moves of the packer's search. None breaks a limit: a cell gets in by turning others out.
#ifndef ZILCH_TOOLS_WORLD_LODGING_H
#define ZILCH_TOOLS_WORLD_LODGING_H

#include "tools/world/tenancy.h"

enum { REMEMBERED_WINDOWS = 64 };

// A colour that weighs nothing is only expected, and gives way to any other.
typedef struct Draft {
    ColourSet set;
    uint64_t weights[WORLD_MAX_COLOURS];  // of the cells that have each colour
    uint64_t weight;                      // of all its cells
} Draft;

typedef struct Pile {
    uint32_t *cells;
    size_t count;
} Pile;

// The palette whose cells in a window weigh least.
typedef struct Lightest {
    uint64_t found_at;  // the number of the move
    int left, top;
    uint32_t home;
    uint64_t weight;
} Lightest;

typedef struct Lodging {
    const PackJob *job;
    Tenancy tenancy;
    Draft *drafts;         // for each palette
    uint32_t palette_cap;  // in all
    uint32_t *weights;     // for each cell: how loath the search is to turn it out. At least 1.
    size_t homeless;
    Pile evicted;  // the caller takes them from here
    Pile moved;    // each cell once, until the caller clears this and `has_moved`
    bool *has_moved;
    uint64_t work, moves, seed;
    uint64_t *tallies;  // for each palette, and 0 between uses
    Lightest remembered[REMEMBERED_WINDOWS];
} Lodging;

// A way to house a cell.
typedef struct Offer {
    uint32_t home;    // NO_HOME is a new palette
    uint64_t weight;  // of the cells that must leave
    int waste;        // of room in windows and in the palette
    bool exists;
} Offer;

// All but its tenancy is in `memory`. No cell has a home yet.
Lodging lodging_new(const PackJob *job, Arena *memory);

static inline Pile pile_new(const PackJob *job, Arena *memory)
{
    return (Pile){arena_new(memory, job_cells(job), sizeof(uint32_t)), 0};
}

static inline void pile_add(Pile *pile, uint32_t cell)
{
    pile->cells[pile->count++] = cell;
}

static inline bool lodging_is_homeless(const Lodging *lodging, uint32_t cell)
{
    return lodging->tenancy.home_of[cell] == NO_HOME && lodging->job->needs[cell].count > 0;
}

// Houses what it can of a new lodging's cells in the palettes of `start`, and turns none out.
void lodging_take_start(Lodging *lodging, const Packing *start);

// Finds the offer that turns out least, if there is one that turns out no more than `most`.
Offer lodging_best_offer(Lodging *lodging, uint32_t cell, uint64_t most);

// Whether a palette can take some colours with no cell having to leave.
bool lodging_has_room(const Lodging *lodging, uint32_t home, const ColourSet *need);

// Turns out whatever is in the way. A new palette expects the colours of `guess`, which has the cell's.
void lodging_house(Lodging *lodging, uint32_t cell, uint32_t home, const ColourSet *guess);
void lodging_evict(Lodging *lodging, uint32_t cell);

// The window has some palette.
const Lightest *lodging_lightest(Lodging *lodging, int left, int top);

#endif
