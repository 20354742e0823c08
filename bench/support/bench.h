// What the benchmarks share. They count processor time, so that other work on the machine matters little.
#ifndef ZILCH_BENCH_H
#define ZILCH_BENCH_H

#include <stdio.h>

#include "base/buffer.h"
#include "core/bytes.h"

#define ZILCH_PROGRAM (BENCH_BUILD_DIR "/zilch")
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { BENCH_ROUNDS = 5 };  // a figure is the best of this many

// The processor time that this process has used.
double bench_cpu_seconds(void);

typedef struct Cost {
    double cpu_seconds, wall_seconds;
    double resident_mib;  // the peak
} Cost;

// Runs a program once with its output thrown away. Ends the benchmark if it fails.
Cost bench_program(const char *const *words);

// The same for a command line that the caller of the benchmark gave, with `words` as further arguments.
Cost bench_peer(const char *command, const char *const *words);

// Reads a file, or ends the benchmark.
Buffer bench_read(const char *path);

#endif
