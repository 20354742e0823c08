// How many times faster than real time each kind of music plays, with libgme beside it, and what sound adds
// to a frame of the console. With ZILCH_SONGS set, the original's example songs are measured too.
#include <gme/gme.h>
#include <math.h>

#include "bench/support/bench.h"
#include "core/sound/sound.h"
#include "tests/sound/tune.h"
#include "tools/mml/mml.h"

enum { SECONDS = 30, FRAMES = SECONDS * ZILCH_FRAME_RATE };

static double zilch_speed(const Buffer *file)
{
    void *memory = memory_new(1, zilch_music_size());
    double best = INFINITY;
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        double start = bench_cpu_seconds();
        ZilchMusic *music = zilch_music_init(memory, buffer_bytes(file));
        for (int frame = 0; frame < FRAMES; frame++) {
            int16_t samples[ZILCH_FRAME_SAMPLES];
            if (zilch_music_has_ended(music)) {
                zilch_music_init(memory, buffer_bytes(file));
            }
            zilch_music_render(music, samples);
        }
        best = fmin(best, bench_cpu_seconds() - start);
    }
    free(memory);
    return SECONDS / best;
}

static double libgme_speed(const Buffer *file)
{
    Music_Emu *player;
    if (gme_open_data(file->data, (long)file->size, &player, ZILCH_SAMPLE_RATE)) {
        fputs("libgme cannot open a song\n", stderr);
        exit(EXIT_FAILURE);
    }
    gme_ignore_silence(player, true);
    double best = INFINITY;
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        double start = bench_cpu_seconds();
        for (int frame = 0; frame < FRAMES; frame++) {
            short stereo[2 * ZILCH_FRAME_SAMPLES];
            if (frame == 0 || gme_track_ended(player)) {
                gme_start_track(player, 0);
            }
            gme_play(player, COUNT_OF(stereo), stereo);
        }
        best = fmin(best, bench_cpu_seconds() - start);
    }
    gme_delete(player);
    return SECONDS / best;
}

// `for_libgme` is the same music in a form that libgme plays, or NULL.
static void print_row(const char *name, const Buffer *file, const Buffer *for_libgme)
{
    double ours = zilch_speed(file);
    printf("%-34s %8.0f", name, ours);
    if (for_libgme) {
        double theirs = libgme_speed(for_libgme);
        printf(" %8.0f %8.2f", theirs, ours / theirs);
    }
    printf("\n");
}

static Buffer compile_song(const char *path)
{
    Buffer bgm = {0};
    Diagnostics diag = {0};
    if (!mml_compile_file(path, &bgm, &diag)) {
        fputs(buffer_text(&diag.text), stderr);
        exit(EXIT_FAILURE);
    }
    diag_free(&diag);
    return bgm;
}

static Buffer looping_vgm(const Tune *tune)
{
    return tune_vgm(tune, true);
}

static void measure_tunes(void)
{
    enum {
        NES_VOICES = 1 << NES_PULSE | 1 << NES_TRIANGLE_WAVE | 1 << NES_NOISE_WAVE | 1 << NES_SAMPLE,
        AY_VOICES = 1 << AY_TONE | 1 << AY_NOISE,
    };
    static const struct {
        const char *name;
        unsigned voices;
        Buffer (*ours)(const Tune *), (*theirs)(const Tune *);
    } rows[] = {
        {"NSF, 2A03", NES_VOICES, tune_nsf, tune_nsf},
        {"NSF, 2A03 and VRC6", NES_VOICES | 1 << VRC6_PULSE | 1 << VRC6_SAWTOOTH, tune_nsf, tune_nsf},
        {"VGM, NES APU (libgme: NSF)", NES_VOICES, looping_vgm, tune_nsf},
        {"VGM, SN76489", 1 << SN_TONE | 1 << SN_NOISE, looping_vgm, looping_vgm},
        {"VGM, AY-3-8910 (libgme: KSS)", AY_VOICES, looping_vgm, tune_kss},
        {"VGM, AY and SCC (libgme: KSS)", AY_VOICES | 1 << SCC_SAWTOOTH, looping_vgm, tune_kss},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Tune tune = tune_song(rows[i].voices);
        Buffer ours = rows[i].ours(&tune), theirs = rows[i].theirs(&tune);
        print_row(rows[i].name, &ours, &theirs);
        buffer_free(&tune);
        buffer_free(&ours);
        buffer_free(&theirs);
    }
}

static void measure_examples(const char *folder)
{
    static const struct {
        const char *path;
        bool libgme_plays;
    } examples[] = {
        {"03_sound-asm/song1.mml", false}, {"03_sound/song4.nsf", true},
        {"15_vgm-asm/bgm_nes.vgm", false}, {"15_vgm-asm/bgm_dcsg.vgm", true},
        {"15_vgm-asm/bgm_scc.vgm", false},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        char *path = string_format("%s/suzukiplan/vgszero/example/%s", folder, examples[i].path);
        Buffer file = strstr(examples[i].path, ".mml") ? compile_song(path) : bench_read(path);
        print_row(examples[i].path, &file, examples[i].libgme_plays ? &file : NULL);
        buffer_free(&file);
        free(path);
    }
}

static void measure_mixer(const Buffer *song)
{
    enum { EFFECTS = 3, EFFECT_SIZE = ZILCH_SAMPLE_RATE };
    Buffer songs = dat_header(ZILCH_MUSIC_DAT_SIGNATURE, 1),
           effects = dat_header(ZILCH_EFFECTS_DAT_SIGNATURE, EFFECTS);
    buffer_append_le32(&songs, (uint32_t)song->size);
    buffer_append(&songs, song->data, song->size);
    for (int i = 0; i < EFFECTS; i++) {
        buffer_append_le32(&effects, EFFECT_SIZE);
    }
    buffer_fill(&effects, 0x11, EFFECTS * EFFECT_SIZE);
    Sound *sound = memory_new(1, sizeof *sound);
    sound_init(sound, buffer_bytes(&songs), buffer_bytes(&effects));
    double best = INFINITY;
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        double start = bench_cpu_seconds();
        sound_play_song(sound, 0);
        for (int frame = 0; frame < FRAMES; frame++) {
            int16_t samples[ZILCH_FRAME_SAMPLES];
            sound_play_effect(sound, (uint8_t)(frame % EFFECTS));
            sound_mix_frame(sound, samples);
        }
        best = fmin(best, bench_cpu_seconds() - start);
    }
    printf("\nA VGS song and %d effects take %.2f microseconds a frame.\n", EFFECTS, best / FRAMES * 1e6);
    free(sound);
    buffer_free(&songs);
    buffer_free(&effects);
}

int main(void)
{
    printf("%-34s %8s %8s %8s\n", "Music, times real time", "Zilch", "libgme", "ratio");
    Buffer song = compile_song(BENCH_SOURCE_DIR "/tests/data/music/foundry.mml");
    print_row("VGS", &song, NULL);
    measure_tunes();
    const char *folder = getenv("ZILCH_SONGS");
    if (folder) {
        measure_examples(folder);
    }
    measure_mixer(&song);
    buffer_free(&song);
    return EXIT_SUCCESS;
}
