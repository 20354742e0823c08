// Writes game.cdb as SDCC's linker would, and game.sym: the assembler's symbol file, with C's names added.
//
// The compiler's records (NAME.adb) give the types, such as these of a variable and of a struct:
//
//     S:G$hero$0_0$0({3}STActor:S),E,0,0
//     T:Fmain$Actor[({0}S:S$x$0_0$0({1}SC:U),Z,0,0)({1}S:S$y$0_0$0({2}SI:U),Z,0,0)]
#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "tools/code/link.h"

enum { MAX_MEMBER_DEPTH = 4 };

// Takes the next "{NUMBER}".
static uint32_t take_braced(Span *rest)
{
    uint64_t number = 0;
    span_take_until(rest, '{');
    span_to_number(span_take_until(rest, '}'), 10, UINT32_MAX, &number);
    return (uint32_t)number;
}

// A function's record, after its "F:", is such as "G$main$0_0$0({2}DF,SV:S),C,0,SIZE,0,0,0".
static void note_frame(Link *link, const Object *object, Span record)
{
    Span function = debug_symbol_name(span_take_until(&record, ')'));
    uint64_t size = 0;
    for (int field = 0; field < 3; field++) {
        span_take_until(&record, ',');
    }
    if (span_to_number(span_take_until(&record, ','), 10, INT32_MAX, &size) &&
        size > link->largest_frame.size) {
        link->largest_frame = (Frame){object, function, (uint32_t)size};
    }
}

void debug_files_list_variables(Link *link)
{
    Arena *arena = link->b->arena;
    for (size_t i = 0; i < link->objects.count; i++) {
        const Object *object = link->objects.items[i];
        Table names = {0};
        for (size_t n = 0; object->unit && n < object->names.count; n++) {
            Name *name = object->names.items[n];
            bool is_variable =
                name->piece ? name->piece->kind == PIECE_VARIABLES || name->piece->kind == PIECE_ABSOLUTE
                            : name->is_defined && name->value > UINT8_MAX;  // and no port
            if (is_variable) {
                asm_table_add(arena, &names, NULL, name->text, name);
            }
        }
        Span record;
        for (Span rest = object->records; span_take_line(&rest, &record);) {
            Span kind = span_take_until(&record, ':');
            if (span_equals(kind, "F")) {
                note_frame(link, object, record);
            }
            const Name *name =
                span_equals(kind, "S") ? asm_table_find(&names, NULL, span_take_until(&record, '(')) : NULL;
            if (name) {
                uint32_t size = take_braced(&record);
                LIST_ADD(arena, link->variables) = (Variable){name, span_before(record, ')'), size};
            }
        }
    }
}

// ---- game.cdb

static void write_address_record(const Name *name, Buffer *out)
{
    Span rest = name->text;
    UnitLine line;
    buffer_printf(out, "L:");
    if (unit_line_of_symbol(name->object->unit, rest, &line)) {
        span_take_until(&rest, '$');
        span_take_until(&rest, '$');
        buffer_printf(out, "C$");
        for (const char *c = path_name(line.path); *c; c++) {
            buffer_append_u8(out, isalnum((unsigned char)*c) || *c == '.' ? (uint8_t)*c : '_');
        }
        buffer_append_u8(out, '$');
    }
    unsigned bank = name->piece && name->piece->is_banked ? name->piece->bank : 0;
    buffer_printf(out, "%.*s:%X\n", SPAN_ARGS(rest), bank << 16 | name_address(name));
}

static void write_cdb(const Link *link, Buffer *out)
{
    for (size_t i = 0; i < link->objects.count; i++) {
        const Object *object = link->objects.items[i];
        if (!object->unit) {
            continue;
        }
        buffer_append(out, object->records.start, object->records.length);
        for (size_t n = 0; n < object->names.count; n++) {
            const Name *name = object->names.items[n];
            if (name->is_defined && debug_symbol_name(name->text).length > 0) {
                write_address_record(name, out);
            }
        }
    }
}

// ---- game.sym

typedef struct Symbols {
    Build *b;
    AsmProgram program;  // a copy, whose lists grow in the build's arena
    Table files;         // by path: the index
} Symbols;

static AsmOrigin origin_of(Symbols *s, UnitLine line)
{
    uint32_t *index = asm_table_find(&s->files, NULL, span_of(line.path));
    if (!index) {
        const char *inside = build_format(s->b, "%s/", s->b->project);
        index = ARENA_NEW(s->b->arena, uint32_t);
        *index = (uint32_t)s->program.files.count;
        asm_table_add(s->b->arena, &s->files, NULL, span_of(line.path), index);
        LIST_ADD(s->b->arena, s->program.files) =
            line.path + (span_starts(span_of(line.path), inside) ? strlen(inside) : 0);
    }
    return (AsmOrigin){*index, (uint32_t)line.number};
}

// The members in the record of a type such as "STActor:S". They are empty for any other type.
static Span members_of(Build *b, const Object *object, Span type)
{
    if (!span_starts(type, "ST")) {
        return (Span){0};
    }
    const char *start = build_format(b, "T:F%s$%.*s[", object->unit->module,
                                     SPAN_ARGS(span_before(span_after(type, 2), ':')));
    Span record;
    for (Span rest = object->records; span_take_line(&rest, &record);) {
        if (span_starts(record, start)) {
            return span_after(record, strlen(start));
        }
    }
    return (Span){0};
}

// `whole` is a struct of this type, which is listed or has no name.
static void add_members(Symbols *s, const Object *object, AsmSymbol whole, Span type, unsigned depth)
{
    for (Span rest = members_of(s->b, object, type); depth < MAX_MEMBER_DEPTH && span_starts(rest, "(");) {
        AsmSymbol member = whole;
        member.value += (int32_t)take_braced(&rest);
        Span name = debug_symbol_name(span_take_until(&rest, '('));
        member.size = (int32_t)take_braced(&rest);
        Span member_type = span_take_until(&rest, ')');
        span_take_until(&rest, ')');
        if (!span_starts(member_type, "SB")) {  // a bit field has no bytes of its own
            member.name = build_format(s->b, "%s.%.*s", whole.name, SPAN_ARGS(name));
            LIST_ADD(s->b->arena, s->program.symbols) = member;
            add_members(s, object, member, member_type, depth + 1);
        }
    }
}

// A function's own static is "name@function", like a local label.
static const char *full_name(Build *b, Span symbol)
{
    Span scope = span_before(symbol, '$'), name = debug_symbol_name(symbol);
    span_take_until(&scope, '.');
    return build_format(b, "%.*s%s%.*s", SPAN_ARGS(name), scope.length ? "@" : "", SPAN_ARGS(scope));
}

// Globals come first, so that a name which a static shares finds the global.
static void add_variables(Symbols *s, const Link *link, bool globals)
{
    Table listed = {0};
    for (size_t i = 0; i < link->variables.count; i++) {
        const Variable *variable = &link->variables.items[i];
        const Name *name = variable->name;
        if (span_starts(name->text, "G") != globals || asm_table_find(&listed, NULL, name->text)) {
            continue;
        }
        asm_table_add(s->b->arena, &listed, NULL, name->text, s);
        AsmSymbol symbol = {.kind = ASM_DATA,
                            .name = full_name(s->b, name->text),
                            .bank = ASM_NO_BANK,
                            .value = (int32_t)name_address(name),
                            .size = (int32_t)variable->size,
                            .origin = origin_of(s, (UnitLine){name->object->unit->source, 0})};
        LIST_ADD(s->b->arena, s->program.symbols) = symbol;
        add_members(s, name->object, symbol, variable->type, 0);
    }
}

static void add_label(Symbols *s, Span name, uint32_t address, const Piece *piece, UnitLine line)
{
    AsmSymbol symbol = {.kind = ASM_LABEL,
                        .name = arena_string(s->b->arena, name),
                        .bank = (int)(piece->is_banked ? piece->bank : address / ZILCH_BANK_SIZE),
                        .value = (int32_t)address,
                        .origin = origin_of(s, line)};
    LIST_ADD(s->b->arena, s->program.symbols) = symbol;
}

static void add_labels(Symbols *s, const Object *object)
{
    for (size_t i = 0; object->unit && i < object->pieces.count; i++) {
        const Piece *piece = object->pieces.items[i];
        if (piece->label.length > 0 && piece->kind != PIECE_ABSOLUTE && !piece_is_string(piece)) {
            add_label(s, piece->label, piece->address, piece, link_line(piece, 0));
        }
    }
    for (size_t i = 0; object->is_library && i < object->names.count; i++) {
        const Name *name = object->names.items[i];
        if (name->piece && name->piece->kind == PIECE_FIXED && span_starts(name->text, "_")) {
            add_label(s, span_after(name->text, 1), name_address(name), name->piece, (UnitLine){"-", 0});
        }
    }
}

static void write_symbols(const Link *link, Buffer *out)
{
    Symbols s = {.b = link->b, .program = link->program};
    s.program.files.capacity = s.program.files.count;
    s.program.symbols.capacity = s.program.symbols.count;
    for (size_t i = 0; i < link->b->units.count; i++) {
        const Strings *files = &link->b->units.items[i].files;
        for (size_t f = 0; f < files->count; f++) {
            origin_of(&s, (UnitLine){files->items[f], 0});
        }
    }
    add_variables(&s, link, true);
    add_variables(&s, link, false);
    for (size_t i = 0; i < link->objects.count; i++) {
        add_labels(&s, link->objects.items[i]);
    }
    asm_write_symbols(&s.program, out);
}

void debug_files_write(Link *link)
{
    write_cdb(link, &link->b->code->records);
    write_symbols(link, &link->b->code->symbols);
}
