// The falling stars, the score and the lives.
#include <stdio.h>
#include <stdlib.h>

#include "game.h"

enum { STAR_COUNT = 4, SPACING = 56, LAKE_Y = 176, REACH = 18 };

uint16_t score;
uint8_t lives;

static struct Star {
    int16_t x;  // of its centre, in pixels
    int16_t y;  // of its top, in 16ths of a pixel
} stars[STAR_COUNT];

static void show_score(void)
{
    char text[8];
    sprintf(text, "\3 %u", score);
    print_fg(FONT_TEXT, 1, 1, text);
    for (uint8_t i = 0; i < 3; i++) {
        print_fg(FONT_TEXT, 26 + i, 1, i < lives ? "\1" : "\2");
    }
}

// Moves a star up by so many pixels, to a new column.
static void lift(struct Star *star, int16_t pixels)
{
    star->x = 24 + vgs0_rand8() * 3 / 4;
    star->y -= pixels * 16;
}

void start_round(void)
{
    score = 0;
    lives = 3;
    for (uint8_t i = 0; i < STAR_COUNT; i++) {
        stars[i].y = 0;
        lift(&stars[i], 16 + i * SPACING);
    }
    show_score();
}

void move_stars(void)
{
    uint16_t speed = 12 + score / 3;
    for (uint8_t i = 0; i < STAR_COUNT; i++) {
        struct Star *star = &stars[i];
        star->y += speed;
        int16_t y = star->y / 16;
        draw_sprite(FIRST_STAR_SLOT + i, SPRITE_STAR, frame_at(ANIM_STAR, y), star->x - 8, y, 0);

        if (abs(star->x - bird_x) < REACH && abs(y - BIRD_Y) < REACH) {
            score++;
            vgs0_se_play(SOUND_CHIME);
        } else if (y > LAKE_Y) {
            lives--;
            vgs0_se_play(SOUND_BOOM);
        } else {
            continue;
        }
        lift(star, STAR_COUNT * SPACING);
        show_score();
    }
}

void hide_stars(void)
{
    for (uint8_t i = 0; i < STAR_COUNT; i++) {
        hide_sprite(FIRST_STAR_SLOT + i);
    }
}
