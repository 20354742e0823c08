// Gives addresses to the variables, and to the code at home: in the ROM slots that always show the same
// banks.
#include <string.h>

#include "core/bytes.h"
#include "tools/asm/disassembler.h"
#include "tools/code/assembly.h"
#include "tools/code/link.h"

enum { MIN_STACK_SIZE = 256, CULPRITS_SHOWN = 5 };

// Opcodes.
enum {
    LOAD_BC = 0x01,
    LOAD_C = 0x0E,
    LOAD_HL = 0x21,
    LOAD_SP = 0x31,
    STORE_A = 0x32,
    STORE_NUMBER_AT_HL = 0x36,
    STORE_REGISTER_AT_HL = 0x70,
    OUT_TO_PORT = 0xD3,
    EXTENDED = 0xED,
    OUT_TO_C = 0x41,  // after that
};

// Something that takes room, for an overflow's message.
typedef struct Culprit {
    uint32_t size;
    size_t order;
    const Piece *piece;  // or NULL
    const Object *object;
    Span name;  // or empty
} Culprit;

typedef LIST_OF(Culprit) Culprits;

static int larger_first(const void *left, const void *right)
{
    const Culprit *a = left, *b = right;
    return a->size != b->size ? (a->size > b->size ? -1 : 1) : a->order < b->order ? -1 : 1;
}

// Sorts them, and returns how many to show.
static size_t rank(Culprits *culprits)
{
    if (culprits->count > 0) {
        qsort(culprits->items, culprits->count, sizeof(Culprit), larger_first);
    }
    return culprits->count < CULPRITS_SHOWN ? culprits->count : CULPRITS_SHOWN;
}

// Returns its end.
static uint32_t place(Piece *piece, uint32_t address)
{
    piece->is_placed = true;
    piece->address = address;
    piece->bank = address / ZILCH_BANK_SIZE;
    return address + piece->size;
}

// Places the pieces of an area one after another, or with none all that are left. Returns the end.
static uint32_t place_area(Link *link, const char *area, bool is_ram, uint32_t address)
{
    for (size_t i = 0; i < link->pieces.count; i++) {
        Piece *piece = link->pieces.items[i];
        bool is_last = span_equals(piece->area, is_ram ? "_INITIALIZED" : "_INITIALIZER");
        if (!piece->is_placed && piece->kind != PIECE_ABSOLUTE &&
            (piece->kind == PIECE_VARIABLES) == is_ram &&
            (area ? span_equals(piece->area, area) : !is_last)) {
            address = place(piece, address);
        }
    }
    return address;
}

// ---- RAM

static bool is_fixed(const Name *variable)
{
    return !variable->piece || variable->piece->kind == PIECE_ABSOLUTE;
}

// The longest run of RAM that neither a struct of the assembly nor an __at variable has.
static void find_free_ram(Link *link, uint32_t *start, uint32_t *end)
{
    bool *taken = arena_new(link->b->arena, CODE_RAM_SIZE, sizeof *taken);
    assembly_mark_ram(&link->program, taken);
    for (size_t i = 0; i < link->variables.count; i++) {
        const Variable *variable = &link->variables.items[i];
        const Name *name = variable->name;
        for (uint32_t at = name->value;
             is_fixed(name) && at < name->value + variable->size && at < ADDRESS_END; at++) {
            if (at >= RAM_START) {
                taken[at - RAM_START] = true;
            }
        }
    }
    *start = *end = RAM_START;
    for (uint32_t at = RAM_START, run = at; at < ADDRESS_END; at++) {
        link->b->code->ram_used += taken[at - RAM_START];
        if (taken[at - RAM_START]) {
            run = at + 1;
        } else if (at + 1 - run >= *end - *start) {
            *start = run;
            *end = at + 1;
        }
    }
}

static uint32_t least_stack(const Link *link)
{
    return MIN_STACK_SIZE + (link->largest_frame.size > MIN_STACK_SIZE ? link->largest_frame.size : 0);
}

static bool report_ram_overflow(Link *link, uint32_t size, uint32_t start, uint32_t end)
{
    Diagnostics *diag = link->b->diag;
    Culprits culprits = {0};
    for (size_t i = 0; i < link->variables.count; i++) {
        const Variable *variable = &link->variables.items[i];
        if (variable->name->piece || variable->name->value >= RAM_START) {
            LIST_ADD(link->b->arena, culprits) = (Culprit){variable->size, i, NULL, variable->name->object,
                                                           debug_symbol_name(variable->name->text)};
        }
    }
    diag_error(diag, NOWHERE,
               "RAM is %u bytes too small: the variables need %u and the stack at least %u, of the %u %s",
               size + least_stack(link) - (end - start), size, least_stack(link), end - start,
               end - start == CODE_RAM_SIZE ? "that there are"
                                            : "that fixed addresses leave free in one run");
    for (size_t i = 0, shown = rank(&culprits); i < shown; i++) {
        const Culprit *culprit = &culprits.items[i];
        diag_note(diag, link_place_of_word(link, culprit->object, culprit->name), "\"%.*s\" has %u bytes",
                  SPAN_ARGS(culprit->name), culprit->size);
    }
    const Frame *frame = &link->largest_frame;
    if (frame->size > MIN_STACK_SIZE) {
        diag_note(diag, link_place_of_word(link, frame->object, frame->function),
                  "the locals of \"%.*s\" take %u bytes of the stack", SPAN_ARGS(frame->function),
                  frame->size);
    }
    diag_help(diag, "mark what never changes \"const\", or keep large data in the extra RAM banks at $A000");
    return false;
}

// Assembly that was written to run alone sets its own stack, which would now overwrite the variables.
static bool check_stack(Link *link, uint32_t start, uint32_t end)
{
    for (size_t i = 0; i < link->program.statements.count; i++) {
        const AsmStatement *statement = &link->program.statements.items[i];
        if (statement->kind == ASM_STATEMENT_CODE && statement->bytes.size == 3 &&
            statement->bytes.data[0] == LOAD_SP) {
            uint32_t first_push = (uint16_t)(read_le16(statement->bytes.data + 1) - 1);
            if (first_push >= start && first_push < end) {
                diag_error(link->b->diag, assembly_place(link->b, &link->program, statement->origin, ""),
                           "this puts the stack on C's variables, which are at $%04X to $%04X", start,
                           end - 1);
                diag_help(link->b->diag, "remove the line: the start-up code has set the stack");
                return false;
            }
        }
    }
    return true;
}

static bool check_fixed_variables(Link *link)
{
    LibraryRam ram = assembly_find_library_ram(link->b, &link->program);
    for (size_t i = 0; i < link->variables.count; i++) {
        const Variable *variable = &link->variables.items[i];
        const Name *name = variable->name;
        if (is_fixed(name) && library_ram_owner(&ram, name->value, variable->size)) {
            Span word = debug_symbol_name(name->text);
            return library_ram_report(link->b, &ram, link_place_of_word(link, name->object, word), word,
                                      name->value, variable->size);
        }
    }
    return true;
}

// They go at the top, with the stack below them. The bottom is thus left to games that cast structs onto
// $C000.
bool layout_variables(Link *link)
{
    uint32_t size = 0, start, end;
    for (size_t i = 0; i < link->pieces.count; i++) {
        size += link->pieces.items[i]->kind == PIECE_VARIABLES ? link->pieces.items[i]->size : 0;
    }
    find_free_ram(link, &start, &end);
    if (size + least_stack(link) > end - start) {
        return report_ram_overflow(link, size, start, end);
    }
    uint32_t address = end - size;
    const char *areas[] = {"_DATA", "_HEAP", "_HEAP_END", NULL, "_INITIALIZED"};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        address = place_area(link, areas[i], true, address);
    }
    link->b->code->ram_used += size;
    return check_fixed_variables(link) && check_stack(link, end - size, end);
}

// ---- The author's slots

static void claim_port(Link *link, uint32_t port)
{
    if (port > FIRST_BANK_PORT && port < FIRST_BANK_PORT + CODE_HOME_BANKS) {
        link->is_authors[port - FIRST_BANK_PORT] = true;
        link->claims++;
    }
}

// The instruction before, and the number last loaded into C.
typedef struct Scan {
    uint8_t last[ASM_LONGEST_INSTRUCTION], port;
} Scan;

// Finds an OUT to a bank's port, and a store to a slot's first address, which switches it too.
static void claim_by_instructions(Link *link, Scan *scan, const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; bytes && at < size;) {
        uint8_t now[ASM_LONGEST_INSTRUCTION] = {0};
        memcpy(now, bytes + at, size - at < sizeof now ? size - at : sizeof now);
        at += asm_disassemble(now, 0, NULL, NULL).length;
        bool stores_at_hl = now[0] == STORE_NUMBER_AT_HL || (now[0] & ~7) == STORE_REGISTER_AT_HL;
        if (now[0] == STORE_A || (stores_at_hl && scan->last[0] == LOAD_HL)) {
            uint32_t address = read_le16((stores_at_hl ? scan->last : now) + 1);
            claim_port(link,
                       address % ZILCH_BANK_SIZE == 0 ? FIRST_BANK_PORT + address / ZILCH_BANK_SIZE : 0);
        } else if (now[0] == OUT_TO_PORT) {
            claim_port(link, now[1]);
        } else if (now[0] == EXTENDED && (now[1] & ~0x38) == OUT_TO_C) {
            claim_port(link, scan->port);
        } else if (now[0] == LOAD_C || now[0] == LOAD_BC) {
            scan->port = now[1];
        }
        memcpy(scan->last, now, sizeof now);
    }
}

static void claim_by_object(Link *link, const Object *object)
{
    for (size_t i = 0; i < object->names.count; i++) {
        const Name *name = object->names.items[i];
        claim_port(link, name->is_defined && !name->piece && object->unit ? name->value : 0);  // an __sfr
    }
    for (size_t i = 0; i < object->pieces.count; i++) {
        Piece *piece = object->pieces.items[i];
        size_t claims = link->claims;
        if (piece->kind == PIECE_PINNED || piece->kind == PIECE_FUNCTION) {
            claim_by_instructions(link, &(Scan){0}, piece->bytes, piece->size);
        }
        for (size_t f = 0; f < piece->fixups.count; f++) {
            const Name *name = piece->fixups.items[f].name;
            if (name && span_starts(name->text, "_vgs0_bank") && span_ends(name->text, "_switch")) {
                claim_port(link, FIRST_BANK_PORT + (uint32_t)(name->text.start[strlen("_vgs0_bank")] - '0'));
            }
        }
        piece->switches_slot = link->claims > claims;
    }
}

static bool find_authors_slots(Link *link)
{
    for (size_t i = 0; i < link->objects.count; i++) {
        claim_by_object(link, link->objects.items[i]);
    }
    const AsmProgram *program = &link->program;
    Scan scan = {0};
    for (size_t i = 0; i < program->statements.count; i++) {
        const AsmStatement *statement = &program->statements.items[i];
        if (statement->kind == ASM_STATEMENT_CODE) {
            claim_by_instructions(link, &scan, statement->bytes.data, statement->bytes.size);
        }
    }
    for (size_t i = 1; i < program->sections.count; i++) {
        const AsmSection *section = &program->sections.items[i];
        if (section->start.bank == 0 || section->start.address < ZILCH_BANK_SIZE) {
            return diag_error(link->b->diag, place_file(link->assembly->object->title),
                              "the section \"%s\" cannot be in bank 0 or at $0000, where C starts",
                              section->name);
        }
        claim_port(link, FIRST_BANK_PORT + section->start.address / ZILCH_BANK_SIZE);
        claim_port(link, FIRST_BANK_PORT + (uint32_t)section->start.bank);
    }
    return true;
}

// ---- ROM

static bool is_at_home(const Piece *piece)
{
    return !piece->is_banked && piece->kind != PIECE_VARIABLES && piece->kind != PIECE_ABSOLUTE;
}

static uint32_t home_size(const Link *link)
{
    uint32_t size = 0;
    for (size_t i = 0; i < link->pieces.count; i++) {
        size += is_at_home(link->pieces.items[i]) ? link->pieces.items[i]->size : 0;
    }
    return size;
}

static void note_home_culprit(Link *link, const Culprit *culprit)
{
    Diagnostics *diag = link->b->diag;
    const Piece *piece = culprit->piece;
    if (culprit->name.length == 0) {
        diag_note(diag, place_file(culprit->object->title), "its %s take%s %u bytes",
                  !piece                                     ? "strings"
                  : piece == link->assembly                  ? "main program in assembly"
                  : span_equals(piece->area, "_INITIALIZER") ? "variables' initial values"
                                                             : "code",
                  !piece || span_equals(piece->area, "_INITIALIZER") ? "" : "s", culprit->size);
        return;
    }
    const char *why =
        piece->kind == PIECE_PINNED ? "it is __nonbanked or __interrupt, or has inline assembly" : piece->why;
    diag_note(diag, link_place(link, piece, 0, piece->label), "\"%.*s\" has %u bytes%s%s",
              SPAN_ARGS(piece->label), piece->size, why ? ", and stays because " : "", why ? why : "");
}

static bool report_home_overflow(Link *link, uint32_t size)
{
    Build *b = link->b;
    Culprits culprits = {0};
    for (size_t i = 0; i < link->objects.count; i++) {
        const Object *object = link->objects.items[i];
        uint32_t strings = 0;
        for (size_t p = 0; p < object->pieces.count; p++) {
            const Piece *piece = object->pieces.items[p];
            if (piece_is_string(piece)) {
                strings += piece->size;
            } else if (is_at_home(piece) && piece->size > 0 && !object->is_library) {
                LIST_ADD(b->arena, culprits) =
                    (Culprit){piece->size, piece->index, piece, object, piece->label};
            }
        }
        if (strings > 0) {
            LIST_ADD(b->arena, culprits) = (Culprit){strings, link->pieces.count + i, NULL, object, {0}};
        }
    }
    uint32_t room = link->home_slots * ZILCH_BANK_SIZE;
    diag_error(b->diag, NOWHERE,
               "the part of the program that cannot go in banks is %u bytes too big: it has %u, and %u fit",
               size - room, size, room);
    for (size_t i = 0, shown = rank(&culprits); i < shown; i++) {
        note_home_culprit(link, &culprits.items[i]);
    }
    diag_help(b->diag, "split what is larger than a bank; keep no pointer to a large constant but in a local "
                       "variable or a parameter; or make it an asset");
    for (unsigned slot = 1; slot < CODE_HOME_BANKS; slot++) {
        if (link->is_authors[slot]) {
            diag_help(b->diag,
                      "the program itself switches the slot at $%04X, which leaves less room; vgs0_dma_ram "
                      "reads a bank without a switch",
                      slot * ZILCH_BANK_SIZE);
        }
    }
    return false;
}

static bool add_gate_routine(Link *link)
{
    // The stack of far calls would not unwind with it.
    if (asm_table_find(&link->definitions, NULL, span_of("_longjmp"))) {
        diag_error(link->b->diag, NOWHERE, "longjmp cannot be used in a program that has code in banks");
        diag_help(link->b->diag, "return through the callers instead");
        return false;
    }
    return link_find(link, span_of(GATE_ROUTINE)) && link_resolve(link);
}

// Numbers the gates from 1, and returns how many there are.
static uint32_t count_gates(Link *link)
{
    uint32_t count = 0;
    for (size_t i = 0; i < link->pieces.count; i++) {
        const Piece *piece = link->pieces.items[i];
        for (size_t f = 0; f < piece->fixups.count; f++) {
            Piece *target = fixup_target(&piece->fixups.items[f]);
            if (fixup_needs_gate(piece, &piece->fixups.items[f]) && !target->gate) {
                target->gate = ++count;
            }
        }
    }
    return count;
}

// A program that switches every slot leaves none for banked code. It lies in a row, as with the original kit.
static void share_slots(Link *link, uint32_t size)
{
    if (size > CODE_HOME_BANKS * ZILCH_BANK_SIZE || link->program.sections.count > 1) {
        return;
    }
    link->home_slots = CODE_HOME_BANKS;
    link->is_sharing_slots = true;
    diag_warning(link->b->diag, NOWHERE,
                 "the program switches slots 1, 2 and 3, but its own code and constants reach $%04X",
                 size - 1);
    diag_help(link->b->diag, "give each slot the bank of its own number again before you call your other "
                             "functions; or leave one slot alone, and the build keeps out of the rest");
}

// What runs while a shared slot is switched goes first, so as to be in slot 0.
static uint32_t place_switchers(Link *link, uint32_t address)
{
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < link->pieces.count; i++) {
            Piece *piece = link->pieces.items[i];
            bool is_ours =
                span_equals(piece->area, "_CODE") && span_ends(span_of(piece->object->title), ".s");
            if (!piece->is_placed && (pass == 0 ? is_ours : piece->switches_slot)) {
                address = place(piece, address);
            }
        }
    }
    return address;
}

static bool make_room(Link *link)
{
    for (link->home_slots = 1; link->home_slots < CODE_HOME_BANKS && !link->is_authors[link->home_slots];) {
        link->home_slots++;
    }
    for (link->window = CODE_HOME_BANKS - 1; link->is_authors[link->window];) {
        link->window--;
    }
    uint32_t gates = 0;  // to the assembly's sections
    for (size_t i = 0; i < link->pieces.count; i++) {
        gates += link->pieces.items[i]->kind == PIECE_SECTION;
    }
    if (gates > 0 && !add_gate_routine(link)) {
        return false;
    }
    uint32_t size = home_size(link) + gates * GATE_SIZE;
    if (size <= link->home_slots * ZILCH_BANK_SIZE) {
        return true;
    }
    if (link->window == 0) {
        share_slots(link, size);
        return true;
    }
    link->home_slots -= link->window < link->home_slots;
    return add_gate_routine(link) && banking_move_out(link, (int64_t)link->home_slots * ZILCH_BANK_SIZE -
                                                                home_size(link) - (int64_t)gates * GATE_SIZE);
}

static bool check_absolute_areas(Link *link)
{
    for (size_t i = 0; i < link->pieces.count; i++) {
        const Piece *piece = link->pieces.items[i];
        if (piece->kind == PIECE_ABSOLUTE && piece->bytes) {
            diag_error(link->b->diag, link_place_of_word(link, piece->object, piece->label),
                       "code and constants cannot have a fixed address, since the build places them");
            diag_help(link->b->diag,
                      "remove the __at or the .org; vgs0_line_interrupt sets an interrupt handler");
            return false;
        }
    }
    return true;
}

bool layout_code(Link *link)
{
    if (!check_absolute_areas(link) || !find_authors_slots(link) || !make_room(link)) {
        return false;
    }
    uint32_t gates_size = count_gates(link) * GATE_SIZE, size = home_size(link) + gates_size;
    if (size > link->home_slots * ZILCH_BANK_SIZE) {
        return report_home_overflow(link, size);
    }
    Piece *header = link_find(link, span_of("__start"))->piece;
    header->is_placed = true;
    uint32_t address = header->size;
    if (link->assembly) {
        link->assembly->is_placed = true;
        address += link->assembly->size;
    }
    for (size_t i = 0; i < link->pieces.count; i++) {
        Piece *piece = link->pieces.items[i];
        piece->gate = piece->gate ? address + (piece->gate - 1) * GATE_SIZE : 0;
    }
    address += gates_size;
    address = link->is_sharing_slots ? place_switchers(link, address) : address;
    const char *areas[] = {"_GSINIT", "_GSFINAL", NULL};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        address = place_area(link, areas[i], false, address);
    }
    link_find(link, span_of("l__INITIALIZER"))->value =
        place_area(link, "_INITIALIZER", false, address) - address;
    return true;
}
