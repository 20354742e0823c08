// Each of the chip's two pins mixes its channels non-linearly (https://www.nesdev.org/wiki/APU_Mixer), so the
// channels of a pin are stepped together.
#include "core/sound/nes_apu_waves.h"

enum {
    CONSTANT_VOLUME = 0x10,
    SWEEP_DOWN = 0x08,
    NOISE_SHORT = 0x80,
    DMC_INTERRUPTS = 0x80,
    DMC_LOOPS = 0x40,
    PULSE_STEPS = 8,
    TRIANGLE_STEPS = 32,
};

// In cycles, for NTSC and PAL. They follow no formula.
static const uint16_t noise_periods[2][16] = {
    {4, 8, 16, 32, 64, 96, 128, 160, 202, 254, 380, 508, 762, 1016, 2034, 4068},
    {4, 8, 14, 30, 60, 88, 118, 148, 188, 236, 354, 472, 708, 944, 1890, 3778},
};
static const uint16_t dmc_periods[2][16] = {
    {428, 380, 340, 320, 286, 254, 226, 214, 190, 160, 142, 128, 106, 84, 72, 54},
    {398, 354, 316, 298, 276, 236, 210, 198, 176, 148, 132, 118, 98, 78, 66, 50},
};

int nes_sweep_target(const NesApu *apu, size_t pulse)
{
    int period = nes_voice_period(&apu->voices[pulse]), setting = apu->voices[pulse].registers[1];
    int change = period >> (setting & 7);
    return setting & SWEEP_DOWN ? period - change - (pulse == NES_PULSE_1) : period + change;
}

unsigned nes_voice_volume(const NesApu *apu, size_t voice)
{
    const NesVoice *at = &apu->voices[voice];
    if (!at->length ||
        (voice != NES_NOISE && (nes_voice_period(at) < 8 || nes_sweep_target(apu, voice) > 0x7FF))) {
        return 0;
    }
    return at->registers[0] & CONSTANT_VOLUME ? at->registers[0] & 0x0FU : at->decay;
}

// Drivers silence the triangle with the two shortest periods, which are far above hearing. Holding it still
// spares a million steps a second, and the click that the chip makes.
bool nes_triangle_is_running(const NesApu *apu)
{
    const NesVoice *triangle = &apu->voices[NES_TRIANGLE];
    return triangle->length && apu->linear_counter && nes_voice_period(triangle) >= 2;
}

// ---- The pulses' pin

// 65536 * 95.88 / (8128 / sum + 100)
static int32_t pulse_pin_level(uint32_t sum)
{
    return (int32_t)(6283592 * sum / (8128 + 100 * sum));
}

static unsigned pulse_is_high(const NesVoice *pulse)
{
    static const uint8_t duties[4] = {0x02, 0x06, 0x1E, 0xF9};  // a bit for each step
    return duties[pulse->registers[0] >> 6] >> pulse->step % PULSE_STEPS & 1U;
}

static void run_pulses(NesApu *apu, uint32_t end)
{
    uint32_t now = apu->clock.now, periods[2], volumes[2], due[2], last_sum = UINT32_MAX;
    for (size_t i = 0; i < 2; i++) {
        NesVoice *pulse = &apu->voices[i];
        periods[i] = 2 * ((uint32_t)nes_voice_period(pulse) + 1);
        volumes[i] = nes_voice_volume(apu, i);
        due[i] = volumes[i] ? now + pulse->timer : TIMER_NEVER;
        pulse->step =
            (uint8_t)(pulse->step + (volumes[i] ? 0 : timer_skip(&pulse->timer, periods[i], end - now)));
    }
    do {
        uint32_t sum = 0;
        for (size_t i = 0; i < 2; i++) {
            if (due[i] == now) {
                due[i] += periods[i];
                apu->voices[i].step++;
            }
            sum += pulse_is_high(&apu->voices[i]) * volumes[i];
        }
        if (sum != last_sum) {
            chip_output(&apu->clock, now, &apu->pulse_output, pulse_pin_level(sum));
            last_sum = sum;
        }
        now = least(due[0], due[1]);
    } while (now < end);
    for (size_t i = 0; i < 2; i++) {
        apu->voices[i].timer = volumes[i] ? due[i] - end : apu->voices[i].timer;
    }
}

// ---- The DMC

void nes_dmc_restart(NesDmc *dmc)
{
    dmc->address = (uint16_t)(0xC000 + 64 * dmc->registers[2]);
    dmc->bytes_left = (uint16_t)(16 * dmc->registers[3] + 1);
}

void nes_dmc_fetch(NesApu *apu)
{
    NesDmc *dmc = &apu->dmc;
    if (dmc->buffer_full || !dmc->bytes_left) {
        return;
    }
    dmc->buffer = apu->sample_memory[dmc->address++ % NES_SAMPLE_MEMORY_SIZE];
    dmc->buffer_full = true;
    if (--dmc->bytes_left == 0 && dmc->registers[0] & DMC_LOOPS) {
        nes_dmc_restart(dmc);
    }
    dmc->interrupt |= !dmc->bytes_left && dmc->registers[0] & DMC_INTERRUPTS;
}

static void step_dmc(NesApu *apu)
{
    NesDmc *dmc = &apu->dmc;
    int level = dmc->level + (dmc->shifter & 1 ? 2 : -2);
    if (dmc->shifting && level >= 0 && level <= 127) {
        dmc->level = (uint8_t)level;
    }
    dmc->shifter >>= 1;
    dmc->bits_left = (dmc->bits_left - 1U) % 8;
    if (dmc->bits_left == 0) {
        dmc->shifter = dmc->buffer;
        dmc->shifting = dmc->buffer_full;
        dmc->buffer_full = false;
        nes_dmc_fetch(apu);
    }
}

// ---- The other pin

// 65536 * 0.95 * 159.79 / (1 / (triangle / 8227 + noise / 12241 + dmc / 22638) + 100), in 32 bits.
static inline int32_t other_pin_level(uint32_t triangle, uint32_t noise, uint32_t dmc)
{
    enum { CEILING = 99484, KNEE = 1 << 15, SCALE = 100 * KNEE * 64 };
    uint32_t load = (triangle * (SCALE / 8227) + noise * (SCALE / 12241) + dmc * (SCALE / 22638)) / 64;
    return CEILING - (int32_t)((uint32_t)CEILING * KNEE / (KNEE + load));
}

static inline uint32_t triangle_level(uint32_t step)
{
    return (step & TRIANGLE_STEPS / 2 ? step : ~step) & 0x0F;
}

// The noise is by far the fastest timer, so it has the inner loop: up to `end`, the others stand still.
static uint32_t run_noise(NesApu *apu, uint32_t due, uint32_t end, uint32_t period, const int32_t levels[2])
{
    unsigned tap = apu->voices[NES_NOISE].registers[2] & NOISE_SHORT ? 6 : 1, noise = apu->noise;
    int32_t output = apu->other_output;
    for (; due < end; due += period) {
        noise = noise >> 1 | ((noise ^ noise >> tap) & 1) << 14;
        chip_output(&apu->clock, due, &output, levels[noise & 1]);
    }
    apu->noise = (uint16_t)noise;
    apu->other_output = output;
    return due;
}

static void run_others(NesApu *apu, uint32_t end)
{
    NesVoice *triangle = &apu->voices[NES_TRIANGLE], *noise = &apu->voices[NES_NOISE];
    NesDmc *dmc = &apu->dmc;
    uint32_t now = apu->clock.now, noise_volume = nes_voice_volume(apu, NES_NOISE);
    uint32_t triangle_period = (uint32_t)nes_voice_period(triangle) + 1;
    uint32_t noise_period = noise_periods[apu->pal][noise->registers[2] & 0x0F];
    uint32_t dmc_period = dmc_periods[apu->pal][dmc->registers[0] & 0x0F];
    bool triangle_runs = nes_triangle_is_running(apu), dmc_runs = dmc->shifting || dmc->buffer_full;
    uint32_t triangle_due = triangle_runs ? now + triangle->timer : TIMER_NEVER;
    uint32_t noise_due = noise_volume ? now + noise->timer : TIMER_NEVER;
    uint32_t dmc_due = dmc_runs ? now + dmc->timer : TIMER_NEVER;
    do {
        if (triangle_due == now) {
            triangle_due += triangle_period;
            triangle->step++;
        }
        if (dmc_due == now) {
            dmc_due += dmc_period;
            step_dmc(apu);
        }
        uint32_t height = triangle_level(triangle->step);
        int32_t quiet = other_pin_level(height, 0, dmc->level);
        int32_t levels[2] = {noise_volume ? other_pin_level(height, noise_volume, dmc->level) : quiet, quiet};
        chip_output(&apu->clock, now, &apu->other_output, levels[apu->noise & 1]);
        now = least(least(triangle_due, dmc_due), end);
        noise_due = run_noise(apu, noise_due, now, noise_period, levels);
    } while (now < end);

    // The timers of a stopped triangle and of silent noise wait, since nobody could hear the difference.
    triangle->timer = triangle_runs ? triangle_due - end : triangle->timer;
    noise->timer = noise_volume ? noise_due - end : noise->timer;
    if (dmc_runs) {
        dmc->timer = dmc_due - end;
    } else {
        dmc->bits_left = (dmc->bits_left - timer_skip(&dmc->timer, dmc_period, end - apu->clock.now)) % 8;
    }
}

void nes_apu_run_waves(NesApu *apu, uint32_t end)
{
    run_pulses(apu, end);
    run_others(apu, end);
}
