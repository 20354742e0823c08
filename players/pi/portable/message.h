// Messages for the person at the console: over the picture for some seconds, and in the log.
#ifndef ZILCH_PI_MESSAGE_H
#define ZILCH_PI_MESSAGE_H

#include "base/canvas.h"

// Up to 255 bytes, which wrap at spaces. The latest six messages show at once.
void message_show(const char *format, ...) PRINTF_LIKE(1);

// Whether this frame has any to draw.
bool message_is_showing(void);

// Draws them at the top of a picture, and counts a frame off their time.
void message_draw(Canvas canvas);

// Draws text from `top` down, wrapped to the canvas, on a band of colour. Returns the row below it.
int message_draw_text(Canvas canvas, int top, const char *text, uint16_t ink, uint16_t paper);

#endif
