// What the passes share: placing a tile on the canvas within a band, and finding its pattern.
#ifndef ZILCH_CORE_PASSES_H
#define ZILCH_CORE_PASSES_H

#include "core/console/video/tile.h"

// The rows of a tile that lie in a band, counted from the tile's top.
typedef struct TileRows {
    int first, end;
} TileRows;

static ALWAYS_INLINE uint16_t *canvas_at(Video *video, int x, int y)
{
    return &video->canvas[CANVAS_ORIGIN + y * CANVAS_PITCH + x];
}

// At the top and bottom of the screen a band takes in the margin, so that tiles there are whole.
static ALWAYS_INLINE TileRows rows_in_band(Band band, int tile_y)
{
    return (TileRows){
        band.top > tile_y && band.top > 0 ? band.top - tile_y : 0,
        band.bottom < tile_y + TILE_SIZE && band.bottom < ZILCH_SCREEN_HEIGHT ? band.bottom - tile_y
                                                                              : TILE_SIZE,
    };
}

PAINTER static ALWAYS_INLINE void paint_rows(uint16_t *to, Tile tile, TileRows rows)
{
    if (rows.end - rows.first == TILE_SIZE) {
        paint_tile(to, tile);
        return;
    }
    for (int row = rows.first; row < rows.end; row++) {
        paint_tile_row(to + row * CANVAS_PITCH, tile, (unsigned)row);
    }
}

// Makes a copy of a tile's pattern in which the pixels that interlace drops at (x, y) are colour 0.
PAINTER static ALWAYS_INLINE const uint8_t *interlaced(uint8_t copy[PATTERN_BYTES], Tile tile,
                                                       unsigned interlace, int x, int y)
{
    bool keeps_left = (x & 1) == ((tile.attribute & ATTRIBUTE_MIRROR_X) != 0);
    bool keeps_top = (y & 1) == ((tile.attribute & ATTRIBUTE_MIRROR_Y) != 0);
    uint32_t columns = !(interlace & INTERLACE_COLUMNS) ? UINT32_MAX : keeps_left ? 0xF0F0F0F0 : 0x0F0F0F0F;
    uint32_t dropped_parity = interlace & INTERLACE_ROWS ? keeps_top : 2;
    uint32_t rows[TILE_SIZE];
    memcpy(rows, tile.pattern, sizeof rows);
    for (uint32_t row = 0; row < TILE_SIZE; row++) {
        rows[row] &= row % 2 == dropped_parity ? 0 : columns;
    }
    return memcpy(copy, rows, sizeof rows);
}

// Draws a tile of a sprite or of FG.
PAINTER static ALWAYS_INLINE void paint_over(Video *video, Tile tile, unsigned interlace, int x, int y,
                                             TileRows rows)
{
    uint8_t copy[PATTERN_BYTES];
    if (UNLIKELY(interlace)) {
        tile.pattern = interlaced(copy, tile, interlace, x, y);
    }
    paint_rows(canvas_at(video, x, y), tile, rows);
}

// Bank numbers are nearly always in range already, and a division is slow.
static ALWAYS_INLINE unsigned wrap_bank(const Memory *memory, unsigned bank)
{
    return LIKELY(bank < memory->rom_banks) ? bank : bank % memory->rom_banks;
}

static ALWAYS_INLINE const uint8_t *wrapped_rom_bank(const Memory *memory, unsigned bank)
{
    return memory->rom + (size_t)wrap_bank(memory, bank) * ZILCH_BANK_SIZE;
}

#endif
