// One result everywhere: replays the games of tests/data/replays.txt, which describes itself, on each fast
// path that this processor has. It needs only the core and a C library, so that it runs on every system.
//
//     replay_check FOLDER    where FOLDER holds replays.txt
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tests/cross/bare_console.h"

enum { MAX_NAME = 256, MAX_PATH_SIZE = 4096, MAX_GAME_SIZE = 1 << 20 };

// A line of the list.
typedef struct Mark {
    char game[MAX_NAME];
    uint32_t frame, pictures, samples;
} Mark;

typedef struct Replay {
    ZilchConsole *consoles[ZILCH_PATH_COUNT];  // NULL for a path that is not replayed
    Mark reached;
} Replay;

// Carries a CRC-32 on over little-endian 16-bit values.
static uint32_t add_to_checksum(uint32_t crc, const uint16_t *values, size_t count)
{
    static uint32_t table[1 << 16];
    for (uint32_t value = UINT16_MAX; table[1] == 0; value--) {
        table[value] = value;
        for (int bit = 0; bit < 16; bit++) {
            table[value] = table[value] >> 1 ^ (table[value] & 1 ? 0xEDB88320 : 0);
        }
    }
    crc = ~crc;
    for (size_t i = 0; i < count; i++) {
        crc = crc >> 16 ^ table[(crc ^ values[i]) & UINT16_MAX];
    }
    return ~crc;
}

static FILE *open_in(const char *folder, const char *name)
{
    char path[MAX_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
    }
    return file;
}

// The package lasts until the next call.
static bool read_package(const char *folder, const char *name, ZilchPackage *package)
{
    static uint8_t bytes[MAX_GAME_SIZE];
    FILE *file = open_in(folder, name);
    if (!file) {
        return false;
    }
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return zilch_package_parse(package, (ZilchBytes){bytes, size}) == ZILCH_PACKAGE_OK;
}

static bool has_same_frame(const ZilchConsole *a, const ZilchConsole *b)
{
    bool same =
        !memcmp(zilch_console_samples(a), zilch_console_samples(b), ZILCH_FRAME_SAMPLES * sizeof(int16_t));
    for (int at = 0; same && at < ZILCH_SCREEN_HEIGHT * ZILCH_PICTURE_PITCH; at += ZILCH_PICTURE_PITCH) {
        same = !memcmp(zilch_console_picture(a) + at, zilch_console_picture(b) + at,
                       ZILCH_SCREEN_WIDTH * sizeof(uint16_t));
    }
    return same;
}

// Checksums take longer than frames, so only the portable path has them, and the others are held to it.
static bool run_frame(Replay *replay)
{
    Mark *reached = &replay->reached;
    ZilchConsole *portable = replay->consoles[ZILCH_PATH_PORTABLE];
    zilch_console_run_frame(portable, 0);
    reached->frame++;
    const uint16_t *row = zilch_console_picture(portable);
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++, row += ZILCH_PICTURE_PITCH) {
        reached->pictures = add_to_checksum(reached->pictures, row, ZILCH_SCREEN_WIDTH);
    }
    reached->samples = add_to_checksum(reached->samples, (const uint16_t *)zilch_console_samples(portable),
                                       ZILCH_FRAME_SAMPLES);

    for (ZilchPath path = ZILCH_PATH_PORTABLE + 1; path < ZILCH_PATH_COUNT; path++) {
        if (!replay->consoles[path]) {
            continue;
        }
        zilch_console_run_frame(replay->consoles[path], 0);
        if (!has_same_frame(replay->consoles[path], portable)) {
            printf("%s: frame %" PRIu32 " differs on the %s path\n", reached->game, reached->frame,
                   zilch_path_name(path));
            return false;
        }
    }
    return true;
}

static bool reaches(Replay *replay, const Mark *mark)
{
    const Mark *reached = &replay->reached;
    while (reached->frame < mark->frame) {
        if (!run_frame(replay)) {
            return false;
        }
    }
    if (reached->pictures == mark->pictures && reached->samples == mark->samples) {
        return true;
    }
    printf("this system gives %s %" PRIu32 " %08" PRIx32 " %08" PRIx32 "\n", mark->game, reached->frame,
           reached->pictures, reached->samples);
    return false;
}

// Starts the mark's game on every fast path, unless it is the one under way.
static bool start(Replay *replay, const char *folder, const Mark *mark)
{
    if (strcmp(replay->reached.game, mark->game) == 0) {
        return true;
    }
    *replay = (Replay){0};
    memcpy(replay->reached.game, mark->game, sizeof mark->game);
    ZilchPackage package;
    bool ok = read_package(folder, mark->game, &package);
    for (ZilchPath path = ZILCH_PATH_PORTABLE; ok && path < ZILCH_PATH_COUNT; path++) {
        replay->consoles[path] = bare_console(&package, path);
    }
    return ok;
}

int main(int argc, char **argv)
{
    FILE *list = argc == 2 ? open_in(argv[1], "replays.txt") : NULL;
    Replay replay = {0};
    int passed = 0, failed = 0;
    for (char line[MAX_NAME]; list && fgets(line, sizeof line, list);) {
        Mark mark = {0};
        if (line[0] == '#') {
            continue;
        }
        if (sscanf(line, "%255s %" SCNu32 " %" SCNx32 " %" SCNx32, mark.game, &mark.frame, &mark.pictures,
                   &mark.samples) != 4 ||
            !start(&replay, argv[1], &mark)) {
            printf("cannot replay %s", line);
            failed++;
            break;
        }
        bool ok = reaches(&replay, &mark);
        passed += ok;
        failed += !ok;
    }
    if (list) {
        fclose(list);
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed || !passed;
}
