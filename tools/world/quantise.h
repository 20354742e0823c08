// Chooses a few colours to stand for many.
#ifndef ZILCH_TOOLS_WORLD_QUANTISE_H
#define ZILCH_TOOLS_WORLD_QUANTISE_H

#include "tools/world/colour_set.h"

// How many pixels have each colour. A zeroed one is empty.
typedef struct Census {
    uint32_t pixels[ALL_COLOURS];
    uint16_t colours[ALL_COLOURS];  // those that have any
    int count;
} Census;

static inline void census_add(Census *census, uint16_t colour, uint32_t pixels)
{
    if (census->pixels[colour] == 0) {
        census->colours[census->count++] = colour;
    }
    census->pixels[colour] += pixels;
}

// Improves on a palette, which may be empty, and empties the census. Colours that all fit are kept as they
// are.
ColourSet quantise(Census *census, const ColourSet *start, int limit);

#endif
