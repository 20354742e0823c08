// A greeting over a picture. The pad moves it, by scrolling its layer.
#include "assets.h"

void main(void)
{
    load_assets();
    show_bg(IMAGE_DUSK);
    print_fg(FONT_TEXT, 8, 6, "Hello, world!");
    for (;;) {
        vgs0_wait_vsync();
        uint8_t pad = vgs0_joypad_get();
        if (pad & VGS0_JOYPAD_LE) {
            ++*VGS0_ADDR_FG_SCROLL_X;
        }
        if (pad & VGS0_JOYPAD_RI) {
            --*VGS0_ADDR_FG_SCROLL_X;
        }
        if (pad & VGS0_JOYPAD_UP) {
            ++*VGS0_ADDR_FG_SCROLL_Y;
        }
        if (pad & VGS0_JOYPAD_DW) {
            --*VGS0_ADDR_FG_SCROLL_Y;
        }
    }
}
