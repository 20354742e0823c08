// The monitor's commands that only look.
#include <inttypes.h>

#include "base/file.h"
#include "tools/debug/describe.h"
#include "tools/debug/expression.h"
#include "tools/debug/monitor_commands.h"

enum { LINES_AROUND = 5, INSTRUCTIONS_SHOWN = 12, INSTRUCTIONS_BEFORE = 4, BYTES_SHOWN = 64 };
enum { TRACED = 16, MOST_TRACED = 1000000, LARGEST_SOURCE = 16 << 20 };

// ---- Values

static void show_value(Order *order, Span name, const Value *value)
{
    buffer_append_printable(order->out, name);
    buffer_printf(order->out, " = ");
    value_format(&order->scope, value, order->out);
    buffer_printf(order->out, "\n");
}

bool view_value(Order *order)
{
    Value value;
    if (!expression_evaluate(&order->scope, order->rest, &value)) {
        return false;
    }
    show_value(order, order->rest, &value);
    return true;
}

static bool show_variables(Order *order, bool locals)
{
    const Symbols *symbols = order->scope.symbols;
    size_t size = order->out->size;
    for (size_t i = 0; i < symbols->variables.count; i++) {
        const DebugVariable *variable = &symbols->variables.items[i];
        if (locals ? scope_lists_local(&order->scope, variable) : variable_is_global(variable)) {
            Value value = value_of_variable(&order->scope, variable);
            Buffer name = {0}, declaration = {0};
            scope_name_variable(&order->scope, variable, &name);
            type_format(variable->type, buffer_text(&name), &declaration);
            buffer_free(&name);
            show_value(order, span_of(buffer_text(&declaration)), &value);
            buffer_free(&declaration);
        }
    }
    buffer_printf(order->out, "%s", order->out->size == size ? "There are none\n" : "");
    return true;
}

bool view_locals(Order *order)
{
    return show_variables(order, true);
}

bool view_globals(Order *order)
{
    return show_variables(order, false);
}

bool view_registers(Order *order)
{
    Machine machine = debugger_machine(order->debugger);
    const Z80Registers *r = inspect_registers(machine);
    BeamPosition beam = inspect_beam(machine);
    char flags[] = "SZ-H-PNC";
    for (int bit = 0; bit < 8; bit++) {
        flags[bit] = (char)(r->f & 0x80 >> bit ? flags[bit] : '-');
    }
    buffer_printf(order->out, "af  %02X%02X  bc  %04X  de  %04X  hl  %04X  ix %04X  iy %04X  flags %s\n",
                  r->a, r->f, r->bc, r->de, r->hl, r->ix, r->iy, flags);
    buffer_printf(order->out, "af' %04X  bc' %04X  de' %04X  hl' %04X  sp %04X  pc %04X  i %02X  r %02X\n",
                  r->af2, r->bc2, r->de2, r->hl2, r->sp, r->pc, r->i, r->r);
    if (machine.console) {
        const Memory *memory = debug_memory(machine.console);
        buffer_printf(order->out, "ROM banks %02X %02X %02X %02X, RAM bank %02X; ", memory->rom_slot[0],
                      memory->rom_slot[1], memory->rom_slot[2], memory->rom_slot[3], memory->ram_bank);
    } else {
        uint8_t lines = machine.board->link.bus.lines;
        buffer_printf(order->out, "SCL %d, SDA %d; ", (lines & ZILCH_OLED_SCL) != 0,
                      (lines & ZILCH_OLED_SDA) != 0);
    }
    buffer_printf(order->out, "interrupts %s, mode %u%s%s\n", r->iff1 ? "on" : "off", r->interrupt_mode,
                  r->interrupt_pending ? ", one pending" : "", r->halted ? "; halted" : "");
    describe_time(&order->debugger->timeline, order->out);
    if (machine.console) {
        buffer_printf(order->out, ", dot %u, T-state %" PRIu32, beam.dot, beam.cycles);
    }
    buffer_printf(order->out, "\n");
    return true;
}

// A pointer shows what it points to.
bool view_memory(Order *order)
{
    uint32_t size = 0;
    Value value;
    Address at;
    if (!order_take_count(order, 0x10000, &size) ||
        !expression_evaluate(&order->scope, order->rest, &value)) {
        return false;
    }
    if (value.type->kind == TYPE_POINTER) {
        value = value_child(&order->scope, &value, 0);
    } else if (size == 0 && value.home == HOME_MEMORY) {
        size = value.type->size < 0x10000 ? value.type->size : 0x10000;
    }
    if (!value_to_address(&order->scope, &value, &at)) {
        return false;
    }
    describe_memory(debugger_machine(order->debugger), at, size ? size : BYTES_SHOWN, order->out);
    return true;
}

// ---- Code

static unsigned show_instruction(const Scope *scope, Address at, Buffer *out)
{
    Buffer text = {0}, bytes = {0};
    unsigned length = describe_instruction(scope->timeline->machine, scope->symbols, at, &text, &bytes);
    buffer_printf(out, "%s", symbols_key(at) == symbols_key(scope->at) ? "> " : "  ");
    describe_address(at, out);
    buffer_printf(out, "  %-11s  %s\n", buffer_text(&bytes), buffer_text(&text));
    buffer_free(&text);
    buffer_free(&bytes);
    return length;
}

// Shows lines `first` to `last`, and marks one.
static bool show_lines(const DebugFile *file, uint32_t first, uint32_t last, uint32_t marked, Buffer *out,
                       Diagnostics *diag)
{
    Buffer content = {0};
    Source source = {0};
    bool ok = file_read_text(file->path, LARGEST_SOURCE, &content, &source, diag);
    Span line;
    for (uint32_t number = 1; ok && number <= last && span_take_line(&source.text, &line); number++) {
        if (number >= first) {
            buffer_printf(out, "%c%5" PRIu32 " | ", number == marked ? '>' : ' ', number);
            buffer_append_printable(out, line);
            buffer_printf(out, "\n");
        }
    }
    buffer_free(&content);
    return ok;
}

static bool show_line(const Symbols *symbols, const DebugLine *line, Buffer *out)
{
    Diagnostics ignored = {0};
    bool ok = show_lines(&symbols->files.items[line->file], line->number, line->number, 0, out, &ignored);
    diag_free(&ignored);
    return ok;
}

void view_place(Monitor *monitor, const Scope *scope)
{
    describe_place(scope->symbols, scope->at, &monitor->out);
    buffer_printf(&monitor->out, "\n");
    const DebugLine *line = symbols_line_at(scope->symbols, scope->at);
    if (!line || !show_line(scope->symbols, line, &monitor->out) ||
        (scope->level == 0 && (monitor->moved_by_instruction || line->start.address != scope->at.address))) {
        show_instruction(scope, scope->at, &monitor->out);
    }
}

// The first address of the place that the order names, or else the scope's.
static bool read_place(Order *order, Address *at)
{
    Breakpoint place = {0};
    const DebugLabel *label = symbols_find_label(order->scope.symbols, order->rest);
    *at = label ? label->start : order->scope.at;
    if (label || order->rest.length == 0) {
        return true;
    }
    bool ok = breakpoint_at(&place, &order->scope, order->rest);
    if (ok) {
        *at = place.addresses[0];
        *at = at->bank == NO_BANK ? inspect_locate(debugger_machine(order->debugger), at->address) : *at;
    }
    breakpoint_free(&place);
    return ok;
}

bool view_instructions(Order *order)
{
    const Symbols *symbols = order->scope.symbols;
    Machine machine = debugger_machine(order->debugger);
    uint32_t count = INSTRUCTIONS_SHOWN;
    Address at;
    if (!order_take_count(order, ZILCH_BANK_SIZE, &count) || !read_place(order, &at)) {
        return false;
    }
    at = describe_find_earlier(machine, symbols, at, order->rest.length == 0 ? INSTRUCTIONS_BEFORE : 0);
    for (; count > 0; count--) {
        at = at.bank == NO_BANK ? inspect_locate(machine, at.address) : at;
        const DebugLabel *label = symbols_label_at(symbols, at);
        const DebugLine *line = symbols_line_at(symbols, at);
        if (label) {
            buffer_printf(order->out, "%s:\n", label->name);
        }
        if (line && line->block && !line->continues && symbols_key(line->start) == symbols_key(at)) {
            show_line(symbols, line, order->out);  // of C; assembly would only say it twice
        }
        at = address_plus(at, show_instruction(&order->scope, at, order->out));
    }
    return true;
}

// The line about which to list.
static bool read_listed_line(Order *order, DebugLine *wanted)
{
    const Symbols *symbols = order->scope.symbols;
    Span file;
    Address at;
    if (order->rest.length == 0 && order->monitor->listed_line) {
        *wanted = (DebugLine){.file = order->monitor->listed_file, .number = order->monitor->listed_line};
        return true;
    }
    if (symbols_split_location(symbols, order->rest, order->scope.at, &file, &wanted->number)) {
        return symbols_find_file(symbols, file, &wanted->file, order->diag);
    }
    if (!read_place(order, &at)) {
        return false;
    }
    const DebugLine *line =
        order->rest.length == 0 ? symbols_line_at_hand(symbols, at) : symbols_line_at(symbols, at);
    if (!line) {
        diag_error(order->diag, NOWHERE, "that code has no source");
        diag_help(order->diag, "\"disassemble\" shows its instructions");
        return false;
    }
    *wanted = *line;
    return true;
}

bool view_source(Order *order)
{
    const Symbols *symbols = order->scope.symbols;
    const DebugLine *here = symbols_line_at(symbols, order->scope.at);
    DebugLine wanted = {0};
    if (!read_listed_line(order, &wanted)) {
        return false;
    }
    const DebugFile *file = &symbols->files.items[wanted.file];
    size_t size = order->out->size;
    if (!show_lines(file, wanted.number > LINES_AROUND ? wanted.number - LINES_AROUND : 1,
                    wanted.number + LINES_AROUND, here && here->file == wanted.file ? here->number : 0,
                    order->out, order->diag)) {
        return false;
    }
    order->monitor->listed_file = wanted.file;
    order->monitor->listed_line = wanted.number + 2 * LINES_AROUND + 1;
    return order->out->size > size ||
           diag_error(order->diag, NOWHERE, "that is past the end of %s", file->name);
}

bool view_calls(Order *order)
{
    Timeline *timeline = &order->debugger->timeline;
    for (unsigned level = 0; level < scope_level_count(timeline); level++) {
        const Call *call = call_stack_at(&timeline->calls, level);
        buffer_printf(order->out, "#%u ", level);
        describe_place(order->scope.symbols, scope_at(timeline, order->scope.symbols, level, NULL, NULL).at,
                       order->out);
        buffer_printf(order->out, "%s\n", call && call->is_interrupt ? ", interrupting" : "");
    }
    if (timeline->calls.forgotten > 0) {
        buffer_printf(order->out, "and %u more\n", timeline->calls.forgotten);
    }
    return true;
}

bool view_trace(Order *order)
{
    uint32_t count = TRACED;
    if (span_is(order->rest, "on") || span_is(order->rest, "off")) {
        order->debugger->trace = span_is(order->rest, "on") ? order->out : NULL;
    } else if (order->rest.length == 0 || order_number(order, order->rest, 1, MOST_TRACED, &count)) {
        debugger_retrace(order->debugger, count, order->out);
    } else {
        return false;
    }
    return true;
}
