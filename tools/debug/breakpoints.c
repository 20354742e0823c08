#include "tools/debug/breakpoints.h"

#include <inttypes.h>
#include <string.h>

#include "tools/debug/describe.h"
#include "tools/debug/expression.h"

// ---- On code

static void add_address(Breakpoint *breakpoint, Address at)
{
    breakpoint->addresses = memory_grow(breakpoint->addresses, &breakpoint->address_capacity,
                                        breakpoint->address_count + 1, sizeof at);
    breakpoint->addresses[breakpoint->address_count++] = at;
}

static void describe(Breakpoint *breakpoint, const Scope *scope)
{
    Buffer text = {0};
    describe_place(scope->symbols, breakpoint->addresses[0], &text);
    if (breakpoint->address_count > 1) {
        buffer_printf(&text, " and %zu more", breakpoint->address_count - 1);
    }
    breakpoint->description = (char *)text.data;
}

void breakpoint_at_address(Breakpoint *breakpoint, const Scope *scope, Address at)
{
    add_address(breakpoint, at);
    describe(breakpoint, scope);
}

static const DebugLine *past_prologue(const DebugLine *line)
{
    return line->is_prologue ? line + 1 : line;
}

// A line of C may lie in several pieces, of which the first in each function will do.
static void add_line(Breakpoint *breakpoint, const Symbols *symbols, uint32_t file, uint32_t number)
{
    const DebugLabel *last_function = NULL;
    breakpoint->line = number;
    for (size_t i = 0; i < symbols->lines.count; i++) {
        const DebugLine *line = &symbols->lines.items[i];
        if (line->file != file || line->number != number) {
            continue;
        }
        const DebugLabel *function = symbols_function_at(symbols, line->start);
        if (!function || function != last_function) {
            add_address(breakpoint, past_prologue(line)->start);
            breakpoint->line = symbols_line_at(symbols, past_prologue(line)->start)->number;
        }
        last_function = function;
    }
    for (size_t i = 0; i < symbols->macro_lines.count; i++) {
        const DebugLine *line = &symbols->macro_lines.items[i];
        if (line->file == file && line->number == number) {
            add_address(breakpoint, line->start);
        }
    }
}

bool breakpoint_at_line(Breakpoint *breakpoint, const Scope *scope, Span file, uint32_t line)
{
    const Symbols *symbols = scope->symbols;
    uint32_t index;
    if (!symbols_find_file(symbols, file, &index, scope->diag)) {
        return false;
    }
    uint32_t number = symbols_next_code_line(symbols, index, line);
    if (number == 0) {
        return diag_error(scope->diag, NOWHERE, "%s has no code at line %" PRIu32 " or after it",
                          symbols->files.items[index].name, line);
    }
    add_line(breakpoint, symbols, index, number);
    describe(breakpoint, scope);
    return true;
}

// Several files may each have a static function of one name.
static bool add_functions(Breakpoint *breakpoint, const Symbols *symbols, Span name)
{
    for (size_t i = 0; i < symbols->labels.count; i++) {
        const DebugLabel *label = &symbols->labels.items[i];
        if (label->kind == LABEL_FUNCTION && symbols_name_is(name, label->name, false)) {
            const DebugLine *line = symbols_line_at(symbols, label->start);
            add_address(breakpoint, line ? past_prologue(line)->start : label->start);
        }
    }
    return breakpoint->address_count > 0;
}

bool breakpoint_at(Breakpoint *breakpoint, const Scope *scope, Span location)
{
    if (add_functions(breakpoint, scope->symbols, span_trim(location))) {
        describe(breakpoint, scope);
        return true;
    }
    Span file;
    uint32_t number;
    if (symbols_split_location(scope->symbols, location, scope->at, &file, &number)) {
        return breakpoint_at_line(breakpoint, scope, file, number);
    }
    // As in gdb, a star says that an address follows.
    size_t star = location.length > 0 && location.start[0] == '*';
    location = (Span){location.start + star, location.length - star};
    Value value;
    Address at;
    int64_t address;
    if (!expression_evaluate(scope, location, &value) || !value_to_number(scope, &value, &address)) {
        return false;
    }
    if (value.home == HOME_MEMORY && value.type->kind != TYPE_POINTER) {
        diag_error(scope->diag, NOWHERE, "\"%.*s\" is data, not code", SPAN_ARGS(location));
        diag_help(scope->diag, "a watchpoint stops when it is written");
        return false;
    }
    value = value.home == HOME_MEMORY ? value_of_number(address) : value;
    if (!value_to_address(scope, &value, &at)) {
        return false;
    }
    breakpoint_at_address(breakpoint, scope, at);
    return true;
}

bool breakpoint_is_at(const Breakpoint *breakpoint, Address at)
{
    for (size_t i = 0; i < breakpoint->address_count; i++) {
        Address own = breakpoint->addresses[i];
        if (own.bank == NO_BANK || own.address >= ADDRESS_VRAM
                ? own.address == at.address && (own.bank == NO_BANK || own.bank == at.bank)
                : symbols_key(own) == symbols_key(at)) {
            return true;
        }
    }
    return false;
}

// ---- On memory and ports

static const char *access_words(unsigned accesses)
{
    bool reads = accesses & (ACCESS_BIT(ACCESS_READ) | ACCESS_BIT(ACCESS_IN));
    bool writes = accesses & (ACCESS_BIT(ACCESS_WRITE) | ACCESS_BIT(ACCESS_OUT));
    return reads && writes ? "reads and writes" : reads ? "reads" : "writes";
}

bool breakpoint_on_memory(Breakpoint *breakpoint, const Scope *scope, const Value *value, uint32_t size,
                          unsigned accesses)
{
    if (value->is_variable_in_registers) {
        return diag_error(scope->diag, NOWHERE, "that variable is in registers, which cannot be watched");
    }
    if (!value_to_address(scope, value, &breakpoint->start)) {
        return false;
    }
    const DebugType *type = value->home == HOME_MEMORY          ? value->type
                            : value->type->kind == TYPE_POINTER ? value->type->target
                                                                : type_integer(1, false);
    breakpoint->accesses = accesses;
    breakpoint->size = size ? size : type->size ? type->size : 1;
    if (breakpoint->size == type->size && type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT) {
        breakpoint->type = type->kind == TYPE_POINTER ? *type_integer(2, false) : *type;
    }
    Buffer text = {0};
    buffer_printf(&text, "%s of %" PRIu32 " byte%s at ", access_words(accesses), breakpoint->size,
                  breakpoint->size == 1 ? "" : "s");
    describe_data(scope->symbols, breakpoint->start, &text);
    breakpoint->description = (char *)text.data;
    return true;
}

void breakpoint_on_port(Breakpoint *breakpoint, uint8_t port, unsigned accesses)
{
    breakpoint->accesses = accesses;
    breakpoint->start = (Address){NO_BANK, port};
    breakpoint->size = 1;
    breakpoint->description = string_format("%s of port $%02X", access_words(accesses), port);
}

// Whether two addresses are now one byte. In ROM that may be through different slots, and in RAM through
// its repeats.
static bool is_same_byte(Machine machine, Address watched, Address touched)
{
    Address seen = inspect_locate(machine, touched.address);
    touched.bank = touched.bank == NO_BANK ? seen.bank : touched.bank;
    if (watched.address < ADDRESS_VRAM && touched.address < ADDRESS_VRAM) {
        return symbols_key(touched) ==
               symbols_key(watched.bank == NO_BANK ? inspect_locate(machine, watched.address) : watched);
    }
    return (uint32_t)(watched.address ^ touched.address) % inspect_ram_period(machine) == 0 &&
           (watched.address < ADDRESS_VRAM) == (touched.address < ADDRESS_VRAM) &&
           (seen.bank == NO_BANK || touched.bank == (watched.bank == NO_BANK ? seen.bank : watched.bank));
}

bool breakpoint_is_touched(const Breakpoint *breakpoint, Machine machine, const Access *access, Address *at)
{
    if (!(breakpoint->accesses & ACCESS_BIT(access->kind))) {
        return false;
    }
    if (access->kind == ACCESS_IN || access->kind == ACCESS_OUT) {
        *at = access->start;
        return access->start.address == breakpoint->start.address;
    }
    for (uint32_t i = 0; i < access->size; i++) {
        Address touched = address_plus(access->start, i);
        uint32_t offset = (uint16_t)(touched.address - breakpoint->start.address);
        if (offset >= breakpoint->size) {
            offset %= touched.address < ADDRESS_VRAM ? ZILCH_BANK_SIZE : inspect_ram_period(machine);
        }
        *at = address_plus(breakpoint->start, offset);
        if (offset < breakpoint->size && is_same_byte(machine, *at, touched)) {
            return true;
        }
    }
    return false;
}

// ---- Both

bool breakpoint_set_condition(Breakpoint *breakpoint, const Scope *scope, Span condition)
{
    condition = span_trim(condition);
    // A watchpoint may stop anywhere, so it can rely on no function's variables.
    Scope trial = *scope;
    trial.is_trial = true;
    trial.level = 0;
    trial.at = breakpoint->address_count ? breakpoint->addresses[0] : (Address){NO_BANK, UINT16_MAX};
    if (condition.length > 0 && !expression_number(&trial, condition, &(int64_t){0})) {
        return false;
    }
    free(breakpoint->condition);
    breakpoint->condition = condition.length > 0 ? string_format("%.*s", SPAN_ARGS(condition)) : NULL;
    return true;
}

void breakpoint_free(Breakpoint *breakpoint)
{
    free(breakpoint->group);
    free(breakpoint->description);
    free(breakpoint->condition);
    free(breakpoint->addresses);
    *breakpoint = (Breakpoint){0};
}

static void mark(Breakpoints *set, const Breakpoint *breakpoint)
{
    set->watches |= breakpoint->accesses != 0;
    for (size_t i = 0; i < breakpoint->address_count; i++) {
        uint16_t address = breakpoint->addresses[i].address;
        for (unsigned slot = 0; slot < ROM_SLOTS; slot++) {
            unsigned seen =
                address < ADDRESS_VRAM ? slot * ZILCH_BANK_SIZE + address % ZILCH_BANK_SIZE : address;
            set->marks[seen / 8] |= (uint8_t)(1 << seen % 8);
        }
    }
}

Breakpoint *breakpoints_add(Breakpoints *set, Breakpoint breakpoint)
{
    breakpoint.id = ++set->last_id;
    set->items = memory_grow(set->items, &set->capacity, set->count + 1, sizeof breakpoint);
    set->items[set->count] = breakpoint;
    mark(set, &breakpoint);
    return &set->items[set->count++];
}

Breakpoint *breakpoints_find(Breakpoints *set, unsigned id)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->items[i].id == id) {
            return &set->items[i];
        }
    }
    return NULL;
}

void breakpoints_remove(Breakpoints *set, Breakpoint *breakpoint)
{
    breakpoint_free(breakpoint);
    set->count--;
    memmove(breakpoint, breakpoint + 1, (size_t)(set->items + set->count - breakpoint) * sizeof *breakpoint);
    set->watches = false;
    memset(set->marks, 0, sizeof set->marks);
    for (size_t i = 0; i < set->count; i++) {
        mark(set, &set->items[i]);
    }
}

void breakpoints_remove_group(Breakpoints *set, const char *group)
{
    for (size_t i = set->count; i-- > 0;) {
        if (set->items[i].group && strcmp(set->items[i].group, group) == 0) {
            breakpoints_remove(set, &set->items[i]);
        }
    }
}

void breakpoints_free(Breakpoints *set)
{
    for (size_t i = 0; i < set->count; i++) {
        breakpoint_free(&set->items[i]);
    }
    free(set->items);
    memset(set, 0, sizeof *set);
}
