// Links a Game Boy Color's code into its first two banks, which are both in view whenever C runs.
#ifndef ZILCH_TOOLS_WORLD_GBC_LINK_H
#define ZILCH_TOOLS_WORLD_GBC_LINK_H

#include "tools/code/build.h"

// `routines` are the modules that come before the build's units. Fills in the build's code, with symbols in
// the form that Game Boy emulators read.
bool gbc_link(Build *b, const Strings *routines);

#endif
