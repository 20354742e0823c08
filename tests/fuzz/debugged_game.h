// A small C game under the debugger, for the targets that drive one.
#ifndef ZILCH_TESTS_FUZZ_DEBUGGED_GAME_H
#define ZILCH_TESTS_FUZZ_DEBUGGED_GAME_H

#include "tools/debug/monitor.h"

// Starts it afresh. Its monitor writes no file.
void debugged_game_open(Monitor *monitor);

// Gives a move that has begun a little time, and then pauses it.
void debugged_game_run(void);

void debugged_game_close(void);

#endif
