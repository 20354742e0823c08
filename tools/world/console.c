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

static void append_block(Buffer *banks, const World *world, int left, int top, int block_count)
{
    for (int row = top; row < top + BLOCK_ROWS; row++) {
        uint8_t *bytes = buffer_extend(banks, 2 * HALF_ROW_SIZE);
        for (int column = left; column < left + BLOCK_COLUMNS; column++, bytes += 2) {
            const WorldCell *cell = nearest_cell(world, column, row);
            size_t pattern = world->palette_count + cell->pattern;
            bytes[0] = place_of(cell->palette);
            bytes[1] =
                (uint8_t)(cell->palette / UNITS_PER_BANK | cell->flips | (cell->solid ? CELL_SOLID : 0));
            bytes[HALF_ROW_SIZE] = (uint8_t)((size_t)block_count + pattern / UNITS_PER_BANK);
            bytes[HALF_ROW_SIZE + 1] = place_of(pattern);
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
        append_block(banks, world, i % across * BLOCK_COLUMNS, i / across * BLOCK_ROWS, blocks);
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

// ---- Regions: sdk/lib/world/world_copy.asm

// How many cells use each palette, among some.
typedef struct Census {
    const World *world;
    int *uses;
    int different;
} Census;

static void count_column(Census *census, int column, int top, int change)
{
    for (int row = top; row < top + WINDOW_ROWS; row++) {
        int *uses = &census->uses[nearest_cell(census->world, column, row)->palette];
        census->different -= *uses != 0;
        *uses += change;
        census->different += *uses != 0;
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
static int list_palettes(const World *world, int left, int top, uint32_t palettes[REGION_PALETTES + 1])
{
    int count = 0;
    for (int row = top; row < top + REGION_SIDE + WINDOW_ROWS - 1; row++) {
        for (int column = left; column < left + REGION_SIDE + WINDOW_COLUMNS - 1; column++) {
            palettes[count] = nearest_cell(world, column, row)->palette;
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
static void append_region(Buffer *regions, const World *world, int left, int top, int peak, int slots)
{
    uint32_t palettes[REGION_PALETTES + 1] = {0};
    int count = list_palettes(world, left, top, palettes), limit = slots;
    if (count > REGION_PALETTES || (count > peak && world->palette_count > (size_t)slots)) {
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

void world_console_regions(const World *world, int slots, Buffer *regions)
{
    Census census = {world, memory_new(world->palette_count, sizeof(int)), 0};
    int last_top = excess(world->rows, WINDOW_ROWS);
    for (int top = 0; top < world->rows; top += REGION_SIDE) {
        int peaks[REGIONS_ACROSS] = {0};
        for (int row = top; row < top + REGION_SIDE && row <= last_top; row++) {
            find_peaks(&census, row, peaks);
        }
        for (int i = 0; i < REGIONS_ACROSS; i++) {
            append_region(regions, world, i * REGION_SIDE, top, peaks[i], slots);
        }
    }
    free(census.uses);
}
