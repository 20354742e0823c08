// Reads what SDCC's linker writes with --debug: a .cdb, and a .noi for the names of code that has none.
//
//     M:module                                      L:C$file.c$line$level$block:address
//     F:scope$name$level$block(type),...            L:A$module$line:address
//     S:scope$name$level$block(type),space,...      L:scope$name$level$block:address
//     T:Fmodule$tag[({offset}S:...)...]             L:Xscope$name$level$block:address
//
// A scope is G, Fmodule or Lmodule.function. Addresses are hexadecimal, with a bank above bit 15.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "tools/debug/symbol_reader.h"

enum { DEEPEST_TYPE = 32, LARGEST_TYPE = 0x10000 };

// An L: record for a name.
typedef struct Link {
    Span scope, name;
    uint32_t block;
    Address address;
    bool is_end, is_used;
} Link;

typedef struct Cdb {
    SymbolReader *reader;
    Arena *arena;
    Span rest;  // of the record
    const char *module;
    json_t *modules;      // an object, as a set of their names as SDCC spells them
    json_t *tag_indexes;  // an object, from this module's tags to their places in `structs`
    LIST_OF(DebugType *) structs;
    LIST_OF(Link) links;
    Span last_file_name;
    uint32_t last_file;
} Cdb;

// ---- Pieces of a record

static bool take(Cdb *cdb, const char *text)
{
    size_t length = strlen(text);
    if (cdb->rest.length < length || memcmp(cdb->rest.start, text, length) != 0) {
        return false;
    }
    cdb->rest = span_after(cdb->rest, length);
    return true;
}

// Returns whether the mark was there.
static bool take_until(Cdb *cdb, char mark, Span *part)
{
    size_t length = cdb->rest.length;
    *part = span_take_until(&cdb->rest, mark);
    return part->length < length;
}

static bool take_number(Cdb *cdb, uint32_t *value)
{
    Span digits = {cdb->rest.start, 0};
    while (digits.length < cdb->rest.length && isdigit((uint8_t)digits.start[digits.length])) {
        digits.length++;
    }
    cdb->rest = span_after(cdb->rest, digits.length);
    uint64_t number = 0;
    bool ok = span_to_number(digits, 10, INT32_MAX, &number);
    *value = (uint32_t)number;
    return ok;
}

// level[_sublevel]$block
static bool take_nesting(Cdb *cdb, uint32_t *level, uint32_t *block)
{
    Span sublevel;
    return take_number(cdb, level) && take_until(cdb, '$', &sublevel) && take_number(cdb, block);
}

static bool to_address(Span digits, Address *at)
{
    uint64_t value;
    if (!span_to_number(digits, 16, 0xFFFFFF, &value)) {
        return false;
    }
    *at = (Address){.address = (uint16_t)value};
    at->bank =
        at->address >= ADDRESS_VRAM ? NO_BANK : (int)(value >> 16 ? value >> 16 : value / ZILCH_BANK_SIZE);
    return true;
}

static int compare_spans(Span a, Span b)
{
    return a.length != b.length ? (a.length > b.length) - (a.length < b.length)
                                : memcmp(a.start, b.start, a.length);
}

// ---- Types

static DebugType *struct_tagged(Cdb *cdb, Span name)
{
    const json_t *known = json_object_getn(cdb->tag_indexes, name.start, name.length);
    if (known) {
        return cdb->structs.items[json_integer_value(known)];
    }
    DebugType *type = ARENA_NEW(cdb->arena, DebugType);
    bool is_unnamed = name.length > 2 && name.start[0] == '_' && name.start[1] == '_' && name.start[2] == '0';
    *type = (DebugType){.kind = TYPE_STRUCT, .tag = is_unnamed ? NULL : arena_string(cdb->arena, name)};
    json_object_setn_new_nocheck(cdb->tag_indexes, name.start, name.length,
                                 json_integer((json_int_t)cdb->structs.count));
    LIST_ADD(cdb->arena, cdb->structs) = type;
    return type;
}

// The innermost link of a chain. Its `size` is 0 behind a pointer, which leaves it unknown.
static const DebugType *take_base_type(Cdb *cdb, uint32_t size)
{
    Span tag = {0};
    DebugType type = {.kind = TYPE_INTEGER};
    if (take(cdb, "ST")) {
        if (!take_until(cdb, ':', &tag) || !(take(cdb, "S") || take(cdb, "U"))) {
            return NULL;
        }
        DebugType *structure = struct_tagged(cdb, tag);
        structure->size = size ? size : structure->size;
        return structure;
    }
    if (take(cdb, "SB")) {
        if (!take_number(cdb, &type.first_bit) || !take(cdb, "$") || !take_number(cdb, &type.bits) ||
            type.first_bit > 7 || type.bits > 32) {
            return NULL;
        }
        type.size = (type.first_bit + type.bits + 7) / 8;
    } else if (take(cdb, "SV")) {
        type.kind = TYPE_VOID;
    } else if (take(cdb, "SF")) {
        type = (DebugType){.kind = TYPE_FLOAT, .size = 4};
    } else if (take(cdb, "SI") || take(cdb, "SS")) {
        type.size = size == 8 ? 8 : 2;
    } else if (take(cdb, "SL")) {
        type.size = 4;
    } else {
        type = (DebugType){.kind = take(cdb, "SC") ? TYPE_INTEGER : TYPE_BOOL, .size = 1};
    }
    if (!take_until(cdb, ':', &tag)) {
        return NULL;
    }
    type.is_signed = take(cdb, "S") && type.kind == TYPE_INTEGER;
    take(cdb, "U");
    return memcpy(ARENA_NEW(cdb->arena, DebugType), &type, sizeof type);
}

static const DebugType *take_chain(Cdb *cdb, uint32_t size, int depth)
{
    if (!take(cdb, "D")) {
        return take_base_type(cdb, size);
    }
    DebugType *type = ARENA_NEW(cdb->arena, DebugType);
    if (take(cdb, "A")) {
        type->kind = TYPE_ARRAY;
        take_number(cdb, &type->count);
    } else {
        type->kind = take(cdb, "F") ? TYPE_FUNCTION : TYPE_POINTER;
    }
    Span rest;
    if (depth == DEEPEST_TYPE || !take_until(cdb, ',', &rest)) {
        return NULL;
    }
    type->target = take_chain(cdb, type->count ? size / type->count : 0, depth + 1);
    if (!type->target || (uint64_t)type->count * type->target->size > LARGEST_TYPE) {
        return NULL;
    }
    type->size = type->kind == TYPE_POINTER ? 2
                 : size && type->count      ? size
                                            : type->count * type->target->size;
    return type;
}

// scope$name$level$block(type)
static bool take_declaration(Cdb *cdb, Link *key, DebugVariable *variable)
{
    uint32_t size;
    if (!take_until(cdb, '$', &key->scope) || !take_until(cdb, '$', &key->name) ||
        !take_nesting(cdb, &variable->level, &variable->block) || !take(cdb, "({") ||
        !take_number(cdb, &size) || size > LARGEST_TYPE || !take(cdb, "}")) {
        return false;
    }
    variable->name = arena_string(cdb->arena, key->name);
    variable->type = take_chain(cdb, size, 0);
    return variable->type && take(cdb, ")") && key->scope.length > 0;
}

static bool read_struct(Cdb *cdb)
{
    Span part;
    if (!take_until(cdb, '$', &part) || !take_until(cdb, '[', &part)) {
        return false;
    }
    DebugType *type = struct_tagged(cdb, part);
    LIST_OF(DebugMember) members = {0};
    while (take(cdb, "({")) {
        uint32_t offset;
        DebugVariable member = {0};
        if (!take_number(cdb, &offset) || offset > LARGEST_TYPE || !take(cdb, "}S:") ||
            !take_declaration(cdb, &(Link){0}, &member) || !take_until(cdb, ')', &part)) {
            return false;
        }
        LIST_ADD(cdb->arena, members) = (DebugMember){member.name, offset, member.type};
        type->size = offset + member.type->size > type->size ? offset + member.type->size : type->size;
    }
    type->members = members.items;
    type->count = (uint32_t)members.count;
    LIST_ADD(cdb->arena, cdb->reader->symbols->structs) = type;
    return take(cdb, "]");
}

// ---- Addresses

static int compare_links(const void *first, const void *second)
{
    const Link *a = first, *b = second;
    int order = compare_spans(a->name, b->name);
    order = order ? order : compare_spans(a->scope, b->scope);
    order = order ? order : a->is_end - b->is_end;
    return order ? order : (a->block > b->block) - (a->block < b->block);
}

// Only a function's own statics need their blocks to be told apart.
static Link link_key(Link link, uint32_t block)
{
    link.block = link.scope.start[0] == 'L' ? block : 0;
    return link;
}

static Link *find_link(Cdb *cdb, Link key)
{
    return cdb->links.count ? bsearch(&key, cdb->links.items, cdb->links.count, sizeof key, compare_links)
                            : NULL;
}

// Returns UINT32_MAX for the assembly that SDCC made from C, and for that of libraries.
static uint32_t file_of_assembly(Cdb *cdb, Span module)
{
    char *spelling = sdcc_spelling(module), *name = string_format("%.*s.s", SPAN_ARGS(module));
    uint32_t file = json_object_get(cdb->modules, spelling)
                        ? UINT32_MAX
                        : reader_file_by_name(cdb->reader, span_of(name), false);
    free(spelling);
    free(name);
    return file;
}

static bool read_line(Cdb *cdb, bool is_c)
{
    Span name;
    DebugLine line = {.size = is_c ? 0 : 4};
    if (!take_until(cdb, '$', &name) || !take_number(cdb, &line.number) ||
        (is_c && !(take(cdb, "$") && take_nesting(cdb, &line.level, &line.block))) || !take(cdb, ":") ||
        !to_address(cdb->rest, &line.start)) {
        return false;
    }
    if (!cdb->last_file_name.start || compare_spans(name, cdb->last_file_name) != 0) {
        cdb->last_file_name = name;
        cdb->last_file = is_c ? reader_file_by_name(cdb->reader, name, true) : file_of_assembly(cdb, name);
    }
    // Two folders may hold sources of one name, which only a project's .sym tells apart.
    const Symbols *symbols = cdb->reader->symbols;
    const DebugLabel *label = is_c ? symbols_function_at(symbols, line.start) : NULL;
    bool is_labels = label && label->has_file &&
                     sdcc_names_match(name, span_of(path_name(symbols->files.items[label->file].path)));
    line.file = is_labels ? label->file : cdb->last_file;
    if (line.file != UINT32_MAX) {
        LIST_ADD(cdb->arena, cdb->reader->symbols->lines) = line;
    }
    return true;
}

static bool read_link(Cdb *cdb)
{
    Link link = {.is_end = take(cdb, "X")};
    uint32_t level, block;
    if (!take_until(cdb, '$', &link.scope) || link.scope.length == 0 || !take_until(cdb, '$', &link.name) ||
        !take_nesting(cdb, &level, &block) || !take(cdb, ":") || !to_address(cdb->rest, &link.address)) {
        return false;
    }
    LIST_ADD(cdb->arena, cdb->links) = link_key(link, block);
    return true;
}

// ---- Functions and variables

static bool read_function(Cdb *cdb)
{
    Link key = {0};
    DebugVariable function = {0};
    if (!take_declaration(cdb, &key, &function)) {
        return false;
    }
    Link *start = find_link(cdb, key);
    key.is_end = true;
    const Link *last = find_link(cdb, key);
    if (start && !start->is_used) {
        start->is_used = true;
        DebugLabel label = {function.name, LABEL_FUNCTION, start->address, .module = cdb->module};
        if (last && symbols_key(last->address) >= symbols_key(start->address)) {
            label.size = symbols_key(last->address) - symbols_key(start->address) + 1;
        }
        LIST_ADD(cdb->arena, cdb->reader->symbols->labels) = label;
    }
    return true;
}

static void take_registers(Cdb *cdb, DebugVariable *variable)
{
    Span name;
    uint32_t count = 0;
    while (count < MAX_VARIABLE_REGISTERS && span_take_word(&cdb->rest, ",[]", &name)) {
        variable->registers[count++] = arena_string(cdb->arena, name);
    }
    // A later record may change a struct's size, and SDCC keeps none in registers.
    bool is_held = count > 0 && count == variable->type->size && variable->type->kind != TYPE_STRUCT;
    variable->storage = is_held ? STORED_IN_REGISTERS : STORED_NOWHERE;
}

static bool read_variable(Cdb *cdb)
{
    Link key = {0};
    DebugVariable variable = {0};
    Span space, on_stack;
    if (!take_declaration(cdb, &key, &variable) || !take(cdb, ",") || !take_until(cdb, ',', &space) ||
        !take_until(cdb, ',', &on_stack)) {
        return false;
    }
    bool is_negative = take(cdb, "-");
    uint32_t offset;
    if (!take_number(cdb, &offset)) {
        return false;
    }
    if (key.scope.start[0] != 'G') {
        variable.module = cdb->module;
    }
    Span function = key.scope;
    span_take_until(&function, '.');
    if (function.length > 0) {
        variable.function = arena_string(cdb->arena, function);
    }
    if (span_is(on_stack, "1")) {
        variable.storage = STORED_ON_STACK;
        variable.offset = is_negative ? -(int)offset : (int)offset;
    } else if (span_is(space, "R")) {
        take_registers(cdb, &variable);
    } else if (variable.type->kind == TYPE_FUNCTION) {
        return true;
    } else {
        // Every module that declares a global has a record of it, and one may lack an array's length.
        Link *link = find_link(cdb, link_key(key, variable.block));
        if (!link || link->is_used || variable.type->size == 0) {
            return true;
        }
        link->is_used = true;
        if (span_is(space, "I")) {
            return true;  // a port
        }
        variable.storage = STORED_IN_MEMORY;
        variable.address = link->address;
    }
    LIST_ADD(cdb->arena, cdb->reader->symbols->variables) = variable;
    return true;
}

// SDCC 4.2 gives constants an address and no type.
static void label_unused_links(Cdb *cdb)
{
    for (size_t i = 0; cdb->links.items && i < cdb->links.count; i++) {
        const Link *link = &cdb->links.items[i];
        if (!link->is_used && !link->is_end) {
            LIST_ADD(cdb->arena, cdb->reader->symbols->labels) =
                (DebugLabel){arena_string(cdb->arena, link->name), LABEL_GLOBAL, .start = link->address};
        }
    }
}

// ---- The file, in three passes, as each needs the one before

static bool read_module_record(Cdb *cdb)
{
    if (take(cdb, "M:")) {
        char *spelling = sdcc_spelling(cdb->rest);
        json_object_set_new_nocheck(cdb->modules, spelling, json_true());
        free(spelling);
    }
    return true;
}

static bool read_address_record(Cdb *cdb)
{
    return take(cdb, "L:C$")   ? read_line(cdb, true)
           : take(cdb, "L:A$") ? read_line(cdb, false)
                               : !take(cdb, "L:") || read_link(cdb);
}

static bool read_symbol_record(Cdb *cdb)
{
    if (take(cdb, "M:")) {
        cdb->module = arena_string(cdb->arena, cdb->rest);
        json_object_clear(cdb->tag_indexes);
        return true;
    }
    return take(cdb, "F:")   ? read_function(cdb)
           : take(cdb, "S:") ? read_variable(cdb)
                             : !take(cdb, "T:") || read_struct(cdb);
}

static bool read_records(Cdb *cdb, bool (*read_record)(Cdb *cdb))
{
    for (Span text = cdb->reader->source.text, record; span_take_line(&text, &record);) {
        cdb->rest = span_trim(record);
        if (!read_record(cdb)) {
            return reader_refuse(cdb->reader, record);
        }
    }
    return true;
}

bool read_cdb(SymbolReader *reader)
{
    Cdb cdb = {.reader = reader,
               .arena = reader->arena,
               .module = "",
               .modules = json_object(),
               .tag_indexes = json_object()};
    bool ok = read_records(&cdb, read_module_record) && read_records(&cdb, read_address_record);
    if (cdb.links.items) {
        qsort(cdb.links.items, cdb.links.count, sizeof(Link), compare_links);
    }
    ok = ok && read_records(&cdb, read_symbol_record);
    if (ok) {
        label_unused_links(&cdb);
    }
    json_decref(cdb.modules);
    json_decref(cdb.tag_indexes);
    return ok;
}

// DEF _name 0xADDRESS. Other names are the linker's own, or repeat the .cdb.
bool read_noi(SymbolReader *reader)
{
    Symbols *symbols = reader->symbols;
    const Symbols known = *symbols;  // in order, unlike what is added here
    Cdb noi = {0};
    for (Span text = reader->source.text, record; span_take_line(&text, &record);) {
        noi.rest = span_trim(record);
        Span name;
        DebugLabel label = {.kind = LABEL_GLOBAL};
        if (!take(&noi, "DEF _")) {
            continue;
        }
        if (!take_until(&noi, ' ', &name) || !take(&noi, "0x") || !to_address(noi.rest, &label.start)) {
            return reader_refuse(reader, record);
        }
        if (label.start.address < ADDRESS_VRAM && !symbols_label_at(&known, label.start)) {
            label.name = arena_string(reader->arena, name);
            LIST_ADD(reader->arena, symbols->labels) = label;
        }
    }
    return true;
}
