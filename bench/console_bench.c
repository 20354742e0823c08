// The console: whole headless runs of `zilch`, beside a peer if one is named, and the Z80 beside libz80ex.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <z80ex/z80ex.h>

#include "bench/support/bench.h"
#include "core/console/machine.h"
#include "players/common/code_memory.h"

#define PROBES BENCH_SOURCE_DIR "/tests/data/probes/"
#define COMPUTE BENCH_SOURCE_DIR "/bench/data/compute.pkg"

enum { FRAMES = 3600, PEER_ROUNDS = 2, CPU_CYCLES = 1 << 28 };

// A round of each in turn, so that a slow spell of the machine falls on both.
static void measure_game(const char *name, const char *path, const char *script, const char *peer)
{
    const char *words[] = {
        ZILCH_PROGRAM, "run", path, "--headless", "--frames", "3600", script ? "--input" : NULL,
        script,        NULL};
    double ours = INFINITY, theirs = INFINITY, resident = 0;
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        Cost cost = bench_program(words);
        ours = fmin(ours, cost.cpu_seconds);
        resident = fmax(resident, cost.resident_mib);
        if (peer && round < PEER_ROUNDS) {
            theirs = fmin(theirs, bench_peer(peer, words + 2).cpu_seconds);
        }
    }
    words[5] = "1";
    double first = INFINITY;
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        first = fmin(first, bench_program(words).wall_seconds);
    }
    printf("%-16s %9.0f %8.1f %14.1f", name, FRAMES / ours, resident, first * 1000);
    if (peer) {
        printf(" %9.0f %6.1fx", FRAMES / theirs, theirs / ours);
    }
    printf("\n");
    fflush(stdout);
}

static void measure_games(void)
{
    const char *peer = getenv("ZILCH_PEER_CONSOLE"), *games = getenv("ZILCH_GAMES");
    printf("%-16s %9s %8s %14s%s\n", "Console", "frames/s", "MiB", "first frame ms",
           peer ? "      peer   ratio" : "");
    measure_game("compute", COMPUTE, NULL, peer);
    measure_game("scene-dpm", PROBES "scene-dpm.pkg", NULL, peer);
    measure_game("raster-race", PROBES "raster-race.pkg", NULL, peer);
    measure_game("raster-poll", PROBES "raster-poll.pkg", NULL, peer);
    if (games) {
        char *path = string_format("%s/battle-marine.pkg", games);
        measure_game("Battle Marine", path, BENCH_SOURCE_DIR "/bench/data/play.txt", peer);
        free(path);
    } else {
        printf("(For Battle Marine, set ZILCH_GAMES to a folder that holds battle-marine.pkg.)\n");
    }
}

// ---- The Z80 alone: compute.pkg in flat memory, with no devices

static uint8_t memory[0x10000];

static uint8_t read_nothing(void *machine, uint16_t address)
{
    (void)machine, (void)address;
    return 0xFF;
}

static void write_nothing(void *machine, uint16_t address, uint8_t value)
{
    (void)machine, (void)address, (void)value;
}

static Z80EX_BYTE read_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int m1, void *user)
{
    (void)cpu, (void)m1, (void)user;
    return memory[address];
}

static void write_memory(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *user)
{
    (void)cpu, (void)user;
    memory[address] = value;
}

static double time_libz80ex(void)
{
    Z80EX_CONTEXT *cpu =
        z80ex_create(read_memory, NULL, write_memory, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
    double start = bench_cpu_seconds();
    for (int cycles = 0; cycles < CPU_CYCLES;) {
        cycles += z80ex_step(cpu);
    }
    z80ex_destroy(cpu);
    return bench_cpu_seconds() - start;
}

static double time_ours(Z80 *cpu)
{
    z80_reset(cpu);
    cpu->bus = (Z80Bus){NULL, read_nothing, write_nothing, read_nothing, write_nothing, 0};
    z80_map_read(cpu, ADDRESS_VRAM, sizeof memory - ADDRESS_VRAM, memory + ADDRESS_VRAM);
    z80_map_write(cpu, ADDRESS_VRAM, sizeof memory - ADDRESS_VRAM, memory + ADDRESS_VRAM);
    double start = bench_cpu_seconds();
    z80_run(cpu, CPU_CYCLES);
    return bench_cpu_seconds() - start;
}

static void measure_cpus(void)
{
    Buffer file = bench_read(COMPUTE);
    ZilchPackage package;
    zilch_package_parse(&package, (ZilchBytes){file.data, file.size});
    memcpy(memory, package.rom.data, package.rom.size < ADDRESS_VRAM ? package.rom.size : ADDRESS_VRAM);
    void *storage = malloc(zilch_console_size());
    ZilchConsole *console = zilch_console_init(storage, &package, NULL);
    CodeMemory code = code_memory_lend(console);
    bool translates = console->cpu.translator.enabled;
    const char *const names[] = {"libz80ex", "interpreted", "translated"};
    double best[] = {INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < PEER_ROUNDS; round++) {
        best[0] = fmin(best[0], time_libz80ex());
        for (int way = 1; way < 2 + translates; way++) {
            console->cpu.translator.enabled = way == 2;
            best[way] = fmin(best[way], time_ours(&console->cpu));
        }
    }
    printf("\n%-16s %9s %8s\n", "Z80", "MHz", "ratio");
    for (int way = 0; way < 2 + translates; way++) {
        printf("%-16s %9.0f %7.1fx\n", names[way], CPU_CYCLES / best[way] / 1e6, best[0] / best[way]);
    }
    code_memory_free(code);
    free(storage);
    buffer_free(&file);
}

int main(void)
{
    measure_games();
    measure_cpus();
    return 0;
}
