// The values that a stopped game holds, as seen from one level of its call stack.
#ifndef ZILCH_DEBUG_VALUE_H
#define ZILCH_DEBUG_VALUE_H

#include "tools/debug/symbols.h"
#include "tools/debug/timeline.h"

typedef struct Scope {
    Timeline *timeline;
    const Symbols *symbols;
    unsigned level;    // 0 is where the CPU is, 1 its caller, and so on
    Address at;        // the instruction that this level has reached
    bool is_trial;     // the game is not really there: names are checked, and values mean nothing
    uint8_t accessed;  // the byte that a watchpoint saw
    int64_t former;    // what it watches, as that was before
    Arena *arena;      // for the types that expressions make
    Diagnostics *diag;
} Scope;

typedef enum Home {
    HOME_NONE,  // it is only a number
    HOME_MEMORY,
    HOME_REGISTERS,
    HOME_LOST,  // the compiler has not kept it
} Home;

typedef struct Value {
    const DebugType *type;
    Home home;
    int64_t number;   // with no home
    Address address;  // in memory. With no home, the bank is that of the ROM which the number points to.
    uint8_t cells[MAX_VARIABLE_REGISTERS];  // in registers: each byte's place in the table of them
    bool is_variable_in_registers;          // the compiler may be using them for something else by now
    bool was_passed;                        // it is a parameter that came in registers, as `number`
} Value;

// The number of levels that the call stack has.
unsigned scope_level_count(const Timeline *timeline);

Scope scope_at(Timeline *timeline, const Symbols *symbols, unsigned level, Arena *arena, Diagnostics *diag);

// Whether a variable is one of the scope's function that is worth listing there.
bool scope_lists_local(const Scope *scope, const DebugVariable *variable);

// Whether it is outside all functions, and none of the compiler's own.
bool variable_is_global(const DebugVariable *variable);

// The variable that a name means in the scope, or NULL.
const DebugVariable *scope_find_variable(const Scope *scope, Span name);

// Appends the name by which an expression reaches it: MODULE::NAME for a static that another one hides.
void scope_name_variable(const Scope *scope, const DebugVariable *variable, Buffer *text);

// A register, a flag, or one of the debugger's own numbers, such as `frame`. For another name it returns
// false, and leaves the value alone.
bool scope_find_register(const Scope *scope, Span name, Value *value);

// The names of the registers that are worth showing, up to a NULL.
extern const char *const shown_registers[];

Value value_of_number(int64_t number);
Value value_of_variable(const Scope *scope, const DebugVariable *variable);
Value value_in_memory(const DebugType *type, Address at);

// A struct's members, an array's items, or what a pointer points to.
uint32_t value_child_count(const Value *value);
Value value_child(const Scope *scope, const Value *value, int64_t index);

// The bits of a value of up to 8 bytes, with its sign extended.
int64_t value_bits(const Scope *scope, const Value *value);

// Whether a parameter's registers no longer hold what was passed, so that they may have been reused.
bool value_is_doubtful(const Scope *scope, const Value *value);

// These report a value that will not do.
bool value_to_number(const Scope *scope, const Value *value, int64_t *number);
bool value_assign(const Scope *scope, const Value *target, const Value *source);

// Where a variable lies, or else where a number or a register points.
bool value_to_address(const Scope *scope, const Value *value, Address *at);

void value_format(const Scope *scope, const Value *value, Buffer *text);

#endif
