#include "art.h"

enum { BLANK, HEART, COIN, BASKET, SHAPE_COUNT };

static const uint8_t shapes[SHAPE_COUNT][8] = {
    {0},
    {0x6C, 0xFE, 0xFE, 0xFE, 0x7C, 0x38, 0x10, 0x00},
    {0x3C, 0x7E, 0xE7, 0xE7, 0xE7, 0xE7, 0x7E, 0x3C},
    {0xFF, 0xFF, 0xAA, 0x55, 0xAA, 0x55, 0xFF, 0xFF},
};

// Each shape has the colour of its own number.
void load_art(void)
{
    uint8_t *pattern = VGS0_ADDR_CHARACTER;
    for (uint8_t shape = 0; shape < SHAPE_COUNT; shape++) {
        for (uint8_t pixel = 0; pixel < 64; pixel += 2) {
            uint8_t bits = shapes[shape][pixel / 8] << pixel % 8;
            *pattern++ = (bits & 0x80 ? shape << 4 : 0) | (bits & 0x40 ? shape : 0);
        }
    }
    vgs0_palette_set(0, BLANK, 3, 5, 11);
    vgs0_palette_set(0, HEART, 31, 8, 10);
    vgs0_palette_set(0, COIN, 31, 26, 6);
    vgs0_palette_set(0, BASKET, 23, 16, 9);
}

void draw_coin(uint8_t slot, uint8_t x, uint8_t y)
{
    vgs0_oam_set(3 + slot, x, y, VGS0_ATTR_VISIBLE, COIN, 0, 0);
}

void draw_status(uint8_t hearts, uint8_t caught, uint8_t basket_x)
{
    for (uint8_t i = 0; i < 28; i++) {
        VGS0_ADDR_BG->ptn[2][2 + i] = i < hearts ? HEART : BLANK;
        VGS0_ADDR_BG->ptn[24][2 + i] = i < caught ? COIN : BLANK;
    }
    for (uint8_t i = 0; i < 3; i++) {
        vgs0_oam_set(i, basket_x + 8 * i, 180, VGS0_ATTR_VISIBLE, BASKET, 0, 0);
    }
}
