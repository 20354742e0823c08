#include "tools/assets/rom_image.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"

bool rom_form_of_path(const char *path, RomForm *form)
{
    static const struct {
        const char *extension;
        RomForm form;
    } forms[] = {{".bin", ROM_BINARY},    {".rom", ROM_BINARY},     {".ihx", ROM_INTEL_HEX},
                 {".hex", ROM_INTEL_HEX}, {".ihex", ROM_INTEL_HEX}, {".h", ROM_HEADER},
                 {".ino", ROM_HEADER}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        if (span_is(span_of(path_extension(path)), forms[i].extension)) {
            *form = forms[i].form;
            return true;
        }
    }
    return false;
}

static bool starts_with_record(Span text)
{
    enum { SHORTEST_RECORD = 11 };
    Span word;
    uint64_t number;
    return span_take_word(&text, " \t\r\n", &word) && word.length >= SHORTEST_RECORD &&
           word.start[0] == ':' &&
           span_to_number((Span){word.start + 1, SHORTEST_RECORD - 1}, 16, UINT64_MAX, &number);
}

// No Z80 program begins as Intel HEX does, whatever its file is called.
static RomForm form_of(const char *path, const Buffer *content)
{
    RomForm form = ROM_BINARY;
    const char *text = buffer_text(content);
    if (starts_with_record(source_from_bytes(path, buffer_bytes(content)).text)) {
        return ROM_INTEL_HEX;
    }
    bool is_array = strlen(text) == content->size && strstr(text, "z80_rom") && strchr(text, '{');
    return rom_form_of_path(path, &form) || !is_array ? form : ROM_HEADER;
}

// A program that does anything has bytes that no text holds, such as 0 to 3.
static bool check_not_text(const char *path, const Buffer *content, Diagnostics *diag)
{
    RomForm form;
    Span text = source_from_bytes(path, buffer_bytes(content)).text;
    bool is_text = !rom_form_of_path(path, &form) && memchr(text.start, '\n', text.length);
    for (size_t i = 0; is_text && i < text.length; i++) {
        is_text = (uint8_t)text.start[i] >= ' ' || isspace(text.start[i]);
    }
    if (is_text) {
        diag_error(diag, place_file(path), "this is text, but neither Intel HEX nor an array called z80_rom");
        diag_help(diag, "if it is a program's source, build it, and name the .bin or the .ihx");
    }
    return !is_text;
}

bool rom_image_read(const char *path, Buffer *image, Diagnostics *diag)
{
    if (!file_read(path, ROM_FILE_MAX_SIZE, image, diag)) {
        return false;
    }
    if (image->size >= sizeof ZILCH_PACKAGE_SIGNATURE &&
        memcmp(image->data, ZILCH_PACKAGE_SIGNATURE, sizeof ZILCH_PACKAGE_SIGNATURE) == 0) {
        diag_error(diag, place_file(path), "this is a game for the console, not a ROM for the OLED board");
        diag_help(diag, "leave out --machine");
        return false;
    }
    RomForm form = form_of(path, image);
    if (form == ROM_BINARY) {
        return check_not_text(path, image, diag);
    }
    Buffer content = *image;
    *image = (Buffer){0};
    Source source = source_from_bytes(path, buffer_bytes(&content));
    bool ok = true;
    if (strlen(buffer_text(&content)) < content.size) {  // as UTF-16 is
        buffer_free(&content);
        ok = file_read_text(path, ROM_FILE_MAX_SIZE, &content, &source, diag);
    }
    ok = ok && (form == ROM_INTEL_HEX ? rom_image_parse_hex : rom_image_parse_header)(&source, image, diag);
    buffer_free(&content);
    return ok;
}

bool rom_image_check_size(const char *path, size_t size, ZilchOledProfile profile, Diagnostics *diag)
{
    size_t limit = zilch_oled_rom_size(profile);
    if (size == 0) {
        return diag_error(diag, place_file(path), "the image is empty: it has no byte below address $8000");
    }
    if (size <= limit) {
        return true;
    }
    diag_error(diag, place_file(path), "the image is %zu bytes, %zu more than the board's %zu bytes of ROM",
               size, size - limit, limit);
    if (size <= ZILCH_OLED_ROM_SIZE_32K) {
        diag_help(diag, "shorten the program; or, for a board with 32 KB of ROM, choose the machine oled-32k "
                        "with --machine or in zilch.json");
    } else {
        diag_help(diag,
                  "even the machine oled-32k has ROM only below $8000; keep variables out of the image");
    }
    return false;
}
