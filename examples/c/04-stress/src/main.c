// Everything at once: two scrolling layers, 256 sprites, music, and an effect in every frame.
#include "assets.h"

uint16_t laps;  // keeps up with the frames, so long as each one's work fits in it

void main(void)
{
    load_assets();
    show_bg(MAP_ISLANDS);
    show_fg(IMAGE_CLOUDS);
    *VGS0_ADDR_SPRITE_DPM = TILES_GEMS_BANK;
    for (uint16_t i = 0; i < 256; i++) {
        vgs0_oam_set(i, vgs0_rand16(), vgs0_rand16(), TILES_GEMS_ATTR, i % TILES_GEMS_COUNT, 0, 0);
    }
    vgs0_bgm_play(SONG_CHASE);

    for (;; laps++) {
        vgs0_wait_vsync();
        scroll_bg(MAP_ISLANDS, 8, 256 + 2 * vgs0_sin(laps));
        ++*VGS0_ADDR_FG_SCROLL_X;
        for (OAM *sprite = VGS0_ADDR_OAM; sprite != VGS0_ADDR_OAM + 256; sprite++) {
            sprite->x++;
            sprite->y += 1 + (sprite->ptn >> 2);
        }
        vgs0_se_play(SOUND_TICK);
    }
}
