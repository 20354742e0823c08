// Saved data. The pad moves the bird, A saves its place, and B loads it, as does the next start.
#include "assets.h"
#include "input.h"

struct {
    int16_t x, y;
} place;

static void say(const char *message)
{
    print_fg(FONT_TEXT, 2, 4, "              ");
    print_fg(FONT_TEXT, 2, 4, message);
}

static void load(void)
{
    if (vgs0_load((uint16_t)&place, sizeof place) == 0) {
        say("Loaded.");
    } else {
        say("No save yet.");
        place.x = 108;
        place.y = 84;
    }
}

void main(void)
{
    load_assets();
    show_bg(IMAGE_DUSK);
    print_fg(FONT_TEXT, 2, 2, "A saves, B loads");
    load();
    for (uint16_t ticks = 0;; ticks++) {
        next_frame();
        place.x += input_dx;
        place.y += input_dy;
        if (input_pressed & VGS0_JOYPAD_T1) {
            say(vgs0_save((uint16_t)&place, sizeof place) == 0 ? "Saved." : "Cannot save!");
        }
        if (input_pressed & VGS0_JOYPAD_T2) {
            load();
        }
        draw_sprite(0, SPRITE_BIRD, frame_at(ANIM_BIRD_FLY, ticks), place.x, place.y, 0);
    }
}
