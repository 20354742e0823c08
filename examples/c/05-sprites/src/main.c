// All 256 sprites, written straight to OAM: gems that spin and fall over a scrolling picture.
#include "assets.h"

// The sheet has four gems, of four frames each.
enum { GEM_BITS = 0x0C, FRAME_BITS = 0x03 };

void main(void)
{
    load_assets();
    show_bg(IMAGE_DUSK);
    *VGS0_ADDR_SPRITE_DPM = TILES_GEMS_BANK;
    for (uint16_t i = 0; i < 256; i++) {
        vgs0_oam_set(i, vgs0_rand16(), i, TILES_GEMS_ATTR, 0, 0, 0);
    }

    for (uint8_t ticks = 0;; ticks++) {
        vgs0_wait_vsync();
        ++*VGS0_ADDR_BG_SCROLL_X;
        OAM *sprite = VGS0_ADDR_OAM;
        uint8_t i = 0;
        do {
            sprite->y += 1 + (i & 1);
            sprite->ptn = (i & GEM_BITS) | ((i + (ticks >> 3)) & FRAME_BITS);
            sprite++;
        } while (++i != 0);
    }
}
