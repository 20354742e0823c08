#include "core/sound/music.h"

#include "core/sound/lanes.h"
#include "core/sound/music_file.h"

void music_start(ZilchMusic *music, ZilchBytes file)
{
    music->kind = music_playable_kind(file);
    music->playing = music->kind == ZILCH_MUSIC_VGS;
    if (music->playing) {
        vgs_open(&music->vgs, file);
    }
}

void music_render(ZilchMusic *music, int16_t samples[ZILCH_FRAME_SAMPLES], unsigned volume)
{
    if (zilch_music_has_ended(music)) {
        memset(samples, 0, ZILCH_FRAME_SAMPLES * sizeof *samples);
        return;
    }
    music->playing = vgs_render(&music->vgs, &music->waves, samples);
    if (volume < ZILCH_MAX_VOLUME) {
        samples_scale(samples, ZILCH_FRAME_SAMPLES, volume);
    }
}

size_t music_state_size(ZilchMusic *music, ZilchMusicKind kind)
{
    StateWalk walk = {.pass = STATE_MEASURE, .offset = 2};
    if (kind == ZILCH_MUSIC_VGS) {
        vgs_walk_state(&music->vgs, &walk);
    }
    return walk.offset;
}

void music_walk_state(ZilchMusic *music, StateWalk *walk, ZilchBytes file)
{
    if (walk->pass == STATE_READ) {
        music_start(music, file);
    }
    state_bool(walk, &music->paused);
    if (state_bool(walk, &music->playing)) {
        state_require(walk, music_playable_kind(file) == ZILCH_MUSIC_VGS);
        if (!walk->refused) {
            vgs_walk_state(&music->vgs, walk);
        }
    }
}

size_t zilch_music_size(void)
{
    return sizeof(ZilchMusic);
}

ZilchMusic *zilch_music_init(void *memory, ZilchBytes file)
{
    ZilchMusic *music = memset(memory, 0, sizeof *music);
    music_start(music, file);
    return music;
}

void zilch_music_render(ZilchMusic *music, int16_t samples[ZILCH_FRAME_SAMPLES])
{
    music_render(music, samples, ZILCH_MAX_VOLUME);
}

void zilch_music_fade(ZilchMusic *music)
{
    vgs_fade(&music->vgs);
}

bool zilch_music_has_ended(const ZilchMusic *music)
{
    return !music->playing || music->paused;
}

uint32_t zilch_music_loops(const ZilchMusic *music)
{
    return music->vgs.loops;
}

size_t zilch_music_channels(const ZilchMusic *music, ZilchMusicChannel channels[ZILCH_MAX_MUSIC_CHANNELS])
{
    return vgs_list_channels(&music->vgs, channels);
}
