// What a shipped game does in one way on Linux and in another on Windows.
#ifndef ZILCH_PLAYERS_SHIPPED_SYSTEM_H
#define ZILCH_PLAYERS_SHIPPED_SYSTEM_H

#include "base/diagnostics.h"

// Readies the standard streams and the command line's words.
void system_start(int count, char **words);

// A path of the running program.
const char *system_program(void);

// Fills an empty buffer with bytes that end in the program's cargo, if it has any. Reports a failure to look.
bool system_read_cargo(Buffer *bytes, Diagnostics *diag);

#endif
