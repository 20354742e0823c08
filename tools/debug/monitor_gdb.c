// Lets habits from gdb work at the monitor, by rewording them as its own commands.
#include <ctype.h>
#include <string.h>

#include "core/bytes.h"
#include "tools/debug/monitor_commands.h"

static const struct {
    const char *first, *second;
    const char *ours;
} phrases[] = {
    {"info", "locals", "locals"},
    {"info", "args", "locals"},
    {"info", "variables", "globals"},
    {"info", "registers", "registers"},
    {"info", "breakpoints", "breakpoints"},
    {"info", "watchpoints", "breakpoints"},
    {"info", "stack", "backtrace"},
    {"set", "var", "set"},
    {"set", "variable", "set"},
    {"where", NULL, "backtrace"},
    {"run", NULL, "continue"},
    {"cont", NULL, "continue"},
    {"advance", NULL, "until"},
    {"disas", NULL, "disassemble"},
    {"br", NULL, "break"},
    {"d", NULL, "delete"},
    {"exit", NULL, "quit"},
    {"reverse-continue", NULL, "back continue"},
    {"reverse-step", NULL, "back step"},
    {"reverse-next", NULL, "back next"},
    {"reverse-stepi", NULL, "back stepi"},
    {"reverse-nexti", NULL, "back nexti"},
    {"reverse-finish", NULL, "back finish"},
    {"rc", NULL, "back continue"},
    {"rs", NULL, "back step"},
    {"rn", NULL, "back next"},
    {"rsi", NULL, "back stepi"},
    {"rni", NULL, "back nexti"},
};

static bool begins(Span word, const char *whole)
{
    return word.length > 0 && strncmp(word.start, whole, word.length) == 0;
}

// x/16xb DATA: a count, and letters for the format and the size. Memory is always shown as bytes.
static void reword_examine(Span format, Span data, Buffer *line)
{
    Span digits = {format.start, 0};
    while (digits.length < format.length && isdigit((uint8_t)format.start[digits.length])) {
        digits.length++;
    }
    bool is_code = memchr(format.start, 'i', format.length);
    unsigned size = memchr(format.start, 'h', format.length)   ? 2
                    : memchr(format.start, 'w', format.length) ? 4
                                                               : 1;
    buffer_printf(line, "%s%.*s", is_code ? "disassemble *" : "memory ", SPAN_ARGS(data));
    if (digits.length > 0) {
        buffer_printf(line, ", %.*s * %u", SPAN_ARGS(digits), size);
    }
}

// Returns false for a command that has no "/FORMAT".
static bool reword_format(Span typed, Buffer *line)
{
    Span rest = typed, name = span_take_until(&rest, '/'), format = {"", 0};
    if (name.length == typed.length) {
        return false;
    }
    span_take_word(&rest, " \t", &format);
    name = span_trim(name);
    if (span_is(name, "x")) {
        reword_examine(format, span_trim(rest), line);
    } else if (span_is(name, "p") || span_is(name, "print")) {
        buffer_printf(line, "print %.*s", SPAN_ARGS(rest));  // which shows decimal and hexadecimal both
    }
    return line->size > 0;
}

void monitor_reword(Span typed, Buffer *line)
{
    if (reword_format(typed, line)) {
        return;
    }
    Span rest = typed, first = {"", 0}, second = {"", 0};
    span_take_word(&rest, " \t", &first);
    Span after_second = rest;
    span_take_word(&after_second, " \t", &second);
    bool is_info = span_is(first, "info") || span_is(first, "i");
    bool names_variable = span_trim(span_before(after_second, '=')).length == 0;  // as in "set var = 1"
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        bool matches = !phrases[i].second ? span_is(first, phrases[i].first)
                       : is_info ? begins(first, phrases[i].first) && begins(second, phrases[i].second)
                                 : span_is(first, phrases[i].first) && span_is(second, phrases[i].second) &&
                                       !names_variable;
        if (matches) {
            rest = phrases[i].second ? after_second : rest;
            buffer_printf(line, "%s %.*s", phrases[i].ours, SPAN_ARGS(rest));
            return;
        }
    }
    buffer_append(line, typed.start, typed.length);
}

const char *monitor_gdb_advice(Span name)
{
    static const char *const advice[][2] = {
        {"start", "\"until main\" runs to the start of the game"},
        {"tbreak", "\"until PLACE\" runs to a place once"},
        {"clear", "\"delete N\" removes a breakpoint"},
        {"ignore", "\"condition N CONDITION\" chooses among its hits"},
        {"ptype", "\"locals\" and \"globals\" show types"},
        {"display", "\"watch DATA\" shows each change"},
        {"info", "\"info\" takes locals, variables, registers, breakpoints or stack"},
    };
    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        if (span_is(name, advice[i][0])) {
            return advice[i][1];
        }
    }
    return NULL;
}
