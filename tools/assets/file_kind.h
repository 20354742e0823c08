// Tells a binary file's format from its first bytes, so that a file given to the wrong tool is called by
// name.
#ifndef ZILCH_TOOLS_ASSETS_FILE_KIND_H
#define ZILCH_TOOLS_ASSETS_FILE_KIND_H

#include "base/diagnostics.h"

typedef enum FileKind {
    FILE_UNKNOWN,
    FILE_FOREIGN,  // a well-known format that no tool here reads
    FILE_BMP,
    FILE_PNG,
    FILE_ASEPRITE,
    FILE_WAV,
    FILE_PACKAGE,
    FILE_SONGS,    // bgm.dat
    FILE_EFFECTS,  // se.dat
} FileKind;

FileKind file_kind(ZilchBytes file);

// Reports that the file is not what was `wanted`, such as "a WAV file", and what it is if that is known.
void file_kind_refuse(const char *path, ZilchBytes file, const char *wanted, Diagnostics *diag);

#endif
