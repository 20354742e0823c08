// What `zilch run`, `vgs0` and `profile` share: their options, and playing a game by them.
#ifndef ZILCH_CLI_PLAY_H
#define ZILCH_CLI_PLAY_H

#include "cli/machine_choice.h"
#include "cli/watcher.h"

extern const Option play_options[];

// A project's folder is built first. Returns the exit status.
int play_game(const char *game, const Arguments *arguments, Diagnostics *diag);

// The same for a project that has been built. A watcher, unless NULL, brings its later games.
int play_project(const Build *build, Watcher *watcher, const Arguments *arguments, Diagnostics *diag);

// The same under the profiler: headless, unless --window is given.
int profile_game(const char *game, const Arguments *arguments, Diagnostics *diag);

#endif
