// One tile on its way to the canvas: where the passes of painter.h meet a processor's own instructions.
//
// A painter's file defines PAINTER, the attributes of its functions, includes this and painter.h, and defines
// the functions declared here.
#ifndef ZILCH_CORE_TILE_H
#define ZILCH_CORE_TILE_H

#include "core/bytes.h"
#include "core/compiler.h"
#include "core/console/video/video.h"

typedef struct Tile {
    const uint8_t *pattern;
    const SplitPalette *palette;
    unsigned attribute;  // for its mirror bits
    bool see_through;    // colour 0 leaves the canvas as it is; always a constant
} Tile;

// Draws all of a tile, with its top left pixel at `to`.
PAINTER static ALWAYS_INLINE void paint_tile(uint16_t *to, Tile tile);

// Draws all of two tiles of BG, side by side. A painter with a quicker way defines PAINTS_PAIRS.
PAINTER static ALWAYS_INLINE void paint_tile_pair(uint16_t *to, Tile left, Tile right)
#ifdef PAINTS_PAIRS
    ;
#else
{
    paint_tile(to, left);
    paint_tile(to + TILE_SIZE, right);
}
#endif

// Draws the eight pixels of `row`, counted as it appears on the screen.
PAINTER static ALWAYS_INLINE void paint_tile_row(uint16_t *to, Tile tile, unsigned row);

// Bit 7 of each of 32 bytes, the first byte's lowest. A painter with a quicker way defines GATHERS_BITS.
PAINTER static ALWAYS_INLINE uint32_t top_bits(const uint8_t *bytes)
#ifdef GATHERS_BITS
    ;
#else
{
    uint32_t bits = 0;
    for (int i = 0; i < 32; i += 8) {
        uint64_t eight = read_le32(bytes + i) | (uint64_t)read_le32(bytes + i + 4) << 32;
        bits |= (uint32_t)((eight & 0x8080808080808080) * 0x0002040810204081 >> 56) << i;
    }
    return bits;
}
#endif

static ALWAYS_INLINE const uint8_t *tile_row_bytes(Tile tile, unsigned row)
{
    unsigned mirror = ((tile.attribute & ATTRIBUTE_MIRROR_Y) != 0) * (TILE_SIZE - 1);
    return tile.pattern + (row ^ mirror) * PATTERN_ROW_BYTES;
}

#endif
