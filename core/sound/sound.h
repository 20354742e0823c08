// The console's sound: one song, the effects and the mixer, behind ports $E0, $E1 and $F0 to $F2.
// docs/sound-hardware.md describes them.
#ifndef ZILCH_CORE_SOUND_SOUND_H
#define ZILCH_CORE_SOUND_SOUND_H

#include "core/sound/dat.h"
#include "core/sound/music.h"

typedef struct Sound {
    Dat songs, effects;
    unsigned music_volume, effect_volume;

    // A game may write the ports thousands of times a frame, so a write only leaves word for the next mix.
    uint8_t song;
    bool start_requested, fade_requested;

    uint32_t effect_samples_left[ZILCH_MAX_DAT_ENTRIES];
    uint64_t playing_effects[ZILCH_MAX_DAT_ENTRIES / 64];  // a bit for each that has samples left

    ZilchMusic music;
} Sound;

// `sound` is zeroed, and does not move afterwards. The files must outlive it. Both volumes start at 100.
void sound_init(Sound *sound, ZilchBytes bgm_dat, ZilchBytes se_dat);

// Stops the music and the effects, and keeps the host's volumes.
void sound_reset(Sound *sound);

// A volume above ZILCH_MAX_VOLUME counts as that.
void sound_set_volumes(Sound *sound, unsigned music, unsigned effects);

void sound_play_song(Sound *sound, uint8_t song);                  // $E0
void sound_control_song(Sound *sound, uint8_t value);              // $E1
void sound_play_effect(Sound *sound, uint8_t effect);              // $F0
void sound_stop_effect(Sound *sound, uint8_t effect);              // $F1
bool sound_effect_is_playing(const Sound *sound, uint8_t effect);  // $F2

void sound_mix_frame(Sound *sound, int16_t samples[ZILCH_FRAME_SAMPLES]);

// The state's size is constant for a loaded game: it has room for the kinds of music that the game holds.
void sound_walk_state(Sound *sound, StateWalk *walk);

#endif
