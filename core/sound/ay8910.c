#include "core/sound/ay8910.h"

#include "core/bytes.h"

enum { NOISE_PERIOD = 6, MIXER = 7, AMPLITUDES = 8, ENVELOPE_PERIOD = 11, ENVELOPE_SHAPE = 13 };  // registers
enum { NOISE = AY8910_CHANNELS, ENVELOPE };                                                       // timers
enum { USES_ENVELOPE = 0x10, HOLD = 0x01, ALTERNATE = 0x02, ATTACK = 0x04, CONTINUE = 0x08 };
enum { RAMP_STEPS = 16 };

void ay8910_init(Ay8910 *chip, Resampler *resampler, uint32_t hertz)
{
    *chip = (Ay8910){.noise = 1, .envelope_step = RAMP_STEPS};
    chip_clock_init(&chip->clock, resampler, hertz);
    for (uint32_t down = 0; down < 15; down++) {
        chip->levels[15 - down] = psg_level(180 * down + 7 * down * down);
    }
}

static uint32_t timer_period(const Ay8910 *chip, size_t timer)
{
    uint32_t setting = timer == NOISE      ? chip->registers[NOISE_PERIOD] & 0x1FU
                       : timer == ENVELOPE ? read_le16(chip->registers + ENVELOPE_PERIOD)
                                           : read_le16(chip->registers + 2 * timer) & 0xFFFU;
    return (setting ? setting : 1) * (timer < NOISE ? 8 : 16);
}

static unsigned envelope_amplitude(const Ay8910 *chip)
{
    unsigned shape = chip->registers[ENVELOPE_SHAPE], ramp = chip->envelope_step / RAMP_STEPS;
    bool rising = shape & ATTACK, alternates = shape & ALTERNATE;
    if (ramp > 0 && !(shape & CONTINUE)) {
        return 0;
    }
    if (ramp > 0 && shape & HOLD) {
        return rising != alternates ? 15 : 0;
    }
    unsigned step = chip->envelope_step % RAMP_STEPS;
    return rising != (alternates && ramp == 1) ? step : 15 - step;
}

static unsigned channel_amplitude(const Ay8910 *chip, size_t channel)
{
    unsigned setting = chip->registers[AMPLITUDES + channel];
    return setting & USES_ENVELOPE ? envelope_amplitude(chip) : setting & 0x0F;
}

static void find_levels(const Ay8910 *chip, int32_t levels[AY8910_CHANNELS])
{
    for (size_t i = 0; i < AY8910_CHANNELS; i++) {
        levels[i] = chip->levels[channel_amplitude(chip, i)];
    }
}

static int32_t mixed_level(const Ay8910 *chip, const int32_t levels[AY8910_CHANNELS])
{
    int32_t disabled = chip->registers[MIXER];
    int32_t high = (chip->tones | disabled) & (-(int32_t)(chip->noise & 1) | disabled >> 3);
    return (high & 1) * levels[0] + (high >> 1 & 1) * levels[1] + (high >> 2 & 1) * levels[2];
}

static void advance_envelope(Ay8910 *chip, uint32_t steps)
{
    uint32_t step = chip->envelope_step + steps;
    chip->envelope_step =
        (uint8_t)(step < RAMP_STEPS ? step : RAMP_STEPS + (step - RAMP_STEPS) % (2 * RAMP_STEPS));
}

// A bit for each timer that can change the output.
static unsigned audible_timers(const Ay8910 *chip)
{
    unsigned shape = chip->registers[ENVELOPE_SHAPE], enabled = ~(unsigned)chip->registers[MIXER], timers = 0;
    bool envelope_moves = chip->envelope_step < RAMP_STEPS || (shape & (CONTINUE | HOLD)) == CONTINUE;
    for (size_t i = 0; i < AY8910_CHANNELS; i++) {
        bool enveloped = envelope_moves && chip->registers[AMPLITUDES + i] & USES_ENVELOPE;
        if (enveloped || channel_amplitude(chip, i)) {
            timers |= (enabled & 1U << i) | (enabled >> (3 + i) & 1) << NOISE;
            timers |= enveloped ? 1U << ENVELOPE : 0;
        }
    }
    return timers;
}

void ay8910_run(Ay8910 *chip, uint32_t end)
{
    uint32_t now = chip->clock.now, periods[AY8910_TIMERS], due[AY8910_TIMERS];
    if (end <= now) {
        return;
    }
    unsigned audible = audible_timers(chip);
    for (size_t i = 0; i < AY8910_TIMERS; i++) {
        periods[i] = timer_period(chip, i);
        due[i] = audible >> i & 1 ? now + chip->timers[i] : TIMER_NEVER;
    }
    int32_t levels[AY8910_CHANNELS];
    find_levels(chip, levels);
    do {
        for (size_t i = 0; i < AY8910_CHANNELS; i++) {
            if (due[i] == now) {
                due[i] += periods[i];
                chip->tones ^= (uint8_t)(1 << i);
            }
        }
        if (due[NOISE] == now) {
            due[NOISE] += periods[NOISE];
            chip->noise = chip->noise >> 1 | ((chip->noise ^ chip->noise >> 3) & 1) << 16;
        }
        if (due[ENVELOPE] == now) {
            due[ENVELOPE] += periods[ENVELOPE];
            advance_envelope(chip, 1);
            find_levels(chip, levels);
        }
        chip_output(&chip->clock, now, &chip->output, mixed_level(chip, levels));
        now = least(least(least(due[0], due[1]), least(due[2], due[ENVELOPE])), due[NOISE]);
    } while (now < end);

    for (size_t i = 0; i < AY8910_TIMERS; i++) {
        if (audible >> i & 1) {
            chip->timers[i] = due[i] - end;
            continue;
        }
        uint32_t expiries = timer_skip(&chip->timers[i], periods[i], end - chip->clock.now);
        if (i < AY8910_CHANNELS) {
            chip->tones ^= (uint8_t)((expiries & 1) << i);
        } else if (i == ENVELOPE) {
            advance_envelope(chip, expiries);
        }
    }
    chip->clock.now = end;
}

void ay8910_write(Ay8910 *chip, uint8_t address, uint8_t value)
{
    if (address == ENVELOPE_SHAPE) {
        chip->registers[address] = value;
        chip->envelope_step = 0;
        chip->timers[ENVELOPE] = timer_period(chip, ENVELOPE);
    } else if (address >= MIXER && address < ENVELOPE_PERIOD) {
        chip->registers[address] = value;
    } else if (address < AY8910_REGISTERS) {
        // The counters count up to their periods, so a new period applies to the count under way.
        size_t timer = address <= NOISE_PERIOD ? address / 2U : ENVELOPE;
        uint32_t old_period = timer_period(chip, timer);
        uint32_t counted = old_period - least(chip->timers[timer], old_period);
        chip->registers[address] = value;
        uint32_t period = timer_period(chip, timer);
        chip->timers[timer] = period - least(counted, period);
    }
}

size_t ay8910_list_channels(const Ay8910 *chip, ZilchMusicChannel *channels)
{
    static const char names[AY8910_CHANNELS][5] = {"AY A", "AY B", "AY C"};
    for (size_t i = 0; i < AY8910_CHANNELS; i++) {
        channels[i] = chip_channel(names[i], channel_amplitude(chip, i), 15);
    }
    return AY8910_CHANNELS;
}

void ay8910_walk_state(Ay8910 *chip, StateWalk *walk)
{
    chip_clock_walk_state(&chip->clock, walk);
    state_bytes(walk, chip->registers, sizeof chip->registers);
    for (size_t i = 0; i < AY8910_TIMERS; i++) {
        timer_walk_state(&chip->timers[i], walk);
    }
    state_u8(walk, &chip->tones);
    state_u8_below(walk, &chip->envelope_step, 3 * RAMP_STEPS);
    state_u32(walk, &chip->noise);
    output_walk_state(&chip->output, walk);
}
