// The kernel's own pictures. Each is laid out as the console's is, and is good until the next call.
#ifndef ZILCH_PI_SCREENS_H
#define ZILCH_PI_SCREENS_H

#include "zilch.h"

// A heading over a text, which wraps.
const uint16_t *screen_of_text(const char *heading, const char *text);

// What shows while the pad resets the console.
const uint16_t *screen_of_reset(void);

// A picture with any messages over it. Call it once a frame.
const uint16_t *screen_with_messages(const uint16_t *picture);

#endif
