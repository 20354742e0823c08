// The pass that draws sprites.
#ifndef ZILCH_CORE_SPRITE_PASS_H
#define ZILCH_CORE_SPRITE_PASS_H

#include "core/console/video/passes.h"

// Notes the rows that each sprite of a group may cover. These loops are written for the compiler to
// vectorise.
PAINTER static ALWAYS_INLINE void index_sprites(SpriteIndex *index, const uint8_t *sprites,
                                                const uint8_t *wides)
{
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
    memcpy(index->top, top, sizeof top);
    memcpy(index->height, height, sizeof height);
}

// A bit for each sprite of a group that may lie in the band.
PAINTER static ALWAYS_INLINE uint32_t find_sprites(const SpriteIndex *index, Band band)
{
    const uint8_t *top = index->top, *height = index->height;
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

static ALWAYS_INLINE Sprite read_sprite(const Video *video, const Memory *memory, const uint8_t *oam,
                                        uint32_t wide)
{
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

PAINTER static void draw_group(Video *video, const Memory *memory, const uint8_t *oam, const uint8_t *oam16,
                               uint32_t found, Band band)
{
    while (found) {
        size_t last = 31 - (size_t)__builtin_clz(found);
        found ^= 1u << last;
        Sprite sprite =
            read_sprite(video, memory, oam + last * OAM_BYTES, read_le32(oam16 + last * OAM16_BYTES));
        if (band.bottom - band.top == 1) {
            draw_sprite_row(video, sprite, band.top);
        } else {
            draw_sprite(video, sprite, band);
        }
    }
}

// A group is wholly behind those before it, so each can be drawn in bands of its own.
PAINTER static void draw_sprites(Video *video, const Memory *memory, int bottom)
{
    for (size_t group = SPRITE_GROUPS; group-- > 0;) {
        for (uint32_t pasts = video->pasts_of[group]; pasts; pasts &= pasts - 1) {
            const PastGroup *past = &video->past[__builtin_ctz(pasts)];
            Band band = video->past_bands[__builtin_ctz(pasts)];
            SpriteIndex index;
            index_sprites(&index, past->oam, past->oam16);
            draw_group(video, memory, past->oam, past->oam16, find_sprites(&index, band), band);
        }
        Band band = {video->present_rows[group], bottom};
        if (band.top == bottom) {
            continue;  // its page may still be changing, so it stays stale
        }
        const uint8_t *oam = memory_vram(memory, ADDRESS_OAM) + group * SPRITE_GROUP * OAM_BYTES;
        const uint8_t *oam16 = memory_vram(memory, ADDRESS_OAM16) + group * SPRITE_GROUP * OAM16_BYTES;
        if (video->stale_sprite_groups >> group & 1) {
            index_sprites(&video->sprite_indexes[group], oam, oam16);
            video->stale_sprite_groups ^= (uint8_t)(1u << group);
        }
        uint32_t found = find_sprites(&video->sprite_indexes[group], band);
        if (found) {
            draw_group(video, memory, oam, oam16, found, band);
        }
    }
}

#endif
