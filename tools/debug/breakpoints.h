// Breakpoints on code, and watchpoints on memory and ports.
#ifndef ZILCH_DEBUG_BREAKPOINTS_H
#define ZILCH_DEBUG_BREAKPOINTS_H

#include "tools/debug/value.h"

#define ACCESS_BIT(kind) (1u << (kind))

// One is built by the functions below, and then given to breakpoints_add or breakpoint_free.
typedef struct Breakpoint {
    unsigned id;
    char *group;  // its owner's name for a set that is replaced together, or NULL
    char *description;
    char *condition;  // or NULL
    bool is_disabled;
    // Of code:
    Address *addresses;
    size_t address_count, address_capacity;
    uint32_t line;  // to which a source line was moved on
    // Of memory or a port:
    unsigned accesses;  // ACCESS_BITs
    Address start;
    uint32_t size;
    DebugType type;  // TYPE_VOID unless the whole is one number
} Breakpoint;

// A zeroed Breakpoints is empty.
typedef struct Breakpoints {
    Breakpoint *items;
    size_t count, capacity;
    unsigned last_id;
    bool watches;                // whether any is a watchpoint
    uint8_t marks[0x10000 / 8];  // a bit for each address at which there may be one
} Breakpoints;

// These report what they cannot do.
bool breakpoint_at_line(Breakpoint *breakpoint, const Scope *scope, Span file, uint32_t line);
void breakpoint_at_address(Breakpoint *breakpoint, const Scope *scope, Address at);

// FILE:LINE, LINE, or an expression.
bool breakpoint_at(Breakpoint *breakpoint, const Scope *scope, Span location);

// A `size` of 0 is that of the value, or 1 if it is only an address.
bool breakpoint_on_memory(Breakpoint *breakpoint, const Scope *scope, const Value *value, uint32_t size,
                          unsigned accesses);
void breakpoint_on_port(Breakpoint *breakpoint, uint8_t port, unsigned accesses);

// An empty condition is none.
bool breakpoint_set_condition(Breakpoint *breakpoint, const Scope *scope, Span condition);

void breakpoint_free(Breakpoint *breakpoint);

bool breakpoint_is_at(const Breakpoint *breakpoint, Address at);

// Whether an access touches a watchpoint, and at which address first.
bool breakpoint_is_touched(const Breakpoint *breakpoint, Machine machine, const Access *access, Address *at);

// Takes the breakpoint over, and returns the set's copy.
Breakpoint *breakpoints_add(Breakpoints *set, Breakpoint breakpoint);

Breakpoint *breakpoints_find(Breakpoints *set, unsigned id);
void breakpoints_remove(Breakpoints *set, Breakpoint *breakpoint);
void breakpoints_remove_group(Breakpoints *set, const char *group);
void breakpoints_free(Breakpoints *set);

static inline bool breakpoints_may_be_at(const Breakpoints *set, uint16_t address)
{
    return set->marks[address / 8] >> address % 8 & 1;
}

#endif
