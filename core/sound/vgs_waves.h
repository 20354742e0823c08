// The VGS synthesiser's waves: one period of each tone at each key.
#ifndef ZILCH_CORE_SOUND_VGS_WAVES_H
#define ZILCH_CORE_SOUND_VGS_WAVES_H

#include <stdbool.h>
#include <stdint.h>

#include "core/sound/bgm_format.h"

typedef enum VgsTone { VGS_TRIANGLE, VGS_SAWTOOTH, VGS_SQUARE, VGS_NOISE, VGS_TONES } VgsTone;

enum {
    VGS_WAVE_PEAK = 72,     // no sample is further from zero
    VGS_WAVE_OVERRUN = 16,  // a wave is followed by this much of its repetition, for reading in vectors
    VGS_TONE_SAMPLES = 28323 + BGM_KEYS * VGS_WAVE_OVERRUN,
};

typedef struct VgsWave {
    const int8_t *samples;
    uint32_t length;
} VgsWave;

// A cache, which is empty when zeroed. Each tone is built when it first sounds.
typedef struct VgsWaves {
    bool built[VGS_TONES];
    uint16_t starts[BGM_KEYS], lengths[BGM_KEYS];
    int8_t samples[VGS_TONES][VGS_TONE_SAMPLES];
} VgsWaves;

void vgs_waves_build(VgsWaves *waves, VgsTone tone);

static inline VgsWave vgs_wave(VgsWaves *waves, VgsTone tone, unsigned key)
{
    if (!waves->built[tone]) {
        vgs_waves_build(waves, tone);
    }
    return (VgsWave){waves->samples[tone] + waves->starts[key], waves->lengths[key]};
}

#endif
