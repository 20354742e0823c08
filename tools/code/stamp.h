// A stamp is a working file which says that some work need not be done again: it holds a key for how the work
// was done, the fingerprints of the files that went in and came out, and any result to remember.
#ifndef ZILCH_CODE_STAMP_H
#define ZILCH_CODE_STAMP_H

#include "tools/code/build.h"

// Folds more into a fingerprint, which may start as 0.
uint64_t fingerprint_span(uint64_t fingerprint, Span text);
uint64_t fingerprint_strings(uint64_t fingerprint, const char *const *strings, size_t count);

// Of a program's path, size and time, since programs are large.
uint64_t fingerprint_program(uint64_t fingerprint, const char *path);

typedef struct Stamp {
    const char *path;
    uint64_t key;
    Strings inputs;  // among them files that do not exist, and must not come to
    Strings outputs;
    Span result;
} Stamp;

// Whether the stamp at `path` has this key, and all its files are as they were. If so, fills in the rest.
bool stamp_holds(Build *b, Stamp *stamp);

bool stamp_write(Build *b, const Stamp *stamp);

#endif
