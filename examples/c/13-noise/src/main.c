// A landscape from the console's Perlin noise, one sample to a tile. The pad pans, and START makes another.
#include "assets.h"
#include "input.h"

uint16_t left = 1000, top = 1000, seed;

// The sheet's 16 tiles rise from the deep sea to the snow.
static void draw(void)
{
    for (uint8_t row = 1; row <= 24; row++) {
        uint8_t *cell = &VGS0_ADDR_BG->ptn[row][1];
        for (uint8_t column = 1; column <= 30; column++) {
            *cell++ = vgs0_noise_oct(3, left + column, top + row) >> 4;
        }
    }
}

void main(void)
{
    load_assets();
    use_tiles_bg(TILES_TERRAIN);
    vgs0_memset((uint16_t)VGS0_ADDR_BG->attr, TILES_TERRAIN_ATTR, 32 * 32);
    vgs0_noise_limitX(13);
    vgs0_noise_limitY(13);
    draw();
    for (;;) {
        next_frame();
        left += input_dx;
        top += input_dy;
        if (input_pressed & VGS0_JOYPAD_ST) {
            vgs0_noise_seed(seed += 256);
        }
        if (input_dx || input_dy || input_pressed) {
            draw();
        }
    }
}
