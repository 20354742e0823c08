#include "core/sound/resampler.h"

#include "core/bytes.h"
#include "core/sound/lanes.h"

enum {
    CUTOFF_HERTZ = 19000,
    FILTER_BITS = 15,
    DC_DECAY_BITS = 10,  // a sample keeps 1023/1024 of the level, which cuts below 7 Hz
    ONE = 1 << 28,       // of the fixed-point numbers that design the filter
    PI = 843314857,
};

// Together, the chips put out -40,000 to 140,000. Centred and quartered, that fits the filter's 16 bits.
enum { MIDDLE_LEVEL = 50000, NARROWING_BITS = 2, MAX_OFFSET = 1 << 29 };

// sin(2 pi turns / per), by its Taylor series.
static int64_t sine(int64_t turns, int64_t per)
{
    int64_t angle = (turns + per / 2) % per * 2 * PI / per - PI;
    int64_t square = angle * angle / ONE, sum = 0;
    for (int64_t term = angle, power = 1; term != 0; power += 2) {
        sum += term;
        term = -term * square / ONE / ((power + 1) * (power + 2));
    }
    return sum;
}

static int64_t cosine(int64_t turns, int64_t per)
{
    return sine(4 * turns + per, 4 * per);
}

// A sinc in a Blackman window.
static void design_filter(int16_t filter[RESAMPLER_TAPS])
{
    enum { HALF = RESAMPLER_TAPS / 2 };
    for (int64_t i = 0; i < HALF; i++) {
        int64_t distance = 2 * i + 1;  // from the middle, in half slots
        int64_t sinc = sine(distance * CUTOFF_HERTZ, 2 * RESAMPLER_FACTOR * ZILCH_SAMPLE_RATE) * 2 * ONE /
                       (distance * PI);
        int64_t window = (INT64_C(42) * ONE + 50 * cosine(distance, 2 * RESAMPLER_TAPS) +
                          8 * cosine(distance, RESAMPLER_TAPS)) /
                         100;
        int64_t tap = sinc * window / ONE * (1 << FILTER_BITS);
        filter[HALF + i] = filter[HALF - 1 - i] = (int16_t)((tap + (tap < 0 ? -ONE : ONE) / 2) / ONE);
    }
}

void resampler_init(Resampler *resampler)
{
    memset(resampler, 0, sizeof *resampler);
    design_filter(resampler->filter);
    resampler->level = (uint32_t)-MIDDLE_LEVEL << RESAMPLER_WEIGHT_BITS;
}

static inline int16_t narrowed(uint32_t level)
{
    return (int16_t)(level >> (RESAMPLER_WEIGHT_BITS + NARROWING_BITS));
}

static inline int32_t filtered(const int16_t *levels, const int16_t *filter)
{
#if defined(__wasm_simd128__)
    // Clang does not find the instruction by itself.
    int32_t sums __attribute__((vector_size(16))) = {0};
    for (size_t tap = 0; tap < RESAMPLER_TAPS; tap += LANES) {
        sums += __builtin_wasm_dot_s_i32x4_i16x8(lanes_load(levels + tap), lanes_load(filter + tap));
    }
    int32_t sum = sums[0] + sums[1] + sums[2] + sums[3];
#else
    int32_t sum = 0;
#pragma GCC unroll 12
    for (size_t tap = 0; tap < RESAMPLER_TAPS; tap++) {
        sum += levels[tap] * filter[tap];
    }
#endif
    return sum >> (FILTER_BITS - NARROWING_BITS);
}

void resampler_settle(Resampler *resampler)
{
    for (size_t i = 0; i < COUNT_OF(resampler->steps); i++) {
        resampler->level += resampler->steps[i];
        resampler->steps[i] = 0;
    }
    for (size_t i = 0; i < RESAMPLER_TAPS; i++) {
        resampler->levels[i] = narrowed(resampler->level);
    }
    resampler->offset = filtered(resampler->levels, resampler->filter) * (1 << DC_DECAY_BITS);
}

static void sum_steps(Resampler *resampler)
{
    uint32_t level = resampler->level;
#pragma GCC unroll 12
    for (size_t i = 0; i < RESAMPLER_SLOTS; i++) {
        level += resampler->steps[i];
        resampler->levels[RESAMPLER_TAPS + i] = narrowed(level);
    }
    resampler->level = level;
}

// The DC offset is measured after the filter. Before it, a harmonic near the sample rate would pass for one.
static void decimate(Resampler *resampler, int16_t samples[ZILCH_FRAME_SAMPLES])
{
    int16_t filter[RESAMPLER_TAPS];  // a copy, which the compiler can keep in registers
    memcpy(filter, resampler->filter, sizeof filter);
    int32_t offset = resampler->offset;
    for (size_t i = 0; i < ZILCH_FRAME_SAMPLES; i++) {
        int32_t sample = filtered(resampler->levels + RESAMPLER_FACTOR * (i + 1), filter);
        sample -= offset >> DC_DECAY_BITS;
        offset += sample;
        samples[i] = sample_clamp(sample);
    }
    resampler->offset = offset;
}

void resampler_read_frame(Resampler *resampler, int16_t samples[ZILCH_FRAME_SAMPLES])
{
    sum_steps(resampler);
    decimate(resampler, samples);
    memcpy(resampler->levels, resampler->levels + RESAMPLER_SLOTS, RESAMPLER_TAPS * sizeof(int16_t));
    memcpy(resampler->steps, resampler->steps + RESAMPLER_SLOTS, RESAMPLER_SPILL * sizeof(uint32_t));
    memset(resampler->steps + RESAMPLER_SPILL, 0, RESAMPLER_SLOTS * sizeof(uint32_t));
}

void resampler_walk_state(Resampler *resampler, StateWalk *walk)
{
    for (size_t i = 0; i < RESAMPLER_SPILL; i++) {
        state_u32(walk, &resampler->steps[i]);
    }
    state_u32(walk, &resampler->level);
    state_i32_within(walk, &resampler->offset, -MAX_OFFSET, MAX_OFFSET);
    for (size_t i = 0; i < RESAMPLER_TAPS; i++) {
        state_u16(walk, (uint16_t *)&resampler->levels[i]);
    }
}

void chip_clock_init(ChipClock *clock, Resampler *resampler, uint32_t hertz)
{
    uint64_t slots_a_second = (uint64_t)RESAMPLER_SLOTS * ZILCH_FRAME_RATE;
    *clock = (ChipClock){.resampler = resampler, .hertz = hertz};
    clock->cycle_length = hertz ? (slots_a_second << 32) / hertz : 0;
}

static void place_origin(ChipClock *clock)
{
    clock->origin = clock->lead * clock->cycle_length / ZILCH_FRAME_RATE;
}

void chip_clock_next_frame(ChipClock *clock)
{
    clock->lead = (uint8_t)(clock->lead + ZILCH_FRAME_RATE * chip_clock_frame_cycles(clock) - clock->hertz);
    clock->now = 0;
    place_origin(clock);
}

void chip_clock_walk_state(ChipClock *clock, StateWalk *walk)
{
    state_u8_below(walk, &clock->lead, ZILCH_FRAME_RATE);
    if (walk->pass == STATE_READ) {
        place_origin(clock);
    }
}
