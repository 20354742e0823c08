// What the files of the monitor share.
#ifndef ZILCH_DEBUG_MONITOR_COMMANDS_H
#define ZILCH_DEBUG_MONITOR_COMMANDS_H

#include "tools/debug/monitor.h"

// A command as it was typed.
typedef struct Order {
    Monitor *monitor;
    Debugger *debugger;
    Buffer *out;
    Diagnostics *diag;
    Scope scope;
    Span rest;    // what follows its name
    int variant;  // from the table of commands
    bool backwards;
} Order;

// Takes a count from the end of `rest`, after a comma or a space. Without one, `*count` stays as it is.
bool order_take_count(Order *order, uint32_t limit, uint32_t *count);

// Reads all of `text` as a number from `min` to `max`.
bool order_number(Order *order, Span text, uint32_t min, uint32_t max, uint32_t *number);

// ---- monitor_gdb.c

// Appends a command to an empty `line`, in the monitor's words if it was typed in gdb's.
void monitor_reword(Span typed, Buffer *line);

// What to type in place of a command that only gdb has, or NULL.
const char *monitor_gdb_advice(Span name);

// ---- monitor_views.c

bool view_value(Order *order);
bool view_locals(Order *order);
bool view_globals(Order *order);
bool view_registers(Order *order);
bool view_memory(Order *order);
bool view_instructions(Order *order);
bool view_source(Order *order);
bool view_calls(Order *order);
bool view_trace(Order *order);

// The scope's place, and its source line or its instruction.
void view_place(Monitor *monitor, const Scope *scope);

// ---- monitor_board.c

bool view_transfers(Order *order);
bool view_explanation(Order *order);

#endif
