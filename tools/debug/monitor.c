// The monitor's table of commands, and those of them that move or change the game.
#include <ctype.h>
#include <inttypes.h>

#include "core/bytes.h"
#include "tools/debug/describe.h"
#include "tools/debug/expression.h"
#include "tools/debug/monitor_commands.h"

enum { MOST_REPEATS = 100000000 };
enum { WRITES = ACCESS_BIT(ACCESS_WRITE), READS = ACCESS_BIT(ACCESS_READ) };

// ---- Arguments

static Span after(Span text, const char *at)
{
    return span_trim((Span){at, (size_t)(text.start + text.length - at)});
}

static Span before(Span text, const char *at)
{
    return span_trim((Span){text.start, (size_t)(at - text.start)});
}

// Takes the first word if it is this one.
static bool take_keyword(Span *text, const char *keyword)
{
    Span rest = *text, word;
    if (!span_take_word(&rest, " \t", &word) || !span_is(word, keyword)) {
        return false;
    }
    *text = span_trim(rest);
    return true;
}

// Takes "if CONDITION" from the end of the order.
static bool take_condition(Order *order, Span *condition)
{
    *condition = (Span){"", 0};
    for (Span rest = order->rest, word; span_take_word(&rest, " \t(", &word);) {
        if (span_is(word, "if")) {
            *condition = after(order->rest, word.start + word.length);
            order->rest = before(order->rest, word.start);
            return condition->length > 0 ||
                   diag_error(order->diag, NOWHERE, "a condition must follow \"if\"");
        }
    }
    return true;
}

bool order_number(Order *order, Span text, uint32_t min, uint32_t max, uint32_t *number)
{
    int64_t value;
    if (!expression_number(&order->scope, text, &value)) {
        return false;
    }
    *number = (uint32_t)value;
    return (value >= min && value <= max) ||
           diag_error(order->diag, NOWHERE,
                      "this needs a number from %" PRIu32 " to %" PRIu32 ", not %" PRId64, min, max, value);
}

bool order_take_count(Order *order, uint32_t limit, uint32_t *count)
{
    Span text = order->rest, head = span_before(text, ','), tail;
    if (head.length < text.length) {
        tail = after(text, head.start + head.length + 1);
    } else {
        while (head.length > 0 && !isblank((uint8_t)head.start[head.length - 1])) {
            head.length--;
        }
        tail = after(text, head.start + head.length);
        head = span_trim(head);
        if (head.length == 0 || strchr("+-*/%&|^<>=!~([:", head.start[head.length - 1]) ||
            !(isdigit((uint8_t)tail.start[0]) || tail.start[0] == '$') || text.start[0] == '(') {
            return true;
        }
    }
    order->rest = span_trim(head);
    return order_number(order, tail, 1, limit, count);
}

// ---- Breakpoints

static void list_breakpoint(const Breakpoint *breakpoint, Buffer *out)
{
    buffer_printf(out, "%s %u: %s%s%s%s\n", breakpoint->accesses ? "Watchpoint" : "Breakpoint",
                  breakpoint->id, breakpoint->description, breakpoint->condition ? " if " : "",
                  breakpoint->condition ? breakpoint->condition : "",
                  breakpoint->is_disabled ? " (disabled)" : "");
}

static bool read_watchpoint(Order *order, unsigned accesses, Breakpoint *watchpoint)
{
    uint32_t number = 0;
    Span port = order->rest;
    if (take_keyword(&port, "port") && port.length > 0) {
        if (!order_number(order, port, 0, UINT8_MAX, &number)) {
            return false;
        }
        breakpoint_on_port(watchpoint, (uint8_t)number,
                           (accesses & WRITES ? ACCESS_BIT(ACCESS_OUT) : 0) |
                               (accesses & READS ? ACCESS_BIT(ACCESS_IN) : 0));
        return true;
    }
    Value value;
    return order_take_count(order, 0x10000, &number) &&
           expression_evaluate(&order->scope, order->rest, &value) &&
           breakpoint_on_memory(watchpoint, &order->scope, &value, number, accesses);
}

// With no accesses it is of code. The caller frees it whether or not this succeeds.
static bool read_breakpoint(Order *order, unsigned accesses, Breakpoint *breakpoint)
{
    Span condition;
    if (!take_condition(order, &condition)) {
        return false;
    }
    if (!accesses && order->rest.length == 0) {
        breakpoint_at_address(breakpoint, &order->scope, order->scope.at);
    } else if (!(accesses ? read_watchpoint(order, accesses, breakpoint)
                          : breakpoint_at(breakpoint, &order->scope, order->rest))) {
        return false;
    }
    return breakpoint_set_condition(breakpoint, &order->scope, condition);
}

static bool add_breakpoint(Order *order)
{
    Breakpoint breakpoint = {0};
    if (!read_breakpoint(order, (unsigned)order->variant, &breakpoint)) {
        breakpoint_free(&breakpoint);
        return false;
    }
    list_breakpoint(breakpoints_add(&order->debugger->breakpoints, breakpoint), order->out);
    return true;
}

static bool list_breakpoints(Order *order)
{
    const Breakpoints *set = &order->debugger->breakpoints;
    for (size_t i = 0; i < set->count; i++) {
        list_breakpoint(&set->items[i], order->out);
    }
    buffer_printf(order->out, "%s", set->count ? "" : "There are no breakpoints\n");
    return true;
}

typedef enum Change { DELETE, DISABLE, ENABLE } Change;

static Breakpoint *numbered_breakpoint(Order *order, Span word)
{
    uint64_t id = 0;
    span_to_number(word, 10, UINT32_MAX, &id);
    Breakpoint *breakpoint = breakpoints_find(&order->debugger->breakpoints, (unsigned)id);
    if (!breakpoint) {
        diag_error(order->diag, NOWHERE, "there is no breakpoint \"%.*s\"", SPAN_ARGS(word));
        diag_help(order->diag, "\"breakpoints\" lists their numbers");
    }
    return breakpoint;
}

static void change_breakpoint(Order *order, Breakpoint *breakpoint)
{
    if (order->variant == DELETE) {
        breakpoints_remove(&order->debugger->breakpoints, breakpoint);
    } else {
        breakpoint->is_disabled = order->variant == DISABLE;
    }
}

static bool change_breakpoints(Order *order)
{
    Breakpoints *set = &order->debugger->breakpoints;
    for (size_t i = order->rest.length == 0 ? set->count : 0; i-- > 0;) {
        change_breakpoint(order, &set->items[i]);
    }
    for (Span word; span_take_word(&order->rest, " \t,", &word);) {
        Breakpoint *breakpoint = numbered_breakpoint(order, word);
        if (!breakpoint) {
            return false;
        }
        change_breakpoint(order, breakpoint);
    }
    return true;
}

static bool change_condition(Order *order)
{
    Span word;
    span_take_word(&order->rest, " \t", &word);
    take_keyword(&order->rest, "if");
    Breakpoint *breakpoint = numbered_breakpoint(order, word);
    if (!breakpoint || !breakpoint_set_condition(breakpoint, &order->scope, order->rest)) {
        return false;
    }
    list_breakpoint(breakpoint, order->out);
    return true;
}

// ---- Moving

static bool begin(Order *order, Move move)
{
    move.backwards |= order->backwards;
    order->monitor->level = order->monitor->listed_line = 0;
    order->monitor->moved_by_instruction =
        move.motion == MOTION_INSTRUCTION || move.motion == MOTION_OVER_INSTRUCTION;
    return debugger_move(order->debugger, move, order->diag);
}

static bool move_by(Order *order)
{
    Move move = {.motion = (Motion)order->variant};
    return (order->rest.length == 0 || order_number(order, order->rest, 1, MOST_REPEATS, &move.count)) &&
           begin(order, move);
}

static bool move_to_scanline(Order *order)
{
    uint32_t line;
    if (!debugger_machine(order->debugger).console) {
        return diag_error(order->diag, NOWHERE, "the OLED board has no scanlines");
    }
    return order_number(order, order->rest, 0, LINES_PER_FRAME - 1, &line) &&
           begin(order, (Move){.motion = MOTION_SCANLINE, .scanline = line});
}

static bool move_to_target(Order *order)
{
    Move move = {.motion = MOTION_TO_TARGET, .backwards = order->variant != 0};
    if (!read_breakpoint(order, (unsigned)order->variant, &move.target)) {
        breakpoint_free(&move.target);
        return false;
    }
    return begin(order, move);
}

// ---- The rest

static bool assign(Order *order)
{
    Span target = span_before(order->rest, '=');
    if (target.length == order->rest.length) {
        return diag_error(order->diag, NOWHERE, "this needs an equals sign: set lives = 3");
    }
    Value place, value;
    const Timeline *timeline = &order->debugger->timeline;
    bool was_in_the_past = timeline->now < timeline->latest;
    if (!expression_evaluate(&order->scope, target, &place) ||
        !expression_evaluate(&order->scope, after(order->rest, target.start + target.length + 1), &value) ||
        !value_assign(&order->scope, &place, &value)) {
        if (target.start[0] == '$') {
            diag_help(order->diag, "a register is written with no $, and memory as [$C000]");
        }
        return false;
    }
    buffer_printf(order->out, "%s", was_in_the_past ? "What came after this is forgotten\n" : "");
    return true;
}

static bool change_level(Order *order)
{
    Monitor *monitor = order->monitor;
    uint32_t count = 1;
    if (order->rest.length > 0 && !order_number(order, order->rest, 1, MOST_REPEATS, &count)) {
        return false;
    }
    unsigned room = order->variant > 0 ? scope_level_count(&order->debugger->timeline) - 1 - monitor->level
                                       : monitor->level;
    unsigned level = monitor->level + (unsigned)order->variant * (count < room ? count : room);
    if (room == 0) {
        return diag_error(order->diag, NOWHERE, "this is the %s level",
                          order->variant > 0 ? "outermost" : "innermost");
    }
    monitor->level = level;
    monitor->listed_line = 0;
    Scope scope = scope_at(order->scope.timeline, order->scope.symbols, level, NULL, NULL);
    buffer_printf(order->out, "#%u ", level);
    view_place(monitor, &scope);
    return true;
}

static bool write_file(Order *order)
{
    const MonitorFiles *files = &order->monitor->files;
    Span path = order->rest;
    if (path.length > 2 && path.start[0] == '"' && path.start[path.length - 1] == '"') {
        path = (Span){path.start + 1, path.length - 2};
    }
    const char *name = arena_string(order->scope.arena, path);
    return (order->variant ? files->write_pad_script : files->write_screenshot)(files->context, name,
                                                                                order->diag);
}

static bool quit(Order *order)
{
    order->monitor->quitting = true;
    return true;
}

static bool help(Order *order);

// ---- The table

typedef struct MonitorCommand {
    const char *name, *alias;
    const char *usage;  // in brackets if it may be left out
    const char *summary;
    bool (*run)(Order *order);  // NULL for "back"
    int variant;
} MonitorCommand;

static const MonitorCommand commands[] = {
    {"continue", "c", "", "run until something stops the game", move_by, MOTION_CONTINUE},
    {"step", "s", "[N]", "run to the next line, into calls", move_by, MOTION_LINE},
    {"next", "n", "[N]", "run to the next line, over calls", move_by, MOTION_OVER_LINE},
    {"stepi", "si", "[N]", "run an instruction", move_by, MOTION_INSTRUCTION},
    {"nexti", "ni", "[N]", "the same, over calls, repeats and interrupts", move_by, MOTION_OVER_INSTRUCTION},
    {"finish", "fin", "", "run until this function returns", move_by, MOTION_OUT},
    {"frame", "f", "[N]", "run to the start of the next frame", move_by, MOTION_FRAME},
    {"scanline", "sl", "N", "run to the start of a scanline, 0 to 261", move_to_scanline, 0},
    {"until", "u", "PLACE [if CONDITION]", "run to a place", move_to_target, 0},
    {"back", "bk", "[COMMAND]", "any of the above, backwards; alone, back next", NULL, 0},
    {"last", NULL, "DATA[, SIZE] [if CONDITION]", "go back to the last write of it", move_to_target, WRITES},
    {"break", "b", "[PLACE] [if CONDITION]", "stop at a name, FILE:LINE or BANK:ADDRESS", add_breakpoint, 0},
    {"watch", "w", "DATA[, SIZE] [if CONDITION]", "stop at writes to memory, or to \"port N\"",
     add_breakpoint, WRITES},
    {"rwatch", NULL, "DATA[, SIZE] [if CONDITION]", "stop at reads", add_breakpoint, READS},
    {"awatch", NULL, "DATA[, SIZE] [if CONDITION]", "stop at both", add_breakpoint, READS | WRITES},
    {"breakpoints", "bl", "", "list the breakpoints and watchpoints", list_breakpoints, 0},
    {"delete", "del", "[N...]", "remove those, or all", change_breakpoints, DELETE},
    {"disable", NULL, "[N...]", "pass over them for now", change_breakpoints, DISABLE},
    {"enable", NULL, "[N...]", "stop at them again", change_breakpoints, ENABLE},
    {"condition", NULL, "N [CONDITION]", "change its condition, or remove that", change_condition, 0},
    {"print", "p", "EXPRESSION", "show a value", view_value, 0},
    {"set", NULL, "DATA = EXPRESSION", "change a variable, memory or a register", assign, 0},
    {"locals", NULL, "", "show the function's variables", view_locals, 0},
    {"globals", NULL, "", "show the other variables", view_globals, 0},
    {"registers", "r", "", "show the CPU, the banks and the beam", view_registers, 0},
    {"memory", "x", "DATA[, SIZE]", "show bytes", view_memory, 0},
    {"disassemble", "dis", "[PLACE[, N]]", "show instructions", view_instructions, 0},
    {"list", "l", "[PLACE]", "show the source", view_source, 0},
    {"backtrace", "bt", "", "show the calls in progress", view_calls, 0},
    {"up", NULL, "[N]", "look from the caller", change_level, 1},
    {"down", NULL, "[N]", "look from the callee", change_level, -1},
    {"trace", "t", "[N | on | off]", "show the last N instructions, or each as it runs", view_trace, 0},
    {"i2c", NULL, "[N]", "show the OLED board's transfers of the last N frames", view_transfers, 0},
    {"explain", NULL, "", "say why the OLED board's display is blank", view_explanation, 0},
    {"screenshot", NULL, "PNG", "write the picture, as far as the beam has drawn it", write_file, 0},
    {"record", NULL, "FILE", "write the pad so far as a script for --input", write_file, 1},
    {"help", "h", "[COMMAND]", "show this list", help, 0},
    {"quit", "q", "", "end the game", quit, 0},
};

const char *monitor_command_name(size_t index)
{
    return index < COUNT_OF(commands) ? commands[index].name : NULL;
}

static const MonitorCommand *find_command(Span name, Diagnostics *diag)
{
    Suggestion suggestion = {.word = name};
    for (const MonitorCommand *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (span_is(name, command->name) || (command->alias && span_is(name, command->alias))) {
            return command;
        }
        suggestion_offer(&suggestion, span_of(command->name));
    }
    diag_error(diag, NOWHERE, "there is no command \"%.*s\"", SPAN_ARGS(name));
    if (monitor_gdb_advice(name)) {
        diag_help(diag, "%s", monitor_gdb_advice(name));
    } else if (!diag_suggest(diag, &suggestion)) {
        diag_help(diag, "\"help\" lists the commands");
    }
    return NULL;
}

static bool help(Order *order)
{
    const MonitorCommand *only = order->rest.length ? find_command(order->rest, order->diag) : NULL;
    if (order->rest.length && !only) {
        return false;
    }
    for (const MonitorCommand *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (!only || command == only) {
            buffer_printf(order->out, "%-3s %s %-*s %s\n", command->alias ? command->alias : "",
                          command->name, 34 - (int)strlen(command->name), command->usage, command->summary);
        }
    }
    return true;
}

static bool carry_out(Order *order)
{
    Span name = span_of("next");
    if (order->rest.length > 0 && !(order->backwards && isdigit((uint8_t)order->rest.start[0]))) {
        span_take_word(&order->rest, " \t", &name);
        order->rest = span_trim(order->rest);
    }
    const MonitorCommand *command = find_command(name, order->diag);
    if (!command) {
        return false;
    }
    if (order->backwards && command->run != move_by && command->run != move_to_scanline &&
        command->run != move_to_target) {
        return diag_error(order->diag, NOWHERE, "\"%s\" does not move the game, so it has no backwards",
                          command->name);
    }
    if (!command->run) {
        order->backwards = true;
        return carry_out(order);
    }
    if (order->rest.length > 0 ? !command->usage[0] : command->usage[0] && command->usage[0] != '[') {
        return diag_error(order->diag, NOWHERE,
                          command->usage[0] ? "\"%s\" needs %s" : "nothing can follow \"%s\"%s",
                          command->name, command->usage);
    }
    order->variant = command->variant;
    return command->run(order);
}

bool monitor_execute(Monitor *monitor, Span line, Diagnostics *diag)
{
    line = span_trim(line);
    if (line.length == 0 || line.start[0] == '#') {
        return true;
    }
    Debugger *debugger = monitor->debugger;
    Arena arena = {0};
    Buffer reworded = {0};
    monitor_reword(line, &reworded);
    Order order = {monitor,
                   debugger,
                   &monitor->out,
                   diag,
                   scope_at(&debugger->timeline, debugger->symbols, monitor->level, &arena, diag),
                   .rest = span_trim((Span){buffer_text(&reworded), reworded.size})};
    bool ok = carry_out(&order);
    buffer_free(&reworded);
    arena_free(&arena);
    return ok;
}

void monitor_report_stop(Monitor *monitor)
{
    Debugger *debugger = monitor->debugger;
    Scope scope = scope_at(&debugger->timeline, debugger->symbols, 0, NULL, NULL);
    describe_stop(debugger, &monitor->out);
    describe_time(&debugger->timeline, &monitor->out);
    buffer_printf(&monitor->out, ": ");
    view_place(monitor, &scope);
}
