// Perlin's improved noise in the plane, as ports $CB to $CF give it: docs/hardware.md, "Noise".
#ifndef ZILCH_CORE_NOISE_H
#define ZILCH_CORE_NOISE_H

#include "core/console/maths/random.h"
#include "core/state_walk.h"

typedef struct Noise {
    uint16_t seed, x_scale, y_scale;
    bool has_hashes;  // they follow from the seed, and are made when first needed
    uint8_t hashes[256];
} Noise;

void noise_reset(Noise *noise);
void noise_seed(Noise *noise, uint16_t seed);
uint8_t noise_sample(Noise *noise, RandomTables *random, uint16_t x, uint16_t y, unsigned octaves);
void noise_walk_state(Noise *noise, StateWalk *walk);

#endif
