// Holds every path that this processor has to the plain one. It needs only the core and a C library, so that
// it also runs on other processors, under an emulator.
//
//     paths_check FIRST COUNT    on these seeds' games, each gives the plain path's samples and whole state
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/cross/bare_console.h"
#include "tests/cross/random_game.h"
#include "tests/support/random.h"

enum { RANDOM_FRAMES = 8 };

static bool check_random_game(uint64_t seed)
{
    static RandomGame game;
    static uint8_t *states[ZILCH_PATH_COUNT];
    random_game_make(&game, seed);
    ZilchConsole *consoles[ZILCH_PATH_COUNT];
    for (ZilchPath path = 0; path < ZILCH_PATH_COUNT; path++) {
        consoles[path] = bare_console(&game.package, path);
    }
    const ZilchConsole *plain = consoles[ZILCH_PATH_PLAIN];
    size_t size = zilch_console_state_size(consoles[ZILCH_PATH_PLAIN]);
    uint64_t pad_seed = seed;
    for (int frame = 1; frame <= RANDOM_FRAMES; frame++) {
        uint8_t buttons = (uint8_t)random_next(&pad_seed);
        for (ZilchPath path = 0; path < ZILCH_PATH_COUNT; path++) {
            if (!consoles[path]) {
                continue;
            }
            zilch_console_run_frame(consoles[path], buttons);
            states[path] = realloc(states[path], size);  // NOLINT(bugprone-suspicious-realloc-usage)
            zilch_console_write_state(consoles[path], states[path]);
            if (memcmp(states[path], states[ZILCH_PATH_PLAIN], size) != 0 ||
                memcmp(zilch_console_samples(consoles[path]), zilch_console_samples(plain),
                       ZILCH_FRAME_SAMPLES * 2) != 0) {
                printf("seed %lu: frame %d differs on the %s path\n", (unsigned long)seed, frame,
                       zilch_path_name(path));
                return false;
            }
        }
    }
    return true;
}

// A build that lost its vector code would pass all the rest.
static bool has_vector_path(void)
{
    static RandomGame game;
    random_game_make(&game, 0);
#if defined(__aarch64__)
    return bare_console(&game.package, ZILCH_PATH_NEON);
#elif defined(__x86_64__)
    return bare_console(&game.package, ZILCH_PATH_TRANSLATED) &&
           !bare_console(&game.package, ZILCH_PATH_SSSE3) == !__builtin_cpu_supports("ssse3") &&
           !bare_console(&game.package, ZILCH_PATH_AVX2) == !__builtin_cpu_supports("avx2");
#else
    return true;
#endif
}

int main(int argc, char **argv)
{
    int passed = 0, failed = 0;
    if (!has_vector_path()) {
        printf("the vector paths are not those of this processor\n");
        failed++;
    }
    int count = argc == 3 ? atoi(argv[2]) : 0;
    for (int i = 0; i < count; i++) {
        bool ok = check_random_game(strtoull(argv[1], NULL, 10) + i);
        passed += ok;
        failed += !ok;
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed || !passed;
}
