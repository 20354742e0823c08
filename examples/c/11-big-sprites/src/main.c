// Sprites of many tiles: explosions of 3 x 3 and 12 x 12. The large one's frames each fill most of a ROM
// bank, so draw_sprite animates it by changing the bank in its OAM entry.
#include "assets.h"

static const struct {
    uint8_t x, y;
} pops[] = {{24, 28}, {188, 120}, {52, 132}, {176, 20}, {16, 84}, {200, 68}};

void main(void)
{
    load_assets();
    show_bg(IMAGE_SPACE);
    for (uint16_t ticks = 0;; ticks++) {
        vgs0_wait_vsync();
        draw_sprite(0, SPRITE_BLAST, frame_at(ANIM_BLAST, ticks / 2), 72, 40, 0);
        for (uint8_t i = 0; i < 6; i++) {
            draw_sprite(1 + i, SPRITE_POP, frame_at(ANIM_POP, ticks + i * 5), pops[i].x, pops[i].y, 0);
        }
    }
}
