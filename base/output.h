// Writing files so that a kill, a power cut or a full disk leaves the old file or the new one, never a part.
//
// The bytes go to a hidden file beside the target, which is flushed to the disk and then renamed over it.
// The path "-" is standard output; that, a pipe or a device is written directly.
#ifndef ZILCH_BASE_OUTPUT_H
#define ZILCH_BASE_OUTPUT_H

#include <stdio.h>

#include "base/diagnostics.h"

// A zeroed Output is closed. Committing or discarding a closed one does nothing, and succeeds.
typedef struct Output {
    FILE *stream;
    char *path;       // as the person gave it
    char *target;     // with links followed; NULL when writing directly
    char *temporary;  // likewise
    int error;        // the errno of the first failed write
} Output;

bool output_open(Output *output, const char *path, Diagnostics *diag);

// A failure is kept in `error`, and reported by output_flush or output_commit.
void output_write(Output *output, const void *data, size_t size);

// Gets every byte onto the disk. To write several files all or none, flush each before committing any.
// A failure discards the output.
bool output_flush(Output *output, Diagnostics *diag);

// Puts a flushed output in its target's place, without the wait for the disk that committing it then has.
bool output_replace(Output *output, Diagnostics *diag);

// Flushes the output, puts it in its target's place and closes it.
bool output_commit(Output *output, Diagnostics *diag);

// Closes the output and leaves its target as it was.
void output_discard(Output *output);

// Lets whoever may read the file run it.
void output_make_executable(Output *output);

// Writes a whole file in this way.
bool file_write(const char *path, ZilchBytes content, Diagnostics *diag);

// A new string: a hidden name in the folder that holds `beside`, for something that is not yet whole.
char *output_hidden_path(const char *beside);

// Whether a name is such a one, of a program that has ended.
bool output_is_abandoned(const char *name);

// Removes the hidden files that killed programs left in a folder.
void output_sweep(const char *folder);

#endif
