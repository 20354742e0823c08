// The colours that a cell uses, or that a palette holds.
#ifndef ZILCH_TOOLS_WORLD_COLOUR_SET_H
#define ZILCH_TOOLS_WORLD_COLOUR_SET_H

#include <string.h>

#include "tools/world/world.h"

enum { ALL_COLOURS = 1 << 15 };

// Colours are in rising order, and unused places are 0, so equal sets have equal bytes.
typedef struct ColourSet {
    uint16_t colours[WORLD_MAX_COLOURS];
    uint16_t count;
} ColourSet;

typedef uint16_t EightColours __attribute__((vector_size(16)));

// A bit for each place of a set whose colour is among some.
static inline uint32_t set_places(const ColourSet *set, const uint16_t *colours, int count)
{
    const EightColours bits = {1, 2, 4, 8, 16, 32, 64, 128};
    EightColours low, high, found = {0};
    memcpy(&low, set->colours, sizeof low);
    memcpy(&high, set->colours + 8, sizeof high);
    for (int i = 0; i < count; i++) {
        found |=
            ((EightColours)(low == colours[i]) & bits) | ((EightColours)(high == colours[i]) & bits << 8);
    }
    uint64_t halves[2];
    memcpy(halves, &found, sizeof halves);
    uint64_t places = halves[0] | halves[1];
    places |= places >> 32;
    return (uint32_t)(places | places >> 16) & ((1U << set->count) - 1);
}

// The place of a colour, or -1.
static inline int set_find(const ColourSet *set, uint16_t colour)
{
    return __builtin_ffs((int)set_places(set, &colour, 1)) - 1;
}

// How many colours of `other` a set lacks.
static inline int set_lacks(const ColourSet *set, const ColourSet *other)
{
    return other->count - __builtin_popcount(set_places(set, other->colours, other->count));
}

// Adds a colour unless it is there. Returns false if that would make more than `limit`.
bool set_add(ColourSet *set, uint16_t colour, int limit);

// Adds all of another set's colours, or none if that would make more than `limit`.
bool set_join(ColourSet *set, const ColourSet *other, int limit);

// The colours of a cell, or the empty set if they are more than `limit`.
ColourSet set_of_pixels(const uint16_t *pixels, int limit);

// The colour of a set, which is not empty, that looks most like another.
uint16_t set_nearest(const ColourSet *set, uint16_t colour);

static inline int colour_channel(uint16_t colour, int channel)
{
    return colour >> (10 - 5 * channel) & 31;
}

// How unlike two colours look: squared differences, weighted for the eye.
enum { RED_WEIGHT = 3, GREEN_WEIGHT = 4, BLUE_WEIGHT = 2 };

static inline int colour_distance(uint16_t a, uint16_t b)
{
    int red = colour_channel(a, 0) - colour_channel(b, 0),
        green = colour_channel(a, 1) - colour_channel(b, 1),
        blue = colour_channel(a, 2) - colour_channel(b, 2);
    return RED_WEIGHT * red * red + GREEN_WEIGHT * green * green + BLUE_WEIGHT * blue * blue;
}

#endif
