// What the targets of the three kinds of song share.
#ifndef ZILCH_TESTS_FUZZ_SONG_H
#define ZILCH_TESTS_FUZZ_SONG_H

#include "tests/fuzz/fuzz.h"
#include "zilch_music.h"

// Even a file that the check refuses may be given to a player.
static inline void fuzz_song(ZilchBytes file, ZilchMusicKind kind)
{
    enum { FRAMES = 12 };
    if (zilch_music_kind(file) != kind) {
        return;
    }
    bool is_playable = zilch_music_check(file) == ZILCH_MUSIC_OK;
    zilch_music_missing_chip(file);
    zilch_music_length(file);
    zilch_music_intro_length(file);
    void *memory = memory_new(zilch_music_size(), 1);
    ZilchMusic *music = zilch_music_init(memory, file);
    REQUIRE(is_playable || zilch_music_has_ended(music));
    for (int frame = 0; frame < FRAMES && !zilch_music_has_ended(music); frame++) {
        int16_t samples[ZILCH_FRAME_SAMPLES];
        ZilchMusicChannel channels[ZILCH_MAX_MUSIC_CHANNELS];
        zilch_music_render(music, samples);
        for (size_t i = zilch_music_channels(music, channels); i > 0; i--) {
            REQUIRE(channels[i - 1].level <= ZILCH_MAX_VOLUME);
        }
        if (frame == FRAMES / 2) {
            zilch_music_set_speed(music, ZILCH_MAX_MUSIC_SPEED);
            zilch_music_fade(music);
        }
    }
    free(memory);
}

#endif
