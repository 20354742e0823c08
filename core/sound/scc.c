#include "core/sound/scc.h"

#include "core/bytes.h"

enum {
    SHORTEST_PERIOD = 10,  // the wave stands still below it
    TEST_RESTARTS_WAVES = 0x20,
};

void scc_init(Scc *chip, Resampler *resampler, uint32_t hertz)
{
    *chip = (Scc){0};
    chip_clock_init(&chip->clock, resampler, 2 * hertz);
}

static uint32_t step_period(const SccChannel *channel)
{
    return (read_le16(channel->period) & 0xFFFU) + 1;
}

static unsigned keyed_volume(const Scc *chip, size_t channel)
{
    return chip->keys >> channel & 1 ? chip->channels[channel].volume & 0x0FU : 0;
}

static void run_channel(const ChipClock *clock, SccChannel *channel, int32_t gain, uint32_t end)
{
    uint32_t now = clock->now, period = step_period(channel), position = channel->position;
    int32_t output = channel->output;
    chip_output(clock, now, &output, (int8_t)channel->wave[position] * gain);
    if (period >= SHORTEST_PERIOD && gain) {
        for (now += channel->timer; now < end; now += period) {
            position = (position + 1) % SCC_WAVE_LENGTH;
            chip_output(clock, now, &output, (int8_t)channel->wave[position] * gain);
        }
        channel->timer = now - end;
    } else if (period >= SHORTEST_PERIOD) {
        position = (position + timer_skip(&channel->timer, period, end - now)) % SCC_WAVE_LENGTH;
    }
    channel->position = (uint8_t)position;
    channel->output = output;
}

void scc_run(Scc *chip, uint32_t end)
{
    if (end <= chip->clock.now) {
        return;
    }
    for (size_t i = 0; i < SCC_CHANNELS; i++) {
        run_channel(&chip->clock, &chip->channels[i], 2 * (int32_t)keyed_volume(chip, i), end);
    }
    chip->clock.now = end;
}

static void write_period(Scc *chip, SccChannel *channel, unsigned byte, uint8_t value)
{
    channel->period[byte] = value;
    channel->timer = step_period(channel);
    if (chip->test & TEST_RESTARTS_WAVES) {
        channel->position = 0;
    }
}

void scc_write(Scc *chip, SccPort port, uint8_t address, uint8_t value)
{
    unsigned wave = address / SCC_WAVE_LENGTH, sample = address % SCC_WAVE_LENGTH;
    if (port == SCC_WAVES && wave < SCC_CHANNELS - 1) {
        chip->channels[wave].wave[sample] = value;
        if (wave == SCC_CHANNELS - 2) {
            chip->channels[wave + 1].wave[sample] = value;
        }
    } else if (port == SCC_PLUS_WAVES && wave < SCC_CHANNELS) {
        chip->channels[wave].wave[sample] = value;
    } else if (port == SCC_PERIODS && address < 2 * SCC_CHANNELS) {
        write_period(chip, &chip->channels[address / 2], address % 2U, value);
    } else if (port == SCC_VOLUMES && address < SCC_CHANNELS) {
        chip->channels[address].volume = value;
    } else if (port == SCC_KEYS) {
        chip->keys = value;
    } else if (port == SCC_TEST) {
        chip->test = value;
    }
}

size_t scc_list_channels(const Scc *chip, ZilchMusicChannel *channels)
{
    static const char names[SCC_CHANNELS][6] = {"SCC 1", "SCC 2", "SCC 3", "SCC 4", "SCC 5"};
    for (size_t i = 0; i < SCC_CHANNELS; i++) {
        channels[i] = chip_channel(names[i], keyed_volume(chip, i), 15);
    }
    return SCC_CHANNELS;
}

void scc_walk_state(Scc *chip, StateWalk *walk)
{
    chip_clock_walk_state(&chip->clock, walk);
    state_u8(walk, &chip->keys);
    state_u8(walk, &chip->test);
    for (SccChannel *channel = chip->channels; channel < chip->channels + SCC_CHANNELS; channel++) {
        state_bytes(walk, channel->wave, sizeof channel->wave);
        state_bytes(walk, channel->period, sizeof channel->period);
        state_u8(walk, &channel->volume);
        state_u8_below(walk, &channel->position, SCC_WAVE_LENGTH);
        timer_walk_state(&channel->timer, walk);
        output_walk_state(&channel->output, walk);
    }
}
