// A slip such as `makese *.wav`, `vgsmml *.mml` or `vgsasm -o *.asm` names someone's work as an output.
#ifndef ZILCH_CLI_SOURCE_GUARD_H
#define ZILCH_CLI_SOURCE_GUARD_H

#include "cli/command.h"

// The kinds of file that people keep, told by the endings of their names.
typedef enum SourceKind {
    SOURCE_NONE,
    SOURCE_ART,  // pictures, maps, and music from an editor
    SOURCE_CODE,
    SOURCE_WAV,
    SOURCE_BGM,
} SourceKind;

// Reports, and returns false, if the output exists and is a source of any kind but that which the tool itself
// `writes` there. The output may be NULL.
bool check_not_source(const char *output, SourceKind writes, const Command *command, Diagnostics *diag);

#endif
