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

// With `start`, its cells begin in its homes, and there
// are never more palettes in all than the job allows.
Packing search_packing(const PackJob *job, const Packing *start, Effort effort);

#endif
