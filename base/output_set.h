// Writes several files, all or none: no target is replaced until every file is whole on the disk.
#ifndef ZILCH_BASE_OUTPUT_SET_H
#define ZILCH_BASE_OUTPUT_SET_H

#include "base/output.h"

// A zeroed OutputSet is empty.
typedef struct OutputSet {
    Output *outputs;
    size_t count, capacity, flushed;
    bool failed;  // it has been reported, and later calls do nothing
} OutputSet;

// Adds a file for the caller to write before the next call. Returns NULL after a failure.
Output *output_set_open(OutputSet *set, const char *path, Diagnostics *diag);

// Adds a whole file, unless `path` is NULL.
void output_set_add(OutputSet *set, const char *path, ZilchBytes content, Diagnostics *diag);

// Gets the files so far onto the disk, after which only their renaming is left. Committing does this too.
bool output_set_flush(OutputSet *set, Diagnostics *diag);

// Puts the files in place, in order and at once, or discards them all if anything has failed. Either way the
// set is then empty.
bool output_set_commit(OutputSet *set, Diagnostics *diag);

#endif
