#include "menu.h"

#include "assets.h"
#include "input.h"

enum { COLUMN = 6, FIRST_ROW = 4 };

static uint8_t cursor, ticks;

uint8_t choose(const char **lines, uint8_t count)
{
    for (uint8_t i = 0; i < count; i++) {
        print_fg(FONT_TEXT, COLUMN, FIRST_ROW + 2 * i, lines[i]);
    }
    do {
        next_frame();
        if (input_pressed & (VGS0_JOYPAD_UP | VGS0_JOYPAD_DW)) {
            cursor = (cursor + count + input_dy) % count;  // NOLINT(*DivideZero): a menu has lines
            vgs0_se_play(SOUND_TICK);
        }
        draw_sprite(0, SPRITE_STAR, frame_at(ANIM_STAR, ticks++), 24, FIRST_ROW * 8 - 4 + cursor * 16, 0);
    } while (!(input_pressed & (VGS0_JOYPAD_T1 | VGS0_JOYPAD_T2)));
    vgs0_se_play(SOUND_CHIME);
    return cursor;
}
