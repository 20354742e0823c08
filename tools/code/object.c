// An object is text, with numbers in hexadecimal:
//
//     XL3                               addresses have 3 bytes, low first. From SDCC 4.5 they have 4
//     A _CODE size 12A flags 0 addr 0   an area
//     S _main Def00003E                 a name in the area above it; absolute if there is none
//     S _other Ref000000                a name from elsewhere
//     T 0D 00 00 CD 00 00               an offset, and bytes to go there
//     R 00 00 01 00 02 04 07 00         their area, and for each fixup a mode, a place in the T line and the
//                                       index of a name or an area
#include "tools/code/object.h"

#include <string.h>

#include "core/bytes.h"
#include "tools/code/split.h"

enum { MAX_LINE_BYTES = 256, AREA_IS_ABSOLUTE = 0x08 };

enum {
    MODE_BYTE = 0x01,
    MODE_NAME = 0x02,
    MODE_RELATIVE = 0x04,
    MODE_WHOLE = 0x08,  // the T line has a whole address, of which one byte is wanted
    MODE_HIGH = 0x80,
    MODE_ESCAPE = 0xF0,
};

typedef struct Row {
    uint8_t bytes[MAX_LINE_BYTES];
    size_t count;
} Row;

typedef struct Reader {
    Arena *arena;
    Object *object;
    size_t address_size;
    Row data;  // the last T line
} Reader;

static bool take_number(Span *rest, uint32_t *number)
{
    Span word;
    uint64_t value = 0;
    bool ok = span_take_word(rest, " ", &word) && span_to_number(word, 16, UINT32_MAX, &value);
    *number = (uint32_t)value;
    return ok;
}

static bool read_row(Span rest, Row *row)
{
    uint32_t byte;
    for (row->count = 0; row->count < MAX_LINE_BYTES && take_number(&rest, &byte);) {
        row->bytes[row->count++] = (uint8_t)byte;
    }
    return span_trim(rest).length == 0;
}

static bool read_area(Reader *r, Span rest)
{
    Piece *piece = ARENA_NEW(r->arena, Piece);
    Span word;
    uint32_t flags = 0;
    bool ok = span_take_word(&rest, " ", &piece->area) && span_take_word(&rest, " ", &word) &&
              take_number(&rest, &piece->size) && span_take_word(&rest, " ", &word) &&
              take_number(&rest, &flags);
    piece->object = r->object;
    piece->kind = flags & AREA_IS_ABSOLUTE                  ? PIECE_ABSOLUTE
                  : span_starts(piece->area, AREA_FUNCTION) ? PIECE_FUNCTION
                  : span_starts(piece->area, AREA_PINNED)   ? PIECE_PINNED
                  : span_starts(piece->area, AREA_CONSTANT) ? PIECE_CONSTANT
                                                            : PIECE_FIXED;
    LIST_ADD(r->arena, r->object->pieces) = piece;
    return ok && piece->size <= MAX_WORK_FILE_SIZE;
}

Span debug_symbol_name(Span symbol)
{
    size_t scope = span_before(symbol, '$').length;
    return span_before(span_after(symbol, scope + (scope < symbol.length)), '$');
}

static bool read_name(Reader *r, Span rest)
{
    Object *object = r->object;
    Name *name = ARENA_NEW(r->arena, Name);
    Span word;
    if (!span_take_word(&rest, " ", &name->text) || !span_take_word(&rest, " ", &word) || word.length <= 3) {
        return false;
    }
    name->object = object;
    name->is_defined = span_starts(word, "Def");
    name->piece =
        name->is_defined && object->pieces.count ? object->pieces.items[object->pieces.count - 1] : NULL;
    LIST_ADD(r->arena, object->names) = name;
    word = span_after(word, 3);
    bool ok = take_number(&word, &name->value);
    if (name->piece && name->piece->kind != PIECE_FIXED && name->value == 0 &&
        strchr("GFL", name->text.start[0])) {
        name->piece->label = debug_symbol_name(name->text);
    }
    return ok;
}

static bool read_fixup(Reader *r, Piece *piece, const uint8_t *entry, uint32_t offset, size_t *skipped)
{
    uint8_t mode = entry[0];
    size_t at = entry[1], index = read_le16(entry + 2);
    size_t size = !(mode & MODE_BYTE) ? 2 : mode & MODE_WHOLE ? r->address_size : 1;
    const Object *object = r->object;
    if ((mode & MODE_ESCAPE) == MODE_ESCAPE || at + size > r->data.count ||
        index >= (mode & MODE_NAME ? object->names.count : object->pieces.count)) {
        return false;
    }
    LIST_ADD(r->arena, piece->fixups) = (Fixup){
        .kind = !(mode & MODE_BYTE)    ? FIXUP_WORD
                : mode & MODE_RELATIVE ? FIXUP_RELATIVE
                : mode & MODE_HIGH     ? FIXUP_HIGH_BYTE
                                       : FIXUP_LOW_BYTE,
        .offset = offset,
        .name = mode & MODE_NAME ? object->names.items[index] : NULL,
        .piece = mode & MODE_NAME ? NULL : object->pieces.items[index],
        .addend = size == 1 ? r->data.bytes[at] : read_le16(r->data.bytes + at),
    };
    *skipped = mode & MODE_BYTE ? size - 1 : 0;
    return offset + size - *skipped <= piece->size;
}

// An R line, with the T line before it. The fixups come in the order of their places.
static bool read_bytes(Reader *r, Span rest)
{
    Row row;
    const Row *data = &r->data;
    if (!read_row(rest, &row) || row.count < 4 || row.count % 4 != 0 || data->count < r->address_size ||
        read_le16(row.bytes + 2) >= r->object->pieces.count) {
        return false;
    }
    Piece *piece = r->object->pieces.items[read_le16(row.bytes + 2)];
    if (data->count > r->address_size && !piece->bytes) {
        piece->bytes = arena_new(r->arena, piece->size + 1, 1);
    }
    uint32_t offset = read_le16(data->bytes) | (r->address_size > 2 ? (uint32_t)data->bytes[2] << 16 : 0);
    size_t entry = 4;
    for (size_t at = r->address_size; at < data->count && piece->kind != PIECE_ABSOLUTE; at++, offset++) {
        size_t skipped = 0;
        if (offset >= piece->size) {
            return false;
        }
        piece->bytes[offset] = data->bytes[at];
        if (entry < row.count && row.bytes[entry + 1] == at) {
            if (!read_fixup(r, piece, row.bytes + entry, offset, &skipped)) {
                return false;
            }
            entry += 4;
        }
        at += skipped;
    }
    return entry == row.count || piece->kind == PIECE_ABSOLUTE;
}

static bool read_line(Reader *r, Span line)
{
    Span rest = span_after(line, 1);
    switch (line.start[0]) {
    case 'X':
        r->address_size = span_equals(rest, "L4") ? 4 : span_equals(rest, "L3") ? 3 : 2;
        return r->address_size > 2 || span_equals(rest, "L2") || span_equals(rest, "L");
    case 'A': return read_area(r, rest);
    case 'S': return read_name(r, rest);
    case 'T': return read_row(rest, &r->data);
    case 'R': return r->address_size > 0 && read_bytes(r, rest);
    default: return true;
    }
}

// SDCC's areas in RAM. One that the author names is there too if it has no bytes.
static bool holds_variables(const Piece *piece)
{
    static const char *const areas[] = {"_DATA", "_INITIALIZED", "_BSEG", "_BSS", "_HEAP", "_HEAP_END"};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        if (span_equals(piece->area, areas[i])) {
            return true;
        }
    }
    return piece->size > 0 && !piece->bytes && !span_equals(piece->area, "_INITIALIZER");
}

Object *object_read(Build *b, const char *title, Span text)
{
    Reader r = {.arena = b->arena, .object = ARENA_NEW(b->arena, Object)};
    r.object->title = title;
    Span line;
    while (span_take_line(&text, &line)) {
        if (line.length > 0 && !read_line(&r, line)) {
            diag_error(b->diag, place_file(title),
                       "SDCC's object code has a line that Zilch cannot link: %.*s", SPAN_ARGS(line));
            diag_help(b->diag, "Zilch is tested with SDCC 4.2");
            return NULL;
        }
    }
    for (size_t i = 0; i < r.object->pieces.count; i++) {
        Piece *piece = r.object->pieces.items[i];
        piece->kind = piece->kind == PIECE_FIXED && holds_variables(piece) ? PIECE_VARIABLES : piece->kind;
    }
    return r.object;
}

bool object_take_definition(Span *rest, Span *name)
{
    Span line, word;
    while (span_take_line(rest, &line) && !span_starts(line, "T ")) {
        if (span_starts(line, "S ") && span_take_word(&line, " ", &word) &&
            span_take_word(&line, " ", name) && span_starts(span_trim(line), "Def")) {
            return true;
        }
    }
    return false;
}

// The format of ar: a signature, and each member after a header that has its name and size.
bool archive_read(Build *b, const char *path, Members *members)
{
    enum { HEADER_SIZE = 60, SIZE_AT = 48, SIZE_DIGITS = 10 };
    static const char signature[] = "!<arch>\n";
    Span rest;
    if (!build_read(b, path, &rest)) {
        return false;
    }
    bool ok = span_starts(rest, signature);
    for (size_t at = strlen(signature); ok && at + HEADER_SIZE <= rest.length;) {
        Span header = span_after(rest, at);
        uint64_t size = 0;
        ok = span_to_number(span_trim((Span){header.start + SIZE_AT, SIZE_DIGITS}), 10,
                            header.length - HEADER_SIZE, &size);
        if (ok && !span_starts(header, "/ ") && !span_starts(header, "// ")) {  // which are indexes
            LIST_ADD(b->arena, *members) = (Span){header.start + HEADER_SIZE, (size_t)size};
        }
        at += HEADER_SIZE + (size_t)(size + size % 2);
    }
    return ok || diag_error(b->diag, place_file(path), "this is not an archive of SDCC's");
}
