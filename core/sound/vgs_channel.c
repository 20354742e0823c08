// Each tick adds wave * gain * envelope / 100 to the mix, where the gain is volume * master. The work goes in
// runs over which the key holds and the envelope is level or one ramp, eight ticks to a vector.
#include "core/sound/vgs_channel.h"

#include "core/sound/lanes.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "waves and effects are read as little-endian lanes");

enum { MAX_LANE_GAIN = INT16_MAX / VGS_WAVE_PEAK };  // above it, a channel alone can pass 16 bits

// Reads a wave eight ticks at a time. A tick takes every other sample.
typedef struct WaveReader {
    VgsWave wave;
    uint32_t phase, stride;
} WaveReader;

static WaveReader wave_reader(VgsWave wave, uint32_t phase)
{
    uint32_t stride = 2 * LANES;
    return (WaveReader){wave, phase, stride < wave.length ? stride : stride - wave.length};
}

static inline Lanes wave_read(WaveReader *reader)
{
    UnsignedLanes pairs = (UnsignedLanes)lanes_load(reader->wave.samples + reader->phase);
    reader->phase += reader->stride;
    reader->phase -= reader->phase >= reader->wave.length ? reader->wave.length : 0;
    return (Lanes)(pairs << 8) >> 8;
}

static inline void add_lanes(int16_t *mix, Lanes lanes, uint32_t ticks_left)
{
    if (ticks_left < LANES) {
        lanes &= (Lanes){0, 1, 2, 3, 4, 5, 6, 7} < (int16_t)ticks_left;
    }
    lanes_store(mix, lanes_add_clamped(lanes_load(mix), lanes));
}

static uint32_t ramp_length(const VgsChannel *channel)
{
    return channel->held ? channel->attack : channel->release;
}

static unsigned envelope_at(const VgsChannel *channel, uint32_t age)
{
    uint32_t length = ramp_length(channel);
    uint32_t percent = age < length ? age * 100 / length : 100;
    return channel->held ? percent : 100 - percent;
}

unsigned vgs_channel_envelope(const VgsChannel *channel)
{
    return channel->active ? envelope_at(channel, channel->age) : 0;
}

static void mix_level(WaveReader reader, int16_t gain, int16_t *mix, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i += LANES) {
        add_lanes(mix + i, wave_read(&reader) * gain, ticks - i);
    }
}

static void mix_ramp(const VgsChannel *channel, WaveReader reader, int16_t gain, int16_t *mix, uint32_t ticks)
{
    // Each lane keeps the quotient and remainder of age * 100 / length, and steps them without dividing.
    uint32_t length = ramp_length(channel);
    int16_t direction = channel->held ? 1 : -1;
    Lanes envelope = {0};
    UnsignedLanes remainder = {0};
#pragma GCC unroll 8
    for (uint32_t i = 0; i < LANES; i++) {
        uint32_t scaled_age = (channel->age + 1 + i) * 100;
        envelope[i] = (int16_t)(scaled_age / length);
        remainder[i] = (uint16_t)(scaled_age % length);
    }
    envelope = channel->held ? envelope : 100 - envelope;
    int16_t step = (int16_t)(direction * (int)(100 * LANES / length));
    uint16_t remainder_step = (uint16_t)(100 * LANES % length);
    uint16_t carry_at = (uint16_t)(length - remainder_step);
    int16_t gain_hundreds = gain / 100, gain_rest = gain % 100;

    for (uint32_t i = 0; i < ticks; i += LANES) {
        // gain * envelope is 100 * whole + part, so that every product fits 16 bits. Lanes past the run's end
        // may wrap, which unsigned numbers do harmlessly.
        UnsignedLanes percent = (UnsignedLanes)envelope, wave = (UnsignedLanes)wave_read(&reader);
        UnsignedLanes fine = percent * (uint16_t)gain_rest, carried = (UnsignedLanes)((Lanes)fine / 100);
        UnsignedLanes whole = percent * (uint16_t)gain_hundreds + carried, part = fine - carried * 100;
        add_lanes(mix + i, (Lanes)(wave * whole + (UnsignedLanes)((Lanes)(wave * part) / 100)), ticks - i);

        Lanes carry = remainder >= carry_at;
        remainder += remainder_step - ((UnsignedLanes)carry & (uint16_t)length);
        envelope += step + (carry & direction);
    }
}

static void mix_loud(const VgsChannel *channel, WaveReader reader, int32_t gain, int16_t *mix, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++) {
        int32_t wave = (int32_t)reader.wave.samples[(reader.phase + 2 * i) % reader.wave.length];
        mix[i] =
            sample_clamp(mix[i] + wave * gain * (int32_t)envelope_at(channel, channel->age + 1 + i) / 100);
    }
}

static void advance_slide(VgsChannel *channel, uint32_t ticks)
{
    uint32_t count = channel->slide_count + ticks;
    if (count > channel->slide) {
        count %= channel->slide + 1U;
        channel->key = (uint8_t)(channel->key - (channel->key != 0));
    }
    channel->slide_count = (uint16_t)count;
}

// Mixes up to `ticks`, and returns how many there were before something changed.
static uint32_t mix_run(VgsChannel *channel, VgsWaves *waves, int32_t gain, int16_t *mix, uint32_t ticks)
{
    bool ramping = channel->age < ramp_length(channel);
    if (ramping && ticks > ramp_length(channel) - channel->age) {
        ticks = ramp_length(channel) - channel->age;
    }
    if (channel->slide && channel->key && ticks > channel->slide + 1U - channel->slide_count) {
        ticks = channel->slide + 1U - channel->slide_count;
    }

    VgsTone tone = channel->tone < VGS_NOISE ? (VgsTone)channel->tone : VGS_NOISE;
    VgsWave wave = vgs_wave(waves, tone, channel->key % (unsigned)BGM_KEYS);
    WaveReader reader = wave_reader(wave, channel->phase % wave.length);
    if (gain != 0 && (ramping || channel->held)) {
        if (gain > MAX_LANE_GAIN) {
            mix_loud(channel, reader, gain, mix, ticks);
        } else if (ramping) {
            mix_ramp(channel, reader, (int16_t)gain, mix, ticks);
        } else {
            mix_level(reader, (int16_t)gain, mix, ticks);
        }
    }

    channel->phase = (uint16_t)((reader.phase + 2 * (ticks - 1)) % wave.length + 2);
    channel->age = (uint16_t)(channel->age + (ramping ? ticks : 0));
    if (channel->slide) {
        advance_slide(channel, ticks);
    }
    return ticks;
}

void vgs_channel_mix(VgsChannel *channel, VgsWaves *waves, uint8_t master, int16_t *mix, uint32_t ticks)
{
    for (uint32_t done = 0; done < ticks;) {
        done += mix_run(channel, waves, channel->volume * master, mix + done, ticks - done);
    }
}

void vgs_channel_walk_state(VgsChannel *channel, StateWalk *walk)
{
    state_bool(walk, &channel->active);
    state_bool(walk, &channel->held);
    state_u8(walk, &channel->tone);
    state_u8(walk, &channel->key);
    state_u8(walk, &channel->volume);
    state_u16(walk, &channel->attack);
    state_u16(walk, &channel->release);
    state_u16(walk, &channel->age);
    state_u16(walk, &channel->phase);
    uint16_t slide = state_u16(walk, &channel->slide);
    state_u16_below(walk, &channel->slide_count, slide + 1U);
}
