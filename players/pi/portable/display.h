// The television: a frame buffer of 480x384, which the firmware scales.
#ifndef ZILCH_PI_DISPLAY_H
#define ZILCH_PI_DISPLAY_H

#include "zilch.h"

// Returns false if the firmware gives no frame buffer. The other calls then do nothing.
bool display_start(void);

// Draws a picture, laid out as the console's is, on a hidden page, which shows from the next refresh on.
void display_show(const uint16_t *picture);

// Asks to hear of the next refresh. Where the firmware cannot tell, as under QEMU, the wait is over at once.
void display_await_refresh(void);
bool display_is_waiting(void);

#endif
