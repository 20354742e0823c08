// One tile on its way to the canvas: where the passes of painter.h meet a processor's own instructions.
//
// A painter's file defines PAINTER, the attributes of its functions, includes this and painter.h, and defines
// the two functions declared here.
#ifndef ZILCH_CORE_TILE_H
#define ZILCH_CORE_TILE_H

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

// Draws the eight pixels of `row`, counted as it appears on the screen.
PAINTER static ALWAYS_INLINE void paint_tile_row(uint16_t *to, Tile tile, unsigned row);

static ALWAYS_INLINE const uint8_t *tile_row_bytes(Tile tile, unsigned row)
{
    return tile.pattern +
           (tile.attribute & ATTRIBUTE_MIRROR_Y ? row ^ (TILE_SIZE - 1) : row) * PATTERN_ROW_BYTES;
}

#endif
