// A sprite of 128 x 128 at the screen's edges. With OAM's 8-bit position it comes back at the other side;
// with OAM16's it leaves. The pad moves it, and START changes between the two.
#include "assets.h"
#include "input.h"

int16_t x = 64, y = 32;
uint8_t wraps;

void main(void)
{
    load_assets();
    show_bg(IMAGE_SPACE);
    draw_sprite(0, SPRITE_PLANET, 0, 0, 0, 0);  // for its patterns, size and palette
    for (;;) {
        x += 2 * input_dx;
        y += 2 * input_dy;
        if (input_pressed & VGS0_JOYPAD_ST) {
            wraps = !wraps;
        }

        VGS0_ADDR_OAM->x = x;
        VGS0_ADDR_OAM->y = y;
        // OAM16 counts, unless both of its values are 0.
        VGS0_ADDR_OAM16->x = wraps ? 0 : x;
        VGS0_ADDR_OAM16->y = wraps ? 0 : y;
        print_fg(FONT_TEXT, 1, 1, wraps ? "OAM wraps  " : "OAM16 clips");
        next_frame();
    }
}
