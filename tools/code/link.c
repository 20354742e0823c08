// Gathers the objects, and finds what each name means.
//
// The assembly is assembled twice: first to learn its size, its names and those of C that it uses; then,
// after the layout, with their addresses.
#include "tools/code/link.h"

#include <string.h>

#include "base/file.h"
#include "tools/code/assembly.h"
#include "tools/code/library.h"
#include "tools/code/sdcc.h"
#include "tools/code/stamp.h"
#include "tools/code/tokens.h"

enum { LINES_IN_STATEMENT = 8 };  // as far as a message looks for a word

// An object of a library.
typedef struct Member {
    const char *title;
    Span text;
    bool is_loaded;
} Member;

// ---- Objects and names

static bool is_debug_symbol(Span name)
{
    return memchr(name.start, '$', name.length) || span_starts(name, ".");
}

// As the author writes it in C.
static Span c_name(Span name)
{
    return span_after(name, span_starts(name, "_"));
}

static Place place_of_definition(Link *link, const Name *name)
{
    if (link->assembly && name->object == link->assembly->object) {
        for (size_t i = 0; i < link->program.symbols.count; i++) {
            const AsmSymbol *symbol = &link->program.symbols.items[i];
            if (span_equals(name->text, symbol->name)) {
                return assembly_place(link->b, &link->program, symbol->origin, symbol->name);
            }
        }
    }
    return link_place_of_word(link, name->object, c_name(name->text));
}

static void report_twice_defined(Link *link, const Name *first, const Name *second)
{
    Diagnostics *diag = link->b->diag;
    if (first->object->is_library || second->object->is_library) {
        diag_error(diag, place_of_definition(link, first->object->is_library ? second : first),
                   "the library already defines \"%.*s\"", SPAN_ARGS(c_name(first->text)));
        diag_help(diag, "give yours another name");
        return;
    }
    diag_error(diag, place_of_definition(link, second), "\"%.*s\" is defined twice",
               SPAN_ARGS(c_name(first->text)));
    diag_note(diag, place_of_definition(link, first), "%s defines it too", first->object->title);
    diag_help(diag, "define it in one file and declare it \"extern\" in the others, or make each \"static\"");
}

static void define_names(Link *link, const Object *object)
{
    for (size_t i = 0; i < object->names.count; i++) {
        Name *name = object->names.items[i];
        if (!name->is_defined) {
            continue;
        }
        name->meaning = name;
        const Name *first = asm_table_find(&link->definitions, NULL, name->text);
        if (!first && !is_debug_symbol(name->text)) {
            asm_table_add(link->b->arena, &link->definitions, NULL, name->text, name);
        } else if (first && (first->piece || name->piece || first->value != name->value)) {
            report_twice_defined(link, first, name);  // but a header may give many files one fixed address
        }
    }
}

void link_add_object(Link *link, Object *object)
{
    LIST_ADD(link->b->arena, link->objects) = object;
    for (size_t i = 0; i < object->pieces.count; i++) {
        object->pieces.items[i]->index = link->pieces.count;
        LIST_ADD(link->b->arena, link->pieces) = object->pieces.items[i];
    }
    define_names(link, object);
}

static Name *new_name(Link *link, Object *object, Span text, Piece *piece, uint32_t value)
{
    Name *name = ARENA_NEW(link->b->arena, Name);
    *name = (Name){.text = text, .object = object, .is_defined = true, .piece = piece, .value = value};
    LIST_ADD(link->b->arena, object->names) = name;
    return name;
}

Name *link_find(Link *link, Span name)
{
    Name *found = asm_table_find(&link->definitions, NULL, name);
    Member *member = found ? NULL : asm_table_find(&link->offers, NULL, name);
    if (member && !member->is_loaded) {
        member->is_loaded = true;
        Object *object = object_read(link->b, member->title, member->text);
        if (object) {
            object->is_library = true;
            link_add_object(link, object);
        }
        found = asm_table_find(&link->definitions, NULL, name);
    }
    return found;
}

static void advise_on_undefined(Link *link, Span name)
{
    Diagnostics *diag = link->b->diag;
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < link->program.symbols.count; i++) {
        const AsmSymbol *symbol = &link->program.symbols.items[i];
        if (span_is(name, symbol->name + (symbol->name[0] == '_'))) {
            diag_note(diag, assembly_place(link->b, &link->program, symbol->origin, symbol->name),
                      "the assembly has \"%s\"", symbol->name);
            diag_help(diag, "C sees the names that begin with \"_\": call it _%.*s there", SPAN_ARGS(name));
            return;
        }
    }
    for (size_t i = 0; i < link->pieces.count; i++) {
        const Piece *piece = link->pieces.items[i];
        if (piece->label.length > 0 && span_equals(piece->label, arena_string(link->b->arena, name))) {
            diag_help(diag, "the one in %s is static", piece->object->title);
            return;
        }
        if (piece->label.length > 0) {
            suggestion_offer(&suggestion, piece->label);
        }
    }
    diag_suggest(diag, &suggestion);
}

// Whether a unit has "inline TYPE name(", to which SDCC gives no code of its own.
static bool is_inline(Link *link, const Unit *unit, Span name)
{
    Tokens tokens = tokens_read(link->b, unit);
    const Word *word = asm_table_find(&tokens.words, NULL, name);
    bool after_inline = false;
    for (const Token *token = tokens.first; word && token < tokens.end; token = token_after(token)) {
        after_inline = token_is(token, "inline") || (after_inline && !token_is_among(token, "( ;"));
        if (after_inline && token->word == word) {
            return true;
        }
    }
    return false;
}

static void report_undefined(Link *link, const Piece *piece, const Fixup *fixup)
{
    Diagnostics *diag = link->b->diag;
    Span name = c_name(fixup->name->text);
    if (span_equals(name, "main") && piece->object->is_library) {
        diag_error(diag, NOWHERE, "the program has no function \"main\"");
        diag_help(diag, "a game starts at \"void main(void)\"");
    } else if (piece->object->is_library) {
        diag_error(diag, NOWHERE, "something that the program uses from SDCC's library needs \"%.*s\"",
                   SPAN_ARGS(name));
        diag_help(diag, "define it in one of the project's files");
    } else {
        diag_error(diag, link_place(link, piece, fixup->offset, name),
                   "\"%.*s\" is declared, but nothing defines it", SPAN_ARGS(name));
        if (piece->object->unit && is_inline(link, piece->object->unit, name)) {
            diag_help(diag, "SDCC gives an inline function no address: make it \"static inline\"");
        } else {
            advise_on_undefined(link, name);
        }
    }
}

// Only a name that is used needs a definition. SDCC also lists some that are merely declared.
bool link_resolve(Link *link)
{
    Diagnostics *diag = link->b->diag;
    unsigned errors = diag->errors;
    for (; link->resolved < link->pieces.count && !diag_is_full(diag); link->resolved++) {
        const Piece *piece = link->pieces.items[link->resolved];
        for (size_t i = 0; i < piece->fixups.count; i++) {
            Name *name = piece->fixups.items[i].name;
            if (name && !name->meaning && !(name->meaning = link_find(link, name->text))) {
                report_undefined(link, piece, &piece->fixups.items[i]);
                name->meaning = name;
            }
        }
    }
    return diag->errors == errors;
}

// ---- Addresses and places

Piece *fixup_target(const Fixup *fixup)
{
    return fixup->name ? fixup->name->meaning->piece : fixup->piece;
}

// From the target's start.
static uint32_t fixup_offset(const Fixup *fixup)
{
    return (uint16_t)((fixup->name ? fixup->name->meaning->value : 0) + fixup->addend);
}

static bool is_jump_or_call(const Piece *from, const Fixup *fixup)
{
    enum { JP = 0xC3, CALL = 0xCD, JP_IF = 0xC2, CALL_IF = 0xC4, BUT_CONDITION = 0xC7 };
    if (from->kind != PIECE_FUNCTION || fixup->kind != FIXUP_WORD || fixup->offset == 0) {
        return fixup->kind == FIXUP_RELATIVE;
    }
    uint8_t opcode = from->bytes[fixup->offset - 1];
    return opcode == JP || opcode == CALL || (opcode & BUT_CONDITION) == JP_IF ||
           (opcode & BUT_CONDITION) == CALL_IF;
}

bool fixup_needs_gate(const Piece *from, const Fixup *fixup)
{
    const Piece *to = fixup_target(fixup);
    if (!to || !to->is_banked || to->kind == PIECE_CONSTANT || fixup_offset(fixup) != 0) {
        return false;
    }
    return !from->is_banked || from->bank != to->bank || !is_jump_or_call(from, fixup);
}

uint32_t fixup_address(const Piece *from, const Fixup *fixup)
{
    const Piece *to = fixup_target(fixup);
    return fixup_needs_gate(from, fixup) ? to->gate
                                         : (uint16_t)((to ? to->address : 0) + fixup_offset(fixup));
}

uint32_t name_address(const Name *name)
{
    return (uint16_t)((name->piece ? name->piece->address : 0) + name->value);
}

UnitLine link_line(const Piece *piece, uint32_t offset)
{
    const Object *object = piece->object;
    UnitLine best = {object->unit ? object->unit->source : object->title, 0}, line;
    uint32_t best_offset = 0;
    for (size_t i = 0; object->unit && i < object->names.count; i++) {
        const Name *name = object->names.items[i];
        if (name->piece == piece && name->value <= offset && name->value >= best_offset &&
            unit_line_of_symbol(object->unit, name->text, &line) &&
            (name->value > best_offset || best.number == 0 || line.number < best.number)) {
            best = line;
            best_offset = name->value;
        }
    }
    return best;
}

Place link_place(Link *link, const Piece *piece, uint32_t offset, Span word)
{
    UnitLine line = link_line(piece, offset);
    if (line.number == 0) {
        return link_place_of_word(link, piece->object, word);
    }
    for (size_t later = 0; later < LINES_IN_STATEMENT && word.length > 0; later++) {
        Place place = build_place(link->b, line.path, line.number + later, word);
        if (place.span.length == word.length && memcmp(place.span.start, word.start, word.length) == 0) {
            return place;
        }
    }
    return build_place(link->b, line.path, line.number, word);
}

Place link_place_of_word(Link *link, const Object *object, Span word)
{
    if (!object->unit) {
        return place_file(object->title);
    }
    UnitLine line = tokens_find_word(link->b, object->unit, word);
    return build_place(link->b, line.path, line.number, word);
}

// ---- The libraries

static void offer(Link *link, const char *title, Span text)
{
    Member *member = ARENA_NEW(link->b->arena, Member);
    *member = (Member){title, text, false};
    Span name;
    while (object_take_definition(&text, &name)) {
        if (!asm_table_find(&link->offers, NULL, name)) {
            asm_table_add(link->b->arena, &link->offers, NULL, name, member);
        }
    }
}

bool link_offer_archive(Link *link, const char *path)
{
    Members members = {0};
    bool ok = archive_read(link->b, path, &members);
    for (size_t i = 0; ok && i < members.count; i++) {
        offer(link, "SDCC's library", members.items[i]);
    }
    return ok;
}

// Assembles the SDK's routines unless that has been done. The stamp remembers where SDCC's own library is.
static bool prepare_libraries(Build *b, Stamp *stamp)
{
    *stamp = (Stamp){.path = build_work_path(b, "library/made", ".stamp"),
                     .key = fingerprint_strings(b->tools, &b->sdk, 1)};
    if (stamp_holds(b, stamp)) {
        return true;
    }
    for (size_t i = 0; i < LIBRARY_FILES; i++) {
        LIST_ADD(b->arena, stamp->inputs) = build_format(b, "%s/c/lib/%s.s", b->sdk, library_names[i]);
        LIST_ADD(b->arena, stamp->outputs) = build_format(b, "%s/library/%s.rel", b->work, library_names[i]);
    }
    const char *path = build_keep(b, sdcc_find_library(b->sdcc, CODE_Z80, b->diag));
    if (!path) {
        return false;
    }
    stamp->result = span_of(path);
    const char *folder = build_work_path(b, "library", "");
    folder_make(folder);
    return library_assemble(b->sdk, b->assembler, folder, false, b->diag) && stamp_write(b, stamp);
}

static bool open_libraries(Link *link)
{
    Build *b = link->b;
    Stamp stamp;
    if (!prepare_libraries(b, &stamp)) {
        return false;
    }
    for (size_t i = 0; i < LIBRARY_FILES; i++) {
        Span text;
        build_add_input(b, stamp.inputs.items[i]);
        if (!build_read(b, stamp.outputs.items[i], &text)) {
            return false;
        }
        offer(link, stamp.inputs.items[i], text);
    }
    if (!link_offer_archive(link, arena_string(b->arena, stamp.result)) ||
        !link_find(link, span_of("__start"))) {
        return false;
    }
    // What SDCC's linker would tell the start-up code. Its own pieces are the first of their areas.
    Object *start = link->objects.items[0];
    for (size_t i = 0; i < start->pieces.count; i++) {
        Piece *piece = start->pieces.items[i];
        for (const char *c = "sl"; *c; c++) {
            Span text = span_of(build_format(b, "%c_%.*s", *c, SPAN_ARGS(piece->area)));
            Name *name = new_name(link, start, text, *c == 's' ? piece : NULL, 0);
            asm_table_add(b->arena, &link->definitions, NULL, text, name->meaning = name);
        }
    }
    return true;
}

static bool add_unit(Link *link, const Unit *unit)
{
    Build *b = link->b;
    Span text;
    Object *object = build_read(b, build_work_path(b, unit->module, ".rel"), &text)
                         ? object_read(b, build_shown_path(b, unit->source), text)
                         : NULL;
    if (!object || !build_read(b, build_work_path(b, unit->module, ".adb"), &object->records)) {
        return false;
    }
    object->unit = unit;
    link_add_object(link, object);
    return true;
}

// ---- Assembly

static bool import(void *context, Span text, uint16_t *address)
{
    Link *link = context;
    Piece *assembly = link->assembly;
    Name *name = span_starts(text, "_") ? link_find(link, text) : NULL;
    if (!name) {
        return false;
    }
    Fixup fixup = {.kind = FIXUP_NOTHING, .name = name};
    if (!assembly->is_placed) {
        LIST_ADD(link->b->arena, assembly->fixups) = fixup;
    }
    // Before the layout, any address will do that no bank hides and that JR can reach.
    *address = (uint16_t)(assembly->is_placed ? fixup_address(assembly, &fixup) : assembly->address);
    return true;
}

static bool assemble(Link *link)
{
    asm_program_free(&link->program);
    AsmOptions options = {.origin = (uint16_t)link->assembly->address, .import = import, .context = link};
    return assembly_run(link->b, options, &link->program);
}

static uint32_t assembly_size(const Link *link)
{
    const AsmSection *main = &link->program.sections.items[0];
    return main->bytes.size ? main->start.address + (uint32_t)main->bytes.size - link->assembly->address : 0;
}

static bool is_routine_in_section(const AsmProgram *program, const AsmSymbol *symbol)
{
    const AsmSection *main = &program->sections.items[0];
    if (symbol->kind != ASM_LABEL || (symbol->bank == symbol->value / ZILCH_BANK_SIZE &&
                                      (size_t)symbol->value <= main->start.address + main->bytes.size)) {
        return false;
    }
    for (size_t i = 0; i < program->statements.count; i++) {
        const AsmStatement *statement = &program->statements.items[i];
        if (statement->start.bank == symbol->bank && statement->start.address == symbol->value &&
            statement->bytes.size > 0 && statement->kind != ASM_STATEMENT_CALL) {
            return statement->kind == ASM_STATEMENT_CODE;
        }
    }
    return false;
}

static void export_symbol(Link *link, Object *object, const AsmSymbol *symbol, const char *text)
{
    Piece *piece = NULL;
    if (is_routine_in_section(&link->program, symbol)) {
        piece = ARENA_NEW(link->b->arena, Piece);
        *piece = (Piece){.object = object,
                         .kind = PIECE_SECTION,
                         .is_banked = true,
                         .is_placed = true,
                         .bank = (unsigned)symbol->bank,
                         .address = (uint32_t)symbol->value};
        LIST_ADD(link->b->arena, object->pieces) = piece;
    }
    new_name(link, object, span_of(build_format(link->b, "%s", text)), piece,
             piece ? 0 : (uint32_t)symbol->value);
}

static bool add_assembly(Link *link)
{
    Build *b = link->b;
    Object *object = ARENA_NEW(b->arena, Object);
    object->title = build_shown_path(b, b->assembly.items[0]);
    link->assembly = ARENA_NEW(b->arena, Piece);
    *link->assembly = (Piece){
        .object = object, .kind = PIECE_FIXED, .address = link_find(link, span_of("__start"))->piece->size};
    LIST_ADD(b->arena, object->pieces) = link->assembly;
    if (!assemble(link)) {
        return false;
    }
    link->assembly->size = assembly_size(link);
    const AsmSymbol *main = NULL;
    bool has_main = link_find(link, span_of("_main"));
    for (size_t i = 0; i < link->program.symbols.count; i++) {
        const AsmSymbol *symbol = &link->program.symbols.items[i];
        if (symbol->name[0] == '_' && !strpbrk(symbol->name, ".@")) {
            export_symbol(link, object, symbol, symbol->name);
        }
        has_main |= strcmp(symbol->name, "_main") == 0;
        main = symbol->kind == ASM_LABEL && span_is(span_of(symbol->name), "main") ? symbol : main;
    }
    if (main && !has_main) {
        export_symbol(link, object, main, "_main");
    }
    link_add_object(link, object);
    return true;
}

static bool finish_assembly(Link *link)
{
    if (!assemble(link)) {
        return false;
    }
    if (assembly_size(link) != link->assembly->size) {
        return diag_error(link->b->diag, place_file(link->assembly->object->title),
                          "the size of the assembly cannot depend on an address in C");
    }
    for (size_t i = 0; i < link->program.symbols.count; i++) {  // a struct may lie on a variable of C's
        const AsmSymbol *symbol = &link->program.symbols.items[i];
        Name *name = asm_table_find(&link->definitions, NULL, span_of(symbol->name));
        if (name && name->object == link->assembly->object && !name->piece) {
            name->value = (uint32_t)symbol->value;
        }
    }
    assembly_store(link->b, &link->program);
    return true;
}

bool link_program(Build *b)
{
    Link link = {.b = b};
    unsigned errors = b->diag->errors;
    bool ok = open_libraries(&link);
    for (size_t i = 0; ok && i < b->units.count; i++) {
        ok = add_unit(&link, &b->units.items[i]);
    }
    ok = ok && (b->assembly.count == 0 || add_assembly(&link)) && link_resolve(&link) &&
         b->diag->errors == errors;
    if (ok) {
        debug_files_list_variables(&link);
    }
    ok = ok && layout_code(&link) && layout_variables(&link) && (!link.assembly || finish_assembly(&link)) &&
         image_write(&link);
    if (ok) {
        debug_files_write(&link);
    }
    asm_program_free(&link.program);
    return ok;
}
