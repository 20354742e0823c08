// Holds every path that this processor has to the plain one. It needs only the core and a C library, so that
// it also runs on other processors, under an emulator.
//
//     paths_check probes NAME.pkg...    each fast path gives the frame log NAME.frames
//     paths_check random FIRST COUNT    on these seeds' games, each gives the plain path's samples and whole
//     state
#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "tests/cross/random_game.h"
#include "tests/support/random.h"

enum { RANDOM_FRAMES = 8 };

// ---- Saves in memory, which the probes need

typedef struct Saved {
    bool exists;
    size_t size;
    uint8_t data[ZILCH_MAX_SAVE_SIZE];
} Saved;

typedef struct Player {
    void *memory;
    Saved *saves;
    uint8_t *state;
    void *code;
} Player;

static Player players[ZILCH_PATH_COUNT];

static bool load(void *context, unsigned save, ZilchBytes *content)
{
    const Saved *saved = &((Player *)context)->saves[save];
    *content = (ZilchBytes){saved->data, saved->size};
    return saved->exists;
}

static bool store(void *context, unsigned save, ZilchBytes content)
{
    Saved *saved = &((Player *)context)->saves[save];
    memcpy(saved->data, content.data, content.size);
    saved->size = content.size;
    return saved->exists = true;
}

// Returns NULL if this processor lacks the path.
static ZilchConsole *new_console(const ZilchPackage *package, ZilchPath path)
{
    Player *player = &players[path];
    if (!player->memory) {
        player->memory = malloc(zilch_console_size());
        player->saves = calloc(ZILCH_SAVE_COUNT, sizeof(Saved));
    }
    for (int i = 0; i < ZILCH_SAVE_COUNT; i++) {
        player->saves[i].exists = false;
    }
    ZilchHost host = {.context = player, .load = load, .save = store};
    ZilchConsole *console = zilch_console_init(player->memory, package, &host);
    if (path == ZILCH_PATH_TRANSLATED) {
        if (!player->code) {
            player->code = mmap(NULL, ZILCH_CODE_MEMORY_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        }
        if (player->code != MAP_FAILED) {
            zilch_console_lend_code_memory(console, player->code, player->code, ZILCH_CODE_MEMORY_SIZE);
        }
    }
    return zilch_console_set_path(console, path) ? console : NULL;
}

// ---- Probes

static uint32_t checksum(const uint16_t *picture)
{
    static uint32_t table[256];
    for (uint32_t byte = 255; table[1] == 0; byte--) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) {
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xEDB88320 : 0);
        }
    }
    uint32_t crc = UINT32_MAX;
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++) {
        for (int x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
            crc ^= picture[y * ZILCH_PICTURE_PITCH + x];
            crc = crc >> 8 ^ table[crc & 0xFF];
            crc = crc >> 8 ^ table[crc & 0xFF];
        }
    }
    return ~crc;
}

static bool follows_log(ZilchConsole *console, const char *package_path)
{
    char path[4096], line[64], expected[64];
    snprintf(path, sizeof path, "%.*sframes", (int)strlen(package_path) - 3, package_path);
    FILE *log = fopen(path, "r");
    int frame = 0;
    bool same = log;
    while (same && fgets(expected, sizeof expected, log)) {
        zilch_console_run_frame(console, 0);
        snprintf(line, sizeof line, "%d %08x\n", ++frame, (unsigned)checksum(zilch_console_picture(console)));
        same = strcmp(line, expected) == 0;
    }
    if (log) {
        fclose(log);
    }
    if (!same || frame == 0) {
        printf("%s: frame %d differs on the %s path\n", path, frame,
               zilch_path_name(zilch_console_path(console)));
    }
    return same && frame > 0;
}

static bool check_probe(const char *path)
{
    static uint8_t bytes[1 << 20];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file) {
        fclose(file);
    }
    ZilchPackage package;
    bool ok = zilch_package_parse(&package, (ZilchBytes){bytes, size}) == ZILCH_PACKAGE_OK;
    for (ZilchPath fast = ZILCH_PATH_PORTABLE; ok && fast < ZILCH_PATH_COUNT; fast++) {
        ZilchConsole *console = new_console(&package, fast);
        ok = !console || follows_log(console, path);
    }
    return ok;
}

// ---- Random games

static bool check_random_game(uint64_t seed)
{
    static RandomGame game;
    random_game_make(&game, seed);
    ZilchConsole *consoles[ZILCH_PATH_COUNT];
    for (ZilchPath path = 0; path < ZILCH_PATH_COUNT; path++) {
        consoles[path] = new_console(&game.package, path);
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
            players[path].state =
                realloc(players[path].state, size);  // NOLINT(bugprone-suspicious-realloc-usage)
            zilch_console_write_state(consoles[path], players[path].state);
            if (memcmp(players[path].state, players[ZILCH_PATH_PLAIN].state, size) != 0 ||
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
    return new_console(&game.package, ZILCH_PATH_NEON);
#elif defined(__x86_64__)
    return new_console(&game.package, ZILCH_PATH_TRANSLATED) &&
           !new_console(&game.package, ZILCH_PATH_SSSE3) == !__builtin_cpu_supports("ssse3") &&
           !new_console(&game.package, ZILCH_PATH_AVX2) == !__builtin_cpu_supports("avx2");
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
    bool random = argc == 4 && strcmp(argv[1], "random") == 0;
    int count = random ? atoi(argv[3]) : argc - 2;
    for (int i = 0; i < count; i++) {
        bool ok = random ? check_random_game(strtoull(argv[2], NULL, 10) + i) : check_probe(argv[2 + i]);
        passed += ok;
        failed += !ok;
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed || !passed;
}
