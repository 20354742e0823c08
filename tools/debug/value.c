// Reads, changes and shows values, in memory and in registers.
#include "tools/debug/value.h"

#include <inttypes.h>

#include "core/bytes.h"

enum { MOST_ITEMS_SHOWN = 16, DEEPEST_SHOWN = 3, LONGEST_TEXT = 80, LONGEST_VALUE = 600 };

// ---- Registers

// The CPU's registers as a table of bytes, with each pair's low byte first.
static const char *const cell_names[] = {"f",   "a",   "c",   "b",  "e",  "d",  "l", "h",  "ixl",
                                         "ixh", "iyl", "iyh", "",   "",   "",   "",  "f'", "a'",
                                         "c'",  "b'",  "e'",  "d'", "l'", "h'", "i", "r"};
static const char *const pair_names[] = {"af", "bc", "de",  "hl",  "ix",  "iy",
                                         "sp", "pc", "af'", "bc'", "de'", "hl'"};
enum { CELL_COUNT = COUNT_OF(cell_names) };

const char *const shown_registers[] = {
    "a",   "f", "bc", "de",    "hl",    "ix",    "iy",    "sp",      "pc",    "af'",      "bc'", "de'",
    "hl'", "i", "r",  "bank0", "bank1", "bank2", "bank3", "rambank", "frame", "scanline", NULL};

static void copy_cells(Z80Registers *regs, uint8_t cells[CELL_COUNT], bool to_registers)
{
    uint16_t af = (uint16_t)(regs->a << 8 | regs->f), ri = (uint16_t)(regs->r << 8 | regs->i);
    uint16_t *const pairs[] = {&af,        &regs->bc,  &regs->de, &regs->hl,  &regs->ix,
                               &regs->iy,  &regs->sp,  &regs->pc, &regs->af2, &regs->bc2,
                               &regs->de2, &regs->hl2, &ri};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (to_registers) {
            *pairs[i] = read_le16(cells + 2 * i);
        } else {
            write_le16(cells + 2 * i, *pairs[i]);
        }
    }
    regs->a = (uint8_t)(af >> 8);
    regs->f = (uint8_t)af;
    regs->r = (uint8_t)(ri >> 8);
    regs->i = (uint8_t)ri;
}

// An outer level has the registers with which it made its call.
static Z80Registers registers_of(const Scope *scope)
{
    const Call *call = scope->level > 0 ? call_stack_at(&scope->timeline->calls, scope->level - 1) : NULL;
    if (!call) {
        return *inspect_registers(scope->timeline->machine);
    }
    Z80Registers registers = call->registers;
    registers.pc = call->site.address;
    registers.sp = (uint16_t)(call->sp + 2);
    return registers;
}

bool scope_find_register(const Scope *scope, Span name, Value *value)
{
    for (unsigned i = 0; i < CELL_COUNT; i++) {
        bool is_pair =
            i % 2 == 0 && i / 2 < COUNT_OF(pair_names) && symbols_name_is(name, pair_names[i / 2], true);
        if (is_pair || symbols_name_is(name, cell_names[i], true)) {
            *value = (Value){type_integer(is_pair ? 2 : 1, false), HOME_REGISTERS, .address = {NO_BANK, 0},
                             .cells = {(uint8_t)i, (uint8_t)(i + 1)}};
            return true;
        }
    }
    Machine machine = scope->timeline->machine;
    const Memory *memory = machine.console ? debug_memory(machine.console) : NULL;
    uint8_t flags = registers_of(scope).f;
    const struct {
        const char *name;
        int64_t number;
    } numbers[] = {
        {"cf", flags & 1},
        {"pf", flags >> 2 & 1},
        {"zf", flags >> 6 & 1},
        {"sf", flags >> 7},
        {"bank0", memory ? memory->rom_slot[0] : 0},
        {"bank1", memory ? memory->rom_slot[1] : 0},
        {"bank2", memory ? memory->rom_slot[2] : 0},
        {"bank3", memory ? memory->rom_slot[3] : 0},
        {"rambank", memory ? memory->ram_bank : 0},
        {"frame", (int64_t)scope->timeline->frame + 1},
        {"scanline", inspect_beam(machine).line},
        {"value", scope->accessed},
        {"old", scope->former},
        {"true", 1},
        {"false", 0},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (span_is(name, numbers[i].name)) {
            *value = value_of_number(numbers[i].number);
            return true;
        }
    }
    return false;
}

// ---- Reading

Value value_of_number(int64_t number)
{
    return (Value){type_integer(8, true), HOME_NONE, number, .address = {NO_BANK, 0}};
}

Value value_in_memory(const DebugType *type, Address at)
{
    return (Value){type, HOME_MEMORY, .address = at};
}

static uint64_t raw_bits(const Scope *scope, const Value *value)
{
    uint8_t cells[CELL_COUNT] = {0};
    if (value->home == HOME_REGISTERS) {
        Z80Registers registers = registers_of(scope);
        copy_cells(&registers, cells, false);
    }
    uint64_t bits = 0;
    for (uint32_t i = value->type->size < 8 ? value->type->size : 8; i-- > 0;) {
        bits = bits << 8 | (value->home == HOME_MEMORY
                                ? inspect_peek(scope->timeline->machine, address_plus(value->address, i))
                                : cells[value->cells[i]]);
    }
    return bits;
}

static unsigned width_of(const DebugType *type)
{
    return type->bits ? type->bits : type->size > 0 && type->size < 8 ? type->size * 8 : 64;
}

static uint64_t mask_of(const DebugType *type)
{
    return UINT64_MAX >> (64 - width_of(type));
}

int64_t value_bits(const Scope *scope, const Value *value)
{
    const DebugType *type = value->type;
    uint64_t bits =
        value->home == HOME_NONE ? (uint64_t)value->number : raw_bits(scope, value) >> type->first_bit;
    bits &= mask_of(type);
    return (int64_t)(type->is_signed && bits >> (width_of(type) - 1) ? bits | ~mask_of(type) : bits);
}

bool value_is_doubtful(const Scope *scope, const Value *value)
{
    return value->was_passed && value->is_variable_in_registers && value_bits(scope, value) != value->number;
}

uint32_t value_child_count(const Value *value)
{
    const DebugType *type = value->type;
    if (value->home == HOME_LOST) {
        return 0;
    }
    return type->kind == TYPE_POINTER ? type->target->size > 0 : type->count;
}

Value value_child(const Scope *scope, const Value *value, int64_t index)
{
    const DebugType *type = value->type;
    Value child = *value;
    child.was_passed = false;
    child.type = type->kind == TYPE_STRUCT ? type->members[index].type : type->target;
    int64_t offset = type->kind == TYPE_STRUCT ? type->members[index].offset
                                               : (int64_t)((uint64_t)index * child.type->size);
    if (type->kind == TYPE_POINTER && value->home != HOME_LOST) {
        Address at = {value->home == HOME_NONE ? value->address.bank : NO_BANK,
                      (uint16_t)value_bits(scope, value)};
        return value_in_memory(child.type, address_plus(at, offset));
    }
    if (value->home == HOME_MEMORY) {
        child.address = address_plus(value->address, offset);
    } else if (value->home == HOME_REGISTERS && offset >= 0 &&
               offset <= MAX_VARIABLE_REGISTERS - (int64_t)child.type->size) {
        memcpy(child.cells, value->cells + offset, child.type->size);
    } else {
        child.home = HOME_LOST;
    }
    return child;
}

static bool is_whole_number(const DebugType *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_BOOL || type->kind == TYPE_POINTER;
}

bool value_to_number(const Scope *scope, const Value *value, int64_t *number)
{
    TypeKind kind = value->type->kind;
    *number = 0;
    if (value->home == HOME_LOST) {
        return diag_error(scope->diag, NOWHERE, "the compiler has not kept that variable here");
    }
    if (kind == TYPE_ARRAY || kind == TYPE_FUNCTION) {
        *number = value->address.address;
    } else if (is_whole_number(value->type)) {
        *number = value_bits(scope, value);
    } else {
        return diag_error(scope->diag, NOWHERE, "this needs a whole number, not a %s",
                          kind == TYPE_FLOAT    ? "float"
                          : kind == TYPE_STRUCT ? "struct"
                                                : "void");
    }
    return true;
}

bool value_to_address(const Scope *scope, const Value *value, Address *at)
{
    int64_t number;
    *at = value->address;
    if (value->home == HOME_MEMORY) {
        return true;
    }
    if (!value_to_number(scope, value, &number)) {
        return false;
    }
    at->address = (uint16_t)number;
    return (number >= 0 && number <= UINT16_MAX) ||
           diag_error(scope->diag, NOWHERE, "addresses go from 0 to $FFFF, so %" PRId64 " is not one",
                      number);
}

// ---- Changing

static bool can_assign(const Scope *scope, const Value *target, int64_t number)
{
    unsigned width = width_of(target->type);
    const char *cause = target->home == HOME_LOST        ? "the compiler has not kept it here"
                        : target->home == HOME_NONE      ? "it is neither a register nor in memory"
                        : !is_whole_number(target->type) ? "it is not a whole number"
                        : target->home == HOME_REGISTERS && scope->level > 0 ? "a caller's registers are gone"
                        : target->home == HOME_MEMORY && target->address.address < ADDRESS_VRAM
                            ? "it is in ROM"
                            : NULL;
    if (cause) {
        return diag_error(scope->diag, NOWHERE, "that cannot be changed: %s", cause);
    }
    return width == 64 || (number >= -((int64_t)1 << (width - 1)) && number < (int64_t)1 << width) ||
           diag_error(scope->diag, NOWHERE, "%" PRId64 " does not fit in %u bits", number, width);
}

bool value_assign(const Scope *scope, const Value *target, const Value *source)
{
    int64_t number;
    if (!value_to_number(scope, source, &number) || !can_assign(scope, target, number)) {
        return false;
    }
    const DebugType *type = target->type;
    uint64_t mask = mask_of(type) << type->first_bit;
    uint64_t bits = (raw_bits(scope, target) & ~mask) | ((uint64_t)number << type->first_bit & mask);
    Z80Registers registers = registers_of(scope);
    uint8_t cells[CELL_COUNT];
    copy_cells(&registers, cells, false);
    for (uint32_t i = 0; i < type->size; i++, bits >>= 8) {
        if (target->home == HOME_MEMORY) {
            timeline_poke(scope->timeline, address_plus(target->address, i), (uint8_t)bits);
        } else {
            cells[target->cells[i]] = (uint8_t)bits;
        }
    }
    if (target->home == HOME_REGISTERS) {
        uint16_t pc = registers.pc;
        copy_cells(&registers, cells, true);
        registers.halted &= registers.pc == pc;
        timeline_set_registers(scope->timeline, &registers);
    }
    return true;
}

// ---- Showing

// Appends bytes as a string if they look like one: printable, and at least two before a zero or the limit.
static void format_text(const Scope *scope, const Value *bytes, uint32_t limit, Buffer *text)
{
    const DebugType *item = bytes->type->target;
    char string[LONGEST_TEXT];
    uint32_t length = 0;
    for (; item->kind == TYPE_INTEGER && item->size == 1 && length < limit && length < LONGEST_TEXT;
         length++) {
        Value child = value_child(scope, bytes, length);
        int64_t byte = value_bits(scope, &child);
        if (byte == 0) {
            break;
        }
        if (byte < ' ' || byte > '~') {
            return;
        }
        string[length] = (char)byte;
    }
    if (length >= 2) {
        buffer_printf(text, " \"%.*s\"%s", (int)length, string, length == LONGEST_TEXT ? "..." : "");
    }
}

static void format_pointer(const Scope *scope, Address at, uint32_t target_size, Buffer *text)
{
    buffer_printf(text, "$%04X", at.address);
    size_t size = text->size;
    buffer_printf(text, " <");
    at = at.bank == NO_BANK ? inspect_locate(scope->timeline->machine, at.address) : at;
    if (at.address != 0 && symbols_describe_part(scope->symbols, at, target_size, text) &&
        strncmp(buffer_text(text) + size, " <__str", 7) != 0) {
        buffer_printf(text, ">");
    } else {
        buffer_truncate(text, size);
    }
}

static void format_at(const Scope *scope, const Value *value, unsigned depth, size_t end, Buffer *text);

static void format_children(const Scope *scope, const Value *value, unsigned depth, size_t end, Buffer *text)
{
    const DebugType *type = value->type;
    buffer_printf(text, "{");
    for (uint32_t i = 0; i < type->count; i++) {
        buffer_printf(text, "%s", i > 0 ? ", " : "");
        if (depth == DEEPEST_SHOWN || text->size > end ||
            (type->kind == TYPE_ARRAY && i == MOST_ITEMS_SHOWN)) {
            buffer_printf(text, "...");
            break;
        }
        if (type->kind == TYPE_STRUCT) {
            buffer_printf(text, "%s = ", type->members[i].name);
        }
        Value child = value_child(scope, value, i);
        format_at(scope, &child, depth + 1, end, text);
    }
    buffer_printf(text, "}");
}

static void format_at(const Scope *scope, const Value *value, unsigned depth, size_t end, Buffer *text)
{
    const DebugType *type = value->type;
    if (value->home == HOME_LOST) {
        buffer_printf(text, "<not kept>");
        return;
    }
    int64_t bits = value_bits(scope, value);
    float real;
    switch (type->kind) {
    case TYPE_VOID: buffer_printf(text, "void"); break;
    case TYPE_BOOL: buffer_printf(text, "%s", bits ? "true" : "false"); break;
    case TYPE_INTEGER:
        buffer_printf(text, type->is_signed ? "%" PRId64 : "%" PRIu64, bits);
        if (depth == 0 && bits > 9) {
            buffer_printf(text, " ($%0*" PRIX64 ")", bits > 0xFF || type->size == 2 ? 4 : 2, bits);
        }
        break;
    case TYPE_FLOAT:
        memcpy(&real, &(uint32_t){(uint32_t)bits}, sizeof real);
        buffer_printf(text, "%.7g", (double)real);
        break;
    case TYPE_FUNCTION: format_pointer(scope, value->address, 0, text); break;
    case TYPE_POINTER:
        format_pointer(scope,
                       (Address){value->home == HOME_NONE ? value->address.bank : NO_BANK, (uint16_t)bits},
                       type->target->size, text);
        if (bits != 0) {
            format_text(scope, value, LONGEST_TEXT, text);
        }
        break;
    case TYPE_ARRAY:
        format_children(scope, value, depth, end, text);
        format_text(scope, value, type->count, text);
        break;
    case TYPE_STRUCT: format_children(scope, value, depth, end, text); break;
    }
}

void value_format(const Scope *scope, const Value *value, Buffer *text)
{
    format_at(scope, value, 0, text->size + LONGEST_VALUE, text);
    if (value->is_variable_in_registers && value->home == HOME_REGISTERS) {
        buffer_printf(text, " [in ");
        for (uint32_t i = value->type->size; i-- > 0;) {
            buffer_printf(text, "%s", cell_names[value->cells[i]]);
        }
        buffer_printf(text, "]");
    }
    Value passed = {value->type, HOME_NONE, value->number, .address = {NO_BANK, 0}};
    if (value->was_passed && (value->home == HOME_LOST || value_is_doubtful(scope, value))) {
        buffer_printf(text, " [passed as ");
        format_at(scope, &passed, 1, 0, text);
        buffer_printf(text, "]");
    }
}
