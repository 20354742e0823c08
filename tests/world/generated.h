// Seeded pictures of worlds that are known to fit a machine, for tests of the converter and the runtimes.
#ifndef ZILCH_TESTS_WORLD_GENERATED_H
#define ZILCH_TESTS_WORLD_GENERATED_H

#include "tools/world/world.h"

// Pixels are 0RRRRRGGGGGBBBBB in rows from the top left. Release them with free().
// The sanitizers check C, not the machines' programs. Under them, walks are shorter and the largest worlds
// smaller.
#ifdef __SANITIZE_ADDRESS__
enum { SHORTENING = 4 };
#else
enum { SHORTENING = 1 };
#endif

typedef struct GeneratedWorld {
    int width, height;
    uint16_t *pixels;
} GeneratedWorld;

typedef struct WorldRecipe {
    uint32_t seed;
    int width, height;  // in pixels
    int tiles;          // different shapes, each used in any palette and flipped; 0 makes every cell differ
    int palettes;       // the most in all; 0 is as many as the size has room for
    int peak;           // the most in a window; 0 is the machine's limit
} WorldRecipe;

// Every cell uses all of its palette's colours, so the converter must find just the palettes that were drawn.
// A window of a large enough world holds `peak` of them, and there are about `peak` to each window's area.
GeneratedWorld generate_world(const WorldLimits *limits, WorldRecipe recipe);

// Writes the pixels as a PNG file.
void generated_world_save(const GeneratedWorld *world, const char *path);

// Copies what a screen of some size shows of a picture, with `surround` where the picture ends.
void generated_world_view(const GeneratedWorld *world, int left, int top, int width, int height,
                          uint16_t surround, uint16_t *view);

#endif
