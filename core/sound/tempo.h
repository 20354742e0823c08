// Stretches a song's waits, so that a listener can change its speed and keep its pitch. Games cannot.
#ifndef ZILCH_CORE_SOUND_TEMPO_H
#define ZILCH_CORE_SOUND_TEMPO_H

#include <stdint.h>

// A zeroed one leaves waits as they are.
typedef struct Tempo {
    uint32_t percent, remainder;
} Tempo;

// A wait that was measured at one speed, at another.
static inline uint32_t tempo_restretch(uint32_t wait, uint32_t old_percent, uint32_t percent)
{
    uint64_t stretched = (uint64_t)wait * old_percent / percent;
    return stretched < UINT32_MAX ? (uint32_t)stretched : UINT32_MAX;
}

static inline uint32_t tempo_stretch(Tempo *tempo, uint32_t wait)
{
    if (!tempo->percent) {
        return wait;
    }
    uint64_t hundredths = (uint64_t)wait * 100 + tempo->remainder, stretched = hundredths / tempo->percent;
    tempo->remainder = (uint32_t)(hundredths % tempo->percent);
    return stretched < UINT32_MAX ? (uint32_t)stretched : UINT32_MAX;
}

#endif
