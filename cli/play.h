// What `zilch run`, `vgs0` and `profile` share: their options, and playing a game by them.
#ifndef ZILCH_CLI_PLAY_H
#define ZILCH_CLI_PLAY_H

#include "cli/command.h"

extern const Option play_options[];

// Returns the exit status.
int play_game(const char *game, const Arguments *arguments, Diagnostics *diag);

// The same under the profiler: headless, unless --window is given.
int profile_game(const char *game, const Arguments *arguments, Diagnostics *diag);

#endif
