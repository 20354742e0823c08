// The helpers of asset_helpers.h. An asset's value is the offset of its entry in a directory, which the build
// puts at the start of bank 4. All is read by DMA, so no bank is switched and no RAM is kept.
// SPDX-License-Identifier: MIT-0
#include "asset_helpers.h"

enum { DIRECTORY_BANK = 4, BANK_SIZE = 0x2000, ATTRIBUTES = 0x400, SCREEN_ROWS = 24 };
enum { BG, FG };
enum { PICTURE_SMALL, PICTURE_IN_STRIPS, PICTURE_LARGE, PICTURE_IN_PAGES };

// An entry describes a table, whose rows fill one bank after another.
typedef struct {
    uint8_t bank;
    uint16_t offset, row_size;
    uint8_t rows_per_bank;
    uint16_t columns, rows;  // for a picture, the furthest x and y; for palettes, their address
    uint8_t pattern_bank;
    uint8_t mode;  // for tiles, their attribute; for an animation, whether it loops
    uint8_t cell_width, cell_height;
    Asset palettes;
} Entry;

static void read_directory(Asset asset, uint8_t size, void *to)
{
    vgs0_dma_ram(DIRECTORY_BANK + ((uint8_t)(asset >> 8) >> 5), asset, size, (uint16_t)to);
}

#define read_entry(asset, entry) read_directory(asset, sizeof(Entry), entry)

static void read_row(const Entry *entry, uint16_t row, uint16_t start, uint16_t size, void *to)
{
    uint8_t bank = entry->bank + (uint8_t)vgs0_div16(row, entry->rows_per_bank);
    start += vgs0_mul16(entry->row_size, (uint8_t)vgs0_mod16(row, entry->rows_per_bank));
    vgs0_dma_ram(bank, entry->offset + start, size, (uint16_t)to);
}

// ---- Palettes

void load_scene(Asset scene)
{
    Entry entry;
    do {
        read_entry(scene, &entry);
        vgs0_dma_ram(entry.bank, entry.offset, entry.row_size, entry.columns);
        scene = entry.palettes;
    } while (scene);
}

void load_assets(void)
{
    load_scene(0);
}

// ---- Layers

static NameTable *table_of(uint8_t layer)
{
    return layer == BG ? VGS0_ADDR_BG : VGS0_ADDR_FG;
}

static void set_patterns(uint8_t layer, uint8_t bank, uint8_t in_strips)
{
    uint8_t bit = layer + 1;
    VGS0_ADDR_BG_DPM[layer] = bank;
    *VGS0_ADDR_PTN1024 = (*VGS0_ADDR_PTN1024 & ~bit) | (in_strips ? bit : 0);
}

static void set_scroll(uint8_t layer, uint8_t x, uint8_t y)
{
    uint8_t *scroll = VGS0_ADDR_BG_SCROLL_X + 2 * layer;
    scroll[0] = x;
    scroll[1] = y;
}

static uint16_t clamp(int16_t value, uint16_t most)
{
    return value < 0 ? 0 : (uint16_t)value < most ? (uint16_t)value : most;
}

static void scroll(uint8_t layer, Asset picture, int16_t x, int16_t y)
{
    Entry entry;
    read_entry(picture, &entry);
    if (entry.mode < PICTURE_LARGE) {
        set_scroll(layer, (uint8_t)x, (uint8_t)y);
        return;
    }
    uint16_t left = clamp(x, entry.columns), top = clamp(y, entry.rows);
    if (entry.mode == PICTURE_IN_PAGES) {
        // The pages' entries begin at `offset`. They lie `rows_per_bank` side by side, `cell_width` pixels
        // apart.
        uint8_t step = entry.cell_width;
        uint16_t page = vgs0_mul16(vgs0_div16(top, step), entry.rows_per_bank) + vgs0_div16(left, step);
        scroll(layer, entry.offset + page * sizeof(Entry), vgs0_mod16(left, step), vgs0_mod16(top, step));
        return;
    }
    set_patterns(layer, entry.pattern_bank, 0);
    set_scroll(layer, left & 7, top & 7);
    uint8_t bank = entry.bank + (uint8_t)vgs0_div16(top >> 3, entry.rows_per_bank);
    uint8_t row = (uint8_t)vgs0_mod16(top >> 3, entry.rows_per_bank);
    uint16_t first = entry.offset + (left >> 3), from = first + vgs0_mul16(entry.row_size, row);
    uint16_t to = (uint16_t)&table_of(layer)->ptn[1][1], half = entry.row_size >> 1;
    for (uint8_t count = SCREEN_ROWS + 1; count; count--) {
        vgs0_dma_ram(bank, from, 31, to);
        vgs0_dma_ram(bank, from + half, 31, to + ATTRIBUTES);
        to += 32;
        from += entry.row_size;
        if (++row == entry.rows_per_bank) {
            row = 0;
            bank++;
            from = first;
        }
    }
}

static void show(uint8_t layer, Asset picture)
{
    Entry entry;
    read_entry(picture, &entry);
    if (entry.palettes) {
        load_scene(entry.palettes);
    }
    if (entry.mode < PICTURE_LARGE) {
        set_patterns(layer, entry.pattern_bank, entry.mode == PICTURE_IN_STRIPS);
        vgs0_dma_ram(entry.bank, entry.offset, entry.row_size, (uint16_t)table_of(layer));
    }
    scroll(layer, picture, 0, 0);
}

static void clear(uint8_t layer)
{
    vgs0_memset((uint16_t)table_of(layer), 0, sizeof(NameTable));
    set_patterns(layer, 0, 0);
    set_scroll(layer, 0, 0);
}

// Returns the tiles' attribute.
static uint8_t use_tiles(uint8_t layer, Asset tiles)
{
    Entry entry;
    read_entry(tiles, &entry);
    if (entry.palettes) {
        load_scene(entry.palettes);
    }
    set_patterns(layer, entry.pattern_bank, 0);
    return entry.mode;
}

void show_bg(Asset picture)
{
    show(BG, picture);
}

void show_fg(Asset picture)
{
    show(FG, picture);
}

void scroll_bg(Asset picture, int16_t x, int16_t y)
{
    scroll(BG, picture, x, y);
}

void scroll_fg(Asset picture, int16_t x, int16_t y)
{
    scroll(FG, picture, x, y);
}

void clear_bg(void)
{
    clear(BG);
}

void clear_fg(void)
{
    clear(FG);
}

void use_tiles_bg(Asset tiles)
{
    use_tiles(BG, tiles);
}

void use_tiles_fg(Asset tiles)
{
    use_tiles(FG, tiles);
}

void print_bg(Asset font, uint8_t column, uint8_t row, const char *text)
{
    vgs0_putstr(VGS0_ADDR_BG, column + 1, row + 1, use_tiles(BG, font), text);
}

void print_fg(Asset font, uint8_t column, uint8_t row, const char *text)
{
    vgs0_putstr(VGS0_ADDR_FG, column + 1, row + 1, use_tiles(FG, font), text);
}

// ---- Sprites

// A frame's entry is a sprite as OAM has it, with the frame's padding in place of x and y.
void draw_sprite(uint8_t slot, Asset sprite, uint8_t frame, int16_t x, int16_t y, uint8_t flip)
{
    OAM *oam = &VGS0_ADDR_OAM[slot];
    read_directory(sprite + frame * sizeof(OAM), sizeof(OAM), oam);
    if (flip) {
        oam->attr ^= flip;
        x -= flip & FLIP_X ? oam->x : 0;
        y -= flip & FLIP_Y ? oam->y : 0;
    }
    oam->x = (uint8_t)(VGS0_ADDR_OAM16[slot].x = x + 8);
    oam->y = (uint8_t)(VGS0_ADDR_OAM16[slot].y = y + 8);
}

void hide_sprite(uint8_t slot)
{
    VGS0_ADDR_OAM[slot].attr = 0;
}

uint8_t frame_at(Asset animation, uint16_t ticks)
{
    Entry entry;
    uint8_t frame;
    read_entry(animation, &entry);
    if (ticks >= entry.row_size) {
        ticks = entry.mode ? ticks % entry.row_size : entry.row_size - 1;
    }
    vgs0_dma_ram(entry.bank, entry.offset + ticks, 1, (uint16_t)&frame);
    return frame;
}

// ---- Tables

uint16_t tile_at(Asset layer, int16_t x, int16_t y)
{
    Entry entry;
    uint16_t tile = 0;
    read_entry(layer, &entry);
    uint16_t column = vgs0_div16(x, entry.cell_width), row = vgs0_div16(y, entry.cell_height);
    if (column < entry.columns && row < entry.rows) {
        read_row(&entry, row, 2 * column, sizeof tile, &tile);
    }
    return tile;
}

void read_object(Asset objects, uint16_t index, struct MapObject *object)
{
    Entry entry;
    read_entry(objects, &entry);
    read_row(&entry, index, 0, entry.row_size, object);
}

void read_data(Asset data, uint16_t offset, uint16_t size, void *to)
{
    Entry entry;
    read_entry(data, &entry);
    uint16_t address = (uint16_t)to;
    offset += entry.offset;
    while (size) {
        uint16_t step = BANK_SIZE - (offset & (BANK_SIZE - 1));
        if (step > size) {
            step = size;
        }
        vgs0_dma_ram(entry.bank + (offset >> 13), offset, step, address);
        offset += step;
        address += step;
        size -= step;
    }
}
