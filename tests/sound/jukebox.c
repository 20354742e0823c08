#include "tests/sound/jukebox.h"

enum {
    NES_VOICES = 1 << NES_PULSE | 1 << NES_TRIANGLE_WAVE | 1 << NES_NOISE_WAVE | 1 << NES_SAMPLE,
    VRC6_VOICES = 1 << VRC6_PULSE | 1 << VRC6_SAWTOOTH,
    ALL_VOICES = (1 << VOICES) - 1,
};

// It has to switch its samples in.
static ZilchBytes banked_nsf(void)
{
    Tune tune = {0}, song = tune_song(NES_VOICES | VRC6_VOICES);
    tune_write(&tune, 0x5FFC, 4);
    buffer_append(&tune, song.data, song.size);
    Buffer file = tune_nsf(&tune);
    memcpy(file.data + 0x70, (uint8_t[]){0, 1, 2, 3, 0}, 5);
    buffer_free(&tune);
    buffer_free(&song);
    return kept(file);
}

ZilchBytes jukebox_song(unsigned song)
{
    switch (song) {
    case VGS_SONG: return compiled(test_read_text(test_source_path("tests/data/music/foundry.mml")));
    case NSF_SONG: return banked_nsf();
    case VGM_SONG: return kept(tune_vgm(kept_tune(tune_song(ALL_VOICES & ~VRC6_VOICES)), true));
    case SHORT_SONG: return compiled("Ch0 %100 a16");
    default: return (ZilchBytes){(const uint8_t *)"OggS", 4};
    }
}

ZilchBytes dat_of(const char signature[8], const ZilchBytes *entries, size_t count)
{
    Buffer file = dat_header(signature, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        buffer_append_le32(&file, (uint32_t)entries[i].size);
    }
    for (size_t i = 0; i < count; i++) {
        buffer_append(&file, entries[i].data, entries[i].size);
    }
    return kept(file);
}

ZilchBytes jukebox_songs(void)
{
    ZilchBytes songs[SONGS];
    for (unsigned song = 0; song < SONGS; song++) {
        songs[song] = jukebox_song(song);
    }
    return dat_of(ZILCH_MUSIC_DAT_SIGNATURE, songs, SONGS);
}

static ZilchBytes effect(int first, int step, int count)
{
    Buffer samples = {0};
    for (int i = 0; i < count; i++) {
        buffer_append_le16(&samples, (uint16_t)(first + i * step));
    }
    return kept(samples);
}

ZilchBytes jukebox_effects(void)
{
    ZilchBytes effects[EFFECTS] = {
        [RAMP_EFFECT] = effect(-30000, 41, RAMP_SAMPLES), [LOUD_EFFECT] = effect(LOUD, 0, LOUD_SAMPLES),
        [NEGATIVE_EFFECT] = effect(-LOUD, 0, FRAME),      [EMPTY_EFFECT] = effect(0, 0, 0),
        [ODD_EFFECT] = {(const uint8_t *)"\1\2\3", 3},
    };
    return dat_of(ZILCH_EFFECTS_DAT_SIGNATURE, effects, EFFECTS);
}
