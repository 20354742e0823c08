// The part of the 2A03 that runs between the frame counter's steps.
#ifndef ZILCH_CORE_SOUND_NES_APU_WAVES_H
#define ZILCH_CORE_SOUND_NES_APU_WAVES_H

#include "core/bytes.h"
#include "core/sound/nes_apu.h"

// Plays from the chip's present cycle, and leaves moving that on to the caller.
void nes_apu_run_waves(NesApu *apu, uint32_t end);

static inline int nes_voice_period(const NesVoice *voice)
{
    return read_le16(voice->registers + 2) & 0x7FF;
}

// The period that a pulse's sweep is heading for.
int nes_sweep_target(const NesApu *apu, size_t pulse);

// What any voice but the triangle puts out while its wave is high: 0 if anything silences it.
unsigned nes_voice_volume(const NesApu *apu, size_t voice);

bool nes_triangle_is_running(const NesApu *apu);

// Starts the DMC's sample from the top, and fills its buffer if that is empty.
void nes_dmc_restart(NesDmc *dmc);
void nes_dmc_fetch(NesApu *apu);

#endif
