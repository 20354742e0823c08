#include "tools/code/messages.h"

#include <ctype.h>
#include <string.h>

#include "tools/code/sdcc.h"

typedef enum Severity { REMARK, NOTE, WARNING, FAULT } Severity;

// "FILE:LINE[:COLUMN]: KIND[ NUMBER]: TEXT"
typedef struct Message {
    Span file, text;
    uint64_t line, column, number;
    Severity severity;
} Message;

static const struct {
    const char *mark;
    Severity severity;
} kinds[] = {{": fatal error", FAULT}, {": syntax error", FAULT}, {": error", FAULT}, {": Error", FAULT},
             {": warning", WARNING},   {": note", NOTE},          {": info", REMARK}};

// SDCC's numbers for some of its messages.
enum { UNREACHED_BY_OPTIMISER = 110, IMPLICIT_DECLARATION = 112, PREVIOUS_DEFINITION = 177 };

const char *unit_file_named(const Unit *unit, Span name)
{
    uint64_t index;
    bool is_ours = span_starts(name, "f") && span_ends(name, ".c") &&
                   span_to_number((Span){name.start + 1, name.length - 3}, 10, UINT32_MAX, &index) &&
                   index < unit->files.count;
    return is_ours ? unit->files.items[index] : NULL;
}

bool unit_line_of_symbol(const Unit *unit, Span symbol, UnitLine *line)
{
    Span mark, file, digits;
    uint64_t number;
    if (!span_starts(symbol, "C$") || !span_take_word(&symbol, "$", &mark) ||
        !span_take_word(&symbol, "$", &file) || !span_take_word(&symbol, "$", &digits) ||
        !span_to_number(digits, 10, UINT32_MAX, &number) || !unit_file_named(unit, file)) {
        return false;
    }
    *line = (UnitLine){unit_file_named(unit, file), (size_t)number};
    return true;
}

// Takes ":NUMBER" from the end.
static bool take_last_number(Span *text, uint64_t *number)
{
    size_t start = text->length;
    while (start > 0 && isdigit((unsigned char)text->start[start - 1])) {
        start--;
    }
    if (start == 0 || text->start[start - 1] != ':' ||
        !span_to_number(span_after(*text, start), 10, UINT32_MAX, number)) {
        return false;
    }
    text->length = start - 1;
    return true;
}

static bool parse(Span line, Message *message)
{
    const char *first = NULL;
    size_t kind = 0;
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        const char *at = span_find(line, kinds[i].mark);
        if (at && (!first || at < first)) {
            first = at;
            kind = i;
        }
    }
    if (!first) {
        return false;
    }
    *message =
        (Message){.file = {line.start, (size_t)(first - line.start)}, .severity = kinds[kind].severity};
    Span rest = span_after(line, message->file.length + strlen(kinds[kind].mark));
    span_to_number(span_trim(span_take_until(&rest, ':')), 10, UINT32_MAX, &message->number);
    message->text = span_trim(rest);
    uint64_t earlier;
    if (take_last_number(&message->file, &message->line) && take_last_number(&message->file, &earlier)) {
        message->column = message->line;
        message->line = earlier;
    }
    return true;
}

static Span quoted_word(Span text)
{
    span_take_until(&text, '\'');
    Span word = span_take_until(&text, '\'');
    return span_equals(word, "auto") ? quoted_word(text) : word;
}

static void report(Build *b, const Message *message, Place place, const char *text)
{
    if (message->severity == NOTE || message->number == PREVIOUS_DEFINITION) {
        diag_note(b->diag, place, "%s", text);
    } else if (message->severity == FAULT) {
        diag_error(b->diag, place, "%s", text);
    } else if (message->severity == WARNING && message->number == 0) {
        diag_warning(b->diag, place, "%s", text);
    } else if (message->severity == WARNING && message->number != UNREACHED_BY_OPTIMISER) {
        diag_warning(b->diag, place, "%s [SDCC %u]", text, (unsigned)message->number);
    }
    if (message->number == IMPLICIT_DECLARATION) {
        diag_help(b->diag, "check its spelling, and include the header that declares it");
    } else if (message->severity == FAULT && strstr(text, "* const unknown*")) {
        diag_help(b->diag, "SDCC 4.2 misreads a parameter \"*const *name\": declare it as \"*const name[]\"");
    }
}

static bool conclude(Build *b, const Unit *unit, const Process *process, unsigned errors_before)
{
    if (process->status != 0 && b->diag->errors == errors_before) {
        sdcc_report_failure(process, place_file(build_shown_path(b, unit->source)), b->diag);
    }
    return b->diag->errors == errors_before && process->status == 0;
}

bool messages_of_preprocessor(Build *b, const Unit *unit, const Process *process)
{
    unsigned errors = b->diag->errors;
    Span line;
    Message message;
    for (Span rest = span_of(buffer_text(&process->err));
         !diag_is_full(b->diag) && span_take_line(&rest, &line);) {
        if (!parse(line, &message)) {
            continue;
        }
        const char *missing = span_find(message.text, ": No such file or directory");
        Span word = {message.text.start, missing ? (size_t)(missing - message.text.start) : 0};
        const char *path = message.line ? arena_string(b->arena, message.file) : unit->source;
        if (span_starts(message.text, "null character")) {
            diag_error(b->diag, place_file(build_shown_path(b, path)),
                       "the file has zero bytes, as UTF-16 text has");
            diag_help(b->diag, "save it as UTF-8, which SDCC reads");
            return false;
        }
        if (span_starts(message.text, "#include nested")) {
            diag_error(b->diag, build_place(b, path, (size_t)message.line, (Span){0}),
                       "includes are nested too deeply");
            diag_help(b->diag, "a header that others include needs #pragma once, or an #ifndef round it");
            return false;
        }
        // The compiler would read on past the end of the file, for ever.
        if (span_starts(message.text, "missing terminating \"")) {
            diag_error(b->diag, build_place(b, path, (size_t)message.line, span_of("\"")),
                       "this string has no closing quote");
            continue;
        }
        report(b, &message, build_place(b, path, (size_t)message.line, word),
               missing ? build_format(b, "cannot find the file \"%.*s\"", SPAN_ARGS(word))
                       : arena_string(b->arena, message.text));
        if (missing) {
            diag_help(b->diag,
                      "a path starts from this file's folder, or from one of the project's include folders");
        }
    }
    return conclude(b, unit, process, errors);
}

// The text of a compiler's message, with the lines about types that follow it.
static const char *word_message(Build *b, const Message *message, Span rest)
{
    if (span_starts(message->text, "token -> ")) {
        Span token = quoted_word(message->text);
        return token.length ? build_format(b, "syntax error at \"%.*s\"", SPAN_ARGS(token))
                            : "syntax error at the end of the file";
    }
    const char *text = arena_string(b->arena, message->text);
    Span line;
    while (span_take_line(&rest, &line) &&
           (span_starts(span_trim(line), "from type") || span_starts(span_trim(line), "to type"))) {
        text = build_format(b, "%s%s %.*s", text, span_starts(line, "from") ? "," : "",
                            SPAN_ARGS(span_trim(line)));
    }
    return text;
}

bool messages_of_compiler(Build *b, const Unit *unit, const Process *process)
{
    unsigned errors = b->diag->errors;
    Span line;
    Message message;
    for (Span rest = span_of(buffer_text(&process->err)); span_take_line(&rest, &line);) {
        // Those with a column come from the preprocessor, which has now seen the text twice.
        if (parse(line, &message) && (message.column == 0 || message.severity == FAULT)) {
            const char *path = unit_file_named(unit, message.file);
            Place place = build_place(b, path ? path : unit->source, path ? (size_t)message.line : 0,
                                      quoted_word(message.text));
            report(b, &message, place, word_message(b, &message, rest));
        }
    }
    return conclude(b, unit, process, errors);
}

bool messages_of_assembler(Build *b, const Unit *unit, const Process *process, Span assembly)
{
    unsigned errors = b->diag->errors;
    Span line, statement = {0}, word;
    Message message;
    UnitLine origin = {unit->source, 0};
    uint64_t reached = 0;
    for (Span rest = span_of(buffer_text(&process->err)); span_take_line(&rest, &line);) {
        if (!parse(line, &message) || message.severity != FAULT || message.line == reached) {
            continue;
        }
        for (; reached < message.line && span_take_line(&assembly, &statement); reached++) {
            if (span_take_word(&(Span){statement.start, statement.length}, " \t", &word)) {
                unit_line_of_symbol(unit, word, &origin);
            }
        }
        span_take_word(&message.text, " ", &word);  // a code such as <q>
        span_take_word(&statement, " \t", &word);
        Span operands = span_trim(statement);
        diag_error(b->diag, build_place(b, origin.path, origin.number, (Span){0}),
                   "cannot assemble \"%.*s%s%.*s\":%.*s", SPAN_ARGS(word), operands.length ? " " : "",
                   SPAN_ARGS(operands), SPAN_ARGS(message.text));
        diag_help(b->diag,
                  "assembly within C is in SDCC's dialect, as in \"ld a, #0x10\" and \"ld b, 4(ix)\"");
    }
    return conclude(b, unit, process, errors);
}
