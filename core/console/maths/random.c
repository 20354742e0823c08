#include "core/console/maths/random.h"

#include <stdbool.h>

enum { RANDOM8_SEED = 1615107110, RANDOM16_SEED = 1708208941, SHORT_LAG = 3, FIRST_USED_STEP = 344 };

// Park and Miller's "minimal standard" generator.
static uint32_t lehmer_next(uint32_t x)
{
    return (uint32_t)(16807 * (uint64_t)x % INT32_MAX);
}

static uint32_t additive_next(RandomTables *tables)
{
    uint32_t step = tables->additive_step++;
    return tables->additive[step % ADDITIVE_LAG] += tables->additive[(step - SHORT_LAG) % ADDITIVE_LAG];
}

void random_init(RandomTables *tables)
{
    bool seen[256] = {false};
    uint32_t x = RANDOM8_SEED;
    for (int count = 0; count < 256;) {
        x = lehmer_next(x);
        if (!seen[x % 256]) {
            seen[x % 256] = true;
            tables->random8[count++] = (uint8_t)x;
        }
    }

    tables->additive[0] = RANDOM16_SEED;
    for (int i = 1; i < ADDITIVE_LAG; i++) {
        tables->additive[i] = lehmer_next(tables->additive[i - 1]);
    }
    // The next three values repeat the first three, which already stand in their places.
    tables->additive_step = ADDITIVE_LAG + SHORT_LAG;
    while (tables->additive_step < FIRST_USED_STEP) {
        additive_next(tables);
    }
}

// Removes and returns the item at a position in what is left of the list 0..65535.
static uint16_t take_item(RandomTables *tables, uint32_t position)
{
    uint32_t node = 1;
    for (uint32_t half = RANDOM16_COUNT / 2; half > 0; half /= 2) {
        uint32_t on_left = half - tables->taken_on_left[node];
        uint32_t goes_right = position >= on_left;
        tables->taken_on_left[node] = (uint16_t)(tables->taken_on_left[node] + 1 - goes_right);
        position -= on_left * goes_right;
        node = 2 * node + goes_right;
    }
    return (uint16_t)(node - RANDOM16_COUNT);
}

uint16_t random16_at(RandomTables *tables, uint16_t index)
{
    for (; tables->draws <= index; tables->draws++) {
        uint32_t position = (additive_next(tables) >> 1) % (RANDOM16_COUNT - tables->draws);
        tables->random16[tables->draws] = take_item(tables, position);
        if (tables->draws % 256 == 0) {
            tables->position_low[tables->draws / 256] = (uint8_t)position;
        }
    }
    return tables->random16[index];
}

// At multiples of 256 the original has the position in place of the item. Noise keeps that, so that the
// landscapes of existing games stay as they are (probe ports-noise).
uint8_t random_noise_byte(RandomTables *tables, uint16_t index)
{
    uint16_t item = random16_at(tables, index);
    return index % 256 ? (uint8_t)item : tables->position_low[index / 256];
}
