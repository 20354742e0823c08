#include "input.h"

#include "vgs0lib.h"

uint8_t input_pressed;
int8_t input_dx, input_dy;

void next_frame(void)
{
    static uint8_t before;
    vgs0_wait_vsync();
    uint8_t held = vgs0_joypad_get();
    input_pressed = held & ~before;
    before = held;
    input_dx = held & VGS0_JOYPAD_LE ? -1 : held & VGS0_JOYPAD_RI ? 1 : 0;
    input_dy = held & VGS0_JOYPAD_UP ? -1 : held & VGS0_JOYPAD_DW ? 1 : 0;
}
