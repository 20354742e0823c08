// The 2A03's registers, and the frame counter that drives its envelopes, sweeps and length counters.
#include "core/sound/nes_apu_waves.h"

enum {
    LOOPS = 0x20,  // the envelope repeats, and the length counter halts
    TRIANGLE_HALTS = 0x80,
    SWEEP_ENABLED = 0x80,
    FIVE_STEPS = 0x80,
    NO_FRAME_INTERRUPT = 0x40,
    NTSC_STEP_CYCLES = 7457,
    PAL_STEP_CYCLES = 8313,
    ALL_VOICES = 0x0F,
};

void nes_apu_init(NesApu *apu, Resampler *resampler, uint32_t hertz, const uint8_t *sample_memory)
{
    *apu = (NesApu){
        .sample_memory = sample_memory,
        .pal = hertz > NES_PAL_HERTZ * 99 / 100 && hertz < NES_PAL_HERTZ * 101 / 100,
        .noise = 1,
        .enabled = ALL_VOICES,
    };
    chip_clock_init(&apu->clock, resampler, hertz);
    nes_apu_write(apu, NES_APU_FRAME_COUNTER, NO_FRAME_INTERRUPT);
}

// ---- The frame counter

static void step_envelope(NesVoice *voice)
{
    if (!voice->restarted && voice->decay_divider) {
        voice->decay_divider--;
        return;
    }
    voice->decay_divider = voice->registers[0] & 0x0F;
    if (voice->restarted || (!voice->decay && voice->registers[0] & LOOPS)) {
        voice->decay = 15;
    } else if (voice->decay) {
        voice->decay--;
    }
    voice->restarted = false;
}

static void step_linear_counter(NesApu *apu)
{
    NesVoice *triangle = &apu->voices[NES_TRIANGLE];
    if (triangle->restarted) {
        apu->linear_counter = triangle->registers[0] & 0x7F;
    } else if (apu->linear_counter) {
        apu->linear_counter--;
    }
    triangle->restarted = triangle->restarted && triangle->registers[0] & TRIANGLE_HALTS;
}

static void step_sweep(NesApu *apu, size_t number)
{
    NesVoice *pulse = &apu->voices[number];
    int setting = pulse->registers[1], target = nes_sweep_target(apu, number);
    bool muted = nes_voice_period(pulse) < 8 || target > 0x7FF;
    if (!pulse->sweep_divider && setting & SWEEP_ENABLED && setting & 7 && !muted) {
        write_le16(pulse->registers + 2, (uint16_t)target);
    }
    bool reloads = !pulse->sweep_divider || pulse->sweep_restarted;
    pulse->sweep_divider = (uint8_t)(reloads ? setting >> 4 & 7 : pulse->sweep_divider - 1);
    pulse->sweep_restarted = false;
}

static void quarter_frame(NesApu *apu)
{
    step_envelope(&apu->voices[NES_PULSE_1]);
    step_envelope(&apu->voices[NES_PULSE_2]);
    step_envelope(&apu->voices[NES_NOISE]);
    step_linear_counter(apu);
}

static void half_frame(NesApu *apu)
{
    for (size_t i = 0; i < NES_DMC; i++) {
        NesVoice *voice = &apu->voices[i];
        if (voice->length && !(voice->registers[0] & (i == NES_TRIANGLE ? TRIANGLE_HALTS : LOOPS))) {
            voice->length--;
        }
    }
    step_sweep(apu, NES_PULSE_1);
    step_sweep(apu, NES_PULSE_2);
}

// The steps are a half cycle longer than a whole number.
static uint32_t frame_step_cycles(const NesApu *apu)
{
    return (apu->pal ? PAL_STEP_CYCLES : NTSC_STEP_CYCLES) + apu->frame_step % 2U;
}

static void step_frame_counter(NesApu *apu)
{
    unsigned last = apu->frame_mode & FIVE_STEPS ? 4 : 3, step = apu->frame_step;
    if (step < 3 || step == last) {
        quarter_frame(apu);
    }
    if (step == 1 || step == last) {
        half_frame(apu);
    }
    apu->frame_interrupt |= step == last && !(apu->frame_mode & (FIVE_STEPS | NO_FRAME_INTERRUPT));
    apu->frame_step = (uint8_t)(step < last ? step + 1 : 0);
    apu->frame_timer = frame_step_cycles(apu);
}

void nes_apu_run(NesApu *apu, uint32_t end)
{
    while (apu->clock.now < end) {
        if (!apu->frame_timer) {
            step_frame_counter(apu);
        }
        uint32_t cycles = least(apu->frame_timer, end - apu->clock.now);
        nes_apu_run_waves(apu, apu->clock.now + cycles);
        apu->clock.now += cycles;
        apu->frame_timer -= cycles;
    }
}

// ---- Registers

static void write_voice(NesApu *apu, size_t number, size_t index, uint8_t value)
{
    static const uint8_t lengths[32] = {10, 254, 20, 2,  40, 4,  80, 6,  160, 8,  60, 10, 14, 12, 26, 14,
                                        12, 16,  24, 18, 48, 20, 96, 22, 192, 24, 72, 26, 16, 28, 32, 30};
    NesVoice *voice = &apu->voices[number];
    voice->registers[index] = value;
    if (index == 1) {
        voice->sweep_restarted = true;
    } else if (index == 3) {
        voice->length = apu->enabled >> number & 1 ? lengths[value >> 3] : 0;
        voice->restarted = true;
        voice->step = number == NES_TRIANGLE ? voice->step : 0;
    }
}

static void write_dmc(NesDmc *dmc, size_t index, uint8_t value)
{
    dmc->registers[index] = value;
    if (index == 0) {
        dmc->interrupt = dmc->interrupt && value & 0x80;
    } else if (index == 1) {
        dmc->level = value & 0x7F;
    }
}

static void write_status(NesApu *apu, uint8_t value)
{
    apu->enabled = value & ALL_VOICES;
    for (size_t i = 0; i < NES_DMC; i++) {
        apu->voices[i].length = value >> i & 1 ? apu->voices[i].length : 0;
    }
    apu->dmc.interrupt = false;
    if (!(value >> NES_DMC & 1)) {
        apu->dmc.bytes_left = 0;
    } else if (!apu->dmc.bytes_left) {
        nes_dmc_restart(&apu->dmc);
        nes_dmc_fetch(apu);
    }
}

static void write_frame_counter(NesApu *apu, uint8_t value)
{
    apu->frame_mode = value;
    apu->frame_step = 0;
    apu->frame_timer = frame_step_cycles(apu);
    apu->frame_interrupt = apu->frame_interrupt && !(value & NO_FRAME_INTERRUPT);
    if (value & FIVE_STEPS) {
        quarter_frame(apu);
        half_frame(apu);
    }
}

void nes_apu_write(NesApu *apu, uint8_t address, uint8_t value)
{
    if (address / 4 < NES_DMC) {
        write_voice(apu, address / 4U, address % 4U, value);
    } else if (address / 4 == NES_DMC) {
        write_dmc(&apu->dmc, address % 4U, value);
    } else if (address == NES_APU_STATUS) {
        write_status(apu, value);
    } else if (address == NES_APU_FRAME_COUNTER) {
        write_frame_counter(apu, value);
    }
}

uint8_t nes_apu_read_status(NesApu *apu)
{
    int status = apu->dmc.interrupt << 7 | apu->frame_interrupt << 6 | (apu->dmc.bytes_left != 0) << NES_DMC;
    for (size_t i = 0; i < NES_DMC; i++) {
        status |= (apu->voices[i].length != 0) << i;
    }
    apu->frame_interrupt = false;
    return (uint8_t)status;
}

size_t nes_apu_list_channels(const NesApu *apu, ZilchMusicChannel *channels)
{
    channels[NES_PULSE_1] = chip_channel("Pulse 1", nes_voice_volume(apu, NES_PULSE_1), 15);
    channels[NES_PULSE_2] = chip_channel("Pulse 2", nes_voice_volume(apu, NES_PULSE_2), 15);
    channels[NES_TRIANGLE] = chip_channel("Triangle", nes_triangle_is_running(apu), 1);
    channels[NES_NOISE] = chip_channel("Noise", nes_voice_volume(apu, NES_NOISE), 15);
    channels[NES_DMC] = chip_channel("DMC", apu->dmc.shifting, 1);
    return NES_APU_CHANNELS;
}

// ---- State

static void walk_voice(NesVoice *voice, StateWalk *walk)
{
    state_bytes(walk, voice->registers, sizeof voice->registers);
    timer_walk_state(&voice->timer, walk);
    state_u8(walk, &voice->step);
    state_u8(walk, &voice->length);
    state_bool(walk, &voice->restarted);
    state_u8_below(walk, &voice->decay, 16);
    state_u8(walk, &voice->decay_divider);
    state_bool(walk, &voice->sweep_restarted);
    state_u8(walk, &voice->sweep_divider);
}

static void walk_dmc(NesDmc *dmc, StateWalk *walk)
{
    state_bytes(walk, dmc->registers, sizeof dmc->registers);
    timer_walk_state(&dmc->timer, walk);
    state_u16(walk, &dmc->address);
    state_u16(walk, &dmc->bytes_left);
    state_u8_below(walk, &dmc->level, 128);
    state_u8(walk, &dmc->buffer);
    state_u8(walk, &dmc->shifter);
    state_u8(walk, &dmc->bits_left);
    state_bool(walk, &dmc->buffer_full);
    state_bool(walk, &dmc->shifting);
    state_bool(walk, &dmc->interrupt);
}

void nes_apu_walk_state(NesApu *apu, StateWalk *walk)
{
    chip_clock_walk_state(&apu->clock, walk);
    for (size_t i = 0; i < NES_DMC; i++) {
        walk_voice(&apu->voices[i], walk);
    }
    walk_dmc(&apu->dmc, walk);
    state_u8(walk, &apu->linear_counter);
    state_u16(walk, &apu->noise);
    state_u8(walk, &apu->enabled);
    state_u8(walk, &apu->frame_mode);
    state_u8(walk, &apu->frame_step);
    state_bool(walk, &apu->frame_interrupt);
    timer_walk_state(&apu->frame_timer, walk);
    output_walk_state(&apu->pulse_output, walk);
    output_walk_state(&apu->other_output, walk);
}
