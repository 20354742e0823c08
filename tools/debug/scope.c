// Finds a game's variables from one level of its call stack.
#include <ctype.h>
#include <string.h>

#include "tools/asm/disassembler.h"
#include "tools/debug/value.h"

enum { LONGEST_FRAME_SETUP = 16 };  // bytes before an interrupt handler sets IX

unsigned scope_level_count(const Timeline *timeline)
{
    return timeline->calls.depth - timeline->calls.forgotten + 1;
}

Scope scope_at(Timeline *timeline, const Symbols *symbols, unsigned level, Arena *arena, Diagnostics *diag)
{
    Machine machine = timeline->machine;
    const Z80Registers *registers = inspect_registers(machine);
    const Call *call = level > 0 ? call_stack_at(&timeline->calls, level - 1) : NULL;
    // A sleeping CPU's PC is already past its HALT.
    Address at = call ? call->site : inspect_locate(machine, (uint16_t)(registers->pc - registers->halted));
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
typedef enum Fit { NOT_BEGUN, ENDED, UNKNOWN, WITHIN } Fit;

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
    bool has_code_before = false, has_code_after = false;
    for (const DebugLine *line = first; line < end; line++) {
        if (line->block >= variable->block && line->block < next_block) {
            begins = line->number < begins ? line->number : begins;
            ends = line->number > ends ? line->number : ends;
            has_code_before |= line <= here;
            has_code_after |= line >= here;
        }
    }
    if (has_code_before && has_code_after) {
        return WITHIN;
    }
    return ends == 0 ? UNKNOWN : here->number > ends ? ENDED : here->number < begins ? NOT_BEGUN : WITHIN;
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
        static const int local_ranks[] = {[WITHIN] = 7, [UNKNOWN] = 6, [ENDED] = 3, [NOT_BEGUN] = 2};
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

void scope_name_variable(const Scope *scope, const DebugVariable *variable, Buffer *text)
{
    if (variable->module && scope_find_variable(scope, span_of(variable->name)) != variable) {
        buffer_printf(text, "%s::", variable->module);
    }
    buffer_printf(text, "%s", variable->name);
}

static bool is_compilers(const DebugVariable *variable)
{
    return strncmp(variable->name, "__", 2) == 0 ||
           (strncmp(variable->name, "sloc", 4) == 0 && isdigit((uint8_t)variable->name[4]));
}

bool variable_is_global(const DebugVariable *variable)
{
    return !variable->function && !is_compilers(variable);
}

bool scope_lists_local(const Scope *scope, const DebugVariable *variable)
{
    const DebugLabel *function = symbols_function_at(scope->symbols, scope->at);

    return belongs_to(variable, function) && !is_compilers(variable) &&
           fit_of(scope, function, variable) >= UNKNOWN &&
           scope_find_variable(scope, span_of(variable->name)) == variable;
}

// ---- Where it is

static uint8_t code_byte(const Scope *scope, Address start, unsigned offset)
{
    return inspect_peek(scope->timeline->machine, address_plus(start, offset));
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
    uint16_t ix = exit ? exit->registers.ix : inspect_registers(scope->timeline->machine)->ix;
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

static Value value_at_home(const Scope *scope, const DebugLabel *function, const DebugVariable *variable)
{
    Value value = {variable->type, HOME_REGISTERS, .address = {NO_BANK, 0}};
    if (variable->storage == STORED_ON_STACK) {
        uint16_t address = (uint16_t)(frame_pointer(scope, function, variable->offset) + variable->offset);
        return value_in_memory(variable->type, (Address){NO_BANK, address});
    }
    bool is_kept = variable->storage == STORED_IN_REGISTERS && scope->level == 0;
    for (uint32_t byte = 0; is_kept && byte < variable->type->size; byte++) {
        is_kept = put_in_register(scope, &value, byte, variable->registers[byte]);
    }
    value.is_variable_in_registers = is_kept;
    value.home = is_kept ? HOME_REGISTERS : HOME_LOST;
    return value;
}

// ---- Parameters that come in registers. SDCC says where it means to keep them, and may do so late or never.

static bool is_among(const char *opcodes, uint8_t opcode)
{
    return opcode != 0 && strchr(opcodes, opcode);
}

// A lone byte comes in A, or with __z88dk_fastcall in L. Only the function's code shows which, by the one
// that it reads first or the other that it overwrites. Returns NULL if it does not show.
static const char *register_of_lone_byte(const Scope *scope, const DebugLabel *function)
{
    enum { L = 5, A = 7, INSTRUCTIONS = 16 };
    Address at = function->start;
    for (int i = 0; i < INSTRUCTIONS; i++) {
        uint8_t code[ASM_LONGEST_INSTRUCTION];
        for (unsigned k = 0; k < sizeof code; k++) {
            code[k] = code_byte(scope, at, k);
        }
        bool is_indexed = code[0] == 0xDD || code[0] == 0xFD;
        uint8_t opcode = code[is_indexed];
        bool is_move = (opcode & 0xC0) == 0x40,
             is_arithmetic = (opcode & 0xC0) == 0x80 || (opcode & 0xC7) == 0xC6;
        // LD A,n; LD A,(nn); XOR A; ADD HL,rr; EX DE,HL; PUSH HL; DEC L; INC L; LD (nn),HL
        if ((is_move && ((opcode & 7) == L || (opcode >> 3 & 7) == A)) ||
            is_among("\x3E\x3A\xAF\x09\x19\x29\xEB\xE5\x2D\x2C\x22", code[0])) {
            return "l";
        }
        // LD HL,nn; LD HL,(nn); LD L,n; LD (nn),A; DEC A; INC A
        if ((is_move && ((opcode & 7) == A || (opcode >> 3 & 7) == L)) || is_arithmetic ||
            is_among("\x21\x2A\x2E\x32\x3D\x3C", code[0])) {
            return "a";
        }
        AsmDecoded decoded = asm_disassemble(code, at.address, NULL, NULL);
        if (decoded.flow != ASM_FLOW_NEXT) {
            break;
        }
        at = address_plus(at, decoded.length);
    }
    return NULL;
}

// The variable so many records away, if it is the same function's and was not passed on the stack.
static const DebugVariable *neighbour(const Scope *scope, const DebugLabel *function,
                                      const DebugVariable *variable, int distance)
{
    size_t index = (size_t)(variable - scope->symbols->variables.items + distance);
    const DebugVariable *other = index < scope->symbols->variables.count ? variable + distance : NULL;
    return other && belongs_to(other, function) && other->level == 1 && other->offset <= 0 ? other : NULL;
}

// Parameters come before locals, the second before the first, and are in block 0 if they have a home.
// Returns the register's name, or NULL where that leaves a doubt.
static const char *register_of_parameter(const Scope *scope, const DebugLabel *function,
                                         const DebugVariable *variable)
{
    const DebugVariable *next = neighbour(scope, function, variable, 1);
    const DebugLine *header = symbols_line_at(scope->symbols, function->start);
    bool is_second = next && next->block == 0 && neighbour(scope, function, variable, 0);
    bool has_second = neighbour(scope, function, variable, -1) != NULL;
    bool may_be_second =
        !has_second && next && next->storage == STORED_NOWHERE && header && next->block < header->block;
    if ((!is_second && (variable->block != 0 || may_be_second)) || variable->type->size > 2 ||
        variable->type->kind == TYPE_STRUCT) {
        return NULL;
    }
    if (variable->type->size == 2) {
        return is_second ? "de" : "hl";
    }
    return is_second ? "l" : has_second ? "a" : register_of_lone_byte(scope, function);
}

static bool is_at_first_line(const Scope *scope, const DebugLabel *function)
{
    const DebugLine *line = symbols_line_at(scope->symbols, scope->at);
    return scope->level == 0 && line &&
           (line->is_prologue || scope->at.address == function->start.address ||
            (line->start.address == scope->at.address && line > scope->symbols->lines.items &&
             line[-1].is_prologue));
}

Value value_of_variable(const Scope *scope, const DebugVariable *variable)
{
    const DebugLabel *function = symbols_function_at(scope->symbols, scope->at);
    if (variable->storage == STORED_IN_MEMORY || !function) {
        return value_in_memory(variable->type, variable->address);
    }
    Value value = value_at_home(scope, function, variable), carrier;
    const char *name = register_of_parameter(scope, function, variable);
    const Call *entry = call_stack_at(&scope->timeline->calls, scope->level);
    // After a tail call, the registers that the call stack has were another function's.
    const DebugLabel *called = entry ? symbols_function_at(scope->symbols, entry->target) : NULL;
    bool was_called = entry && (called == function || !called || called->kind != LABEL_FUNCTION);
    if (!name || !scope_find_register(scope, span_of(name), &carrier)) {
        return value;
    }
    carrier.type = variable->type;
    Scope caller = *scope;
    caller.level++;
    int64_t passed = value_bits(was_called ? &caller : scope, &carrier);
    if (is_at_first_line(scope, function) && value_bits(scope, &carrier) == passed &&
        (value.home == HOME_LOST || value_bits(scope, &value) != passed)) {
        carrier.is_variable_in_registers = true;
        return carrier;
    }
    value.was_passed = was_called;
    value.number = passed;
    return value;
}
