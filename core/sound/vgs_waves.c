// The formulas are in docs/sound-hardware.md. They give the original's 340 tables exactly.
#include "core/sound/vgs_waves.h"

enum { RATE_MILLIHERTZ = 44100000, LOWEST_MILLIHERTZ = 27500 };

static int64_t key_millihertz(unsigned key)
{
    const uint64_t semitone = 4550359342;  // 2^(1/12), times 2^32
    uint64_t ratio = UINT64_C(1) << 30;
    for (unsigned i = 0; i < key % 12; i++) {
        ratio = (ratio * semitone + (UINT64_C(1) << 31)) >> 32;
    }
    uint64_t nearest = ((ratio * LOWEST_MILLIHERTZ << key / 12) + (1 << 29)) >> 30;
    return (int64_t)nearest + (key == 7 ? 1 : key == 14 ? 2 : 0);  // the original has these two sharp
}

static int64_t triangle_height(int64_t i, int64_t length)
{
    int64_t half = length / 2, quarter = length / 4;
    if (i <= quarter) {
        return i;
    }
    if (i <= quarter + half) {
        return 2 * quarter - i;
    }
    return i < 2 * quarter + half ? i - 2 * half : 0;
}

static int64_t wave_sample(VgsTone tone, int64_t millihertz, int64_t i, int64_t length, uint32_t *noise)
{
    int64_t half = length / 2, sign = i < half ? 1 : -1;
    switch (tone) {
    case VGS_TRIANGLE: return 256 * millihertz * triangle_height(i, length) / RATE_MILLIHERTZ;
    case VGS_SAWTOOTH:
        return (i < half ? 128 * millihertz * i
                         : 128 * millihertz * (i - half) - INT64_C(64) * RATE_MILLIHERTZ) /
               RATE_MILLIHERTZ;
    case VGS_SQUARE: return sign * 48;
    default: *noise = *noise * 214013 + 2531011; return sign * (*noise >> 16 & 63);
    }
}

void vgs_waves_build(VgsWaves *waves, VgsTone tone)
{
    uint32_t noise = 1;  // one sequence runs through all the keys
    unsigned start = 0;
    for (unsigned key = 0; key < BGM_KEYS; key++) {
        int64_t millihertz = key_millihertz(key);
        unsigned length = (unsigned)(RATE_MILLIHERTZ / millihertz);
        int8_t *samples = waves->samples[tone] + start;
        for (unsigned i = 0; i < length; i++) {
            samples[i] = (int8_t)wave_sample(tone, millihertz, i, length, &noise);
        }
        for (unsigned i = 0; i < VGS_WAVE_OVERRUN; i++) {
            samples[length + i] = samples[i];
        }
        waves->starts[key] = (uint16_t)start;
        waves->lengths[key] = (uint16_t)length;
        start += length + VGS_WAVE_OVERRUN;
    }
    waves->built[tone] = true;
}
