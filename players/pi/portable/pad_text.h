// A screenful of text, for config.sys's mistakes and the pad tester.
#ifndef ZILCH_PLAYERS_PI_PAD_TEXT_H
#define ZILCH_PLAYERS_PI_PAD_TEXT_H

#include "players/pi/input.h"

// A zeroed PadText is empty.
typedef struct PadText {
    char text[INPUT_TEXT_ROWS * (INPUT_TEXT_COLUMNS + 1) + 1];
    unsigned length, rows, column;
} PadText;

// Adds what printf would print. What does not fit in its row, or on the screen, is left out.
void pad_text_print(PadText *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
