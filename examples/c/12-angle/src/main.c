// Aiming. The console finds the angle from the centre to the bird, and its sine and cosine move the shots.
// The pad moves the bird.
#include "assets.h"
#include "input.h"

enum { SHOTS = 16, FRAMES_APART = 4 };

// Two boxes in a row, as vgs0_angle_between wants them: the gun and the bird.
static urect_t boxes[2] = {{116, 92, 8, 8}, {160, 40, SPRITE_BIRD_WIDTH, SPRITE_BIRD_HEIGHT}};
uint8_t angle;

static struct Shot {
    var16_t x, y;  // in 256ths of a pixel
    int16_t dx, dy;
} shots[SHOTS];

static void fire(struct Shot *shot)
{
    shot->x.value = boxes[0].x << 8;
    shot->y.value = boxes[0].y << 8;
    shot->dx = vgs0_cos16(angle) * 3;
    shot->dy = vgs0_sin16(angle) * 3;
}

void main(void)
{
    load_assets();
    show_bg(IMAGE_SPACE);
    for (uint8_t i = 0; i < SHOTS; i++) {
        shots[i].y.raw[1] = 200;  // below the screen
    }
    char text[] = "Angle 000";

    for (uint16_t ticks = 0;; ticks++) {
        next_frame();
        boxes[1].x += input_dx;
        boxes[1].y += input_dy;
        draw_sprite(0, SPRITE_BIRD, frame_at(ANIM_BIRD_FLY, ticks), boxes[1].x, boxes[1].y, 0);

        angle = vgs0_angle_between((uint16_t)boxes);
        text[6] = '0' + angle / 100;
        text[7] = '0' + angle / 10 % 10;
        text[8] = '0' + angle % 10;
        print_fg(FONT_TEXT, 1, 1, text);

        if (ticks % FRAMES_APART == 0) {
            fire(&shots[ticks / FRAMES_APART % SHOTS]);
        }
        for (uint8_t i = 0; i < SHOTS; i++) {
            struct Shot *shot = &shots[i];
            shot->x.value += shot->dx;
            shot->y.value += shot->dy;
            draw_sprite(1 + i, SPRITE_ORB, i & 1, shot->x.raw[1], shot->y.raw[1], 0);
        }
    }
}
