// Random C programs that are runs of stores to fixed addresses, of the values that SDCC 4.2 confuses with
// them.
#ifndef ZILCH_TESTS_CODE_STORE_RUNS_H
#define ZILCH_TESTS_CODE_STORE_RUNS_H

typedef struct StoreRuns {
    const char *source;
    const char *log;  // what it must print: a checksum of the memory after each run
} StoreRuns;

StoreRuns store_runs(unsigned seed);

#endif
