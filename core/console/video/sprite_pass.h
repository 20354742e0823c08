// The pass that draws sprites.
#ifndef ZILCH_CORE_SPRITE_PASS_H
#define ZILCH_CORE_SPRITE_PASS_H

#include "core/console/video/passes.h"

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
        found[i] = (covers_top | starts_within) ? 0xFF : 0;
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

#endif
