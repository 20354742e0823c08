// Recuts a converted sprite for the Game Boy Color, whose hardware sprites are 8 x 16 pixels of 3 colours.
#include <string.h>

#include "tools/project/gbc_assets.h"
#include "tools/project/placer.h"

enum {
    MAX_SIDE = 32,
    PIECE_HEIGHT = 16,
    MAX_CELS = 127,
    MAX_SPRITES = 254,
    MIRRORED = 0x80,
    PALETTE_SIZE = 2 * GBC_COLOURS,
    CLEAR = -1,
};

typedef struct Sprite {
    const Part *part;
    int columns, rows;  // of hardware sprites
    int colours[GBC_COLOURS], colour_count;
    Buffer tiles;                       // a tile's worth for the colours, and then the cels
    uint8_t frames[SPRITE_MAX_FRAMES];  // each a cel's number, and MIRRORED
    size_t cel_count;
} Sprite;

// The frame stands in the middle of the cel's bottom edge.
static int colour_at(const Sprite *sprite, int frame, int x, int y)
{
    const Part *part = sprite->part;
    const PartFacts *facts = &part->facts;
    x -= (sprite->columns * TILE_SIZE - facts->width) / 2;
    y -= sprite->rows * PIECE_HEIGHT - facts->height;
    if (x < 0 || x >= facts->width || y < 0) {
        return CLEAR;
    }
    int stored = part->table.data[2 * frame], attribute = part->table.data[2 * frame + 1];
    x = attribute & FLIP_X ? facts->columns * TILE_SIZE - 1 - x : x;
    y = attribute & FLIP_Y ? facts->rows * TILE_SIZE - 1 - y : y;
    int pattern = (stored * facts->rows + y / TILE_SIZE) * facts->columns + x / TILE_SIZE;
    int pair = part->patterns.data[pattern * PATTERN_SIZE + (y % TILE_SIZE * TILE_SIZE + x % TILE_SIZE) / 2];
    int slot = x % 2 ? pair & 0x0F : pair >> 4;
    return slot ? part_palettes(part)[attribute & ATTRIBUTE_PALETTE].colours[slot] : CLEAR;
}

// Returns GBC_COLOURS for a colour that the sprite lacks.
static uint8_t place_of(const Sprite *sprite, int colour)
{
    uint8_t place = 0;
    while (place < sprite->colour_count && sprite->colours[place] != colour) {
        place++;
    }
    return place < sprite->colour_count ? place : GBC_COLOURS;
}

// In rising order, so that sprites with the same colours have the same palette.
static bool find_colours(Sprite *sprite, const Asset *asset, Diagnostics *diag)
{
    const PartFacts *facts = &sprite->part->facts;
    int width = sprite->columns * TILE_SIZE, height = sprite->rows * PIECE_HEIGHT;
    sprite->colours[sprite->colour_count++] = CLEAR;
    for (int i = 0; i < facts->count * width * height; i++) {
        int frame = i / (width * height), x = i % width, y = i / width % height;
        int colour = colour_at(sprite, frame, x, y);
        if (place_of(sprite, colour) < GBC_COLOURS) {
            continue;
        }
        if (sprite->colour_count == GBC_COLOURS) {
            diag_error(
                diag, place_file(asset->path),
                "a Game Boy Color's sprite has 3 colours, and this one has a fourth in frame %d, at %d, %d",
                frame + 1, x - (width - facts->width) / 2, y - (height - facts->height));
            diag_help(diag, "draw all its frames in the same 3 colours, on a transparent ground");
            return false;
        }
        int at = sprite->colour_count++;
        for (; sprite->colours[at - 1] > colour; at--) {
            sprite->colours[at] = sprite->colours[at - 1];
        }
        sprite->colours[at] = colour;
    }
    for (int i = 0; i < GBC_TILE_SIZE / 2; i++) {
        gbc_append_colour(&sprite->tiles,
                          i > 0 && i < sprite->colour_count ? (uint16_t)sprite->colours[i] : 0);
    }
    return true;
}

// Down each column, from the left. Returns the size.
static size_t cut_cel(const Sprite *sprite, int frame, bool mirrored, uint8_t *cel)
{
    int down = 2 * sprite->rows, count = sprite->columns * down;
    for (int tile = 0; tile < count; tile++) {
        uint8_t pixels[WORLD_CELL_PIXELS];
        for (int i = 0; i < WORLD_CELL_PIXELS; i++) {
            int x = tile / down * TILE_SIZE + i % TILE_SIZE, y = tile % down * TILE_SIZE + i / TILE_SIZE;
            x = mirrored ? sprite->columns * TILE_SIZE - 1 - x : x;
            pixels[i] = place_of(sprite, colour_at(sprite, frame, x, y));
        }
        gbc_encode_tile(cel + tile * GBC_TILE_SIZE, pixels);
    }
    return (size_t)count * GBC_TILE_SIZE;
}

static size_t add_cel(Sprite *sprite, int frame)
{
    uint8_t plain[MAX_SIDE * MAX_SIDE / 4], mirrored[sizeof plain];
    size_t size = cut_cel(sprite, frame, false, plain);
    cut_cel(sprite, frame, true, mirrored);
    for (size_t i = 0; i < sprite->cel_count; i++) {
        const uint8_t *known = sprite->tiles.data + GBC_TILE_SIZE + i * size;
        if (memcmp(known, plain, size) == 0) {
            return i;
        }
        if (memcmp(known, mirrored, size) == 0) {
            return i | MIRRORED;
        }
    }
    buffer_append(&sprite->tiles, plain, size);
    return sprite->cel_count++;
}

static bool cut_cels(Sprite *sprite, const Asset *asset, Diagnostics *diag)
{
    for (int i = 0; i < sprite->part->facts.count; i++) {
        sprite->frames[i] = (uint8_t)add_cel(sprite, i);
    }
    int fitting = (GBC_BANK_SIZE - GBC_TILE_SIZE) / (2 * sprite->columns * sprite->rows * GBC_TILE_SIZE);
    int limit = fitting < MAX_CELS ? fitting : MAX_CELS;
    if (sprite->cel_count > (size_t)limit) {
        diag_error(diag, place_file(asset->path),
                   "there are %zu different frames, and a sprite of this size may have %d", sprite->cel_count,
                   limit);
        diag_help(diag, "split it into several files");
    }
    return sprite->cel_count <= (size_t)limit;
}

// Counted from 1.
static uint8_t number_palette(GbcAssets *placed, const uint8_t *colours)
{
    Buffer *known = &placed->sprite_palettes;
    size_t at = 0;
    while (at < known->size && memcmp(known->data + at, colours, PALETTE_SIZE) != 0) {
        at += PALETTE_SIZE;
    }
    buffer_append(known, colours, at == known->size ? PALETTE_SIZE : 0);
    return (uint8_t)(at / PALETTE_SIZE + 1);
}

static bool place_animations(GbcAssets *placed, const Asset *asset, const Sprite *sprite)
{
    size_t cels = gbc_rom_add(&placed->rom, buffer_bytes(&sprite->tiles), GBC_TILE_SIZE) + GBC_TILE_SIZE;
    const uint8_t facts[] = {(uint8_t)sprite->columns, (uint8_t)sprite->rows, (uint8_t)++placed->sprite_count,
                             number_palette(placed, sprite->tiles.data), (uint8_t)sprite->cel_count};
    bool ok = gbc_define(placed, asset, "SPRITE_", NULL, "_WIDTH", sprite->part->facts.width) &&
              gbc_define(placed, asset, "SPRITE_", NULL, "_HEIGHT", sprite->part->facts.height);
    for (const Part *part = sprite->part + 1; ok && part < asset->parts + asset->part_count; part++) {
        Buffer ticks = {0}, entry = {0};
        for (size_t i = 0; i < part->table.size; i++) {
            buffer_append_u8(&ticks, sprite->frames[part->table.data[i]]);
        }
        buffer_append_le16(&entry, (uint16_t)ticks.size);
        buffer_append_u8(&entry, part->facts.loops);
        gbc_append_far(&entry, gbc_rom_add(&placed->rom, buffer_bytes(&ticks), 1));
        buffer_append(&entry, facts, sizeof facts);
        gbc_append_far(&entry, cels);
        uint16_t handle = gbc_rom_add_entry(&placed->rom, &entry);
        if (part->label.size == 0 || span_is(span_of(buffer_text(&part->label)), "idle")) {
            const PartFacts *size = &sprite->part->facts;
            json_object_set_new(placed->sprites, asset->name,
                                json_pack("[iii]", handle, actor_half_width(size), actor_half_height(size)));
        }
        ok = gbc_define(placed, asset, "ANIM_", &part->label, "", handle) &&
             gbc_define(placed, asset, "ANIM_", &part->label, "_TICKS", (long)ticks.size);
        buffer_free(&ticks);
    }
    return ok;
}

bool gbc_place_sprite(GbcAssets *placed, const Asset *asset)
{
    const PartFacts *facts = &asset->parts[0].facts;
    Diagnostics *diag = placed->diag;
    if (facts->width > MAX_SIDE || facts->height > MAX_SIDE) {
        diag_error(diag, place_file(asset->path),
                   "a frame is %dx%d pixels, and on the Game Boy Color it may be %dx%d", facts->width,
                   facts->height, MAX_SIDE, MAX_SIDE);
        diag_help(diag, "give a sheet's frame size in its name, as in coin.16x16.png");
        return false;
    }
    if (placed->sprite_count == MAX_SPRITES) {
        return diag_error(diag, place_file(asset->path),
                          "a project may have %d sprites, and this is one more", MAX_SPRITES);
    }
    Sprite sprite = {asset->parts, facts->columns, .rows = (facts->height + PIECE_HEIGHT - 1) / PIECE_HEIGHT};
    bool ok = find_colours(&sprite, asset, diag) && cut_cels(&sprite, asset, diag) &&
              place_animations(placed, asset, &sprite);
    buffer_free(&sprite.tiles);
    return ok;
}
