// The Raspberry Pi's budget: AArch64 instructions in a frame of the real kernel, with NSF music playing. QEMU
// is told to give each instruction a nanosecond, so the microseconds in the kernel's log are thousands of
// instructions.
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/output.h"
#include "bench/support/bench.h"
#include "tests/sound/tune.h"
#include "zilch_music.h"

#define PROBES BENCH_SOURCE_DIR "/tests/data/probes/"
#define WORK BENCH_BUILD_DIR "/bench/pi-"

extern char **environ;  // NOLINT(readability-redundant-declaration): POSIX has no header for it

enum { BUDGET = 6000 };  // thousands of instructions

static void append_part(Buffer *package, const Buffer *part)
{
    buffer_append_le32(package, (uint32_t)part->size);
    buffer_append(package, buffer_text(part), part->size);
}

// Each scene opens with a jump and then padding, which leaves room to start song 0 first.
static void start_music(uint8_t *rom)
{
    const uint8_t opening[] = {0xAF, 0xD3, 0xE0, rom[0], rom[1], rom[2]};  // XOR A : OUT ($E0),A
    memcpy(rom, opening, sizeof opening);
}

// Writes the game with `song` in the place of any song that it asks for.
static void write_game(const char *path, const Buffer *song, bool starts_music)
{
    enum { SONGS = 16 };
    Buffer file = bench_read(path), package = {0}, rom = {0}, effects = {0};
    ZilchPackage parts;
    zilch_package_parse(&parts, buffer_bytes(&file));
    buffer_append(&rom, parts.rom.data, parts.rom.size);
    if (!starts_music) {
        start_music(rom.data);
    }
    Buffer music = dat_header(ZILCH_MUSIC_DAT_SIGNATURE, SONGS);
    for (int i = 0; i < SONGS; i++) {
        buffer_append_le32(&music, (uint32_t)song->size);
    }
    for (int i = 0; i < SONGS; i++) {
        buffer_append(&music, song->data, song->size);
    }
    buffer_append(&effects, parts.effects.data, parts.effects.size);
    buffer_append(&package, ZILCH_PACKAGE_SIGNATURE, sizeof ZILCH_PACKAGE_SIGNATURE);
    append_part(&package, &rom);
    append_part(&package, &music);
    append_part(&package, &effects);
    Diagnostics diag = {0};
    if (!file_write(WORK "game.pkg", buffer_bytes(&package), &diag)) {
        fputs(buffer_text(&diag.text), stderr);
        exit(EXIT_FAILURE);
    }
    buffer_free(&file);
    buffer_free(&package);
    buffer_free(&rom);
    buffer_free(&music);
    buffer_free(&effects);
}

// Boots the card, and reads the log until it tells of that many frames.
static bool count_instructions(unsigned frames, unsigned long *mean, unsigned long *worst)
{
    char *command =
        string_format("exec timeout -k 1 600 qemu-system-aarch64 -M raspi3ap -icount shift=0,sleep=off "
                      "-display none -serial stdio -kernel \"$0\" -drive if=sd,format=raw,file=\"$1\" "
                      "</dev/null 2>&1");
    char *words[] = {(char[]){"sh"},
                     (char[]){"-c"},
                     command,
                     (char[]){BENCH_BUILD_DIR "/players/kernel8.img"},
                     (char[]){WORK "card.img"},
                     NULL};
    int ends[2];
    pid_t process;
    if (pipe(ends) != 0) {
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (posix_spawnp(&process, words[0], &actions, NULL, words, environ) != 0) {
        exit(EXIT_FAILURE);
    }
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *log = fdopen(ends[0], "r");
    unsigned counted = 0;
    for (char line[300]; counted != frames && fgets(line, sizeof line, log);) {
        if (sscanf(line, "%u frames: mean %lu us, worst %lu", &counted, mean, worst) != 3) {
            counted = 0;
        }
    }
    kill(process, SIGTERM);
    waitpid(process, NULL, 0);
    fclose(log);
    free(command);
    return counted == frames;
}

// `frames` is 60 times a power of two. A game that has a script starts its own music.
static bool measure(const char *name, const char *path, const char *script, unsigned frames,
                    const Buffer *song)
{
    write_game(path, song, script != NULL);
    bench_program(WORDS("mformat", "-i", (WORK "card.img"), "-C", "-F", "-T", "131072", "::"));
    bench_program(WORDS("mcopy", "-i", (WORK "card.img"), (WORK "game.pkg"), "::game.pkg"));
    if (script) {
        bench_program(WORDS("mcopy", "-i", (WORK "card.img"), script, "::replay.txt"));
    }
    unsigned long mean, worst;
    if (!count_instructions(frames, &mean, &worst)) {
        fprintf(stderr, "%s did not run under QEMU; `./dev bench pi` builds the kernel\n", name);
        exit(EXIT_FAILURE);
    }
    printf("%-32s %7u %7.2f %7.2f%s\n", name, frames, (double)mean / 1000, (double)worst / 1000,
           worst < BUDGET ? "" : "  over the budget");
    fflush(stdout);
    return worst < BUDGET;
}

int main(void)
{
    Tune tune = tune_song(1 << NES_PULSE | 1 << NES_TRIANGLE_WAVE | 1 << NES_NOISE_WAVE | 1 << NES_SAMPLE |
                          1 << VRC6_PULSE | 1 << VRC6_SAWTOOTH);
    Buffer song = tune_nsf(&tune);
    printf("%-32s %7s %7s %7s\n", "Pi, millions of instructions", "frames", "mean", "worst");
    bool fits = measure("compute", BENCH_SOURCE_DIR "/bench/data/compute.pkg", NULL, 120, &song);
    fits &= measure("scene-dpm", PROBES "scene-dpm.pkg", NULL, 120, &song);
    fits &= measure("raster-race", PROBES "raster-race.pkg", NULL, 120, &song);
    fits &= measure("raster-poll", PROBES "raster-poll.pkg", NULL, 120, &song);
    const char *games = getenv("ZILCH_GAMES");
    if (games) {
        char *path = string_format("%s/battle-marine.pkg", games);
        fits &= measure("Battle Marine", path, BENCH_SOURCE_DIR "/bench/data/play.txt", 1920, &song);
        free(path);
    } else {
        printf("(For Battle Marine, set ZILCH_GAMES to a folder that holds battle-marine.pkg.)\n");
    }
    buffer_free(&tune);
    buffer_free(&song);
    return fits ? EXIT_SUCCESS : EXIT_FAILURE;
}
