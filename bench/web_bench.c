// The web player's module under Node.js, beside the native core interpreting and translating. All three time
// the same frames within their process, once warm. bench/web_bench.js is the other side.
#include <math.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/process.h"
#include "bench/support/bench.h"
#include "players/common/code_memory.h"
#include "players/common/pad_script.h"

#define MODULE BENCH_BUILD_DIR "/players/web.wasm"
#define PROBES BENCH_SOURCE_DIR "/tests/data/probes/"

enum { FRAMES = 1200 };

// Frames a second, or 0 where there is no translator to use.
static double native_speed(const ZilchPackage *package, const PadScript *script, bool translated)
{
    void *memory = memory_new(zilch_console_size(), 1);
    double best = 0;
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        ZilchConsole *console = zilch_console_init(memory, package, NULL);
        CodeMemory code = translated ? code_memory_lend(console) : (CodeMemory){0};
        if (translated == (zilch_console_path(console) == ZILCH_PATH_TRANSLATED)) {
            double start = bench_cpu_seconds();
            for (uint32_t frame = 1; frame <= FRAMES; frame++) {
                zilch_console_run_frame(console, pad_script_buttons(script, frame));
            }
            best = fmax(best, FRAMES / (bench_cpu_seconds() - start));
        }
        code_memory_free(code);
    }
    free(memory);
    return best;
}

static double web_speed(const char *node, const char *game, const PadScript *script)
{
    Buffer pad = {0};
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        buffer_printf(&pad, "%02x", pad_script_buttons(script, frame));
    }
    static const char program[] = BENCH_SOURCE_DIR "/bench/web_bench.js", module[] = MODULE;
    Process process = {.words = WORDS(node, program, module, game, buffer_text(&pad))};
    process_run_all(&process, 1, NULL, NULL);
    if (process.status != 0) {
        fputs(buffer_text(&process.err), stderr);
        exit(EXIT_FAILURE);
    }
    double speed = strtod(buffer_text(&process.out), NULL);
    process_free(&process);
    buffer_free(&pad);
    return speed;
}

static void measure(const char *node, const char *name, const char *game, const PadScript *script)
{
    Buffer file = bench_read(game);
    ZilchPackage package;
    if (zilch_package_parse(&package, buffer_bytes(&file)) != ZILCH_PACKAGE_OK) {
        fprintf(stderr, "%s is not a package\n", game);
        exit(EXIT_FAILURE);
    }
    double web = web_speed(node, game, script);
    printf("%-16s %9.0f", name, web);
    for (int translated = 0; translated < 2; translated++) {
        double native = native_speed(&package, script, translated);
        if (native > 0) {
            printf(" %12.0f %5.2fx", native, web / native);
        }
    }
    printf("\n");
    fflush(stdout);
    buffer_free(&file);
}

int main(void)
{
    char *node = process_find("node", NULL);
    if (!node || !file_exists(MODULE)) {
        printf("(WebAssembly needs Node.js and the web player, which `./dev bench web` provides.)\n");
        free(node);
        return 0;
    }
    PadScript script = {0};
    printf("%-16s %9s %12s %6s %12s %6s\n", "WebAssembly", "frames/s", "interpreted", "ratio", "translated",
           "ratio");
    measure(node, "compute", BENCH_SOURCE_DIR "/bench/data/compute.pkg", &script);
    measure(node, "scene-dpm", PROBES "scene-dpm.pkg", &script);
    measure(node, "raster-race", PROBES "raster-race.pkg", &script);
    measure(node, "raster-poll", PROBES "raster-poll.pkg", &script);
    measure(node, "concert", BENCH_SOURCE_DIR "/tests/data/cross/concert.pkg", &script);
    const char *games = getenv("ZILCH_GAMES");
    Diagnostics diag = {0};
    if (games && pad_script_read(&script, BENCH_SOURCE_DIR "/bench/data/play.txt", &diag)) {
        char *path = string_format("%s/battle-marine.pkg", games);
        measure(node, "Battle Marine", path, &script);
        free(path);
    }
    fputs(buffer_text(&diag.text), stderr);
    diag_free(&diag);
    pad_script_free(&script);
    free(node);
    return 0;
}
