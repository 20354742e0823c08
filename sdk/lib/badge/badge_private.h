// What the badge library's C and assembly share. badge_private.inc says how it uses the console.
// SPDX-License-Identifier: MIT-0
#ifndef ZILCH_BADGE_PRIVATE_H
#define ZILCH_BADGE_PRIVATE_H

#include "badge.h"

enum { BADGE_SIDE = 32, BADGE_PATTERNS = 1024, BADGE_MAX_DIGITS = 10 };

extern uint8_t badge_columns;  // of the view
extern uint8_t badge_top, badge_bottom;

void badge_reset_text(void);

// ---- badge_cells.asm

// Fills part of a row. `attribute` is the flags and the palette.
void badge_fill_row(uint8_t x, uint8_t y, uint16_t tile, uint8_t attribute, uint8_t count);
// Writes characters along a row. `base` is the tile of code 0.
void badge_write_row(uint8_t x, uint8_t y, const char *text, uint16_t base);

// These say where in ROM `count` tiles are, which end with `last`: in a run that ends at a place, or all at
// that place. A place is a bank and a pattern in it.
void badge_map_run(uint16_t last, uint16_t place, uint16_t count);
void badge_map_same(uint16_t last, uint16_t place, uint16_t count);
// To be called after those, for all the tiles that they changed.
void badge_end_load(uint16_t start, uint16_t count);

// ---- badge_display.asm

void badge_clear_banks(bool has_border);
void badge_set_colour(uint8_t index, uint16_t colour);

// ---- badge_digits.asm

// Puts the digits before `end`, and returns the first.
char *badge_digits(uint32_t value, char *end);

#endif
