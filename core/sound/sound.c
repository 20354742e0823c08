#include "core/sound/sound.h"

#include "core/bytes.h"
#include "core/sound/lanes.h"

enum { SONG_PAUSE, SONG_RESUME, SONG_FADE_OUT };

void sound_init(Sound *sound, ZilchBytes bgm_dat, ZilchBytes se_dat)
{
    dat_open(&sound->songs, bgm_dat, ZILCH_MUSIC_DAT_SIGNATURE);
    dat_open(&sound->effects, se_dat, ZILCH_EFFECTS_DAT_SIGNATURE);
    sound_set_volumes(sound, ZILCH_MAX_VOLUME, ZILCH_MAX_VOLUME);
}

static void stop_song(Sound *sound)
{
    sound->song = 0;
    sound->start_requested = sound->fade_requested = false;
    sound->music.playing = sound->music.paused = false;
    sound->music.fade_frames = 0;
}

void sound_reset(Sound *sound)
{
    stop_song(sound);
    memset(sound->effect_samples_left, 0, sizeof sound->effect_samples_left);
    memset(sound->playing_effects, 0, sizeof sound->playing_effects);
}

void sound_set_volumes(Sound *sound, unsigned music, unsigned effects)
{
    sound->music_volume = music < ZILCH_MAX_VOLUME ? music : ZILCH_MAX_VOLUME;
    sound->effect_volume = effects < ZILCH_MAX_VOLUME ? effects : ZILCH_MAX_VOLUME;
}

// ---- Music

void sound_play_song(Sound *sound, uint8_t song)
{
    if (song < sound->songs.count) {
        stop_song(sound);
        sound->song = song;
        sound->start_requested = true;
    }
}

void sound_control_song(Sound *sound, uint8_t value)
{
    switch (value) {
    case SONG_PAUSE: sound->music.paused = true; break;
    case SONG_RESUME: sound->music.paused = false; break;
    case SONG_FADE_OUT: sound->fade_requested = true; break;
    default: break;
    }
}

static ZilchBytes song_file(const Sound *sound, unsigned song)
{
    return song < sound->songs.count ? sound->songs.entries[song] : (ZilchBytes){0};
}

// ---- Effects

static uint32_t effect_length(const Sound *sound, unsigned effect)
{
    return effect < sound->effects.count ? (uint32_t)(sound->effects.entries[effect].size / 2) : 0;
}

static void set_samples_left(Sound *sound, unsigned effect, uint32_t samples)
{
    uint64_t *word = &sound->playing_effects[effect / 64], bit = UINT64_C(1) << effect % 64;
    *word = samples ? *word | bit : *word & ~bit;
    sound->effect_samples_left[effect] = samples;
}

void sound_play_effect(Sound *sound, uint8_t effect)
{
    set_samples_left(sound, effect, effect_length(sound, effect));
}

void sound_stop_effect(Sound *sound, uint8_t effect)
{
    set_samples_left(sound, effect, 0);
}

bool sound_effect_is_playing(const Sound *sound, uint8_t effect)
{
    return sound->effect_samples_left[effect] != 0;
}

static void mix_effect(Sound *sound, unsigned effect, int16_t *samples)
{
    uint32_t left = sound->effect_samples_left[effect];
    size_t count = left < ZILCH_FRAME_SAMPLES ? left : ZILCH_FRAME_SAMPLES;
    const uint8_t *from =
        sound->effects.entries[effect].data + 2 * (size_t)(effect_length(sound, effect) - left);
    int16_t volume = (int16_t)sound->effect_volume;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        Lanes lanes = lanes_load(from + 2 * i);
        lanes = volume == ZILCH_MAX_VOLUME ? lanes : lanes_scale(lanes, volume);
        lanes_store(samples + i, lanes_add_clamped(lanes_load(samples + i), lanes));
    }
    for (; i < count; i++) {
        samples[i] = sample_clamp(samples[i] + (int16_t)read_le16(from + 2 * i) * volume / 100);
    }
    set_samples_left(sound, effect, left - (uint32_t)count);
}

// ---- The whole

void sound_mix_frame(Sound *sound, int16_t samples[ZILCH_FRAME_SAMPLES])
{
    if (sound->start_requested) {
        music_start(&sound->music, song_file(sound, sound->song));
    }
    if (sound->fade_requested) {
        zilch_music_fade(&sound->music);
    }
    sound->start_requested = sound->fade_requested = false;
    music_render(&sound->music, samples, sound->music_volume);

    for (unsigned word = 0; word < COUNT_OF(sound->playing_effects); word++) {
        for (uint64_t bits = sound->playing_effects[word]; bits; bits &= bits - 1) {
            mix_effect(sound, 64 * word + (unsigned)__builtin_ctzll(bits), samples);
        }
    }
}

static size_t largest_music_state(Sound *sound)
{
    unsigned kinds = 1U << ZILCH_MUSIC_NONE;
    for (unsigned song = 0; song < sound->songs.count; song++) {
        kinds |= 1U << zilch_music_kind(sound->songs.entries[song]);
    }
    size_t largest = 0;
    for (unsigned kind = 0; kinds >> kind; kind++) {
        size_t size = kinds >> kind & 1 ? music_state_size(&sound->music, (ZilchMusicKind)kind) : 0;
        largest = size > largest ? size : largest;
    }
    return largest;
}

void sound_walk_state(Sound *sound, StateWalk *walk)
{
    for (unsigned effect = 0; effect < sound->effects.count; effect++) {
        state_u32_below(walk, &sound->effect_samples_left[effect],
                        effect_length(sound, effect) + UINT64_C(1));
        set_samples_left(sound, effect, sound->effect_samples_left[effect]);
    }
    uint8_t song = state_u8(walk, &sound->song);
    state_bool(walk, &sound->start_requested);
    state_bool(walk, &sound->fade_requested);
    size_t end = walk->offset + largest_music_state(sound);
    music_walk_state(&sound->music, walk, song_file(sound, song));
    state_pad_to(walk, end);
}
