// Places bytes by first fit, and sprites as rectangles on sheets of 16 x 16 patterns.
#include "tools/project/rom.h"

#include "core/bytes.h"
#include "tools/assets/palette.h"
#include "tools/code/code.h"

static uint8_t *bytes_at(const Rom *rom, RomPlace place)
{
    return rom->bytes.data + (size_t)(place.bank - CODE_HOME_BANKS) * ZILCH_BANK_SIZE + place.offset;
}

static RomPlace place_of(size_t index, size_t offset)
{
    return (RomPlace){(unsigned)(CODE_HOME_BANKS + index), (unsigned)offset};
}

static RomPlace reserve_banks(Rom *rom, size_t size)
{
    RomPlace place = place_of(rom->bank_count, 0);
    while (size > 0) {
        size_t used = size < ZILCH_BANK_SIZE ? size : ZILCH_BANK_SIZE;
        rom->banks = memory_grow(rom->banks, &rom->bank_capacity, rom->bank_count + 1, sizeof(RomBank));
        rom->banks[rom->bank_count++] = (RomBank){.used = used};
        buffer_fill(&rom->bytes, 0, ZILCH_BANK_SIZE);
        size -= used;
    }
    return place;
}

void rom_begin(Rom *rom, size_t directory_size)
{
    *rom = (Rom){0};
    reserve_banks(rom, directory_size);
}

RomPlace rom_add_banks(Rom *rom, ZilchBytes bytes)
{
    RomPlace place = reserve_banks(rom, bytes.size);
    memcpy(bytes_at(rom, place), bytes.data, bytes.size);
    return place;
}

RomPlace rom_add(Rom *rom, ZilchBytes bytes)
{
    for (size_t i = 0; i < rom->bank_count; i++) {
        if (rom->banks[i].used + bytes.size <= ZILCH_BANK_SIZE) {
            RomPlace place = place_of(i, rom->banks[i].used);
            memcpy(bytes_at(rom, place), bytes.data, bytes.size);
            rom->banks[i].used += bytes.size;
            return place;
        }
    }
    return rom_add_banks(rom, bytes);
}

Entry rom_add_table(Rom *rom, ZilchBytes rows, size_t row_size)
{
    size_t per_bank = ZILCH_BANK_SIZE / row_size;
    per_bank = per_bank < UINT8_MAX ? per_bank : UINT8_MAX;  // the console divides by a byte
    Entry entry = {.row_size = (unsigned)row_size, .rows_per_bank = (unsigned)per_bank};
    size_t step = per_bank * row_size;
    entry.table = rows.size <= step ? rom_add(rom, rows) : place_of(rom->bank_count, 0);
    for (size_t at = 0; rows.size > step && at < rows.size; at += step) {
        rom_add_banks(rom, (ZilchBytes){rows.data + at, rows.size - at < step ? rows.size - at : step});
    }
    return entry;
}

// Returns the number of the top left pattern of a free rectangle, or -1.
static int find_room(const RomBank *bank, int columns, int rows)
{
    for (int top = 0; bank->is_sheet && top + rows <= SHEET_SIDE; top++) {
        unsigned taken = 0;
        for (int row = top; row < top + rows; row++) {
            taken |= bank->sheet[row];
        }
        for (int left = 0; taken != UINT16_MAX && left + columns <= SHEET_SIDE; left++) {
            if ((taken >> left & ((1U << columns) - 1)) == 0) {
                return top * SHEET_SIDE + left;
            }
        }
    }
    return -1;
}

RomPlace rom_add_sprite(Rom *rom, const uint8_t *patterns, int columns, int rows)
{
    size_t index = 0;
    int first = 0;
    while (index < rom->bank_count && (first = find_room(&rom->banks[index], columns, rows)) < 0) {
        index++;
    }
    if (index == rom->bank_count) {
        reserve_banks(rom, ZILCH_BANK_SIZE);
        rom->banks[index].is_sheet = true;
        first = 0;
    }
    RomPlace place = place_of(index, (size_t)first * PATTERN_SIZE);
    for (int row = 0; row < rows; row++) {
        rom->banks[index].sheet[first / SHEET_SIDE + row] |=
            (uint16_t)(((1U << columns) - 1) << first % SHEET_SIDE);
        memcpy(bytes_at(rom, place) + row * SHEET_SIDE * PATTERN_SIZE,
               patterns + row * columns * PATTERN_SIZE, (size_t)columns * PATTERN_SIZE);
    }
    return place;
}

void rom_end_sprites(Rom *rom)
{
    for (RomBank *bank = rom->banks; bank < rom->banks + rom->bank_count; bank++) {
        for (int row = SHEET_SIDE - 1; bank->is_sheet && bank->sheet[row] == 0; row--) {
            bank->used -= SHEET_SIDE * PATTERN_SIZE;
        }
    }
}

uint16_t rom_add_sprite_entries(Rom *rom, ZilchBytes entries)
{
    size_t handle = rom->directory_used;
    memcpy(rom->bytes.data + handle, entries.data, entries.size);
    rom->directory_used += (entries.size + ENTRY_SIZE - 1) / ENTRY_SIZE * ENTRY_SIZE;
    return (uint16_t)handle;
}

uint16_t rom_add_entry(Rom *rom, Entry entry)
{
    uint8_t bytes[ENTRY_SIZE];
    bytes[0] = (uint8_t)entry.table.bank;
    write_le16(bytes + 1, (uint16_t)entry.table.offset);
    write_le16(bytes + 3, (uint16_t)entry.row_size);
    bytes[5] = (uint8_t)entry.rows_per_bank;
    write_le16(bytes + 6, (uint16_t)entry.columns);
    write_le16(bytes + 8, (uint16_t)entry.rows);
    bytes[10] = (uint8_t)entry.pattern_bank;
    bytes[11] = (uint8_t)entry.mode;
    bytes[12] = (uint8_t)entry.cell_width;
    bytes[13] = (uint8_t)entry.cell_height;
    write_le16(bytes + 14, (uint16_t)entry.palettes);
    return rom_add_sprite_entries(rom, (ZilchBytes){bytes, sizeof bytes});
}

void rom_free(Rom *rom)
{
    buffer_free(&rom->bytes);
    free(rom->banks);
}
