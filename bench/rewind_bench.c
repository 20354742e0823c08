// Rewind: the memory that a minute's history takes, and the time that it adds to a frame.
#include <math.h>

#include "bench/support/bench.h"
#include "players/common/code_memory.h"
#include "players/common/history.h"
#include "players/common/pad_script.h"

#define PROBES BENCH_SOURCE_DIR "/tests/data/probes/"

enum { FRAMES = 60 * ZILCH_FRAME_RATE };

typedef struct Figures {
    double frame_seconds, back_seconds;  // a frame
    size_t bytes;
    uint32_t frames_kept;
} Figures;

static Figures play(const ZilchPackage *package, const PadScript *script, bool with_history)
{
    void *memory = memory_new(1, zilch_console_size());
    ZilchConsole *console = zilch_console_init(memory, package, NULL);
    CodeMemory code = code_memory_lend(console);
    double start = bench_cpu_seconds();
    History *history = with_history ? history_new(machine_of_console(console), 0) : NULL;
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        uint8_t buttons = pad_script_buttons(script, frame);
        zilch_console_run_frame(console, buttons);
        if (history) {
            history_record(history, buttons);
        }
    }
    Figures figures = {.frame_seconds = (bench_cpu_seconds() - start) / FRAMES};
    if (history) {
        figures.bytes = history_bytes(history);
        figures.frames_kept = FRAMES - history_oldest(history);
        start = bench_cpu_seconds();
        for (uint32_t frame = FRAMES; frame > history_oldest(history); frame--) {
            history_restore(history, frame - 1);
        }
        figures.back_seconds = (bench_cpu_seconds() - start) / figures.frames_kept;
    }
    history_free(history);
    code_memory_free(code);
    free(memory);
    return figures;
}

static void measure(const char *name, const char *path, const PadScript *script)
{
    Buffer file = bench_read(path);
    ZilchPackage package;
    if (zilch_package_parse(&package, buffer_bytes(&file)) != ZILCH_PACKAGE_OK) {
        fprintf(stderr, "%s is not a package\n", path);
        exit(EXIT_FAILURE);
    }
    double bare = INFINITY, recorded = INFINITY, back = INFINITY;
    Figures figures;
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        bare = fmin(bare, play(&package, script, false).frame_seconds);
        figures = play(&package, script, true);
        recorded = fmin(recorded, figures.frame_seconds);
        back = fmin(back, figures.back_seconds);
    }
    printf("%-16s %9.1f %9.1f %6.0f%% %9.1f %8.1f %8.0f\n", name, bare * 1e6, (recorded - bare) * 1e6,
           100 * (recorded / bare - 1), back * 1e6, (double)figures.bytes / (1 << 20),
           (double)figures.frames_kept / ZILCH_FRAME_RATE);
    buffer_free(&file);
}

int main(void)
{
    PadScript script = {0};
    Diagnostics diag = {0};
    printf("%-16s %9s %9s %7s %9s %8s %8s\n", "Rewind, a minute", "frame us", "added us", "added", "back us",
           "MiB", "seconds");
    measure("scene-dpm", PROBES "scene-dpm.pkg", &script);
    measure("raster-poll", PROBES "raster-poll.pkg", &script);
    measure("concert", BENCH_SOURCE_DIR "/tests/data/cross/concert.pkg", &script);
    const char *games = getenv("ZILCH_GAMES");
    if (!games) {
        printf("(For Battle Marine, set ZILCH_GAMES to a folder that holds battle-marine.pkg.)\n");
        return EXIT_SUCCESS;
    }
    if (!pad_script_read(&script, BENCH_SOURCE_DIR "/bench/data/play.txt", &diag)) {
        fputs(buffer_text(&diag.text), stderr);
        return EXIT_FAILURE;
    }
    char *path = string_format("%s/battle-marine.pkg", games);
    measure("Battle Marine", path, &script);
    free(path);
    pad_script_free(&script);
    return EXIT_SUCCESS;
}
