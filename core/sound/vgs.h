// The VGS synthesiser, which plays .bgm files. docs/sound-hardware.md describes both.
#ifndef ZILCH_CORE_SOUND_VGS_H
#define ZILCH_CORE_SOUND_VGS_H

#include "core/sound/tempo.h"
#include "core/sound/vgs_channel.h"
#include "zilch_music.h"

typedef struct Vgs {
    ZilchBytes events;
    uint32_t position;  // of the next event
    uint32_t wait;      // ticks until it
    uint32_t loops;
    uint8_t master;
    uint8_t fade;  // percent; 0 without a fade
    uint16_t fade_ticks;
    bool straddling;  // a tick is two samples and a frame is an odd number, so every other frame splits one
    int32_t straddling_sample;
    VgsChannel channels[BGM_CHANNELS];
} Vgs;

// Goes to the top of a file that zilch_music_check has passed.
void vgs_open(Vgs *vgs, ZilchBytes file);

// Returns false if the song ended in this frame.
bool vgs_render(Vgs *vgs, VgsWaves *waves, Tempo *tempo, int16_t samples[ZILCH_FRAME_SAMPLES]);

void vgs_fade(Vgs *vgs);
size_t vgs_list_channels(const Vgs *vgs, ZilchMusicChannel *channels);
void vgs_walk_state(Vgs *vgs, StateWalk *walk);

#endif
