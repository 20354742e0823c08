// Finds a game's variables from one level of its call stack.
#include <string.h>

#include "tools/debug/value.h"

enum { LONGEST_FRAME_SETUP = 16 };  // bytes before an interrupt handler sets IX

unsigned scope_level_count(const Timeline *timeline)
{
    return timeline->calls.depth - timeline->calls.forgotten + 1;
}

Scope scope_at(Timeline *timeline, const Symbols *symbols, unsigned level, Arena *arena, Diagnostics *diag)
{
    ZilchConsole *console = timeline->stepper.console;
    const Z80Registers *registers = debug_registers(console);
    const Call *call = level > 0 ? call_stack_at(&timeline->calls, level - 1) : NULL;
    // A sleeping CPU's PC is already past its HALT.
    Address at = call ? call->site : debug_locate(console, (uint16_t)(registers->pc - registers->halted));
    return (Scope){timeline, symbols, call ? level : 0, at, .arena = arena, .diag = diag};
}

// ---- Which variable

static bool belongs_to(const DebugVariable *variable, const DebugLabel *function)
{
    return variable->function && function && function->module && variable->module == function->module &&
           strcmp(variable->function, function->name) == 0;
}

// How well a local suits the scope's line. SDCC numbers blocks in the order of their opening, but says
// neither where they end nor, after optimising, always the right one for a line.
typedef enum Fit { NOT_BEGUN, ENDED, WITHIN } Fit;

static Fit fit_of(const Scope *scope, const DebugLabel *function, const DebugVariable *variable)
{
    const DebugLine *here = symbols_line_at(scope->symbols, scope->at);
    const DebugLine *first = symbols_line_at(scope->symbols, function->start);
    if (variable->level <= 1 || !here || !first) {
        return WITHIN;
    }
    const DebugLine *end = first, *last = scope->symbols->lines.items + scope->symbols->lines.count;
    uint32_t next_block = UINT32_MAX, begins = UINT32_MAX, ends = 0;
    for (; end < last && symbols_key(end->start) - symbols_key(function->start) < function->size; end++) {
        if (end->block > variable->block && end->block < next_block && end->level <= variable->level) {
            next_block = end->block;
        }
    }
    for (const DebugLine *line = first; line < end; line++) {
        if (line->block >= variable->block && line->block < next_block) {
            begins = line->number < begins ? line->number : begins;
            ends = line->number > ends ? line->number : ends;
        }
    }
    return ends == 0 || here->number > ends ? ENDED : here->number < begins ? NOT_BEGUN : WITHIN;
}

const DebugVariable *scope_find_variable(const Scope *scope, Span name)
{
    const DebugLabel *function = symbols_function_at(scope->symbols, scope->at);
    const DebugVariable *best = NULL;
    int best_rank = 0;
    for (size_t i = 0; i < scope->symbols->variables.count; i++) {
        const DebugVariable *variable = &scope->symbols->variables.items[i];
        if (!symbols_name_is(name, variable->name, variable->ignores_case) ||
            (variable->function && !belongs_to(variable, function))) {
            continue;
        }
        // From the best: a local in its block, this file's static, a global, a local out of its block, and
        // another file's static.
        static const int local_ranks[] = {[WITHIN] = 6, [ENDED] = 3, [NOT_BEGUN] = 2};
        int rank = variable->function && function ? local_ranks[fit_of(scope, function, variable)]
                   : !variable->module            ? 4
                   : function && variable->module == function->module ? 5
                                                                      : 1;
        if (!best || rank > best_rank || (rank == best_rank && variable->block > best->block)) {
            best = variable;
            best_rank = rank;
        }
    }
    return best;
}

bool scope_lists_local(const Scope *scope, const DebugVariable *variable)
{
    const DebugLabel *function = symbols_function_at(scope->symbols, scope->at);
    bool is_spill = strncmp(variable->name, "sloc", 4) == 0 || strncmp(variable->name, "__", 2) == 0;
    return belongs_to(variable, function) && !is_spill && fit_of(scope, function, variable) != NOT_BEGUN &&
           scope_find_variable(scope, span_of(variable->name)) == variable;
}

// ---- Where it is

static uint8_t code_byte(const Scope *scope, Address start, unsigned offset)
{
    return debug_peek(scope->timeline->stepper.console, address_plus(start, offset));
}

static bool code_is(const Scope *scope, Address start, unsigned offset, const char *bytes, size_t size)
{
    for (unsigned i = 0; i < size; i++) {
        if (code_byte(scope, start, offset + i) != (uint8_t)bytes[i]) {
            return false;
        }
    }
    return true;
}

// SDCC counts offsets from where IX would point had the function pushed it first, whether or not it does.
static uint16_t frame_pointer(const Scope *scope, const DebugLabel *function, int offset)
{
    const CallStack *calls = &scope->timeline->calls;
    const Call *entry = call_stack_at(calls, scope->level);
    const Call *exit = scope->level > 0 ? call_stack_at(calls, scope->level - 1) : NULL;
    uint16_t ix = exit ? exit->registers.ix : debug_registers(scope->timeline->stepper.console)->ix;
    bool pushes_ix_first = code_is(scope, function->start, 0, "\xDD\xE5", 2) ||  // PUSH IX
                           code_is(scope, function->start, 0, "\xCD", 1);        // a helper does it
    for (unsigned i = 0; !pushes_ix_first && i < LONGEST_FRAME_SETUP; i++) {
        if (code_is(scope, function->start, i, "\xDD\x21\0\0\xDD\x39", 6)) {  // LD IX,0 : ADD IX,SP
            return ix;
        }
    }
    return !entry ? ix : (uint16_t)(entry->sp - (pushes_ix_first || offset > 0 ? 2 : 0));
}

static bool put_in_register(const Scope *scope, Value *value, uint32_t byte, const char *name)
{
    Value cell;
    if (byte >= MAX_VARIABLE_REGISTERS || !scope_find_register(scope, span_of(name), &cell) ||
        cell.home != HOME_REGISTERS) {
        return false;
    }
    value->cells[byte] = cell.cells[0];
    return true;
}

// A parameter that came in registers may be stored only by the first line after the prologue.
static bool is_about_to_be_stored(const Scope *scope, const DebugVariable *variable, Value *value)
{
    static const char *const sources[8] = {"b", "c", "d", "e", "h", "l", "", "a"};
    const DebugLine *line = symbols_line_at(scope->symbols, scope->at);
    if (scope->level > 0 || variable->block != 0 || !line || line == scope->symbols->lines.items ||
        !line[-1].is_prologue) {
        return false;
    }
    uint32_t found = 0;
    for (unsigned at = 0; at < 3 * MAX_VARIABLE_REGISTERS && code_byte(scope, scope->at, at) == 0xDD &&
                          (code_byte(scope, scope->at, at + 1) & 0xF8) == 0x70;  // LD (IX+d),r
         at += 3) {
        uint32_t byte = (uint32_t)((int8_t)code_byte(scope, scope->at, at + 2) - variable->offset);
        found += byte < variable->type->size &&
                 put_in_register(scope, value, byte, sources[code_byte(scope, scope->at, at + 1) & 7]);
    }
    return found == variable->type->size;
}

Value value_of_variable(const Scope *scope, const DebugVariable *variable)
{
    Value value = {variable->type, HOME_REGISTERS, .address = {NO_BANK, 0}};
    const DebugLabel *function = symbols_function_at(scope->symbols, scope->at);
    if (variable->storage == STORED_IN_MEMORY) {
        return value_in_memory(variable->type, variable->address);
    }
    if (variable->storage == STORED_ON_STACK && function) {
        uint16_t address = (uint16_t)(frame_pointer(scope, function, variable->offset) + variable->offset);
        return is_about_to_be_stored(scope, variable, &value)
                   ? value
                   : value_in_memory(variable->type, (Address){NO_BANK, address});
    }
    bool is_kept = variable->storage == STORED_IN_REGISTERS && scope->level == 0;
    for (uint32_t byte = 0; is_kept && byte < variable->type->size; byte++) {
        is_kept = put_in_register(scope, &value, byte, variable->registers[byte]);
    }
    value.is_variable_in_registers = is_kept;
    value.home = is_kept ? HOME_REGISTERS : HOME_LOST;
    return value;
}
