// A small proportional font for what a player writes over the game. Text is UTF-8; a character beyond ASCII
// shows as a box.
#ifndef ZILCH_PLAYERS_FONT_H
#define ZILCH_PLAYERS_FONT_H

#include <stddef.h>
#include <stdint.h>

enum { FONT_HEIGHT = 9 };  // capitals take the first 7 rows

// The pixels that a byte of text takes, with the gap after it.
int font_advance(char byte);

int font_width(const char *text, size_t length);

// Draws on a picture like the console's, as far as its right and bottom edges. `left` and `top` are 0 or
// more.
void font_draw(uint16_t *picture, int left, int top, const char *text, size_t length, uint16_t colour);

#endif
