// What the sound chips share.
//
// A chip is driven by NAME_run(chip, end), which plays it up to a cycle of the frame, and NAME_write, which
// takes effect at the cycle that it has reached. Running goes from one expiry of a timer to the next, and a
// channel that cannot be heard is skipped over by arithmetic.
//
// A chip's state is its registers as they were written, and counters that are masked where they are used, so
// no saved state can lead it astray.
#ifndef ZILCH_CORE_SOUND_CHIP_H
#define ZILCH_CORE_SOUND_CHIP_H

#include "core/sound/resampler.h"
#include "zilch_music.h"

enum {
    TIMER_LIMIT = 1 << 24,  // above any chip's longest period, in cycles
    TIMER_NEVER = INT32_MAX,
    PSG_PEAK = 8160,  // of one SN76489 or AY-3-8910 channel
};

static inline uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

// A timer is the number of cycles before it next expires. This runs one on, and counts its expiries.
static inline uint32_t timer_skip(uint32_t *timer, uint32_t period, uint32_t cycles)
{
    uint32_t expiries = *timer < cycles ? (cycles - *timer - 1) / period + 1 : 0;
    *timer += expiries * period - cycles;
    return expiries;
}

static inline void timer_walk_state(uint32_t *timer, StateWalk *walk)
{
    state_u32_below(walk, timer, TIMER_LIMIT);
}

static inline void output_walk_state(int32_t *output, StateWalk *walk)
{
    state_i32_within(walk, output, -(1 << 17), 1 << 17);
}

// PSG_PEAK less a number of hundredths of a decibel.
static inline int32_t psg_level(uint32_t attenuation)
{
    uint64_t level = (uint64_t)PSG_PEAK << 16;
    for (uint64_t factor = 4290025378; attenuation; attenuation >>= 1) {  // 10^(-0.01/20), times 2^32
        level = attenuation & 1 ? level * factor >> 32 : level;
        factor = factor * factor >> 32;
    }
    return (int32_t)((level + (1 << 15)) >> 16);
}

// A channel for the meters, whose volume is out of `full`.
static inline ZilchMusicChannel chip_channel(const char *name, unsigned volume, unsigned full)
{
    return (ZilchMusicChannel){name, least(volume, full) * ZILCH_MAX_VOLUME / full};
}

#endif
