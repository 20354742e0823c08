// Tells of a failure in a line for the window, since a game that was started by a click has no terminal.
#ifndef ZILCH_PLAYERS_NOTICE_H
#define ZILCH_PLAYERS_NOTICE_H

#include "base/diagnostics.h"

typedef struct Notice {
    char text[400];
} Notice;

// "NEWS: CAUSE (FILE)", from the first error that `heard` has gathered.
Notice notice_of_failure(const char *news, const Diagnostics *heard);

// Hands what `heard` has gathered on to `diag`, and frees it.
void notice_pass_on(Diagnostics *heard, Diagnostics *diag);

#endif
