// The files of the keys for screenshots and animations.
#ifndef ZILCH_PLAYERS_SCREENSHOT_H
#define ZILCH_PLAYERS_SCREENSHOT_H

#include "base/diagnostics.h"

// Writes a PNG file as NAME-001.png, or the first such name that is free, in `folder` or else the current
// one. Returns the full path as a new string, or NULL after reporting why not.
char *screenshot_save(ZilchBytes png, const char *folder, const char *name, Diagnostics *diag);

#endif
