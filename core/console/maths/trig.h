// The sine and arc tangent tables, from their formulas: docs/hardware.md, "Tables".
#ifndef ZILCH_CORE_TRIG_H
#define ZILCH_CORE_TRIG_H

#include <stdbool.h>
#include <stdint.h>

#define PI 3.14159265358979323846

typedef struct Trig {
    int8_t sin[256];
    uint8_t atan2[256][256];  // 0 until a game asks for the entry
} Trig;

// `trig` arrives zeroed.
void trig_init(Trig *trig);

static inline int trig_sin(const Trig *trig, uint8_t angle)
{
    return trig->sin[angle];
}

static inline int trig_cos(const Trig *trig, uint8_t angle)
{
    return trig->sin[(angle + 64) % 256];
}

uint8_t trig_atan2(Trig *trig, int8_t y, int8_t x);

#endif
