// The pad. Each button lights while it is down.
#include "assets.h"

// In the order of the pad's bits, from the lowest. A button's lit frame follows its dark one.
static const struct {
    uint8_t x, y, frame;
} buttons[8] = {
    {152, 88, 10},  // B
    {176, 80, 10},  // A
    {97, 96, 8},    // SELECT
    {126, 96, 8},   // START
    {72, 80, 6},    // right
    {40, 80, 4},    // left
    {56, 96, 2},    // down
    {56, 64, 0},    // up
};

void main(void)
{
    load_assets();
    show_bg(IMAGE_PAD);
    scroll_bg(IMAGE_PAD, -24, -48);
    for (;;) {
        vgs0_wait_vsync();
        uint8_t pad = vgs0_joypad_get();
        for (uint8_t i = 0; i < 8; i++, pad >>= 1) {
            draw_sprite(i, SPRITE_BUTTON, buttons[i].frame + (pad & 1), buttons[i].x, buttons[i].y, 0);
        }
    }
}
