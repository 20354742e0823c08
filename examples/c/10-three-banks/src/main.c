// A screen whose 720 tiles may all differ. BG, the sprites and FG each show a third, from their own ROM bank.
// As tiles, the picture keeps its order: each bank is a strip of 32 x 8 tiles.
#include "assets.h"

// Shows a bank's 256 patterns in order, from the start of a row.
static void show_strip(NameTable *layer, uint8_t first_row)
{
    for (uint16_t n = 0; n < 256; n++) {
        layer->ptn[first_row + n / 32][n % 32] = n;
        layer->attr[first_row + n / 32][n % 32] = TILES_SPACE_ATTR;
    }
}

void main(void)
{
    load_assets();

    *VGS0_ADDR_BG_DPM = TILES_SPACE_BANK;
    show_strip(VGS0_ADDR_BG, 1);

    *VGS0_ADDR_SPRITE_DPM = TILES_SPACE_BANK + 1;
    for (uint16_t n = 0; n < 256; n++) {
        vgs0_oam_set(n, n % 32 * 8, 72 + n / 32 * 8, TILES_SPACE_ATTR, n, 0, 0);
    }

    *VGS0_ADDR_FG_DPM = TILES_SPACE_BANK + 2;
    show_strip(VGS0_ADDR_FG, 17);

    vgs0_exit();
}
