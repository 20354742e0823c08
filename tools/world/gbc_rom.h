// A Game Boy Color cartridge as it is put together. sdk/gbc has the code that reads it.
//
//     banks 0 and 1   the header and the code
//     bank 2          the text box's tiles, then the index: an entry of 16 bytes for each asset
//     the rest        what the entries point to
#ifndef ZILCH_TOOLS_WORLD_GBC_ROM_H
#define ZILCH_TOOLS_WORLD_GBC_ROM_H

#include "tools/world/world.h"

#define GBC_FONT "gbc/font.png"  // in the SDK

enum {
    GBC_BANK_SIZE = 0x4000,
    GBC_MAX_BANKS = 512,  // of an MBC5
    GBC_CODE_SIZE = 2 * GBC_BANK_SIZE,
    GBC_TILE_SIZE = 16,
    GBC_COLOURS = 4,
    GBC_ENTRY_SIZE = 16,
    GBC_MAX_ENTRIES = 900,
    GBC_LOGO_START = 0x104,
    GBC_LOGO_SIZE = 48,
};

// Start one with gbc_rom_begin, and release it with buffer_free(&rom.bytes).
typedef struct GbcRom {
    Buffer bytes;
    size_t entry_count;
} GbcRom;

// `font` is a picture of 96 glyphs from the space on.
bool gbc_rom_begin(GbcRom *rom, const char *font, Diagnostics *diag);

// Adds bytes, and returns their offset, which is a multiple of `alignment`. They lie within a bank, or start
// one.
size_t gbc_rom_add(GbcRom *rom, ZilchBytes bytes, size_t alignment);

// Moves an entry into the index, and returns its number. Those past the limit are only counted.
uint16_t gbc_rom_add_entry(GbcRom *rom, Buffer *entry);

// Puts the code in, pads the ROM to a size that exists, and writes the header. Reports one that is too large.
bool gbc_rom_finish(GbcRom *rom, ZilchBytes code, const char *title, Place place, Diagnostics *diag);

// The runtime's form of an offset in the ROM: a bank and an address, of 16 bits each.
void gbc_append_far(Buffer *out, size_t offset);

// From the console's order of channels.
void gbc_append_colour(Buffer *out, uint16_t colour);

// From places in a palette, a byte a pixel.
void gbc_encode_tile(uint8_t tile[GBC_TILE_SIZE], const uint8_t pixels[WORLD_CELL_PIXELS]);

// ---- gbc_map.c

// Adds a world's cells, tiles and palettes, and appends the first 12 bytes of its entry.
void gbc_map_add(GbcRom *rom, const World *world, Buffer *entry);

#endif
