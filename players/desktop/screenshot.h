// The screenshot key's files.
#ifndef ZILCH_PLAYERS_SCREENSHOT_H
#define ZILCH_PLAYERS_SCREENSHOT_H

#include "base/diagnostics.h"

// Writes the picture to NAME-001.png, or the first such name that is free, in `folder` or else the current
// one. Returns the full path as a new string, or NULL after reporting why not.
char *screenshot_save(const uint16_t *picture, const char *folder, const char *name, Diagnostics *diag);

#endif
