// Makes identifiers of any text, and keeps a table of them in which no two are alike.
#include "tools/project/names.h"

#include <ctype.h>
#include <string.h>

#include "tools/project/files.h"

enum { FIRST_ACCENTED = 0xC0, FIRST_COMBINING = 0x300, LAST_COMBINING = 0x36F };

// The letters from U+00C0 to U+017F without their accents.
static const char plain_letters[] = "AAAAAAACEEEEIIIIDNOOOOO OUUUUYTSAAAAAAACEEEEIIIIDNOOOOO OUUUUYTY"
                                    "AAAAAACCCCCCCCDDDDEEEEEEEEEEGGGGGGGGHHHHIIIIIIIIIIIIJJKKKLLLLLLL"
                                    "LLLNNNNNNNNNOOOOOOOORRRRRRSSSSSSSSTTTTTTUUUUUUUUUUUUWWYYYZZZZZZS";

// A byte that is not part of UTF-8 counts as Latin-1.
static uint32_t take_character(Span *text)
{
    const uint8_t *bytes = (const uint8_t *)text->start;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : bytes[0] >= 0xC0 ? 2 : 1;
    uint32_t code = length == 1 ? bytes[0] : bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i == text->length || (bytes[i] & 0xC0) != 0x80) {
            code = bytes[0];
            length = 1;
            break;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    *text = (Span){text->start + length, text->length - length};
    return code;
}

void identifier_append(Buffer *identifier, Span text)
{
    bool new_word = true;
    while (text.length > 0) {
        uint32_t code = take_character(&text);
        if (code >= FIRST_ACCENTED && code < FIRST_ACCENTED + sizeof plain_letters - 1) {
            code = (uint8_t)plain_letters[code - FIRST_ACCENTED];
        }
        if (code >= FIRST_COMBINING && code <= LAST_COMBINING) {
            continue;  // macOS stores an accent after its letter
        }
        if (code < FIRST_ACCENTED && (code > 'z' || !isalnum((int)code))) {
            new_word = true;
            continue;
        }
        buffer_fill(identifier, '_', new_word && identifier->size > 0);
        new_word = false;
        if (code < FIRST_ACCENTED) {
            buffer_append_u8(identifier, (uint8_t)toupper((int)code));
        } else {
            buffer_printf(identifier, "U%04X", (unsigned)code);
        }
    }
}

static bool check_name(const Constants *constants, Constant constant, Diagnostics *diag)
{
    Place place = place_file(constant.path);
    const json_t *taken = json_object_get(constants->places, constant.name);
    const char *other = taken ? constants->list.items[json_integer_value(taken)].path : NULL;
    if (other && other == constant.path) {
        diag_error(diag, place, "two things in this file would both be called %s", constant.name);
        diag_help(diag, "rename one of those tags, layers or objects");
        return false;
    }
    if (other) {
        diag_error(diag, place, "this file and %s would both define %s", other, constant.name);
        diag_help(diag, "rename one; or, to leave one out, begin its name with _");
        return false;
    }
    // The assembler sees no difference between these and the macros of stdio.asm.
    if (taken || word_is_among(span_of(constant.name), "DATA_SAVE DATA_LOAD")) {
        diag_error(diag, place, "this file would define %s, which the SDK uses", constant.name);
    } else if (strlen(constant.name) > NAME_MAX_LENGTH) {
        diag_error(diag, place, "a name may have %d characters, and %s has more", NAME_MAX_LENGTH,
                   constant.name);
    } else {
        return true;
    }
    diag_help(diag, "rename it, or give it a \"name\" under \"settings\" in " MANIFEST_NAME);
    return false;
}

bool constants_add(Constants *constants, Constant constant, Diagnostics *diag)
{
    if (!check_name(constants, constant, diag)) {
        return false;
    }
    constants->places = constants->places ? constants->places : memory_checked(json_object());
    json_object_set_new(constants->places, constant.name, json_integer((json_int_t)constants->list.count));
    constant.name = arena_string(&constants->memory, span_of(constant.name));
    LIST_ADD(&constants->memory, constants->list) = constant;
    return true;
}

void constants_write(const Constants *constants, const char *comment, Buffer *out)
{
    const char *path = NULL;
    for (size_t i = 0; i < constants->list.count; i++) {
        const Constant *constant = &constants->list.items[i];
        if (i == 0 || constant->listed_path != path) {
            path = constant->listed_path;
            buffer_append_u8(out, '\n');
            if (path) {  // the quotes keep a last backslash from joining the next line to the comment
                buffer_printf(out, "%s \"", comment);
                buffer_append_printable(out, span_of(path));
                buffer_printf(out, "\"\n");
            }
        }
        buffer_printf(out, "#define %s %ld\n", constant->name, constant->value);
    }
}

void constants_free(Constants *constants)
{
    json_decref(constants->places);
    arena_free(&constants->memory);
}
