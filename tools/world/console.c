// Lays a world out as sdk/lib/world/world_state.inc describes: blocks of cells, then palettes, then patterns.
#include "tools/world/console.h"

#include <string.h>

#include "core/bytes.h"

enum {
    WINDOW_COLUMNS = ZILCH_SCREEN_WIDTH / WORLD_CELL_SIDE + 1,
    WINDOW_ROWS = ZILCH_SCREEN_HEIGHT / WORLD_CELL_SIDE + 1,
    BLOCK_COLUMNS = 64,
    BLOCK_ROWS = 32,
    HALF_ROW_SIZE = 2 * BLOCK_COLUMNS,  // a row has its cells' palettes, and then their patterns
    CELL_SIZE = 4,
    CELL_SOLID = 0x80,
    UNIT_SIZE = 32,  // of a palette or a pattern
    UNITS_PER_BANK = ZILCH_BANK_SIZE / UNIT_SIZE - 1,
    WORLD_BANKS = ZILCH_MAX_BANKS - 2,  // the code has one, and other players cannot load a full ROM
    PALETTE_BANKS = 32,
    SUBPIXELS = 16,
    REGION_SIDE = 32,  // in windows
    REGIONS_ACROSS = 16,
    REGION_PALETTES = 15,
};

const WorldLimits world_console_limits = {
    .machine = "the console",
    .screen_width = ZILCH_SCREEN_WIDTH,
    .screen_height = ZILCH_SCREEN_HEIGHT,
    .palette_colours = 16,
    .window_palettes = 16,
    .max_patterns = WORLD_BANKS * UNITS_PER_BANK,
    .max_palettes = PALETTE_BANKS * UNITS_PER_BANK,
    .max_side = WORLD_MAX_SIDE,
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int excess(int size, int over)
{
    return size > over ? size - over : 0;
}

static int cells_over(int pixels)
{
    return (pixels + WORLD_CELL_SIDE - 1) / WORLD_CELL_SIDE;
}

static int blocks_across(int width)
{
    return (cells_over(width) + BLOCK_COLUMNS - 1) / BLOCK_COLUMNS;
}

static int count_blocks(int width, int height)
{
    return blocks_across(width) * ((cells_over(height) + BLOCK_ROWS - 1) / BLOCK_ROWS);
}

static uint8_t place_of(size_t unit)
{
    return (uint8_t)(unit % UNITS_PER_BANK);
}

// Where a unit is, from the first one's bank. The runtime needs no arithmetic to find it.
static size_t offset_of(size_t unit)
{
    return unit / UNITS_PER_BANK * ZILCH_BANK_SIZE + place_of(unit) * 0x101U % ZILCH_BANK_SIZE;
}

// Past the world's edge its last cells repeat: a window may reach there unseen, and must meet no new palette.
static const WorldCell *nearest_cell(const World *world, int column, int row)
{
    return world_cell(world, least(column, world->columns - 1), least(row, world->rows - 1));
}

// A cell is two bytes about its palette, and two about its pattern.
static void encode_cell(const World *world, const WorldCell *cell, uint8_t *of_palette, uint8_t *of_pattern)
{
    size_t pattern = world->palette_count + cell->pattern;
    of_palette[0] = place_of(cell->palette);
    of_palette[1] = (uint8_t)(cell->palette / UNITS_PER_BANK | cell->flips | (cell->solid ? CELL_SOLID : 0));
    of_pattern[0] = (uint8_t)((size_t)count_blocks(world->width, world->height) + pattern / UNITS_PER_BANK);
    of_pattern[1] = place_of(pattern);
}

static void append_block(Buffer *banks, const World *world, int left, int top)
{
    for (int row = top; row < top + BLOCK_ROWS; row++) {
        uint8_t *bytes = buffer_extend(banks, 2 * HALF_ROW_SIZE);
        for (int column = left; column < left + BLOCK_COLUMNS; column++, bytes += 2) {
            encode_cell(world, nearest_cell(world, column, row), bytes, bytes + HALF_ROW_SIZE);
        }
    }
}

bool world_console_banks(const World *world, Buffer *banks, Diagnostics *diag)
{
    int blocks = count_blocks(world->width, world->height), across = blocks_across(world->width);
    size_t room = (size_t)(WORLD_BANKS - blocks) * UNITS_PER_BANK - world->palette_count;
    if (world->pattern_count > room) {
        diag_error(diag, place_file(world->path),
                   "it has %zu different tiles, and at %dx%d pixels the console's ROM has room for %zu",
                   world->pattern_count, world->width, world->height, room);
        diag_help(diag, "repeat more tiles, mirrored or not, on the grid of 8 pixels; or make it smaller");
        return false;
    }
    for (int i = 0; i < blocks; i++) {
        append_block(banks, world, i % across * BLOCK_COLUMNS, i / across * BLOCK_ROWS);
    }
    size_t start = banks->size, units = world->palette_count + world->pattern_count;
    buffer_fill(banks, 0, (units + UNITS_PER_BANK - 1) / UNITS_PER_BANK * ZILCH_BANK_SIZE);
    for (size_t i = 0; i < world->palette_count; i++) {
        for (int k = 0; k < WORLD_MAX_COLOURS; k++) {
            write_le16(banks->data + start + offset_of(i) + 2 * k, world->palettes[i].colours[k]);
        }
    }
    for (size_t i = 0; i < world->pattern_count; i++) {
        const uint8_t *pixels = world->patterns[i].pixels;
        uint8_t *bytes = banks->data + start + offset_of(world->palette_count + i);
        for (int k = 0; k < UNIT_SIZE; k++) {
            bytes[k] = (uint8_t)(pixels[2 * k] << 4 | pixels[2 * k + 1]);
        }
    }
    return true;
}

void world_console_relocate(const ConsoleWorld *placed, uint8_t *banks)
{
    size_t size = (size_t)count_blocks(placed->width, placed->height) * ZILCH_BANK_SIZE;
    for (size_t at = 0; at < size; at += 2) {
        banks[at] = (uint8_t)(banks[at] + (at & HALF_ROW_SIZE ? placed->first_bank : 0));
    }
}

void world_console_header(const ConsoleWorld *placed, uint8_t header[WORLD_CONSOLE_HEADER_SIZE])
{
    int width = placed->width, height = placed->height, blocks = count_blocks(width, height);
    const int points[] = {
        excess(width, ZILCH_SCREEN_WIDTH) * SUBPIXELS,
        excess(height, ZILCH_SCREEN_HEIGHT) * SUBPIXELS,
        excess(cells_over(width), WINDOW_COLUMNS) * WORLD_CELL_SIDE * SUBPIXELS,
        excess(cells_over(height), WINDOW_ROWS) * WORLD_CELL_SIDE * SUBPIXELS,
        width * SUBPIXELS - 1,
        height * SUBPIXELS - 1,
    };
    const unsigned bytes[] = {
        placed->first_bank,
        (unsigned)blocks,
        (unsigned)blocks_across(width),
        placed->first_bank + (unsigned)blocks,
        placed->actor_slot,
        placed->map_slot,
    };
    const ConsoleTable tables[] = {placed->regions, placed->boxes, placed->homes, placed->actor_palettes};
    for (size_t i = 0; i < COUNT_OF(points); i++, header += 2) {
        write_le16(header, (uint16_t)points[i]);
    }
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        *header++ = (uint8_t)bytes[i];
    }
    for (size_t i = 0; i < COUNT_OF(tables); i++, header += 3) {
        header[0] = (uint8_t)tables[i].bank;
        write_le16(header + 1, (uint16_t)tables[i].offset);
    }
    write_le16(header, (uint16_t)placed->object_count);
}

// ---- Changes: sdk/lib/world/world_copy.asm

void world_console_change(const World *world, const WorldCell *after, Rectangle block, Buffer *cells)
{
    for (int row = block.y; row < block.y + block.height; row++) {
        for (int column = block.x; column < block.x + block.width; column++) {
            uint8_t *bytes = buffer_extend(cells, CELL_SIZE);
            encode_cell(world, &after[row * world->columns + column], bytes, bytes + 2);
        }
    }
}

void world_console_relocate_change(const ConsoleWorld *placed, Buffer *cells)
{
    uint8_t *bytes = (uint8_t *)cells->data;
    for (size_t at = 2; at < cells->size; at += CELL_SIZE) {
        bytes[at] = (uint8_t)(bytes[at] + placed->first_bank);
    }
}

void world_console_change_entry(const ConsoleWorld *placed, Rectangle block, ConsoleTable cells,
                                uint8_t entry[WORLD_CONSOLE_CHANGE_SIZE])
{
    memset(entry, 0, WORLD_CONSOLE_CHANGE_SIZE);
    for (int point = 0; point < 2; point++, entry += 4) {  // a copy of the block to itself
        write_le16(entry, (uint16_t)(block.x * WORLD_CELL_SIDE * SUBPIXELS));
        write_le16(entry + 2, (uint16_t)(block.y * WORLD_CELL_SIDE * SUBPIXELS));
    }
    *entry++ = (uint8_t)block.width;
    *entry++ = (uint8_t)block.height;
    *entry++ = (uint8_t)placed->first_bank;
    *entry++ = (uint8_t)cells.bank;
    write_le16(entry, (uint16_t)cells.offset);
}

// ---- Regions: sdk/lib/world/world_copy.asm

enum { CELL_STATES = 2 };  // as it was drawn, and after a change

// How many cells may use each palette, among some.
typedef struct Census {
    const World *world;
    const WorldCell *after;
    int *uses;
    int different;
} Census;

static uint32_t palette_at(const Census *census, int column, int row, int state)
{
    const WorldCell *cell = nearest_cell(census->world, column, row);
    return state > 0 && census->after ? census->after[cell - census->world->cells].palette : cell->palette;
}

static void count_column(Census *census, int column, int top, int change)
{
    for (int state = 0; state < (census->after ? CELL_STATES : 1); state++) {
        for (int row = top; row < top + WINDOW_ROWS; row++) {
            int *uses = &census->uses[palette_at(census, column, row, state)];
            census->different -= *uses != 0;
            *uses += change;
            census->different += *uses != 0;
        }
    }
}

// Raises each region's peak to that of its windows in one row.
static void find_peaks(Census *census, int top, int peaks[REGIONS_ACROSS])
{
    int end = excess(census->world->columns, WINDOW_COLUMNS) + WINDOW_COLUMNS;
    for (int left = 1 - WINDOW_COLUMNS; left < end; left++) {
        bool is_window = left + WINDOW_COLUMNS <= end;
        if (is_window) {
            count_column(census, left + WINDOW_COLUMNS - 1, top, 1);
        }
        if (left >= 0) {
            int *peak = &peaks[left / REGION_SIDE];
            *peak = is_window && census->different > *peak ? census->different : *peak;
            count_column(census, left, top, -1);
        }
    }
}

// Lists the palettes that a region's windows can see. Returns their number, or more than a region holds.
static int list_palettes(const Census *census, int left, int top, uint32_t palettes[REGION_PALETTES + 1])
{
    int count = 0;
    for (int row = top; row < top + REGION_SIDE + WINDOW_ROWS - 1; row++) {
        for (int i = 0; i < (REGION_SIDE + WINDOW_COLUMNS - 1) * CELL_STATES; i++) {
            palettes[count] = palette_at(census, left + i / CELL_STATES, row, i % CELL_STATES);
            int known = 0;
            while (palettes[known] != palettes[count]) {
                known++;
            }
            count += known == count;
            if (count > REGION_PALETTES) {
                return count;
            }
        }
    }
    return count;
}

// Where one window sees all of a region's palettes, to admit them from the start costs no room. Nor does it
// matter where there is a slot for every palette of the world.
static void append_region(Buffer *regions, const Census *census, int left, int top, int peak, int slots)
{
    uint32_t palettes[REGION_PALETTES + 1] = {0};
    int count = list_palettes(census, left, top, palettes), limit = slots;
    if (count > REGION_PALETTES || (count > peak && census->world->palette_count > (size_t)slots)) {
        count = 0;
        limit = slots - peak;
    }
    buffer_append_u8(regions, (uint8_t)count);
    buffer_append_u8(regions, (uint8_t)least(limit, REGION_PALETTES));
    for (int i = 0; i < REGION_PALETTES; i++) {
        buffer_append_u8(regions, i < count ? place_of(palettes[i]) : 0);
        buffer_append_u8(regions, i < count ? (uint8_t)(palettes[i] / UNITS_PER_BANK) : 0);
    }
}

int world_console_peak(const World *world, const WorldCell *after)
{
    if (!after) {
        return world->peak_palettes;
    }
    Census census = {world, after, memory_new(world->palette_count, sizeof(int)), 0};
    int peaks[REGIONS_ACROSS] = {0}, peak = 0;
    for (int row = 0; row <= excess(world->rows, WINDOW_ROWS); row++) {
        find_peaks(&census, row, peaks);
    }
    for (int i = 0; i < REGIONS_ACROSS; i++) {
        peak = peaks[i] > peak ? peaks[i] : peak;
    }
    free(census.uses);
    return peak;
}

void world_console_regions(const World *world, const WorldCell *after, int slots, Buffer *regions)
{
    Census census = {world, after, memory_new(world->palette_count, sizeof(int)), 0};
    int last_top = excess(world->rows, WINDOW_ROWS);
    for (int top = 0; top < world->rows; top += REGION_SIDE) {
        int peaks[REGIONS_ACROSS] = {0};
        for (int row = top; row < top + REGION_SIDE && row <= last_top; row++) {
            find_peaks(&census, row, peaks);
        }
        for (int i = 0; i < REGIONS_ACROSS; i++) {
            append_region(regions, &census, i * REGION_SIDE, top, peaks[i], slots);
        }
    }
    free(census.uses);
}
