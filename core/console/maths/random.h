// The two tables of random numbers, from their formulas: docs/hardware.md, "Tables".
#ifndef ZILCH_CORE_RANDOM_H
#define ZILCH_CORE_RANDOM_H

#include <stdint.h>

enum { RANDOM16_COUNT = 65536, ADDITIVE_LAG = 31 };

// The long table takes milliseconds to make, so it is made only as far as a game reads it.
typedef struct RandomTables {
    uint8_t random8[256];
    uint32_t draws;
    uint32_t additive[ADDITIVE_LAG];  // the generator's last values, each at its step modulo the lag
    uint32_t additive_step;
    uint16_t random16[RANDOM16_COUNT];
    uint16_t taken_on_left[RANDOM16_COUNT];  // a binary tree over the list that is drawn from
    uint8_t position_low[RANDOM16_COUNT / 256];
} RandomTables;

// `tables` arrives zeroed.
void random_init(RandomTables *tables);

static inline uint8_t random8_at(const RandomTables *tables, uint8_t index)
{
    return tables->random8[index];
}

uint16_t random16_at(RandomTables *tables, uint16_t index);

// The byte that seeding the noise takes from the long table.
uint8_t random_noise_byte(RandomTables *tables, uint16_t index);

#endif
