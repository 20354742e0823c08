// Plays VGM files: a log of writes to sound chips. https://vgmrips.net/wiki/VGM_Specification
#ifndef ZILCH_CORE_SOUND_VGM_H
#define ZILCH_CORE_SOUND_VGM_H

#include "core/sound/ay8910.h"
#include "core/sound/music_file.h"
#include "core/sound/nes_apu.h"
#include "core/sound/scc.h"
#include "core/sound/sn76489.h"
#include "core/sound/tempo.h"

typedef struct Vgm {
    ZilchBytes file;
    VgmHeader header;
    uint32_t position;  // of the next command
    uint32_t wait;      // samples until it
    uint32_t loops;
    uint32_t nes_bank;  // the offset of the first block of samples that wait to be copied, or 0
    uint32_t sample;    // of this frame, at which commands now take effect
    uint32_t work;      // done in this frame
    Resampler resampler;
    Sn76489 sn76489;
    Ay8910 ay8910;
    NesApu nes_apu;
    Scc scc;
    uint8_t nes_samples[NES_SAMPLE_MEMORY_SIZE];
} Vgm;

// Loads a file that zilch_music_check has passed. Then vgm_start runs its first commands, or a state is read.
void vgm_open(Vgm *vgm, ZilchBytes file);
void vgm_start(Vgm *vgm);

// Returns false if the song ended in this frame.
bool vgm_render(Vgm *vgm, Tempo *tempo, int16_t samples[ZILCH_FRAME_SAMPLES]);

size_t vgm_list_channels(const Vgm *vgm, ZilchMusicChannel *channels);
void vgm_walk_state(Vgm *vgm, StateWalk *walk);

#endif
