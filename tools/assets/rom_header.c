// z80_rom.h: a C array of bytes. Of several arrays, as in a sketch, the one called z80_rom is read.
#include <ctype.h>
#include <string.h>

#include "tools/assets/rom_image.h"

enum { ROW_BYTES = 16, MAX_ARRAY_SIZE = 1 << 20 };

typedef struct Reader {
    const Source *source;
    Diagnostics *diag;
    const char *at, *end;
    Span token;  // empty at the end
} Reader;

// ---- Tokens

static bool is_at(const Reader *reader, const char *text)
{
    return (size_t)(reader->end - reader->at) >= strlen(text) && memcmp(reader->at, text, strlen(text)) == 0;
}

static void skip_blanks(Reader *reader)
{
    while (reader->at < reader->end) {
        if (is_at(reader, "//") || is_at(reader, "#")) {
            while (reader->at < reader->end && !is_at(reader, "\n") && !is_at(reader, "\r")) {
                reader->at++;
            }
        } else if (is_at(reader, "/*")) {
            for (reader->at += 2; reader->at < reader->end && !is_at(reader, "*/"); reader->at++) {
            }
            reader->at += reader->at < reader->end ? 2 : 0;
        } else if (isspace((unsigned char)*reader->at)) {
            reader->at++;
        } else {
            return;
        }
    }
}

static bool is_in_word(const Reader *reader)
{
    return reader->at < reader->end && (isalnum((unsigned char)*reader->at) || *reader->at == '_');
}

static void advance(Reader *reader)
{
    skip_blanks(reader);
    const char *start = reader->at;
    while (is_in_word(reader)) {
        reader->at++;
    }
    reader->at += reader->at == start && start < reader->end;
    reader->token = (Span){start, (size_t)(reader->at - start)};
}

static bool take(Reader *reader, const char *token)
{
    bool matches = span_is(reader->token, token);
    if (matches) {
        advance(reader);
    }
    return matches;
}

// A C integer constant.
static bool to_number(Span word, uint64_t max, uint64_t *value)
{
    while (word.length > 1 && strchr("uUlL", word.start[word.length - 1])) {
        word.length--;
    }
    Span prefix = {word.start, word.length > 2 ? 2 : 0},
         digits = {word.start + prefix.length, word.length - prefix.length};
    if (span_is(prefix, "0x") || span_is(prefix, "0b")) {
        return span_to_number(digits, span_is(prefix, "0x") ? 16 : 2, max, value);
    }
    return word.length > 0 && span_to_number(word, word.start[0] == '0' ? 8 : 10, max, value);
}

// ---- Arrays

typedef struct Array {
    Span name, size;  // the size is empty unless it is one token
    Reader values;    // at the first
} Array;

// array: NAME '[' size ']' attributes '=' '{'
static bool find_array(Reader *reader, Array *array)
{
    while (reader->token.length > 0) {
        Span name = reader->token;
        advance(reader);
        if (!span_is(reader->token, "[")) {
            continue;
        }
        advance(reader);
        Span size = reader->token;
        size_t tokens = 0;
        for (; reader->token.length > 0 && !take(reader, "]"); advance(reader)) {
            tokens++;
        }
        while (reader->token.length > 0 && !strchr("=;{}[", reader->token.start[0])) {
            advance(reader);
        }
        take(reader, "=");
        if (take(reader, "{")) {
            *array = (Array){name, {size.start, tokens == 1 ? size.length : 0}, *reader};
            return true;
        }
    }
    return false;
}

static bool read_values(Reader *reader, Buffer *image)
{
    while (!take(reader, "}")) {
        Place place = place_in(reader->source, reader->token);
        uint64_t value;
        if (reader->token.length == 0) {
            diag_error(reader->diag, place, "the file stops before the array's closing brace");
            diag_help(reader->diag, "it may have been cut short; build or copy it again");
            return false;
        }
        if (!to_number(reader->token, UINT8_MAX, &value)) {
            return diag_error(reader->diag, place, "expected a byte, from 0x00 to 0xFF");
        }
        buffer_append_u8(image, (uint8_t)value);
        advance(reader);
        if (!take(reader, ",") && reader->token.length > 0 && !span_is(reader->token, "}")) {
            return diag_error(reader->diag, place_in(reader->source, reader->token), "expected a comma");
        }
    }
    return true;
}

// As in C, an array that is longer than its values ends in zeros.
static bool fit_to_size(const Array *array, Buffer *image)
{
    uint64_t size;
    if (!to_number(array->size, UINT64_MAX, &size)) {
        return true;
    }
    const Reader *reader = &array->values;
    Place place = place_in(reader->source, array->size);
    if (size > MAX_ARRAY_SIZE) {
        return diag_error(reader->diag, place, "the array is far bigger than a Z80's memory");
    }
    if (size < image->size) {
        return diag_error(reader->diag, place, "the array's size is given as %u, but it holds %zu bytes",
                          (unsigned)size, image->size);
    }
    buffer_fill(image, 0, (size_t)size - image->size);
    return true;
}

bool rom_image_parse_header(const Source *source, Buffer *image, Diagnostics *diag)
{
    Reader reader = {source, diag, source->text.start, source->text.start + source->text.length, {0}};
    Array array = {0};
    size_t count = 0;
    advance(&reader);
    while (!span_is(array.name, "z80_rom") && find_array(&reader, &array)) {
        count++;
    }
    if (count == 0 || (count > 1 && !span_is(array.name, "z80_rom"))) {
        diag_error(diag, place_file(source->path),
                   count ? "of the file's arrays, none is called z80_rom"
                         : "the file holds no array of bytes");
        diag_help(diag, "a ROM's header reads: const uint8_t z80_rom[2] = { 0xF3, 0x76, };");
        return false;
    }
    return read_values(&array.values, image) && fit_to_size(&array, image);
}

void rom_image_write_header(ZilchBytes image, Buffer *text)
{
    buffer_printf(text, "const uint8_t z80_rom[%zu] = {\n", image.size);
    for (size_t i = 0; i < image.size; i++) {
        bool ends_row = (i + 1) % ROW_BYTES == 0 || i + 1 == image.size;
        buffer_printf(text, "%s0x%02X,%s", i % ROW_BYTES == 0 ? "  " : " ", image.data[i],
                      ends_row ? "\n" : "");
    }
    buffer_printf(text, "};\n");
}
