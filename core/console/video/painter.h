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
    enum { COPY_PIXELS = 16 };
    const uint16_t *from = &video->whole_strip[row * CANVAS_PITCH];
    uint16_t *to = canvas_at(video, 0, y);
    size_t start = (SCREEN_ORIGIN + video->bg_scroll_x[y]) % 256u;
    // The piece that straddles the map's edge comes from `seam`.
    uint16_t seam[2 * COPY_PIXELS];
    memcpy(seam, from + 256 - COPY_PIXELS, COPY_PIXELS * sizeof *from);
    memcpy(seam + COPY_PIXELS, from, COPY_PIXELS * sizeof *from);
    for (size_t x = 0; x < ZILCH_SCREEN_WIDTH; x += COPY_PIXELS) {
        size_t map_x = (start + x) % 256;
        memcpy(to + x, map_x > 256 - COPY_PIXELS ? seam + map_x % COPY_PIXELS : from + map_x,
               COPY_PIXELS * sizeof *from);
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
        alike[i] = (strip->names[i] == name) & ((strip->attributes[i] & ATTRIBUTE_PTN) == ptn) ? 0xFF : 0;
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

// ---- Sprites

// Notes the rows that each sprite of a group may cover. These loops are written for the compiler to
// vectorise.
PAINTER static ALWAYS_INLINE void index_sprites(Video *video, const Memory *memory, unsigned first)
{
    const uint8_t *sprites = memory_vram(memory, ADDRESS_OAM + first * OAM_BYTES);
    const uint8_t *wides = memory_vram(memory, ADDRESS_OAM16 + first * OAM16_BYTES);
    uint32_t fronts[SPRITE_GROUP], backs[SPRITE_GROUP];  // the first four bytes of each sprite, and the rest
    for (size_t i = 0; i < SPRITE_GROUP; i++) {
        fronts[i] = read_le32(sprites + i * OAM_BYTES);
        backs[i] = read_le32(sprites + i * OAM_BYTES + OAM_HEIGHT);
    }
    uint8_t top[SPRITE_GROUP], height[SPRITE_GROUP];
    for (size_t i = 0; i < SPRITE_GROUP; i++) {
        uint32_t wide = read_le32(wides + i * OAM16_BYTES), y = wide | (fronts[i] & -(uint32_t)(wide == 0));
        uint32_t visible = -(fronts[i] >> 31);
        top[i] = (uint8_t)(((y - SCREEN_ORIGIN) & visible) | (ZILCH_SCREEN_HEIGHT & ~visible));
        height[i] = (uint8_t)((backs[i] % 16 + 1) * TILE_SIZE & visible);
    }
    memcpy(&video->sprite_top[first], top, sizeof top);
    memcpy(&video->sprite_height[first], height, sizeof height);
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

typedef struct Sprite {
    unsigned top, left, wrap;  // positions are modulo wrap + 1
    unsigned last_row, last_column;
    unsigned first_pattern, interlace;
    const uint8_t *banks[2];
    Tile tile;
} Sprite;

static ALWAYS_INLINE Sprite read_sprite(const Video *video, const Memory *memory, unsigned number)
{
    const uint8_t *oam = memory_vram(memory, ADDRESS_OAM) + number * (size_t)OAM_BYTES;
    uint32_t wide = read_le32(memory_vram(memory, ADDRESS_OAM16) + number * (size_t)OAM16_BYTES);
    Sprite sprite = {
        .top = wide ? wide : oam[OAM_Y],
        .left = wide ? wide >> 16 : oam[OAM_X],
        .wrap = wide ? 0xFFFF : 0xFF,
        .last_row = oam[OAM_HEIGHT] % 16u,
        .last_column = oam[OAM_WIDTH] % 16u,
        .first_pattern = oam[OAM_PATTERN],
        .interlace = oam[OAM_INTERLACE] & (INTERLACE_COLUMNS | INTERLACE_ROWS),
        .tile = {.palette = &video->palettes[oam[OAM_ATTRIBUTE] & ATTRIBUTE_PALETTE],
                 .attribute = oam[OAM_ATTRIBUTE],
                 .see_through = true},
    };
    find_sprite_banks(memory, oam, sprite.banks);
    return sprite;
}

// Draws some rows of one row of a sprite's tiles, whose top is at screen row `y`.
PAINTER static ALWAYS_INLINE void draw_sprite_tiles(Video *video, Sprite sprite, unsigned row, int y,
                                                    TileRows rows)
{
    Tile tile = sprite.tile;
    bool mirror_x = tile.attribute & ATTRIBUTE_MIRROR_X, mirror_y = tile.attribute & ATTRIBUTE_MIRROR_Y;
    unsigned pattern = sprite.first_pattern + 16 * (row + mirror_y * (sprite.last_row - 2 * row)) +
                       mirror_x * sprite.last_column;
    for (unsigned column = 0; column <= sprite.last_column; column++, pattern += 1u - 2 * mirror_x) {
        int x = (int)((sprite.left + column * TILE_SIZE) & sprite.wrap) - SCREEN_ORIGIN;
        if (x < ZILCH_SCREEN_WIDTH) {
            tile.pattern =
                (pattern < 256 ? sprite.banks[0] : sprite.banks[1]) + pattern % 256 * (size_t)PATTERN_BYTES;
            paint_over(video, tile, sprite.interlace, x, y, rows);
        }
    }
}

PAINTER static ALWAYS_INLINE void draw_sprite(Video *video, Sprite sprite, Band band)
{
    for (unsigned row = 0; row <= sprite.last_row; row++) {
        int y = (int)((sprite.top + row * TILE_SIZE) & sprite.wrap) - SCREEN_ORIGIN;
        if (y < band.bottom && y + TILE_SIZE > band.top) {
            draw_sprite_tiles(video, sprite, row, y, rows_in_band(band, y));
        }
    }
}

// A game that moves sprites while the beam runs has them drawn a screen row at a time.
PAINTER static ALWAYS_INLINE void draw_sprite_row(Video *video, Sprite sprite, int y)
{
    unsigned down = ((unsigned)y + SCREEN_ORIGIN - sprite.top) & sprite.wrap;
    if (down / TILE_SIZE <= sprite.last_row) {
        int within = (int)(down % TILE_SIZE);
        draw_sprite_tiles(video, sprite, down / TILE_SIZE, y - within, (TileRows){within, within + 1});
    }
}

PAINTER static void draw_sprites(Video *video, const Memory *memory, Band band)
{
    for (unsigned stale = video->stale_sprite_groups; stale; stale &= stale - 1) {
        index_sprites(video, memory, (unsigned)__builtin_ctz(stale) * SPRITE_GROUP);
    }
    video->stale_sprite_groups = 0;
    for (unsigned first = SPRITE_COUNT; first > 0;) {
        first -= 2 * SPRITE_GROUP;
        uint64_t found = find_sprites(video, first, band) |
                         (uint64_t)find_sprites(video, first + SPRITE_GROUP, band) << SPRITE_GROUP;
        while (found) {
            unsigned last = 63 - (unsigned)__builtin_clzll(found);
            found ^= (uint64_t)1 << last;
            Sprite sprite = read_sprite(video, memory, first + last);
            if (band.bottom - band.top == 1) {
                draw_sprite_row(video, sprite, band.top);
            } else {
                draw_sprite(video, sprite, band);
            }
        }
    }
}

static const Painter painter = {draw_bg, draw_sprites, draw_fg};

#endif
