// The console's whole state between two frames, as bytes that are the same on every host and every path.
#ifndef ZILCH_CORE_CONSOLE_STATE_H
#define ZILCH_CORE_CONSOLE_STATE_H

#include "zilch.h"

// Constant for a loaded game.
size_t console_state_size(ZilchConsole *console);

void console_write_state(ZilchConsole *console, uint8_t *state);

// Returns false, and changes nothing, if the bytes are not a state that this console could be in.
bool console_read_state(ZilchConsole *console, ZilchBytes state);

#endif
