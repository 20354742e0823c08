// One song of any kind, with its pause and fade: the player that zilch_music.h shows and the mixer holds.
#ifndef ZILCH_CORE_SOUND_MUSIC_H
#define ZILCH_CORE_SOUND_MUSIC_H

#include "core/sound/nsf.h"
#include "core/sound/vgm.h"
#include "core/sound/vgs.h"

// A zeroed one is stopped.
struct ZilchMusic {
    ZilchMusicKind kind;  // of the song that is or was playing
    bool playing, paused;
    uint8_t fade_frames;  // left of an NSF's or a VGM's fade; a VGS song keeps its own
    Tempo tempo;
    // Not a union: checking a state walks the fields of its kind, whichever kind is playing.
    Vgs vgs;
    Nsf nsf;
    Vgm vgm;
    VgsWaves waves;
};

// Goes to the top of a song, or stops if it cannot be played. It leaves `paused` alone.
void music_start(ZilchMusic *music, ZilchBytes file);

void music_render(ZilchMusic *music, int16_t samples[ZILCH_FRAME_SAMPLES], unsigned volume);

// The bytes that music_walk_state takes while it plays a song of this kind.
size_t music_state_size(ZilchMusic *music, ZilchMusicKind kind);

// `file` is the song that the state was playing, if any.
void music_walk_state(ZilchMusic *music, StateWalk *walk, ZilchBytes file);

#endif
