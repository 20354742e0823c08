// A small proportional font for what Zilch writes on pictures. Text is UTF-8; a character beyond ASCII
// shows as a box.
#ifndef ZILCH_BASE_FONT_H
#define ZILCH_BASE_FONT_H

#include "base/canvas.h"

enum { FONT_HEIGHT = 9 };  // capitals take the first 7 rows

// The pixels that a byte of text takes, with the gap after it.
int font_advance(char byte);

int font_width(const char *text, size_t length);

void font_draw(Canvas canvas, int left, int top, const char *text, size_t length, uint16_t colour);

// Draws as printf would print, and returns the left of what would follow.
int font_print(Canvas canvas, int left, int top, uint16_t colour, const char *format, ...) PRINTF_LIKE(5);

#endif
