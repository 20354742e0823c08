// The bird, which flies left and right.
#include "game.h"

enum { THRUST = 10, RIGHTMOST = (240 - SPRITE_BIRD_WIDTH) * 16 };

int16_t bird_x;  // of its centre, in pixels

static int16_t place = RIGHTMOST / 2, speed;  // in 16ths of a pixel
static uint8_t flip;
static uint16_t ticks;

void move_bird(void)
{
    uint8_t pad = vgs0_joypad_get();
    if (pad & VGS0_JOYPAD_LE) {
        speed -= THRUST;
        flip = FLIP_X;
    }
    if (pad & VGS0_JOYPAD_RI) {
        speed += THRUST;
        flip = 0;
    }
    speed = speed * 7 / 8;
    place += speed;
    if (place < 0) {
        place = 0;
    }
    if (place > RIGHTMOST) {
        place = RIGHTMOST;
    }

    bird_x = place / 16 + SPRITE_BIRD_WIDTH / 2;
    draw_sprite(BIRD_SLOT, SPRITE_BIRD, frame_at(ANIM_BIRD_FLY, ticks++), place / 16, BIRD_Y, flip);
}
