// YY-CHR's patterns, master colours and palettes. None has a signature, so what is taken for one by mistake
// is told by its own. The ROM header is described at https://www.nesdev.org/wiki/NES_2.0.
#include "tools/assets/yychr.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "tools/assets/file_kind.h"
#include "tools/assets/palette.h"

enum {
    NES_TILE_SIZE = 16,
    INES_HEADER_SIZE = 16,
    INES_TRAINER_SIZE = 512,
    INES_PRG_UNIT = 16384,
    INES_CHR_UNIT = 8192,
    COLOURS_SIZE = 3 * YYCHR_COLOURS,
    SAVED_SIZE_FACTOR = 4,  // YY-CHR saves 256 colours and 256 entries, of which the first 64 count
};

static bool has_at(ZilchBytes file, size_t offset, const char *text)
{
    return file.size >= offset + strlen(text) && memcmp(file.data + offset, text, strlen(text)) == 0;
}

// ---- NES tiles

static uint64_t ines_area_size(unsigned low, unsigned high, unsigned unit)
{
    if (high != 0x0F) {
        return (uint64_t)(high << 8 | low) * unit;
    }
    unsigned exponent = low >> 2 < 40 ? low >> 2 : 40;  // any more is as far past the file's end
    return ((uint64_t)1 << exponent) * (2 * (low & 3) + 1);
}

static bool find_ines_tiles(ZilchBytes *file, const char *path, Diagnostics *diag)
{
    const uint8_t *header = file->data;
    uint64_t start = INES_HEADER_SIZE, size = 0;
    if (file->size >= INES_HEADER_SIZE) {
        unsigned high = (header[7] & 0x0C) == 0x08 ? header[9] : 0;  // only NES 2.0 has these bits
        start += (header[6] & 0x04 ? INES_TRAINER_SIZE : 0U);
        start += ines_area_size(header[4], high & 0x0F, INES_PRG_UNIT);
        size = ines_area_size(header[5], high >> 4, INES_CHR_UNIT);
        if (size == 0) {
            diag_error(diag, place_file(path), "this NES ROM has no tiles: its iNES header gives no CHR ROM");
            diag_help(diag, "copy the tiles that its program holds to a new file in YY-CHR");
            return false;
        }
    }
    if (start + size > file->size) {
        diag_error(diag, place_file(path),
                   "this file is cut off: it has %zu bytes, and its iNES header needs %" PRIu64, file->size,
                   start + size);
        diag_help(diag, "copy it again from where it came");
        return false;
    }
    *file = (ZilchBytes){file->data + start, (size_t)size};
    return true;
}

static bool append_nes_tiles(Buffer *patterns, const char *path, ZilchBytes tiles, Diagnostics *diag)
{
    if (tiles.size == 0 || tiles.size % NES_TILE_SIZE != 0) {
        if (tiles.size == 0 || file_kind(tiles) != FILE_UNKNOWN) {
            file_kind_refuse(path, tiles, "a file of NES tiles", diag);
        } else {
            diag_error(diag, place_file(path), "this file is cut off: tile %zu has %zu of its %d bytes",
                       tiles.size / NES_TILE_SIZE, tiles.size % NES_TILE_SIZE, NES_TILE_SIZE);
        }
        diag_help(diag, "save it again from YY-CHR, in the format 2BPP NES");
        return false;
    }
    uint8_t *out = buffer_extend(patterns, tiles.size / NES_TILE_SIZE * PATTERN_SIZE);
    for (const uint8_t *tile = tiles.data; tile < tiles.data + tiles.size; tile += NES_TILE_SIZE) {
        for (int y = 0; y < TILE_SIZE; y++) {
            for (int shift = TILE_SIZE - 2; shift >= 0; shift -= 2) {
                int low = tile[y] >> shift, high = tile[TILE_SIZE + y] >> shift;
                *out++ = (uint8_t)((high & 2) << 4 | (low & 2) << 3 | (high & 1) << 1 | (low & 1));
            }
        }
    }
    return true;
}

// ---- Pictures

// Orders colours from dark to light, after transparency, which is 0.
static uint64_t shade_of(Colour colour)
{
    uint64_t brightness = 1 + 299U * colour.red + 587U * colour.green + 114U * colour.blue;
    return colour.alpha <= OPAQUE / 2 ? 0 : brightness << 16 | (unsigned)(colour.red << 8 | colour.green);
}

static size_t count_darker(const uint64_t *shades, size_t count, uint64_t shade)
{
    size_t darker = 0;
    while (darker < count && shades[darker] < shade) {
        darker++;
    }
    return darker;
}

static bool number_shades(Image *values, const Image *image, const char *path, Diagnostics *diag)
{
    uint64_t shades[YYCHR_PALETTE_SIZE];
    size_t count = 0;
    for (size_t i = 0; i < image_area(image); i++) {
        uint64_t shade = shade_of(image->colours[i]);
        size_t place = count_darker(shades, count, shade);
        if (place < count && shades[place] == shade) {
            continue;
        }
        if (count == YYCHR_PALETTE_SIZE) {
            diag_error(diag, place_file(path),
                       "patterns have 4 colours, transparency included, and there is a fifth at x=%zu, y=%zu",
                       i % image->width, i / image->width);
            diag_help(diag, "draw in 4 shades, or in indexed colour with 4 indices to a palette");
            return false;
        }
        memmove(shades + place + 1, shades + place, (count++ - place) * sizeof *shades);
        shades[place] = shade;
    }
    for (size_t i = 0; i < image_area(image); i++) {
        values->indices[i] = (uint8_t)count_darker(shades, count, shade_of(image->colours[i]));
    }
    return true;
}

static bool append_picture(Buffer *patterns, const char *path, ZilchBytes file, Diagnostics *diag)
{
    Image image;
    if (!image_decode(&image, path, file, 0, diag)) {
        return false;
    }
    Image values = image_new(image.width, image.height, IMAGE_SHORT_PALETTE);
    for (size_t i = 0; image.indices && i < image_area(&image); i++) {
        bool is_clear = shade_of(image.palette[image.indices[i]]) == 0;
        values.indices[i] = is_clear ? 0 : image.indices[i] % YYCHR_PALETTE_SIZE;
    }
    bool ok = (image.indices || number_shades(&values, &image, path, diag)) &&
              chr_append_tiles(patterns, &values, path, diag);
    image_free(&values);
    image_free(&image);
    return ok;
}

// Tiles may begin with the two bytes that mark a BMP or an Aseprite file, so there the name decides.
static bool is_picture(const char *path, ZilchBytes file)
{
    FileKind kind = file_kind(file);
    Span extension = span_of(path_extension(path));
    return kind == FILE_PNG || ((kind == FILE_BMP || kind == FILE_ASEPRITE) && !span_is(extension, ".nes") &&
                                !span_is(extension, ".chr"));
}

bool yychr_append_patterns(Buffer *patterns, const char *path, ZilchBytes file, Diagnostics *diag)
{
    if (is_picture(path, file)) {
        return append_picture(patterns, path, file, diag);
    }
    return (!has_at(file, 0, "NES\x1A") || find_ines_tiles(&file, path, diag)) &&
           append_nes_tiles(patterns, path, file, diag);
}

// ---- Colours and palettes

// Whether it is lines of text, in UTF-8 or UTF-16.
static bool is_text(ZilchBytes file)
{
    bool is_wide = has_at(file, 0, "\xFF\xFE") || has_at(file, 0, "\xFE\xFF");
    size_t plain = 0, line_ends = 0;
    for (size_t i = 0; i < file.size; i++) {
        uint8_t byte = file.data[i];
        if (byte < ' ' && !isspace(byte) && byte != 0x1A && !(is_wide && byte == 0)) {
            return false;
        }
        plain += byte < 0x80;
        line_ends += byte == '\n' || byte == '\r';
    }
    return line_ends > 0 && plain > file.size / 4 * 3;
}

// `needed` is the number of bytes that count. A table of YY-CHR's own size may look like text by chance.
static bool check_table(const char *path, ZilchBytes file, size_t needed, const char *what, Diagnostics *diag)
{
    bool has_usual_size = file.size == needed || file.size == SAVED_SIZE_FACTOR * needed;
    Span text = source_from_bytes(path, file).text;
    ZilchBytes content = {(const uint8_t *)text.start, text.length};
    const char *other = has_at(content, 0, "JASC-PAL")                       ? "a JASC text palette"
                        : has_at(content, 0, "GIMP Palette")                 ? "a GIMP text palette"
                        : has_at(file, 0, "RIFF") && has_at(file, 8, "PAL ") ? "a RIFF palette"
                        : !has_usual_size && is_text(file)                   ? "a text file"
                                                                             : NULL;
    if (file.size == 0 || (!has_usual_size && file_kind(file) != FILE_UNKNOWN)) {
        file_kind_refuse(path, file, what, diag);
    } else if (other) {
        diag_error(diag, place_file(path), "this is %s, not %s", other, what);
    } else if (file.size < needed) {
        diag_error(diag, place_file(path), "this file is cut off: it has %zu bytes, and %s has at least %zu",
                   file.size, what, needed);
    } else {
        return true;
    }
    diag_help(diag, "save it from YY-CHR's Palette menu, which writes %zu bytes", SAVED_SIZE_FACTOR * needed);
    return false;
}

bool yychr_read_colours(uint16_t colours[YYCHR_COLOURS], const char *path, ZilchBytes file, Diagnostics *diag)
{
    if (!check_table(path, file, COLOURS_SIZE, "a binary .pal of YY-CHR", diag)) {
        return false;
    }
    for (int i = 0; i < YYCHR_COLOURS; i++) {
        const uint8_t *rgb = file.data + 3 * i;
        colours[i] = colour_from_rgb((uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]));
    }
    return true;
}

bool yychr_read_palettes(uint8_t entries[YYCHR_ENTRIES], const char *path, ZilchBytes file, Diagnostics *diag)
{
    if (!check_table(path, file, YYCHR_ENTRIES, "a binary .dat of YY-CHR", diag)) {
        return false;
    }
    for (int i = 0; i < YYCHR_ENTRIES; i++) {
        if (file.data[i] >= YYCHR_COLOURS) {
            diag_error(diag, place_file(path),
                       "entry %d of palette %d is colour %d, and the master colours are 0 to %d",
                       i % YYCHR_PALETTE_SIZE, i / YYCHR_PALETTE_SIZE, file.data[i], YYCHR_COLOURS - 1);
            diag_help(diag, "choose it from the first four rows of YY-CHR's colours");
            return false;
        }
        entries[i] = file.data[i];
    }
    return true;
}

void yychr_append_palette_bank(Buffer *bank, const uint16_t colours[YYCHR_COLOURS],
                               const uint8_t entries[YYCHR_ENTRIES])
{
    for (int palette = 0; palette < PALETTE_COUNT; palette++) {
        for (int i = 0; i < COLOURS_PER_PALETTE; i++) {
            buffer_append_le16(
                bank, i < YYCHR_PALETTE_SIZE ? colours[entries[palette * YYCHR_PALETTE_SIZE + i]] : 0);
        }
    }
    buffer_fill(bank, 0xFF, ZILCH_BANK_SIZE - sizeof(uint16_t) * PALETTE_COUNT * COLOURS_PER_PALETTE);
}
