// Reads the assembler's symbol file: docs/assembler.md, "The symbol file".
#include <string.h>

#include "tools/debug/symbol_reader.h"

enum { SYMBOLS_VERSION = 1 };

typedef struct SymFile {
    SymbolReader *reader;
    Span rest;                // of the record
    LIST_OF(uint32_t) files;  // from the file's indexes to the symbols'
    LIST_OF(DebugLine) sections;
    DebugType *structure;  // the last one, to which fields belong
    uint16_t structure_address;
    LIST_OF(DebugMember) members;
} SymFile;

static bool take_number(SymFile *sym, unsigned base, uint32_t max, uint32_t *value)
{
    Span word;
    uint64_t number = 0;
    bool ok = span_take_word(&sym->rest, " \t:", &word) && span_to_number(word, base, max, &number);
    *value = (uint32_t)number;
    return ok;
}

static bool take_prefix(SymFile *sym, const char *prefix)
{
    size_t length = strlen(prefix);
    sym->rest = span_trim(sym->rest);
    if (sym->rest.length < length || memcmp(sym->rest.start, prefix, length) != 0) {
        return false;
    }
    sym->rest = span_after(sym->rest, length);
    return true;
}

static bool take_address(SymFile *sym, Address *at)
{
    uint32_t bank = 0, address = 0;
    bool has_bank = !take_prefix(sym, "--");
    bool ok = (!has_bank || take_number(sym, 16, 0xFF, &bank)) && take_number(sym, 16, 0xFFFF, &address);
    *at = (Address){has_bank ? (int)bank : NO_BANK, (uint16_t)address};
    return ok;
}

static bool take_origin(SymFile *sym, DebugLine *line)
{
    if (!take_number(sym, 10, UINT32_MAX, &line->file) || line->file >= sym->files.count) {
        return false;
    }
    line->file = sym->files.items[line->file];
    return take_number(sym, 10, UINT32_MAX, &line->number);
}

// The line and the name that end a record.
static bool take_name(SymFile *sym, uint32_t *file, const char **name)
{
    DebugLine origin;
    Span word;
    if (!take_origin(sym, &origin) || !span_take_word(&sym->rest, " \t", &word)) {
        return false;
    }
    *file = origin.file;
    *name = arena_string(sym->reader->arena, word);
    return true;
}

static bool read_file(SymFile *sym)
{
    uint32_t index;
    if (!take_number(sym, 10, UINT32_MAX, &index) || index != sym->files.count) {
        return false;
    }
    Span written = span_trim(sym->rest);
    Buffer path = {0};
    for (size_t i = 0; i < written.length; i++) {
        uint64_t byte = (uint8_t)written.start[i];
        if (byte == '%' && i + 2 < written.length &&
            span_to_number((Span){written.start + i + 1, 2}, 16, 0xFF, &byte)) {
            i += 2;
        }
        buffer_append_u8(&path, (uint8_t)byte);
    }
    uint32_t file = reader_file_by_path(sym->reader, buffer_text(&path));
    LIST_ADD(sym->reader->arena, sym->files) = file;
    buffer_free(&path);
    return true;
}

static bool read_section(SymFile *sym)
{
    DebugLine *section = &LIST_ADD(sym->reader->arena, sym->sections);
    return take_address(sym, &section->start) && take_number(sym, 10, UINT32_MAX, &section->size);
}

static bool read_label(SymFile *sym)
{
    DebugLabel label = {.ignores_case = true, .has_file = true};
    if (!take_address(sym, &label.start) || !take_name(sym, &label.file, &label.name)) {
        return false;
    }
    label.kind = strchr(label.name, '@') ? LABEL_LOCAL : LABEL_GLOBAL;
    LIST_ADD(sym->reader->arena, sym->reader->symbols->labels) = label;
    return true;
}

static int compare_sections(const void *first, const void *second)
{
    const DebugLine *a = first, *b = second;
    int64_t order = (int64_t)symbols_key(a->start) - symbols_key(b->start);
    order = order ? order : (int64_t)a->size - b->size;
    return (order > 0) - (order < 0);
}

// A label reaches no further than its section's end.
static void bound_labels(SymFile *sym, size_t first_label)
{
    if (sym->sections.count == 0) {
        return;
    }
    qsort(sym->sections.items, sym->sections.count, sizeof(DebugLine), compare_sections);
    for (size_t i = first_label; i < sym->reader->symbols->labels.count; i++) {
        DebugLabel *label = &sym->reader->symbols->labels.items[i];
        const DebugLine *section = sym->sections.items;
        for (size_t count = sym->sections.count; count > 1; count -= count / 2) {
            section += symbols_key(section[count / 2].start) <= symbols_key(label->start) ? count / 2 : 0;
        }
        uint32_t offset = symbols_key(label->start) - symbols_key(section->start);
        if (offset <= section->size) {
            label->size = offset < section->size ? section->size - offset : 1;
        }
    }
}

// The file gives only a field's size.
static const DebugType *field_type(Arena *arena, uint32_t size)
{
    if (size == 1 || size == 2) {
        return type_integer(size, false);
    }
    DebugType *bytes = ARENA_NEW(arena, DebugType);
    *bytes = (DebugType){.kind = TYPE_ARRAY, .size = size, .count = size, .target = type_integer(1, false)};
    return bytes;
}

static bool read_struct(SymFile *sym)
{
    Arena *arena = sym->reader->arena;
    uint32_t address, size;
    const char *name;
    if (!take_number(sym, 16, UINT32_MAX, &address) || !take_number(sym, 10, INT32_MAX, &size) ||
        !take_name(sym, &(uint32_t){0}, &name)) {
        return false;
    }
    const char *dot = strchr(name, '.');
    if (dot && sym->structure && !strchr(dot + 1, '.')) {
        if (sym->members.count == 0) {
            *sym->structure = (DebugType){.kind = TYPE_STRUCT,
                                          .size = sym->structure->size,
                                          .tag = arena_string(arena, span_before(span_of(name), '.')),
                                          .ignores_case = true};
            LIST_ADD(arena, sym->reader->symbols->structs) = sym->structure;
        }
        LIST_ADD(arena, sym->members) =
            (DebugMember){dot + 1, (uint16_t)(address - sym->structure_address), field_type(arena, size)};
        sym->structure->members = sym->members.items;
        sym->structure->count++;
    } else if (!dot) {
        sym->structure = ARENA_NEW(arena, DebugType);
        *sym->structure = *field_type(arena, size);  // until a field shows it to be more
        sym->structure_address = (uint16_t)address;
        memset(&sym->members, 0, sizeof sym->members);
        // One with no address is only a type.
        if (address > 0) {
            LIST_ADD(arena, sym->reader->symbols->variables) =
                (DebugVariable){name, sym->structure, .ignores_case = true, .storage = STORED_IN_MEMORY,
                                .address = {NO_BANK, (uint16_t)address}};
        }
    }
    return true;
}

static bool read_constant(SymFile *sym)
{
    bool negative = take_prefix(sym, "-");
    uint32_t value;
    const char *name;
    if (!take_number(sym, 10, UINT32_MAX, &value) || !take_name(sym, &(uint32_t){0}, &name)) {
        return false;
    }
    LIST_ADD(sym->reader->arena, sym->reader->symbols->constants) =
        (DebugConstant){name, (int32_t)(negative ? -value : value)};
    return true;
}

static bool read_statement(SymFile *sym)
{
    Symbols *symbols = sym->reader->symbols;
    DebugLine line = {0};
    if (!take_address(sym, &line.start) || !take_number(sym, 10, UINT32_MAX, &line.size) ||
        !take_origin(sym, &line) || !take_number(sym, 10, UINT32_MAX, &line.macro_depth)) {
        return false;
    }
    if (line.macro_depth > 0) {
        LIST_ADD(sym->reader->arena, symbols->macro_lines) = line;
    } else {
        LIST_ADD(sym->reader->arena, symbols->lines) = line;
    }
    return true;
}

static bool read_record(SymFile *sym, Span kind)
{
    return span_is(kind, "code") || span_is(kind, "macro") ? read_statement(sym)
           : span_is(kind, "label")                        ? read_label(sym)
           : span_is(kind, "struct")                       ? read_struct(sym)
           : span_is(kind, "constant")                     ? read_constant(sym)
           : span_is(kind, "section")                      ? read_section(sym)
                                                           : !span_is(kind, "file") || read_file(sym);
}

bool read_assembler_symbols(SymbolReader *reader)
{
    SymFile sym = {.reader = reader};
    Span text = reader->source.text, record, kind;
    size_t first_label = reader->symbols->labels.count;
    bool has_header = false;
    while (span_take_line(&text, &record)) {
        sym.rest = record;
        if (!span_take_word(&sym.rest, " \t", &kind)) {
            continue;
        }
        uint32_t version;
        if (has_header) {
            if (!read_record(&sym, kind)) {
                return reader_refuse(reader, record);
            }
        } else if (!span_is(kind, "zilch-symbols") || !take_number(&sym, 10, UINT32_MAX, &version)) {
            break;
        } else if (version != SYMBOLS_VERSION) {
            return diag_error(reader->diag, place_in(&reader->source, record),
                              "these symbols are of version %u, and this Zilch reads version %d", version,
                              SYMBOLS_VERSION);
        }
        has_header = true;
    }
    bound_labels(&sym, first_label);
    // SDCC's assembler leaves a .sym of another kind beside each object file.
    if (!has_header) {
        diag_warning(reader->diag, place_file(reader->source.path),
                     "this is not a symbol file of Zilch's assembler, so it is left out");
    }
    return true;
}
