// The badge library's text and numbers: docs/badge.md, "Text".
// SPDX-License-Identifier: MIT-0
#include "badge_private.h"

enum { GLYPH_WIDTH = 8 };

static uint16_t code_0_tile;
static uint8_t left_margin, right_margin;
static char digits[BADGE_MAX_DIGITS + 1];

#define DIGITS_END (digits + BADGE_MAX_DIGITS)

void badge_reset_text(void)
{
    setASCIIbase(' ');
    setTextMargins(0, badge_columns - 1);
}

void setASCIIbase(uint16_t tile)
{
    code_0_tile = tile - ' ';
}

void setTextMargins(uint8_t left, uint8_t right)
{
    left_margin = left < BADGE_SIDE ? left : BADGE_SIDE - 1;
    right_margin = right < BADGE_SIDE ? right : BADGE_SIDE - 1;
}

// ---- As tiles

void drawText(const char *text, uint8_t x, uint8_t y)
{
    badge_write_row(x, y, text, code_0_tile);
}

// Whether the word at `text` ends by the right margin, if it begins in column x.
static bool word_fits(const char *text, uint8_t x)
{
    for (; *text && *text != ' '; text++, x++) {
        if (x > right_margin) {
            return false;
        }
    }
    return true;
}

void drawTextWrapped(const char *text, uint8_t x, uint8_t y)
{
    x %= BADGE_SIDE;
    y %= BADGE_SIDE;
    while (*text) {
        uint8_t code = (uint8_t)*text++;
        bool ends_line = x >= right_margin;
        if (code == ' ') {
            if (x == left_margin) {
                continue;
            }
            while (*text == ' ') {
                text++;
            }
            ends_line = ends_line || !word_fits(text, x + 1);
        } else if (ends_line && *text != ' ' &&
                   left_margin < right_margin) {  // or the letter would never fit
            code = '-';
            text--;
        }
        drawTileNumber(x++, y, code_0_tile + code, 0);
        if (ends_line) {
            x = left_margin;
            y = y < badge_bottom ? y + 1 : badge_top;
        }
    }
}

void drawDecimal(uint32_t value, uint8_t x, uint8_t y)
{
    badge_write_row(x, y, badge_digits(value, DIGITS_END), code_0_tile);
}

void drawDecimalCentered(uint32_t value, uint8_t y)
{
    const char *text = badge_digits(value, DIGITS_END);
    drawText(text, (uint8_t)(badge_columns + 1 - (DIGITS_END - text)) / 2, y);
}

// ---- As sprites

void drawSpriteText(const char *text, int16_t x, int16_t y, uint8_t palette)
{
    uint8_t look = BADGE_LOOK(palette, false, false);
    for (; *text && x < 256; x += GLYPH_WIDTH) {
        badge_draw_block(x, y, code_0_tile + (uint8_t)*text++, 1, 1, look);
    }
}

void drawSpriteDecimal(uint32_t value, int16_t x, int16_t y, uint8_t palette)
{
    drawSpriteText(badge_digits(value, DIGITS_END), x, y, palette);
}

void drawSpriteDecimalRight(uint32_t value, int16_t x, int16_t y, uint8_t palette)
{
    const char *text = badge_digits(value, DIGITS_END);
    drawSpriteText(text, x - GLYPH_WIDTH * (int16_t)(DIGITS_END - 1 - text), y, palette);
}
