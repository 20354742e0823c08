// Konami's SCC: five channels of 32-sample waves. http://bifi.msxnet.org/msxnet/tech/scc.html
#ifndef ZILCH_CORE_SOUND_SCC_H
#define ZILCH_CORE_SOUND_SCC_H

#include "core/sound/chip.h"

enum { SCC_CHANNELS = 5, SCC_WAVE_LENGTH = 32 };

// The groups of registers, as a VGM file numbers them.
typedef enum SccPort {
    SCC_WAVES,  // the last two channels share one
    SCC_PERIODS,
    SCC_VOLUMES,
    SCC_KEYS,
    SCC_PLUS_WAVES,  // the SCC+ has one for each channel
    SCC_TEST,
} SccPort;

typedef struct SccChannel {
    uint8_t wave[SCC_WAVE_LENGTH];  // signed
    uint8_t period[2];
    uint8_t volume, position;
    uint32_t timer;
    int32_t output;
} SccChannel;

typedef struct Scc {
    ChipClock clock;
    uint8_t keys, test;
    SccChannel channels[SCC_CHANNELS];
} Scc;

// `hertz` is as a VGM file gives it: half the chip's own clock.
void scc_init(Scc *chip, Resampler *resampler, uint32_t hertz);
void scc_run(Scc *chip, uint32_t end);
void scc_write(Scc *chip, SccPort port, uint8_t address, uint8_t value);
size_t scc_list_channels(const Scc *chip, ZilchMusicChannel *channels);
void scc_walk_state(Scc *chip, StateWalk *walk);

#endif
