// The painter for any processor: a pixel at a time.
#define PAINTER
#include "core/console/video/painter.h"

static ALWAYS_INLINE void paint_tile_row(uint16_t *to, Tile tile, unsigned row)
{
    const uint8_t *pairs = tile_row_bytes(tile, row);
    unsigned mirror = tile.attribute & ATTRIBUTE_MIRROR_X ? TILE_SIZE - 1 : 0;
    uint32_t pixels = __builtin_bswap32(read_le32(pairs));
    for (unsigned x = 0; x < TILE_SIZE && (pixels || !tile.see_through); x++, pixels <<= 4) {
        unsigned index = pixels >> 28;
        if (index || !tile.see_through) {
            to[x ^ mirror] = (uint16_t)(tile.palette->low[index] | tile.palette->high[index] << 8);
        }
    }
}

static ALWAYS_INLINE void paint_tile(uint16_t *to, Tile tile)
{
    for (unsigned row = 0; row < TILE_SIZE; row++) {
        paint_tile_row(to + row * CANVAS_PITCH, tile, row);
    }
}

const Painter *painter_portable(void)
{
    return &painter;
}
