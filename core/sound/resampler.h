// Turns the steps of a chip's output, which fall on the chip's own clock, into samples free of aliasing.
//
// A step costs three additions, into a buffer at four times the sample rate. Once a frame, that is summed,
// low-passed, decimated and freed of its DC offset. So the cost hardly depends on what the chips do.
#ifndef ZILCH_CORE_SOUND_RESAMPLER_H
#define ZILCH_CORE_SOUND_RESAMPLER_H

#include "core/state_walk.h"
#include "zilch.h"

enum {
    RESAMPLER_FACTOR = 4,
    RESAMPLER_SLOTS = RESAMPLER_FACTOR * ZILCH_FRAME_SAMPLES,
    RESAMPLER_SPILL = 2,  // slots of the next frame that a step can reach
    RESAMPLER_TAPS = 96,
    RESAMPLER_WEIGHT_BITS = 11,
};

// Sums are unsigned so that they wrap, rather than overflow, under a state that no chip could have made.
typedef struct Resampler {
    uint32_t steps[RESAMPLER_SLOTS + RESAMPLER_SPILL];
    uint32_t level;                                    // the sum of all steps so far
    int32_t offset;                                    // the DC in the output, times 1024
    int16_t levels[RESAMPLER_TAPS + RESAMPLER_SLOTS];  // the last frame's end, then this frame
    int16_t filter[RESAMPLER_TAPS];
} Resampler;

void resampler_init(Resampler *resampler);

// Takes the chips' present output for silence, so that a song starts with no click.
void resampler_settle(Resampler *resampler);

void resampler_read_frame(Resampler *resampler, int16_t samples[ZILCH_FRAME_SAMPLES]);
void resampler_walk_state(Resampler *resampler, StateWalk *walk);

// ---- A chip's side

// A chip counts its own cycles from the start of the frame, and this places them in time.
typedef struct ChipClock {
    Resampler *resampler;
    uint32_t hertz;
    uint8_t lead;           // sixtieths of a cycle from the frame's start to its first cycle
    uint32_t now;           // the cycle that the chip has run up to
    uint64_t cycle_length;  // in slots, times 2^32
    uint64_t origin;        // `lead` in those units
} ChipClock;

void chip_clock_init(ChipClock *clock, Resampler *resampler, uint32_t hertz);

// The cycles that begin in this frame.
static inline uint32_t chip_clock_frame_cycles(const ChipClock *clock)
{
    return (clock->hertz - clock->lead + ZILCH_FRAME_RATE - 1) / ZILCH_FRAME_RATE;
}

void chip_clock_next_frame(ChipClock *clock);
void chip_clock_walk_state(ChipClock *clock, StateWalk *walk);

// Moves `*output` to `level` at a cycle of this frame.
static inline void chip_output(const ChipClock *clock, uint32_t cycle, int32_t *output, int32_t level)
{
    uint32_t step = (uint32_t)level - (uint32_t)*output;
    *output = level;
    uint64_t time = clock->origin + cycle * clock->cycle_length;
    uint32_t *slots = clock->resampler->steps + (time >> 32);
    // The weights are a quadratic B-spline, which has nulls where the buffer's rate would fold into hearing.
    uint32_t after = (uint32_t)time >> 17, before = (1 << 15) - after;
    uint32_t first = before * before >> (31 - RESAMPLER_WEIGHT_BITS);
    uint32_t last = after * after >> (31 - RESAMPLER_WEIGHT_BITS);
    slots[0] += step * first;
    slots[1] += step * ((1 << RESAMPLER_WEIGHT_BITS) - first - last);
    slots[2] += step * last;
}

#endif
