// Painting tiles with 16-byte vectors. A palette has 16 colours, so one byte shuffle looks up 16 pixels.
//
// The including file supplies, for a type Vector:
//   vector_load(from)           16 bytes, at any alignment
//   vector_load4(from)          4 bytes, into the first four lanes
//   vector_store(to, v)
//   vector_lookup(table, v)     table[v[i]] in each lane, where v[i] is below 16
//   vector_zip_low(a, b)        a[0], b[0], a[1], b[1] and so on; vector_zip_high the same from lane 8
//   vector_high_nibbles(v), vector_low_nibbles(v)
//   vector_is_zero(v)           $FF in the lanes that are 0
//   vector_select(mask, a, b)   a where the mask is set, else b
#ifndef ZILCH_CORE_VECTOR_TILE_H
#define ZILCH_CORE_VECTOR_TILE_H

#include "core/console/video/tile.h"

// The order in which two rows of pixels appear, without ATTRIBUTE_MIRROR_X and with it.
static ALWAYS_INLINE const uint8_t *pixel_order(Tile tile)
{
    static const _Alignas(16) uint8_t orders[2][16] = {
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8},
    };
    return orders[(tile.attribute & ATTRIBUTE_MIRROR_X) != 0];
}

// Paints one row from each half of `indices`; or only the first, if `second` is NULL.
PAINTER static ALWAYS_INLINE void paint_indices(uint16_t *first, uint16_t *second, Tile tile, Vector indices)
{
    indices = vector_lookup(indices, vector_load(pixel_order(tile)));
    Vector low = vector_lookup(vector_load(tile.palette->low), indices);
    Vector high = vector_lookup(vector_load(tile.palette->high), indices);
    Vector clear = vector_is_zero(indices), pixels = vector_zip_low(low, high);
    vector_store(first, tile.see_through
                            ? vector_select(vector_zip_low(clear, clear), vector_load(first), pixels)
                            : pixels);
    if (second) {
        pixels = vector_zip_high(low, high);
        vector_store(second, tile.see_through
                                 ? vector_select(vector_zip_high(clear, clear), vector_load(second), pixels)
                                 : pixels);
    }
}

PAINTER static ALWAYS_INLINE void paint_tile_row(uint16_t *to, Tile tile, unsigned row)
{
    Vector pairs = vector_load4(tile_row_bytes(tile, row));
    paint_indices(to, NULL, tile, vector_zip_low(vector_high_nibbles(pairs), vector_low_nibbles(pairs)));
}

// Where the pattern's first row goes, and in `step` the way to the next.
static ALWAYS_INLINE uint16_t *first_row_target(uint16_t *to, Tile tile, ptrdiff_t *step)
{
    ptrdiff_t mirrored = (tile.attribute & ATTRIBUTE_MIRROR_Y) != 0;
    *step = CANVAS_PITCH - mirrored * 2 * CANVAS_PITCH;
    return to + mirrored * (TILE_SIZE - 1) * CANVAS_PITCH;
}

PAINTER static ALWAYS_INLINE void paint_tile_in_halves(uint16_t *to, Tile tile)
{
    ptrdiff_t step;
    to = first_row_target(to, tile, &step);
#pragma GCC unroll 2
    for (ptrdiff_t row = 0; row < TILE_SIZE; row += 4) {
        Vector pairs = vector_load(tile.pattern + row * PATTERN_ROW_BYTES);
        Vector left = vector_high_nibbles(pairs), right = vector_low_nibbles(pairs);
        paint_indices(to + row * step, to + (row + 1) * step, tile, vector_zip_low(left, right));
        paint_indices(to + (row + 2) * step, to + (row + 3) * step, tile, vector_zip_high(left, right));
    }
}

#endif
