// Running other programs, several at a time, with no shell between.
#ifndef ZILCH_BASE_PROCESS_H
#define ZILCH_BASE_PROCESS_H

#include "base/buffer.h"

enum { PROCESS_MAX_OUT = 16 << 20, PROCESS_MAX_ERR = 1 << 20 };

typedef struct Process {
    const char *const *words;  // the program's path, its arguments, and NULL
    const char *folder;        // where it runs, or NULL for here
    size_t max_memory;         // in bytes, or 0 for no limit

    int status;  // the exit status, or 128 plus the signal that ended it; 127 if it never started
    Buffer out, err;
    bool is_cut_off;  // it wrote more than these may hold, and was stopped
} Process;

// A new string: the real path of the first program of this name on the PATH, or NULL if there is none.
// `is_unwanted`, unless NULL, rules some out.
char *process_find(const char *name, bool (*is_unwanted)(const char *path));

// Runs them all, with no input, as many at once as there are processors. `on_end` may be NULL.
// After Ctrl-C (base/interrupt.h) no more are started.
void process_run_all(Process *processes, size_t count, void (*on_end)(void *context), void *context);

void process_free(Process *process);

#endif
