// The passes that draw BG and FG.
#ifndef ZILCH_CORE_LAYER_PASSES_H
#define ZILCH_CORE_LAYER_PASSES_H

#include "core/console/video/passes.h"

enum { LAYER_BG, LAYER_FG };

// A row of a layer's tiles, as it crosses the screen.
typedef struct Strip {
    const uint8_t *names, *attributes;
    const uint8_t *banks[2];  // without PTN and with it
    unsigned first_column;
    int x, y;  // of the first tile
} Strip;

// The strip that holds screen row `y`.
static ALWAYS_INLINE Strip find_strip(const Memory *memory, unsigned layer, unsigned scroll_x, int y)
{
    unsigned map_x = SCREEN_ORIGIN + scroll_x;
    unsigned map_y =
        ((unsigned)y + SCREEN_ORIGIN + *memory_vram(memory, REGISTER_BG_SCROLL_Y + 2 * layer)) % 256;
    unsigned map_row = map_y / TILE_SIZE;
    Strip strip = {
        .names = memory_vram(memory, (layer ? ADDRESS_FG_NAMES : ADDRESS_BG_NAMES) + map_row * MAP_TILES),
        .first_column = map_x / TILE_SIZE % MAP_TILES,
        .x = -(int)(map_x % TILE_SIZE),
        .y = y - (int)(map_y % TILE_SIZE),
    };
    strip.attributes = strip.names + (ADDRESS_BG_ATTRIBUTES - ADDRESS_BG_NAMES);
    unsigned bank = wrap_bank(memory, *memory_vram(memory, REGISTER_BG_DPM + layer));
    if (bank == 0) {
        strip.banks[0] = strip.banks[1] = memory->extra_ram[memory->ram_bank];
    } else {
        bank += *memory_vram(memory, REGISTER_1024_PATTERNS) >> layer & 1 ? map_row / 8 : 0;
        strip.banks[0] = wrapped_rom_bank(memory, bank);
        strip.banks[1] = wrapped_rom_bank(memory, bank + 1);
    }
    return strip;
}

static ALWAYS_INLINE Tile strip_tile(const Video *video, const Strip *strip, unsigned column, unsigned layer)
{
    unsigned attribute = strip->attributes[column];
    return (Tile){
        .pattern =
            strip->banks[(attribute & ATTRIBUTE_PTN) != 0] + strip->names[column] * (size_t)PATTERN_BYTES,
        .palette = &video->palettes[attribute & ATTRIBUTE_PALETTE],
        .attribute = attribute,
        .see_through = layer == LAYER_FG,
    };
}

static ALWAYS_INLINE unsigned layer_interlace(const Memory *memory, unsigned layer)
{
    return *memory_vram(memory, REGISTER_INTERLACE) >> 2 * layer & (INTERLACE_COLUMNS | INTERLACE_ROWS);
}

static ALWAYS_INLINE void blacken_interlace(Video *video, unsigned interlace, Band band)
{
    for (int y = band.top; y < band.bottom; y++) {
        uint16_t *row = canvas_at(video, 0, y);
        uint16_t even = interlace & INTERLACE_ROWS && y % 2 ? 0 : 0xFFFF;
        uint16_t odd = interlace & INTERLACE_COLUMNS ? 0 : even;
        for (int x = 0; x < ZILCH_SCREEN_WIDTH; x += 2) {
            row[x] &= even;
            row[x + 1] &= odd;
        }
    }
}

// Paints tiles from `column` on, in pairs, until they reach `end`.
PAINTER static void paint_whole_bg_tiles(const Video *video, Strip strip, unsigned column, uint16_t *to,
                                         const uint16_t *end)
{
    for (; to < end; to += 2 * TILE_SIZE, column = (column + 2) % MAP_TILES) {
        paint_tile_pair(to, strip_tile(video, &strip, column, LAYER_BG),
                        strip_tile(video, &strip, (column + 1) % MAP_TILES, LAYER_BG));
    }
}

PAINTER static ALWAYS_INLINE void paint_bg_row(Video *video, Strip strip, int row)
{
    uint16_t *to = canvas_at(video, strip.x, strip.y + row);
    const uint16_t *end = canvas_at(video, ZILCH_SCREEN_WIDTH, strip.y + row);
    for (unsigned column = strip.first_column; to < end; to += TILE_SIZE, column = (column + 1) % MAP_TILES) {
        paint_tile_row(to, strip_tile(video, &strip, column, LAYER_BG), (unsigned)row);
    }
}

// Copies a row of `whole_strip` to screen row `y`, at that row's own scroll.
PAINTER static ALWAYS_INLINE void copy_bg_row(Video *video, int row, int y)
{
    enum { PIECE = 16 };
    typedef uint16_t Piece __attribute__((vector_size(2 * PIECE), aligned(2), may_alias));
    const uint16_t *from = &video->whole_strip[row * CANVAS_PITCH];
    uint16_t *to = canvas_at(video, 0, y);
    int start = (SCREEN_ORIGIN + video->bg_scroll_x[y]) % 256;
    // Pieces run on past the map's edge, to be covered, and past the screen's, into the margin.
    for (int x = 0; x < ZILCH_SCREEN_WIDTH && start + x < 256; x += PIECE) {
        *(Piece *)(to + x) = *(const Piece *)(from + start + x);
    }
    for (int x = 256 - start; x < ZILCH_SCREEN_WIDTH; x += PIECE, from += PIECE) {
        *(Piece *)(to + x) = *(const Piece *)from;
    }
}

static ALWAYS_INLINE bool scrolls_as_one(const Video *video, int top, int bottom)
{
    int y = top + 1;
    while (y < bottom && video->bg_scroll_x[y] == video->bg_scroll_x[top]) {
        y++;
    }
    return y == bottom;
}

PAINTER static void draw_bg(Video *video, const Memory *memory, Band band)
{
    enum { FEW_ROWS = 2 };
    for (int y = band.top; y < band.bottom;) {
        Strip strip = find_strip(memory, LAYER_BG, video->bg_scroll_x[y], y);
        int end = strip.y + TILE_SIZE < band.bottom ? strip.y + TILE_SIZE : band.bottom;
        if (end - y <= FEW_ROWS) {
            paint_bg_row(video, strip, y++ - strip.y);
        } else if (rows_in_band(band, strip.y).first == 0 && scrolls_as_one(video, y, end)) {
            // Any rows below the band are drawn again in their turn.
            paint_whole_bg_tiles(video, strip, strip.first_column, canvas_at(video, strip.x, strip.y),
                                 canvas_at(video, ZILCH_SCREEN_WIDTH, strip.y));
            y = end;
        } else {
            paint_whole_bg_tiles(video, strip, 0, video->whole_strip, video->whole_strip + CANVAS_PITCH);
            for (; y < end; y++) {
                copy_bg_row(video, y - strip.y, y);
            }
        }
    }
    if (layer_interlace(memory, LAYER_BG)) {
        blacken_interlace(video, layer_interlace(memory, LAYER_BG), band);
    }
}

// A bit for each column that may show something. Games often leave FG visible and fill it with one blank
// tile, which the first column is likely to hold.
PAINTER static ALWAYS_INLINE uint32_t find_fg_tiles(const Strip *strip)
{
    static const uint8_t blank[PATTERN_BYTES];
    uint32_t visible = top_bits(strip->attributes);
    uint8_t name = strip->names[0], ptn = strip->attributes[0] & ATTRIBUTE_PTN, alike[MAP_TILES];
    if (!visible || memcmp(strip->banks[ptn != 0] + name * (size_t)PATTERN_BYTES, blank, sizeof blank) != 0) {
        return visible;
    }
    for (size_t i = 0; i < MAP_TILES; i++) {
        alike[i] =
            ((strip->names[i] ^ name) | ((strip->attributes[i] & ATTRIBUTE_PTN) ^ ptn)) == 0 ? 0xFF : 0;
    }
    return visible & ~top_bits(alike);
}

PAINTER static void draw_fg(Video *video, const Memory *memory, Band band)
{
    unsigned interlace = layer_interlace(memory, LAYER_FG);
    for (int y = band.top; y < band.bottom;) {
        Strip strip = find_strip(memory, LAYER_FG, *memory_vram(memory, REGISTER_FG_SCROLL_X), y);
        TileRows rows = rows_in_band(band, strip.y);
        for (uint32_t visible = find_fg_tiles(&strip); visible; visible &= visible - 1) {
            unsigned column = (unsigned)__builtin_ctz(visible);
            int x = strip.x + (int)((column - strip.first_column) % MAP_TILES * TILE_SIZE);
            if (x < ZILCH_SCREEN_WIDTH) {
                paint_over(video, strip_tile(video, &strip, column, LAYER_FG), interlace, x, strip.y, rows);
            }
        }
        y = strip.y + TILE_SIZE;
    }
}

#endif
