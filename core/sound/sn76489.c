#include "core/sound/sn76489.h"

enum {
    NOISE = 3,  // the channel
    DIVIDER = 16,
    SILENT = 15,
    LATCH = 0x80,
    LATCH_VOLUME = 0x10,
    NOISE_WHITE = 0x04,
    NOISE_RATE = 0x03,
};

static void reset_noise(Sn76489 *chip)
{
    chip->noise = UINT32_C(1) << (chip->model.width - 1);
}

void sn76489_init(Sn76489 *chip, Resampler *resampler, uint32_t hertz, Sn76489Model model)
{
    *chip = (Sn76489){.model = model};
    chip_clock_init(&chip->clock, resampler, hertz);
    for (uint32_t attenuation = 0; attenuation < SILENT; attenuation++) {
        chip->levels[attenuation] = psg_level(200 * attenuation);
    }
    for (size_t i = 0; i < SN76489_CHANNELS; i++) {
        chip->channels[i].attenuation = SILENT;
    }
    reset_noise(chip);
}

// The cycles from one edge of a tone to the next.
static uint32_t tone_period(const Sn76489 *chip, const Sn76489Channel *tone)
{
    return DIVIDER * (tone->setting ? tone->setting : chip->model.zero_is_1024 ? 1024U : 1U);
}

static void run_tone(Sn76489 *chip, Sn76489Channel *tone, uint32_t end)
{
    uint32_t now = chip->clock.now, period = tone_period(chip, tone);
    int32_t level = chip->levels[tone->attenuation];
    bool steady = period == DIVIDER;  // the shortest period holds the output high, which plays samples
    chip_output(&chip->clock, now, &tone->output, tone->high || steady ? level : 0);
    if (steady || !level) {
        tone->high ^= timer_skip(&tone->timer, period, end - now) & 1;
        return;
    }
    for (now += tone->timer; now < end; now += period) {
        tone->high = !tone->high;
        chip_output(&chip->clock, now, &tone->output, tone->high ? level : 0);
    }
    tone->timer = now - end;
}

static void run_noise(Sn76489 *chip, Sn76489Channel *channel, uint32_t end)
{
    uint32_t now = chip->clock.now, rate = channel->setting & NOISE_RATE;
    uint32_t period =
        2 * (rate == NOISE_RATE ? tone_period(chip, &chip->channels[2]) : DIVIDER * 16U << rate);
    uint32_t taps = channel->setting & NOISE_WHITE ? chip->model.taps : 1, noise = chip->noise;
    int32_t level = chip->levels[channel->attenuation];
    chip_output(&chip->clock, now, &channel->output, (int32_t)(noise & 1) * level);
    if (!level) {
        timer_skip(&channel->timer, period, end - now);  // nobody can hear where noise has got to
        return;
    }
    for (now += channel->timer; now < end; now += period) {
        noise = noise >> 1 | (uint32_t)__builtin_parity(noise & taps) << (chip->model.width - 1);
        chip_output(&chip->clock, now, &channel->output, (int32_t)(noise & 1) * level);
    }
    channel->timer = now - end;
    chip->noise = noise;
}

void sn76489_run(Sn76489 *chip, uint32_t end)
{
    if (end <= chip->clock.now) {
        return;
    }
    for (size_t i = 0; i < NOISE; i++) {
        run_tone(chip, &chip->channels[i], end);
    }
    run_noise(chip, &chip->channels[NOISE], end);
    chip->clock.now = end;
}

void sn76489_write(Sn76489 *chip, uint8_t value)
{
    if (value & LATCH) {
        chip->latch = value;
    }
    Sn76489Channel *channel = &chip->channels[chip->latch >> 5 & 3];
    if (chip->latch & LATCH_VOLUME) {
        channel->attenuation = value & 0x0F;
    } else if (channel == &chip->channels[NOISE]) {
        channel->setting = value & (NOISE_WHITE | NOISE_RATE);
        reset_noise(chip);
    } else if (value & LATCH) {
        channel->setting = (uint16_t)((channel->setting & 0x3F0) | (value & 0x0F));
    } else {
        channel->setting = (uint16_t)((value & 0x3F) << 4 | (channel->setting & 0x0F));
    }
}

size_t sn76489_list_channels(const Sn76489 *chip, ZilchMusicChannel *channels)
{
    static const char names[SN76489_CHANNELS][11] = {"SN tone 1", "SN tone 2", "SN tone 3", "SN noise"};
    for (size_t i = 0; i < SN76489_CHANNELS; i++) {
        channels[i] = chip_channel(names[i], (unsigned)(SILENT - chip->channels[i].attenuation), SILENT);
    }
    return SN76489_CHANNELS;
}

void sn76489_walk_state(Sn76489 *chip, StateWalk *walk)
{
    chip_clock_walk_state(&chip->clock, walk);
    state_u8(walk, &chip->latch);
    state_u32(walk, &chip->noise);
    for (Sn76489Channel *channel = chip->channels; channel < chip->channels + SN76489_CHANNELS; channel++) {
        state_u16_below(walk, &channel->setting, 1024);
        state_u8_below(walk, &channel->attenuation, SILENT + 1);
        state_bool(walk, &channel->high);
        timer_walk_state(&channel->timer, walk);
        output_walk_state(&channel->output, walk);
    }
}
