// How long `zilch world` takes, and in how much memory, on large maps of the easiest and the hardest kinds.
#include "base/canvas.h"
#include "base/output.h"
#include "bench/support/bench.h"
#include "tests/world/convert_puzzles.c"  // NOLINT(bugprone-suspicious-include): no library has it without cmocka
#include "tools/world/console.h"
#include "tools/world/gbc.h"

#define MAP (BENCH_BUILD_DIR "/world-bench.png")
#define PACKAGE (BENCH_BUILD_DIR "/world-bench.pkg")
#define CARTRIDGE (BENCH_BUILD_DIR "/world-bench.gbc")

enum { SIDE = 2048, CELLS = SIDE / WORLD_CELL_SIDE, ROUNDS = 2 };

static void save(GeneratedWorld picture)
{
    Buffer png = {0};
    Diagnostics diag = {0};
    pixels_encode_png(picture.pixels, picture.width, picture.height, picture.width, &png);
    if (!file_write(MAP, buffer_bytes(&png), &diag)) {
        fputs(buffer_text(&diag.text), stderr);
        exit(EXIT_FAILURE);
    }
    buffer_free(&png);
    free(picture.pixels);
}

// Nearly all the cells of a puzzle differ. So that a ROM holds it, this repeats one row of them to the
// bottom.
static GeneratedWorld trimmed(GeneratedWorld picture, int rows_kept)
{
    int row = WORLD_CELL_SIDE * picture.width;
    for (int i = rows_kept * row; i < picture.width * picture.height; i++) {
        picture.pixels[i] = picture.pixels[i - row];
    }
    return picture;
}

// The benchmark ends unless the command's last words hold `expected`.
static void measure(const char *what, const char *output, const char *option, const char *expected)
{
    Cost best = {.cpu_seconds = 1e9};
    for (int round = 0; round < ROUNDS; round++) {
        Cost cost = bench_program(WORDS("sh", "-c", "\"$@\" 2>&1 | grep -c \"$0\"", expected, ZILCH_PROGRAM,
                                        "world", MAP, "-o", output, option));
        best = cost.cpu_seconds < best.cpu_seconds ? cost : best;
    }
    printf("%-62s %11.2f %6.0f\n", what, best.cpu_seconds, best.resident_mib);
}

int main(void)
{
    const char *fits = "no screen needs", *refused = "marks the places";
    WorldLimits console = world_console_limits;
    printf("zilch world, from a PNG file to a viewer. The target at 2048x2048 is 2 s and 256 MiB.\n");
    printf("%-62s %11s %6s\n", "", "processor s", "MiB");
    save(trimmed(draw_puzzle(&console, (Puzzle){LAYOUT_GRID, COLOURS_OUTLINED, 4, 16, CELLS, 1}),
                 CELLS * 3 / 4));
    measure("832 regions, 16 to a screen; three tiles in four differ", PACKAGE, NULL, fits);
    save(draw_puzzle(&console, (Puzzle){LAYOUT_GRID, COLOURS_OWN, 16, 16, CELLS, 1}));
    measure("every tile different, which the ROM cannot hold", PACKAGE, NULL, "different tiles");
    save(trimmed(draw_puzzle(&console, (Puzzle){LAYOUT_PATCHES, COLOURS_MASTER, 3, 8, CELLS, 1}),
                 CELLS * 3 / 4));
    measure("blobs at the limit; cells use 3 to 8 of 64 colours", PACKAGE, NULL, fits);
    measure("the same with one palette fewer: refused", PACKAGE, "--palettes=15", refused);
    save(
        trimmed(draw_puzzle(&console, (Puzzle){LAYOUT_GRID, COLOURS_MASTER, 1, 3, CELLS, 1}), CELLS * 3 / 4));
    measure("832 regions, 16 to a screen; cells use 1 to 3 of 64 colours", PACKAGE, NULL, fits);
    save(draw_puzzle(&world_gbc_limits, (Puzzle){LAYOUT_MINGLED, COLOURS_MASTER, 1, 4, CELLS, 1}));
    measure("Game Boy Color: mingled blobs at the limit", CARTRIDGE, NULL, fits);
    save(draw_photograph(SIDE, SIDE));
    measure("a photograph: refused", PACKAGE, NULL, refused);
    measure("a photograph: colours reduced", PACKAGE, "--reduce-colours", "were reduced");
    save(trimmed(draw_puzzle(&console, (Puzzle){LAYOUT_GRID, COLOURS_OWN, 4, 16, 2 * CELLS, 1}), CELLS / 5));
    measure("4096x4096: regions, 16 to a screen", PACKAGE, NULL, fits);
    return EXIT_SUCCESS;
}
