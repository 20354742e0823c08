// Star Catcher: the game of docs/tutorial.md.
#include <stdio.h>

#include "game.h"

uint16_t best;

static void show_title(void)
{
    char text[12];
    sprintf(text, "BEST %5u", best);
    print_fg(FONT_TEXT, 9, 2, "STAR CATCHER");
    print_fg(FONT_TEXT, 10, 4, text);
    print_fg(FONT_TEXT, 9, 22, "PRESS  START");

    uint8_t ticks = 0;
    while (!(vgs0_joypad_get() & VGS0_JOYPAD_ST)) {
        vgs0_wait_vsync();
        move_bird();
        ticks++;
    }
    vgs0_srand8(ticks);  // the moment of the press makes each round different
    clear_fg();
}

static void play(void)
{
    vgs0_bgm_play(SONG_HARBOUR);
    start_round();
    while (lives > 0) {
        vgs0_wait_vsync();
        move_bird();
        move_stars();
    }
    hide_stars();
    vgs0_bgm_fadeout();
    vgs0_log("game over");
}

void main(void)
{
    load_assets();
    show_bg(IMAGE_DUSK);
    vgs0_load((uint16_t)&best, sizeof best);
    for (;;) {
        show_title();
        play();
        if (score > best) {
            best = score;
            if (vgs0_save((uint16_t)&best, sizeof best) != 0) {
                print_fg(FONT_TEXT, 9, 5, "(NOT  SAVED)");
            }
        }
    }
}
