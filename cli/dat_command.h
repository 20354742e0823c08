// What makebgm and makese share: the first operand is a .dat file to write, and the others become its
// entries.
#ifndef ZILCH_CLI_DAT_COMMAND_H
#define ZILCH_CLI_DAT_COMMAND_H

#include "cli/command.h"
#include "zilch_music.h"

// Makes an entry from a file, in an empty buffer, or reports why not.
typedef bool ReadEntry(const char *path, Buffer *entry, Diagnostics *diag);

// Returns the exit status.
int dat_command_run(const Arguments *arguments, const char *signature, ReadEntry *read_entry,
                    Diagnostics *diag);

#endif
