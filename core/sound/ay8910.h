// The AY-3-8910: three square waves that share a noise and an envelope. It follows General Instrument's
// "AY-3-8910/8912 Programmable Sound Generator Data Manual".
#ifndef ZILCH_CORE_SOUND_AY8910_H
#define ZILCH_CORE_SOUND_AY8910_H

#include "core/sound/chip.h"

enum { AY8910_CHANNELS = 3, AY8910_TIMERS = AY8910_CHANNELS + 2, AY8910_REGISTERS = 14 };

typedef struct Ay8910 {
    ChipClock clock;
    int32_t levels[16];
    uint8_t registers[AY8910_REGISTERS];
    uint32_t timers[AY8910_TIMERS];  // the tones', the noise's and the envelope's
    uint8_t tones;                   // a bit for each that is high
    uint8_t envelope_step;           // 0 to 15 in the first ramp, then 16 to 47 round and round
    uint32_t noise;
    int32_t output;
} Ay8910;

void ay8910_init(Ay8910 *chip, Resampler *resampler, uint32_t hertz);
void ay8910_run(Ay8910 *chip, uint32_t end);
void ay8910_write(Ay8910 *chip, uint8_t address, uint8_t value);
size_t ay8910_list_channels(const Ay8910 *chip, ZilchMusicChannel *channels);
void ay8910_walk_state(Ay8910 *chip, StateWalk *walk);

#endif
