// Finds palettes for cells by trial and repair.
#ifndef ZILCH_TOOLS_WORLD_SEARCH_H
#define ZILCH_TOOLS_WORLD_SEARCH_H

#include "tools/world/pack.h"

// Work is counted, in steps of about a nanosecond, and never timed: the result must not depend on the
// computer.
typedef struct Effort {
    uint64_t patience;  // the most work without getting further
    uint64_t usual;     // in all. A search that is closing in on success may take a few times as much.
} Effort;

// Begins with the cells of most colours or, if that goes badly, with the map's regions. It takes no heed of
// the limit on palettes in all.
Packing search_map(const PackJob *job, Effort effort);

// Keeps to that limit too. Cells begin in the homes of `start`, which may be NULL.
Packing search_packing(const PackJob *job, const Packing *start, Effort effort);

#endif
