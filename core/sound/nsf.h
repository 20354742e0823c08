// Plays NSF files: a 6502 program that drives the 2A03 and perhaps a VRC6. https://www.nesdev.org/wiki/NSF
#ifndef ZILCH_CORE_SOUND_NSF_H
#define ZILCH_CORE_SOUND_NSF_H

#include "core/sound/cpu6502.h"
#include "core/sound/music_file.h"
#include "core/sound/nes_apu.h"
#include "core/sound/tempo.h"
#include "core/sound/vrc6.h"

typedef struct Nsf {
    Cpu6502 cpu;  // first, since its devices find the rest from it
    NsfHeader header;
    Resampler resampler;
    NesApu apu;
    Vrc6 vrc6;
    uint8_t banks[NSF_BANK_SLOTS];
    uint32_t frame_cycles;   // the chips run no further than this; 0 during INIT, which takes no time
    uint32_t play_due;       // the cycle of this frame at which PLAY is next called
    uint32_t play_fraction;  // and the fraction of a cycle, in 65536ths
} Nsf;

// Loads a file that zilch_music_check has passed. Then nsf_start runs its INIT, or a state is read.
void nsf_open(Nsf *nsf, ZilchBytes file);
void nsf_start(Nsf *nsf);

// Returns false if the processor has jammed.
bool nsf_render(Nsf *nsf, Tempo *tempo, int16_t samples[ZILCH_FRAME_SAMPLES]);

size_t nsf_list_channels(const Nsf *nsf, ZilchMusicChannel *channels);
void nsf_walk_state(Nsf *nsf, StateWalk *walk);

#endif
