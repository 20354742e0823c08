// Seeded random numbers for property tests: the same on every host.
#ifndef ZILCH_TESTS_RANDOM_H
#define ZILCH_TESTS_RANDOM_H

#include <stdint.h>

// Any value is a good seed. This is the SplitMix64 generator.
static inline uint32_t random_next(uint64_t *seed)
{
    uint64_t z = *seed += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return (uint32_t)((z ^ z >> 31) >> 32);
}

static inline uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    return random_next(seed) % limit;
}

#endif
