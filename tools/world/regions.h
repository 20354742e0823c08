// Finds the regions that a picture was drawn in, each with one palette, though no cell shows much of it.
#ifndef ZILCH_TOOLS_WORLD_REGIONS_H
#define ZILCH_TOOLS_WORLD_REGIONS_H

#include "tools/world/pack.h"

// The result is only a start for the search. It takes no heed of windows, and gives a home only to the cells
// that leave no doubt. It begins from squares of `side` cells: larger ones tell like palettes apart better,
// and single cells find narrow regions.
Packing find_regions(const PackJob *job, int side, int rounds);

#endif
