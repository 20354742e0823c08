// Konami's VRC6: two pulses and a sawtooth. https://www.nesdev.org/wiki/VRC6_audio
#ifndef ZILCH_CORE_SOUND_VRC6_H
#define ZILCH_CORE_SOUND_VRC6_H

#include "core/sound/chip.h"

enum { VRC6_CHANNELS = 3 };

typedef struct Vrc6Channel {
    uint8_t registers[3];
    uint8_t step;
    uint8_t accumulator;  // the sawtooth's
    uint32_t timer;
    int32_t output;
} Vrc6Channel;

typedef struct Vrc6 {
    ChipClock clock;
    uint8_t control;
    Vrc6Channel channels[VRC6_CHANNELS];
} Vrc6;

void vrc6_init(Vrc6 *chip, Resampler *resampler, uint32_t hertz);
void vrc6_run(Vrc6 *chip, uint32_t end);

// An address that is not the chip's does nothing.
void vrc6_write(Vrc6 *chip, uint16_t address, uint8_t value);

size_t vrc6_list_channels(const Vrc6 *chip, ZilchMusicChannel *channels);
void vrc6_walk_state(Vrc6 *chip, StateWalk *walk);

#endif
