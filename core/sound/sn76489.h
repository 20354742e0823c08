// The SN76489: three square waves and noise. https://www.smspower.org/Development/SN76489
#ifndef ZILCH_CORE_SOUND_SN76489_H
#define ZILCH_CORE_SOUND_SN76489_H

#include "core/sound/chip.h"

enum { SN76489_CHANNELS = 4 };

// The ways in which its makers' versions differ.
typedef struct Sn76489Model {
    uint16_t taps;  // of the noise's shift register
    uint8_t width;  // of that register, 1 to 32
    bool zero_is_1024;
} Sn76489Model;

typedef struct Sn76489Channel {
    uint16_t setting;  // a tone's period, or the noise's control bits
    uint8_t attenuation;
    bool high;
    uint32_t timer;
    int32_t output;
} Sn76489Channel;

typedef struct Sn76489 {
    ChipClock clock;
    Sn76489Model model;
    int32_t levels[16];
    uint8_t latch;  // the last byte that chose a register
    uint32_t noise;
    Sn76489Channel channels[SN76489_CHANNELS];
} Sn76489;

void sn76489_init(Sn76489 *chip, Resampler *resampler, uint32_t hertz, Sn76489Model model);
void sn76489_run(Sn76489 *chip, uint32_t end);
void sn76489_write(Sn76489 *chip, uint8_t value);
size_t sn76489_list_channels(const Sn76489 *chip, ZilchMusicChannel *channels);
void sn76489_walk_state(Sn76489 *chip, StateWalk *walk);

#endif
