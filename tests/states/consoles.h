// Consoles and their states, kept until the test ends.
#ifndef ZILCH_TESTS_STATES_CONSOLES_H
#define ZILCH_TESTS_STATES_CONSOLES_H

#include "tests/support/games.h"

enum { STATE_SPARE = 64 };  // zeros after a state

ZilchPackage probe_package(const char *name);
ZilchConsole *console_start(const ZilchPackage *package, const ZilchHost *host);
uint8_t *take_state(ZilchConsole *console);
bool console_is_in(ZilchConsole *console, const uint8_t *state);

#endif
