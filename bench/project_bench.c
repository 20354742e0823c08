// How long `zilch build` takes on a game in C with many assets: from nothing, with nothing changed, and with
// one picture changed. The project is the template's, with noise for further art and sound.
#include "base/canvas.h"
#include "base/output.h"
#include "base/wav_output.h"
#include "bench/support/bench.h"
#include "tests/support/random.h"

#define PROJECT BENCH_BUILD_DIR "/project-bench"

enum { IMAGES = 20, SPRITES = 60, SOUNDS = 20, COLOURS = 12 };

static void check(bool ok, const Diagnostics *diag)
{
    if (!ok) {
        fputs(buffer_text(&diag->text), stderr);
        exit(EXIT_FAILURE);
    }
}

static void write_picture(const char *name, int number, int width, int height, uint64_t seed)
{
    uint16_t *pixels = memory_new((size_t)width * (size_t)height, sizeof *pixels);
    for (int i = 0; i < width * height; i++) {
        pixels[i] = (uint16_t)(random_below(&seed, COLOURS) * 2111);
    }
    Buffer png = {0};
    Diagnostics diag = {0};
    char *path = string_format(PROJECT "/assets/%d%s.png", number, name);
    pixels_encode_png(pixels, width, height, width, &png);
    check(file_write(path, buffer_bytes(&png), &diag), &diag);
    buffer_free(&png);
    free(path);
    free(pixels);
}

static void write_sound(int number)
{
    static int16_t samples[ZILCH_SAMPLE_RATE];
    uint64_t seed = (uint64_t)number;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        samples[i] = (int16_t)random_below(&seed, 10000);
    }
    Output output;
    Diagnostics diag = {0};
    char *path = string_format(PROJECT "/assets/%d.wav", number);
    check(output_open(&output, path, &diag), &diag);
    wav_write_header(&output, COUNT_OF(samples));
    wav_write_samples(&output, samples, COUNT_OF(samples));
    check(output_commit(&output, &diag), &diag);
    free(path);
}

static void change_nothing(int round)
{
    (void)round;
}

static void change_image(int round)
{
    write_picture(" screen", 0, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT, 1000 + (uint64_t)round);
}

static void change_sprite(int round)
{
    write_picture(" actor.16x16", 0, 128, 16, 1000 + (uint64_t)round);
}

static void measure(const char *what, void (*change)(int round), int rounds, const char *target)
{
    Cost best = {1e9, 1e9, 0};
    for (int round = 0; round < rounds; round++) {
        change(round);
        Cost cost = bench_program(WORDS(ZILCH_PROGRAM, "build", PROJECT));
        best.cpu_seconds = cost.cpu_seconds < best.cpu_seconds ? cost.cpu_seconds : best.cpu_seconds;
        best.wall_seconds = cost.wall_seconds < best.wall_seconds ? cost.wall_seconds : best.wall_seconds;
    }
    printf("%-28s %12.1f %9.1f %10s\n", what, best.cpu_seconds * 1000, best.wall_seconds * 1000, target);
}

int main(void)
{
    bench_program(WORDS("rm", "-rf", PROJECT));
    bench_program(WORDS(ZILCH_PROGRAM, "new", PROJECT));
    for (int i = 0; i < IMAGES; i++) {
        write_picture(" screen", i, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT, (uint64_t)i);
    }
    for (int i = 0; i < SPRITES; i++) {
        write_picture(" actor.16x16", i, 128, 16, (uint64_t)i);
    }
    for (int i = 0; i < SOUNDS; i++) {
        write_sound(i);
    }
    printf("zilch build: the C template, with %d more screens, %d sprites and %d seconds of sound\n", IMAGES,
           SPRITES, SOUNDS);
    printf("%-28s %12s %9s %10s\n", "", "processor ms", "wall ms", "target ms");
    measure("from nothing", change_nothing, 1, "");
    measure("nothing changed", change_nothing, BENCH_ROUNDS, "50");
    measure("a screen's picture changed", change_image, BENCH_ROUNDS, "200");
    measure("a sprite changed", change_sprite, BENCH_ROUNDS, "200");
    return EXIT_SUCCESS;
}
