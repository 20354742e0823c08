// The sound of the NES's 2A03: two pulses, a triangle, noise and the DMC. https://www.nesdev.org/wiki/APU
//
// nes_apu.c has the registers and the frame counter, and nes_apu_waves.c the waves and their mixing.
#ifndef ZILCH_CORE_SOUND_NES_APU_H
#define ZILCH_CORE_SOUND_NES_APU_H

#include "core/sound/chip.h"

enum {
    NES_NTSC_HERTZ = 1789773,
    NES_PAL_HERTZ = 1662607,
    NES_SAMPLE_MEMORY_START = 0x8000,
    NES_SAMPLE_MEMORY_SIZE = 0x8000,
    NES_APU_STATUS = 0x15,  // registers are numbered from $4000
    NES_APU_FRAME_COUNTER = 0x17,
};

enum { NES_PULSE_1, NES_PULSE_2, NES_TRIANGLE, NES_NOISE, NES_DMC, NES_APU_CHANNELS };

// Any channel but the DMC. The triangle has no envelope, and only the pulses sweep.
typedef struct NesVoice {
    uint8_t registers[4];
    uint32_t timer;
    uint8_t step, length;
    bool restarted;  // the envelope, or the triangle's linear counter, starts again at the next quarter frame
    uint8_t decay, decay_divider;
    bool sweep_restarted;
    uint8_t sweep_divider;
} NesVoice;

typedef struct NesDmc {
    uint8_t registers[4];
    uint32_t timer;
    uint16_t address, bytes_left;
    uint8_t level;
    uint8_t buffer, shifter, bits_left;
    bool buffer_full, shifting, interrupt;
} NesDmc;

typedef struct NesApu {
    ChipClock clock;
    const uint8_t *sample_memory;
    bool pal;
    NesVoice voices[NES_DMC];
    NesDmc dmc;
    uint8_t linear_counter;
    uint16_t noise;
    uint8_t enabled;  // a bit for each voice
    uint8_t frame_mode, frame_step;
    bool frame_interrupt;
    uint32_t frame_timer;
    int32_t pulse_output, other_output;  // the chip's two pins
} NesApu;

// The four voices start enabled. The DMC reads from `sample_memory`, which is $8000 to $FFFF.
void nes_apu_init(NesApu *apu, Resampler *resampler, uint32_t hertz, const uint8_t *sample_memory);
void nes_apu_run(NesApu *apu, uint32_t end);
void nes_apu_write(NesApu *apu, uint8_t address, uint8_t value);
uint8_t nes_apu_read_status(NesApu *apu);
size_t nes_apu_list_channels(const NesApu *apu, ZilchMusicChannel *channels);
void nes_apu_walk_state(NesApu *apu, StateWalk *walk);

#endif
