// Guesses which palette an artist drew a cell from, by the cells round it.
#ifndef ZILCH_TOOLS_WORLD_GUESS_H
#define ZILCH_TOOLS_WORLD_GUESS_H

#include "tools/world/pack.h"

typedef struct Guesser Guesser;

Guesser *guesser_new(const PackJob *job);
void guesser_free(Guesser *guesser);

// Fills out a cell's colours toward a whole palette. Only cells without a home have a say. Adds to `*work`.
ColourSet guess_palette(Guesser *guesser, const uint32_t *homes, uint32_t cell, uint64_t *work);

#endif
