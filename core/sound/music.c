#include "core/sound/music.h"

#include "core/sound/lanes.h"

enum { FADE_FRAMES = 100 };  // each is one percent quieter

static void open_song(ZilchMusic *music, ZilchBytes file)
{
    music->kind = music_playable_kind(file);
    music->playing = music->kind != ZILCH_MUSIC_NONE;
    music->fade_frames = 0;
    switch (music->kind) {
    case ZILCH_MUSIC_VGS: vgs_open(&music->vgs, file); break;
    case ZILCH_MUSIC_NSF: nsf_open(&music->nsf, file); break;
    case ZILCH_MUSIC_VGM: vgm_open(&music->vgm, file); break;
    case ZILCH_MUSIC_NONE: break;
    }
}

void music_start(ZilchMusic *music, ZilchBytes file)
{
    open_song(music, file);
    if (music->kind == ZILCH_MUSIC_NSF) {
        nsf_start(&music->nsf);
    } else if (music->kind == ZILCH_MUSIC_VGM) {
        vgm_start(&music->vgm);
    }
}

static bool render_song(ZilchMusic *music, int16_t samples[ZILCH_FRAME_SAMPLES])
{
    switch (music->kind) {
    case ZILCH_MUSIC_VGS: return vgs_render(&music->vgs, &music->waves, &music->tempo, samples);
    case ZILCH_MUSIC_NSF: return nsf_render(&music->nsf, &music->tempo, samples);
    default: return vgm_render(&music->vgm, &music->tempo, samples);
    }
}

void music_render(ZilchMusic *music, int16_t samples[ZILCH_FRAME_SAMPLES], unsigned volume)
{
    if (zilch_music_has_ended(music)) {
        memset(samples, 0, ZILCH_FRAME_SAMPLES * sizeof *samples);
        return;
    }
    music->playing = render_song(music, samples);
    if (volume < ZILCH_MAX_VOLUME) {
        samples_scale(samples, ZILCH_FRAME_SAMPLES, volume);
    }
    if (music->fade_frames) {
        samples_scale(samples, ZILCH_FRAME_SAMPLES, --music->fade_frames);
        music->paused = music->fade_frames == 0;  // so a resume carries on at full volume
    }
}

// ---- State

// Returns whether there is a song.
static bool walk_controls(ZilchMusic *music, StateWalk *walk)
{
    state_bool(walk, &music->paused);
    state_u8_below(walk, &music->fade_frames, FADE_FRAMES + 1);
    return state_bool(walk, &music->playing);
}

static void walk_song(ZilchMusic *music, StateWalk *walk, ZilchMusicKind kind)
{
    switch (kind) {
    case ZILCH_MUSIC_VGS: vgs_walk_state(&music->vgs, walk); break;
    case ZILCH_MUSIC_NSF: nsf_walk_state(&music->nsf, walk); break;
    case ZILCH_MUSIC_VGM: vgm_walk_state(&music->vgm, walk); break;
    case ZILCH_MUSIC_NONE: break;
    }
}

size_t music_state_size(ZilchMusic *music, ZilchMusicKind kind)
{
    StateWalk walk = {.pass = STATE_MEASURE};
    walk_controls(music, &walk);
    walk_song(music, &walk, kind);
    return walk.offset;
}

void music_walk_state(ZilchMusic *music, StateWalk *walk, ZilchBytes file)
{
    if (walk->pass == STATE_READ) {
        open_song(music, file);
    }
    if (walk_controls(music, walk)) {
        ZilchMusicKind kind = music_playable_kind(file);
        state_require(walk, kind != ZILCH_MUSIC_NONE);
        walk_song(music, walk, kind);
    }
}

// ---- zilch_music.h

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

void zilch_music_set_speed(ZilchMusic *music, unsigned percent)
{
    percent = percent < ZILCH_MIN_MUSIC_SPEED ? ZILCH_MIN_MUSIC_SPEED : least(percent, ZILCH_MAX_MUSIC_SPEED);
    uint32_t before = music->tempo.percent ? music->tempo.percent : 100;
    music->tempo = (Tempo){.percent = percent};
    // The wait under way was stretched for the old speed.
    music->vgs.wait = tempo_restretch(music->vgs.wait, before, percent);
    music->vgm.wait = tempo_restretch(music->vgm.wait, before, percent);
}

void zilch_music_fade(ZilchMusic *music)
{
    if (music->playing && music->kind == ZILCH_MUSIC_VGS) {
        vgs_fade(&music->vgs);
    } else if (music->playing) {
        music->fade_frames = FADE_FRAMES;
    }
}

bool zilch_music_has_ended(const ZilchMusic *music)
{
    return !music->playing || music->paused;
}

uint32_t zilch_music_loops(const ZilchMusic *music)
{
    return music->kind == ZILCH_MUSIC_VGS   ? music->vgs.loops
           : music->kind == ZILCH_MUSIC_VGM ? music->vgm.loops
                                            : 0;
}

size_t zilch_music_channels(const ZilchMusic *music, ZilchMusicChannel channels[ZILCH_MAX_MUSIC_CHANNELS])
{
    switch (music->kind) {
    case ZILCH_MUSIC_VGS: return vgs_list_channels(&music->vgs, channels);
    case ZILCH_MUSIC_NSF: return nsf_list_channels(&music->nsf, channels);
    case ZILCH_MUSIC_VGM: return vgm_list_channels(&music->vgm, channels);
    default: return 0;
    }
}
