#include "core/sound/vrc6.h"

#include "core/bytes.h"

enum {
    SAW = 2,  // the channel
    PULSE_STEPS = 16,
    SAW_STEPS = 14,
    GAIN = -652,
    CONTROL_ADDRESS = 0x9003,
    CONTROL_HALT = 0x01,
    CONTROL_TIMES_16 = 0x02,
    CONTROL_TIMES_256 = 0x04,
    PULSE_STEADY = 0x80,
    ENABLED = 0x80,
};

void vrc6_init(Vrc6 *chip, Resampler *resampler, uint32_t hertz)
{
    *chip = (Vrc6){0};
    chip_clock_init(&chip->clock, resampler, hertz);
}

static uint32_t step_period(const Vrc6 *chip, const Vrc6Channel *channel)
{
    unsigned shift = chip->control & CONTROL_TIMES_256 ? 8 : chip->control & CONTROL_TIMES_16 ? 4 : 0;
    return ((read_le16(channel->registers + 1) & 0xFFFU) >> shift) + 1;
}

static bool is_enabled(const Vrc6Channel *channel)
{
    return channel->registers[2] & ENABLED;
}

static unsigned pulse_volume(const Vrc6Channel *pulse)
{
    return is_enabled(pulse) ? pulse->registers[0] & 0x0FU : 0;
}

static unsigned saw_rate(const Vrc6Channel *saw)
{
    return is_enabled(saw) ? saw->registers[0] & 0x3FU : 0;
}

static int32_t pulse_level(const Vrc6Channel *pulse)
{
    unsigned setting = pulse->registers[0], count = PULSE_STEPS - 1U - pulse->step;
    return setting & PULSE_STEADY || count <= (setting >> 4 & 7) ? GAIN * (int32_t)pulse_volume(pulse) : 0;
}

static void run_pulse(const Vrc6 *chip, Vrc6Channel *pulse, uint32_t end)
{
    uint32_t now = chip->clock.now, period = step_period(chip, pulse);
    chip_output(&chip->clock, now, &pulse->output, pulse_level(pulse));
    if (!is_enabled(pulse) || chip->control & CONTROL_HALT) {
        return;
    }
    if (!pulse_volume(pulse) || pulse->registers[0] & PULSE_STEADY) {
        pulse->step = (pulse->step + timer_skip(&pulse->timer, period, end - now)) % PULSE_STEPS;
        return;
    }
    for (now += pulse->timer; now < end; now += period) {
        pulse->step = (pulse->step + 1U) % PULSE_STEPS;
        if (pulse_level(pulse) != pulse->output) {
            chip_output(&chip->clock, now, &pulse->output, pulse_level(pulse));
        }
    }
    pulse->timer = now - end;
}

static void run_saw(const Vrc6 *chip, Vrc6Channel *saw, uint32_t end)
{
    uint32_t now = chip->clock.now, period = step_period(chip, saw);
    chip_output(&chip->clock, now, &saw->output, GAIN * (saw->accumulator >> 3));
    if (!is_enabled(saw) || chip->control & CONTROL_HALT) {
        return;
    }
    if (!saw_rate(saw) && !saw->accumulator) {
        saw->step = (uint8_t)((saw->step + timer_skip(&saw->timer, period, end - now)) % SAW_STEPS);
        return;
    }
    for (now += saw->timer; now < end; now += period) {
        saw->step = (uint8_t)((saw->step + 1U) % SAW_STEPS);
        if (saw->step % 2 == 0) {
            saw->accumulator = (uint8_t)(saw->step ? saw->accumulator + saw_rate(saw) : 0);
            chip_output(&chip->clock, now, &saw->output, GAIN * (saw->accumulator >> 3));
        }
    }
    saw->timer = now - end;
}

void vrc6_run(Vrc6 *chip, uint32_t end)
{
    if (end <= chip->clock.now) {
        return;
    }
    run_pulse(chip, &chip->channels[0], end);
    run_pulse(chip, &chip->channels[1], end);
    run_saw(chip, &chip->channels[SAW], end);
    chip->clock.now = end;
}

void vrc6_write(Vrc6 *chip, uint16_t address, uint8_t value)
{
    unsigned number = (address >> 12) - 9U, index = address & 0xFFFU;
    if (address == CONTROL_ADDRESS) {
        chip->control = value;
    } else if (number < VRC6_CHANNELS && index < sizeof chip->channels->registers) {
        Vrc6Channel *channel = &chip->channels[number];
        channel->registers[index] = value;
        if (!is_enabled(channel)) {
            channel->step = channel->accumulator = 0;
        }
    }
}

size_t vrc6_list_channels(const Vrc6 *chip, ZilchMusicChannel *channels)
{
    channels[0] = chip_channel("VRC6 1", pulse_volume(&chip->channels[0]), 15);
    channels[1] = chip_channel("VRC6 2", pulse_volume(&chip->channels[1]), 15);
    channels[SAW] =
        chip_channel("VRC6 saw", saw_rate(&chip->channels[SAW]), 42);  // the most that does not wrap
    return VRC6_CHANNELS;
}

void vrc6_walk_state(Vrc6 *chip, StateWalk *walk)
{
    chip_clock_walk_state(&chip->clock, walk);
    state_u8(walk, &chip->control);
    for (Vrc6Channel *channel = chip->channels; channel < chip->channels + VRC6_CHANNELS; channel++) {
        state_bytes(walk, channel->registers, sizeof channel->registers);
        state_u8_below(walk, &channel->step, PULSE_STEPS);
        state_u8(walk, &channel->accumulator);
        timer_walk_state(&channel->timer, walk);
        output_walk_state(&channel->output, walk);
    }
}
