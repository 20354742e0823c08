// The asset tools tell outputs from inputs by position alone, so `makese *.wav` or `bmp2chr *.png` would
// write over someone's work.
#ifndef ZILCH_CLI_SOURCE_GUARD_H
#define ZILCH_CLI_SOURCE_GUARD_H

#include "cli/command.h"

// Reports, and returns false, if the output exists and is named as a picture, map, sound or song. It may be
// NULL.
bool check_not_source(const char *output, const Command *command, Diagnostics *diag);

#endif
