// The MML compiler: text in, a .bgm file's bytes out. docs/mml.md describes the language.
#ifndef ZILCH_TOOLS_MML_H
#define ZILCH_TOOLS_MML_H

#include "base/diagnostics.h"

enum {
    MML_MAX_FILE_SIZE = 16 << 20,
    MML_MAX_EXPANDED_SIZE = 4 << 20,  // characters in all channel lines and in each use of a macro
};

// Whether a file could be MML at all: a binary file holds zero bytes, and does not start as a song does.
bool mml_is_text(const Source *source);

// Fills an empty buffer, or reports the first error of each line and leaves it empty.
bool mml_compile(const Source *source, Buffer *bgm, Diagnostics *diag);

// The same for a file.
bool mml_compile_file(const char *path, Buffer *bgm, Diagnostics *diag);

#endif
