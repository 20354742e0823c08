// The header is as Pan Docs describes it, in "The Cartridge Header".
#include "tools/world/gbc_rom.h"

#include <ctype.h>
#include <string.h>

enum {
    BANK_ADDRESS = 0x4000,
    UNUSED = 0xFF,

    GLYPHS = 96,
    ENTRIES_START = GBC_CODE_SIZE + 0x700,
    PAPER = 1,  // the text box shuns colour 0, which sprites would show through
    TRIM = 2,
    INK = 3,
    BORDER_TILES = 2,

    TITLE = 0x134,
    TITLE_LENGTH = 11,
    COLOUR_FLAG = 0x143,
    NEW_LICENSEE = 0x144,
    CARTRIDGE_TYPE = 0x147,
    ROM_SIZE = 0x148,
    DESTINATION = 0x14A,
    OLD_LICENSEE = 0x14B,
    HEADER_CHECKSUM = 0x14D,
    GLOBAL_CHECKSUM = 0x14E,
    HEADER_END = 0x150,

    COLOUR_ONLY = 0xC0,
    MBC5 = 0x19,
    OVERSEAS = 0x01,
    SEE_NEW_LICENSEE = 0x33,
};

void gbc_append_far(Buffer *out, size_t offset)
{
    buffer_append_le16(out, (uint16_t)(offset / GBC_BANK_SIZE));
    buffer_append_le16(out, (uint16_t)(BANK_ADDRESS + offset % GBC_BANK_SIZE));
}

void gbc_append_colour(Buffer *out, uint16_t colour)
{
    buffer_append_le16(out, (uint16_t)((colour & 0x1F) << 10 | (colour & 0x3E0) | (colour >> 10 & 0x1F)));
}

void gbc_encode_tile(uint8_t tile[GBC_TILE_SIZE], const uint8_t pixels[WORLD_CELL_PIXELS])
{
    for (int y = 0; y < WORLD_CELL_SIDE; y++) {
        unsigned low = 0, high = 0;
        for (int x = 0; x < WORLD_CELL_SIDE; x++, pixels++) {
            low = low << 1 | (*pixels & 1U);
            high = high << 1 | (*pixels >> 1 & 1U);
        }
        *tile++ = (uint8_t)low;
        *tile++ = (uint8_t)high;
    }
}

// ---- The text box

// A glyph's ink is its light pixels. Any others are a shadow, which so small a screen does better without.
static void add_glyphs(GbcRom *rom, const Drawing *font)
{
    enum { LIGHT_GREEN = 0x200 };
    Drawing glyph = drawing_new(WORLD_CELL_SIDE, WORLD_CELL_SIDE);
    int across = (font->width + WORLD_CELL_SIDE - 1) / WORLD_CELL_SIDE;
    for (int i = 0; i < GLYPHS; i++) {
        uint8_t pixels[WORLD_CELL_PIXELS];
        drawing_cut(&glyph, font, i % across * WORLD_CELL_SIDE, i / across * WORLD_CELL_SIDE, 0);
        for (int k = 0; k < WORLD_CELL_PIXELS; k++) {
            pixels[k] = glyph.inks[k] & LIGHT_GREEN ? INK : PAPER;
        }
        gbc_encode_tile(buffer_extend(&rom->bytes, GBC_TILE_SIZE), pixels);
    }
    free(glyph.inks);
}

// The box's top edge, and an arrow in it that says there is more to read.
static void add_border(GbcRom *rom)
{
    for (int arrow = 0; arrow < BORDER_TILES; arrow++) {
        uint8_t pixels[WORLD_CELL_PIXELS];
        for (int k = 0; k < WORLD_CELL_PIXELS; k++) {
            int x = k % WORLD_CELL_SIDE, y = k / WORLD_CELL_SIDE;
            bool in_arrow = arrow && y >= 4 && abs(x - 3) <= 6 - y;
            pixels[k] = y == 1 || in_arrow ? INK : y == 2 ? TRIM : PAPER;
        }
        gbc_encode_tile(buffer_extend(&rom->bytes, GBC_TILE_SIZE), pixels);
    }
}

bool gbc_rom_begin(GbcRom *rom, const char *font, Diagnostics *diag)
{
    *rom = (GbcRom){0};
    Image image;
    if (!image_read(&image, font, 0, diag)) {
        return false;
    }
    size_t translucent = 0;
    Drawing drawing = drawing_from_image(&image, NO_COLOUR_KEY, &translucent);
    buffer_fill(&rom->bytes, UNUSED, GBC_CODE_SIZE);
    add_glyphs(rom, &drawing);
    add_border(rom);
    buffer_fill(&rom->bytes, UNUSED, GBC_CODE_SIZE + GBC_BANK_SIZE - rom->bytes.size);
    free(drawing.inks);
    image_free(&image);
    return true;
}

// ---- Assets

size_t gbc_rom_add(GbcRom *rom, ZilchBytes bytes, size_t alignment)
{
    buffer_fill(&rom->bytes, UNUSED, -rom->bytes.size % alignment);
    if (rom->bytes.size % GBC_BANK_SIZE + bytes.size > GBC_BANK_SIZE) {
        buffer_fill(&rom->bytes, UNUSED, -rom->bytes.size % GBC_BANK_SIZE);
    }
    size_t offset = rom->bytes.size;
    buffer_append(&rom->bytes, bytes.data, bytes.size);
    return offset;
}

uint16_t gbc_rom_add_entry(GbcRom *rom, Buffer *entry)
{
    if (rom->entry_count < GBC_MAX_ENTRIES) {
        memcpy(rom->bytes.data + ENTRIES_START + rom->entry_count * GBC_ENTRY_SIZE, entry->data, entry->size);
    }
    buffer_free(entry);
    return (uint16_t)rom->entry_count++;
}

// ---- The header

static void write_header(uint8_t *rom, size_t size, const char *title)
{
    memset(rom + TITLE, 0, HEADER_END - TITLE);
    for (size_t length = 0; *title && length < TITLE_LENGTH; title++) {
        if (*title >= ' ' && *title <= 'z' && *title != '`') {
            rom[TITLE + length++] = (uint8_t)toupper(*title);
        }
    }
    rom[COLOUR_FLAG] = COLOUR_ONLY;
    rom[NEW_LICENSEE] = rom[NEW_LICENSEE + 1] = '0';
    rom[CARTRIDGE_TYPE] = MBC5;
    while ((size_t)GBC_CODE_SIZE << rom[ROM_SIZE] < size) {
        rom[ROM_SIZE]++;
    }
    rom[DESTINATION] = OVERSEAS;
    rom[OLD_LICENSEE] = SEE_NEW_LICENSEE;
    for (size_t i = TITLE; i < HEADER_CHECKSUM; i++) {
        rom[HEADER_CHECKSUM] = (uint8_t)(rom[HEADER_CHECKSUM] - rom[i] - 1);
    }
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum += rom[i];
    }
    rom[GLOBAL_CHECKSUM] = (uint8_t)(sum >> 8);
    rom[GLOBAL_CHECKSUM + 1] = (uint8_t)sum;
}

bool gbc_rom_finish(GbcRom *rom, ZilchBytes code, const char *title, Place place, Diagnostics *diag)
{
    size_t size = GBC_CODE_SIZE, limit = (size_t)GBC_MAX_BANKS * GBC_BANK_SIZE;
    if (rom->bytes.size > limit) {
        diag_error(diag, place, "the cartridge would have at least %zu KiB, and the largest has %zu",
                   rom->bytes.size / 1024, limit / 1024);
        diag_help(diag, "leave out a map, or draw the maps with fewer different tiles");
        return false;
    }
    if (rom->entry_count > GBC_MAX_ENTRIES) {
        diag_error(diag, place,
                   "there are %zu maps, lists of objects, animations and data files, and the limit is %d",
                   rom->entry_count, GBC_MAX_ENTRIES);
        diag_help(diag, "leave some out: begin a file's name with _");
        return false;
    }
    while (size < rom->bytes.size) {
        size *= 2;
    }
    buffer_fill(&rom->bytes, UNUSED, size - rom->bytes.size);
    memcpy(rom->bytes.data, code.data, code.size);
    write_header(rom->bytes.data, size, title);
    return true;
}
