// All 256 colours, and patterns made by the program: each palette is a hue, in 16 shades.
#include "vgs0lib.h"

// The red, green or blue of a colour: 0 to 30.
static uint8_t part(uint8_t angle, uint8_t shade)
{
    return (vgs0_sin(angle) + 128) / 16 + shade;
}

void main(void)
{
    for (uint8_t palette = 0; palette < 16; palette++) {
        uint8_t hue = palette * 16;
        for (uint8_t shade = 0; shade < 16; shade++) {
            vgs0_palette_set(palette, shade, part(hue, shade), part(hue + 85, shade), part(hue + 170, shade));
        }
    }

    // Pattern n is filled with colour n. It has 32 bytes, of two pixels each.
    for (uint8_t n = 0; n < 16; n++) {
        vgs0_memset((uint16_t)VGS0_ADDR_CHARACTER + n * 32, n * 0x11, 32);
    }

    // The hue changes along one diagonal, and the shade rises and falls along the other.
    for (uint8_t row = 0; row < 32; row++) {
        for (uint8_t column = 0; column < 32; column++) {
            uint8_t shade = (column - row) & 31;
            VGS0_ADDR_BG->ptn[row][column] = shade < 16 ? shade : 31 - shade;
            VGS0_ADDR_BG->attr[row][column] = (column + row) / 2 & 15;
        }
    }

    for (;;) {
        vgs0_wait_vsync();
        ++*VGS0_ADDR_BG_SCROLL_X;
    }
}
