// Eight samples at a time, in the compiler's own vector type: SSE2, NEON, WebAssembly SIMD or plain code.
#ifndef ZILCH_CORE_SOUND_LANES_H
#define ZILCH_CORE_SOUND_LANES_H

#include <stdint.h>
#include <string.h>

enum { LANES = 8 };

typedef int16_t Lanes __attribute__((vector_size(2 * LANES)));
typedef uint16_t UnsignedLanes __attribute__((vector_size(2 * LANES)));

static inline Lanes lanes_load(const void *from)
{
    Lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

static inline void lanes_store(void *to, Lanes lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

static inline int16_t sample_clamp(int32_t value)
{
    return (int16_t)(value < INT16_MIN ? INT16_MIN : value > INT16_MAX ? INT16_MAX : value);
}

// sample_clamp(a + b) in each lane.
static inline Lanes lanes_add_clamped(Lanes a, Lanes b)
{
#if defined(__SSE2__) && !defined(__clang__)
    return __builtin_ia32_paddsw128(a, b);  // GCC does not find the instruction by itself
#else
    Lanes sum = (Lanes)((UnsignedLanes)a + (UnsignedLanes)b);
    Lanes overflowed = ((a ^ sum) & (b ^ sum)) >> 15;
    return (sum & ~overflowed) | (((a >> 15) ^ INT16_MAX) & overflowed);
#endif
}

// lanes * percent / 100, rounded toward zero. Hundreds and the rest go apart so that 16 bits are enough.
static inline Lanes lanes_scale(Lanes lanes, int16_t percent)
{
    Lanes hundreds = lanes / 100;
    return hundreds * percent + (lanes - hundreds * 100) * percent / 100;
}

static inline void samples_scale(int16_t *samples, size_t count, unsigned percent)
{
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        lanes_store(samples + i, lanes_scale(lanes_load(samples + i), (int16_t)percent));
    }
    for (; i < count; i++) {
        samples[i] = (int16_t)(samples[i] * (int)percent / 100);
    }
}

#endif
