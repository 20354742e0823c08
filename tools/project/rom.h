// The assets' banks, and the directory at their start by which the SDK's helpers find things in them.
// sdk/assets/asset_helpers.c and asset_helpers.asm read what this writes.
#ifndef ZILCH_PROJECT_ROM_H
#define ZILCH_PROJECT_ROM_H

#include "base/buffer.h"

enum {
    DIRECTORY_MAX_SIZE = 0x10000,  // a handle is an offset in it
    ENTRY_SIZE = 16,
    SPRITE_ENTRY_SIZE = 8,  // a frame is an entry of its own, ready to be copied to OAM
    SHEET_SIDE = 16,        // a sprite's rows of patterns are this many apart
};

typedef struct RomPlace {
    unsigned bank, offset;
} RomPlace;

// An entry of the directory. It describes a table, whose rows fill one bank after another without crossing.
// A picture in pages has no table: `table.offset` is the handle of its first page, which the others follow,
// `rows_per_bank` is how many lie side by side, and `cell_width` is the step between them.
// An animation's also describes its sprite, for actors: `columns` is its handle, `rows` has the half width
// and height of its usual box, and the cell is its size. A world's header takes the place of two entries.
typedef struct Entry {
    RomPlace table;
    unsigned row_size, rows_per_bank;
    unsigned columns, rows;  // a picture's furthest x and y; the address that palettes go to, and nothing
    unsigned pattern_bank;
    unsigned mode;  // a PictureMode, the attribute of tiles, or whether an animation loops
    unsigned cell_width, cell_height;
    unsigned palettes;  // the handle of palettes to load with it, or 0
} Entry;

typedef enum PictureMode { PICTURE_SMALL, PICTURE_IN_STRIPS, PICTURE_LARGE, PICTURE_IN_PAGES } PictureMode;

typedef struct RomBank {
    size_t used;
    bool is_sheet;
    uint16_t sheet[SHEET_SIDE];  // a bit for each pattern that a sprite has taken
} RomBank;

// It may grow past what the console holds: the caller checks.
typedef struct Rom {
    Buffer bytes;  // whole banks, from the first after the code's
    RomBank *banks;
    size_t bank_count, bank_capacity;
    size_t directory_used;
} Rom;

void rom_begin(Rom *rom, size_t directory_size);

// These put bytes in the first bank with room, or from the start of new banks.
RomPlace rom_add(Rom *rom, ZilchBytes bytes);
RomPlace rom_add_banks(Rom *rom, ZilchBytes bytes);

// Returns an entry with the table's fields filled in.
Entry rom_add_table(Rom *rom, ZilchBytes rows, size_t row_size);

// Adds a sprite's patterns, which come row by row. Nothing else may be added between the first sprite and
// rom_end_sprites.
RomPlace rom_add_sprite(Rom *rom, const uint8_t *patterns, int columns, int rows);
void rom_end_sprites(Rom *rom);

// These return the handle.
uint16_t rom_add_entry(Rom *rom, Entry entry);
uint16_t rom_add_sprite_entries(Rom *rom, ZilchBytes entries);

void rom_free(Rom *rom);

#endif
