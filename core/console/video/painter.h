// The three passes, a tile at a time, for any processor. Each painter's file compiles its own copy round its
// own paint_tile (see tile.h), and gets `painter` from it.
#ifndef ZILCH_CORE_PAINTER_H
#define ZILCH_CORE_PAINTER_H

#include <string.h>

#include "core/bytes.h"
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
static const uint8_t *interlaced(uint8_t copy[PATTERN_BYTES], Tile tile, unsigned interlace, int x, int y)
{
    bool keeps_left = (x & 1) == ((tile.attribute & ATTRIBUTE_MIRROR_X) != 0);
    bool keeps_top = (y & 1) == ((tile.attribute & ATTRIBUTE_MIRROR_Y) != 0);
    uint8_t columns = !(interlace & INTERLACE_COLUMNS) ? 0xFF : keeps_left ? 0xF0 : 0x0F;
    for (int i = 0; i < PATTERN_BYTES; i++) {
        bool dropped = interlace & INTERLACE_ROWS && i / PATTERN_ROW_BYTES % 2 == keeps_top;
        copy[i] = dropped ? 0 : tile.pattern[i] & columns;
    }
    return copy;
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

// ---- Layers

enum { LAYER_BG, LAYER_FG };

// A row of a layer's tiles, as it crosses the screen.
typedef struct Strip {
    const uint8_t *names, *attributes;
    const uint8_t *banks[2];  // without PTN and with it
    unsigned first_column;
    int x, y;  // of the first tile
} Strip;

// The strip that holds screen row `y`.
static ALWAYS_INLINE Strip find_strip(const Memory *memory, unsigned layer, int y)
{
    unsigned map_x = SCREEN_ORIGIN + *memory_vram(memory, REGISTER_BG_SCROLL_X + 2 * layer);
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

PAINTER static ALWAYS_INLINE void paint_bg_strip(Video *video, const Strip *strip, TileRows rows)
{
    uint16_t *to = canvas_at(video, strip->x, strip->y);
    const uint16_t *end = canvas_at(video, ZILCH_SCREEN_WIDTH, strip->y);
    for (unsigned column = strip->first_column; to < end;
         to += TILE_SIZE, column = (column + 1) % MAP_TILES) {
        paint_rows(to, strip_tile(video, strip, column, LAYER_BG), rows);
    }
}

PAINTER static void draw_bg(Video *video, const Memory *memory, Band band)
{
    for (int y = band.top; y < band.bottom;) {
        Strip strip = find_strip(memory, LAYER_BG, y);
        TileRows rows = rows_in_band(band, strip.y);
        // The two common cases get loops of their own.
        if (rows.end - rows.first == TILE_SIZE) {
            paint_bg_strip(video, &strip, (TileRows){0, TILE_SIZE});
        } else if (rows.end - rows.first == 1) {
            paint_bg_strip(video, &strip, (TileRows){rows.first, rows.first + 1});
        } else {
            paint_bg_strip(video, &strip, rows);
        }
        y = strip.y + TILE_SIZE;
    }
    if (layer_interlace(memory, LAYER_BG)) {
        blacken_interlace(video, layer_interlace(memory, LAYER_BG), band);
    }
}

// Bit 7 of each of 32 bytes, the first byte's lowest.
static ALWAYS_INLINE uint32_t top_bits(const uint8_t *bytes)
{
    uint32_t bits = 0;
    for (int i = 0; i < 32; i += 8) {
        uint64_t eight = read_le32(bytes + i) | (uint64_t)read_le32(bytes + i + 4) << 32;
        bits |= (uint32_t)((eight & 0x8080808080808080) * 0x0002040810204081 >> 56) << i;
    }
    return bits;
}

PAINTER static void draw_fg(Video *video, const Memory *memory, Band band)
{
    unsigned interlace = layer_interlace(memory, LAYER_FG);
    for (int y = band.top; y < band.bottom;) {
        Strip strip = find_strip(memory, LAYER_FG, y);
        TileRows rows = rows_in_band(band, strip.y);
        for (uint32_t visible = top_bits(strip.attributes); visible; visible &= visible - 1) {
            unsigned column = (unsigned)__builtin_ctz(visible);
            int x = strip.x + (int)((column - strip.first_column) % MAP_TILES * TILE_SIZE);
            if (x < ZILCH_SCREEN_WIDTH) {
                paint_over(video, strip_tile(video, &strip, column, LAYER_FG), interlace, x, strip.y, rows);
            }
        }
        y = strip.y + TILE_SIZE;
    }
}

// ---- Sprites

// Notes the rows that each sprite of a group may cover. These loops are written for the compiler to
// vectorise.
PAINTER static ALWAYS_INLINE void index_sprites(Video *restrict video, const Memory *restrict memory,
                                                unsigned first)
{
    const uint8_t *sprite = memory_vram(memory, ADDRESS_OAM + first * OAM_BYTES);
    const uint8_t *wide = memory_vram(memory, ADDRESS_OAM16 + first * OAM16_BYTES);
    uint8_t *top = &video->sprite_top[first], *height = &video->sprite_height[first];
    for (size_t i = 0; i < SPRITE_GROUP; i++, sprite += OAM_BYTES, wide += OAM16_BYTES) {
        uint8_t narrow_y = sprite[OAM_Y], wide_y = wide[OAM16_Y];
        uint8_t y = wide[0] | wide[1] | wide[2] | wide[3] ? wide_y : narrow_y;
        uint8_t rows = (uint8_t)((sprite[OAM_HEIGHT] % 16 + 1) * TILE_SIZE);
        bool visible = sprite[OAM_ATTRIBUTE] & ATTRIBUTE_VISIBLE;
        top[i] = visible ? (uint8_t)(y - SCREEN_ORIGIN) : ZILCH_SCREEN_HEIGHT;
        height[i] = visible ? rows : 0;
    }
}

// A bit for each sprite of a group that may lie in the band.
PAINTER static ALWAYS_INLINE uint32_t find_sprites(const Video *video, unsigned first, Band band)
{
    const uint8_t *top = &video->sprite_top[first], *height = &video->sprite_height[first];
    uint8_t band_top = (uint8_t)band.top, band_height = (uint8_t)(band.bottom - band.top),
            found[SPRITE_GROUP];
    for (size_t i = 0; i < SPRITE_GROUP; i++) {
        bool covers_top = (uint8_t)(band_top - top[i]) < height[i];
        bool starts_within = (uint8_t)(top[i] - band_top) < band_height;
        found[i] = covers_top | starts_within ? 0xFF : 0;
    }
    return top_bits(found);
}

// The sprite's bank, and the one that pattern numbers past 255 run on into.
static ALWAYS_INLINE void find_sprite_banks(const Memory *memory, const uint8_t *sprite,
                                            const uint8_t *banks[2])
{
    unsigned bank = sprite[OAM_BANK];
    if (bank == 0) {
        bank = wrap_bank(memory, *memory_vram(memory, REGISTER_SPRITE_DPM));
        if (bank == 0) {
            banks[0] = memory->extra_ram[memory->ram_bank];
            banks[1] = memory->extra_ram[(memory->ram_bank + 1) % EXTRA_RAM_BANKS];
            return;
        }
        bank += (sprite[OAM_ATTRIBUTE] & ATTRIBUTE_PTN) != 0;
    }
    banks[0] = wrapped_rom_bank(memory, bank);
    banks[1] = wrapped_rom_bank(memory, bank + 1);
}

PAINTER static ALWAYS_INLINE void draw_sprite(Video *video, const Memory *memory, unsigned number, Band band)
{
    const uint8_t *sprite = memory_vram(memory, ADDRESS_OAM + number * OAM_BYTES);
    uint32_t wide = read_le32(memory_vram(memory, ADDRESS_OAM16 + number * OAM16_BYTES));
    unsigned wrap = wide ? 0xFFFF : 0xFF, top = wide ? wide : sprite[OAM_Y],
             left = wide ? wide >> 16 : sprite[OAM_X];
    unsigned last_row = sprite[OAM_HEIGHT] % 16u, last_column = sprite[OAM_WIDTH] % 16u;
    unsigned attribute = sprite[OAM_ATTRIBUTE], first_pattern = sprite[OAM_PATTERN];
    unsigned interlace = sprite[OAM_INTERLACE] & (INTERLACE_COLUMNS | INTERLACE_ROWS);
    const uint8_t *banks[2];
    find_sprite_banks(memory, sprite, banks);
    Tile tile = {.palette = &video->palettes[attribute & ATTRIBUTE_PALETTE],
                 .attribute = attribute,
                 .see_through = true};
    for (unsigned row = 0; row <= last_row; row++) {
        int y = (int)((top + row * TILE_SIZE) & wrap) - SCREEN_ORIGIN;
        if (y >= band.bottom || y + TILE_SIZE <= band.top) {
            continue;
        }
        TileRows rows = rows_in_band(band, y);
        unsigned row_pattern = first_pattern + 16 * (attribute & ATTRIBUTE_MIRROR_Y ? last_row - row : row);
        for (unsigned column = 0; column <= last_column; column++) {
            int x = (int)((left + column * TILE_SIZE) & wrap) - SCREEN_ORIGIN;
            if (x < ZILCH_SCREEN_WIDTH) {
                unsigned pattern =
                    row_pattern + (attribute & ATTRIBUTE_MIRROR_X ? last_column - column : column);
                tile.pattern = banks[pattern / 256] + pattern % 256 * (size_t)PATTERN_BYTES;
                paint_over(video, tile, interlace, x, y, rows);
            }
        }
    }
}

PAINTER static void draw_sprites(Video *video, const Memory *memory, Band band)
{
    for (unsigned group = SPRITE_GROUPS; group-- > 0;) {
        unsigned first = group * SPRITE_GROUP;
        if (video->stale_sprite_groups >> group & 1) {
            index_sprites(video, memory, first);
        }
        for (uint32_t found = find_sprites(video, first, band); found;) {
            unsigned last = 31 - (unsigned)__builtin_clz(found);
            found ^= 1u << last;
            draw_sprite(video, memory, first + last, band);
        }
    }
    video->stale_sprite_groups = 0;
}

static const Painter painter = {draw_bg, draw_sprites, draw_fg};

#endif
