// A Tiled map that scrolls without end. Every 8 pixels, one row is copied in just above the screen.
// scroll_bg does all this for a map that has edges: 04-stress uses it.
#include "assets.h"

// The layer has 32 rows, which are used round and round.
static void copy_row(uint16_t map_y)
{
    uint8_t row = map_y / 8 % 32;
    for (uint8_t column = 0; column < 32; column++) {
        VGS0_ADDR_BG->ptn[row][column] = tile_at(LAYER_ISLANDS_GROUND, column * 8, map_y) - 1;
        VGS0_ADDR_BG->attr[row][column] = TILES_ISLAND_TILES_ATTR;
    }
}

void main(void)
{
    load_assets();
    use_tiles_bg(TILES_ISLAND_TILES);
    for (uint16_t y = 0; y < 256; y += 8) {
        copy_row(y);
    }

    uint16_t top = 0;  // the map's y, 8 pixels above the screen
    for (uint16_t ticks = 0;; ticks++) {
        vgs0_wait_vsync();
        top = (top == 0 ? MAP_ISLANDS_HEIGHT : top) - 1;
        *VGS0_ADDR_BG_SCROLL_Y = top;
        if (top % 8 == 7) {
            copy_row(top);
        }
        draw_sprite(0, SPRITE_BIRD, frame_at(ANIM_BIRD_FLY, ticks), 108, 120, 0);
    }
}
