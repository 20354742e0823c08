// A console on a chosen path, with its saves in memory. It needs only the core and a C library.
#ifndef ZILCH_TESTS_BARE_CONSOLE_H
#define ZILCH_TESTS_BARE_CONSOLE_H

#include "zilch.h"

// Takes the place of the last console on that path. Returns NULL if this processor lacks the path.
ZilchConsole *bare_console(const ZilchPackage *package, ZilchPath path);

#endif
