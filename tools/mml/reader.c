#include "tools/mml/reader.h"

#include <ctype.h>
#include <search.h>
#include <string.h>

#include "tools/mml/mml.h"

enum { MAX_TRAIL_SHOWN = 8 };

struct MmlMacro {
    Span name, text;
    bool in_use;
    bool reported;  // an error in its text has been shown, and need not be at every use
    MmlMacro *previous;
};

// ---- Errors

static void note_trail(const MmlReader *reader, size_t number)
{
    const MmlExpansion *expansion = &reader->expansions[number];
    for (size_t depth = 0; expansion->macro; depth++, expansion = &reader->expansions[expansion->parent]) {
        if (depth < MAX_TRAIL_SHOWN || !expansion->parent) {
            diag_note(reader->diag, place_in(reader->source, expansion->use), "in macro \"%.*s\", used here",
                      SPAN_ARGS(expansion->macro->name));
        }
    }
}

bool mml_error(MmlReader *reader, MmlPlace place, const char *help, const char *format, ...)
{
    MmlMacro *macro = reader->expansions[place.expansion].macro;
    if (!reader->line_failed && !(macro && macro->reported)) {
        Buffer message = {0};
        va_list values;
        va_start(values, format);
        buffer_vprintf(&message, format, values);
        va_end(values);
        diag_error(reader->diag, place_in(reader->source, place.span), "%s", buffer_text(&message));
        buffer_free(&message);
        note_trail(reader, place.expansion);
        diag_help(reader->diag, "%s", help);
        if (macro) {
            macro->reported = true;
        }
    }
    reader->line_failed = true;
    reader->next = MML_END;
    return false;
}

MmlPlace mml_place_since(const MmlReader *reader, MmlPlace start)
{
    Span last = reader->last_place.span;
    if (reader->last_place.expansion == start.expansion && last.start >= start.span.start) {
        start.span.length = (size_t)(last.start - start.span.start) + last.length;
    }
    return start;
}

// ---- Macros

static int compare_macros(const void *left, const void *right)
{
    Span a = ((const MmlMacro *)left)->name, b = ((const MmlMacro *)right)->name;
    return a.length == b.length ? memcmp(a.start, b.start, a.length) : a.length < b.length ? -1 : 1;
}

static MmlMacro *find_macro(const MmlReader *reader, Span name)
{
    MmlMacro **found = tfind(&(MmlMacro){.name = name}, &reader->macro_tree, compare_macros);
    return found ? *found : NULL;
}

bool mml_define_macro(MmlReader *reader, Span line)
{
    Span name = {line.start + 1, 0};
    while (name.length + 1 < line.length && isalnum((unsigned char)name.start[name.length])) {
        name.length++;
    }
    Span rest = {name.start + name.length, line.length - 1 - name.length};
    if (!name.length || !rest.length || !isblank((unsigned char)*rest.start)) {
        diag_error(reader->diag, place_in(reader->source, (Span){rest.start, 0}),
                   name.length && !rest.length ? "this macro has no text"
                                               : "a macro's name is made of ASCII letters and digits");
        diag_help(reader->diag, "write the name, a space and the text, as in: $riff c8 e8 g4");
        return false;
    }
    const MmlMacro *earlier = find_macro(reader, name);
    if (earlier) {
        diag_error(reader->diag, place_in(reader->source, name), "macro \"%.*s\" is defined twice",
                   SPAN_ARGS(name));
        diag_note(reader->diag, place_in(reader->source, earlier->name), "the first is here");
        diag_help(reader->diag, "give one of them another name");
        return false;
    }
    MmlMacro *macro = memory_new(1, sizeof *macro);
    *macro = (MmlMacro){.name = name, .text = span_trim(rest), .previous = reader->last_macro};
    reader->last_macro = macro;
    memory_checked(tsearch(macro, &reader->macro_tree, compare_macros));
    return true;
}

static void report_unknown_macro(MmlReader *reader, MmlPlace use, Span name)
{
    Suggestion suggestion = {.word = name};
    for (const MmlMacro *macro = reader->last_macro; macro; macro = macro->previous) {
        suggestion_offer(&suggestion, macro->name);
    }
    char *help = suggestion.best.start ? string_format("did you mean \"%.*s\"?", SPAN_ARGS(suggestion.best))
                                       : string_format("define it first, on a line such as: $riff c8 e8 g4");
    mml_error(reader, use, help, "no macro called \"%.*s\" is defined above this channel line",
              SPAN_ARGS(name));
    free(help);
}

// ---- Reading

static void push_expansion(MmlReader *reader, MmlExpansion expansion)
{
    reader->expansions = memory_grow(reader->expansions, &reader->expansion_capacity,
                                     reader->expansion_count + 1, sizeof expansion);
    reader->expansion = reader->expansion_count++;
    reader->expansions[reader->expansion] = expansion;
}

// Returns false if no macro is being read.
static bool pop_expansion(MmlReader *reader)
{
    const MmlExpansion *expansion = &reader->expansions[reader->expansion];
    if (!expansion->macro) {
        return false;
    }
    expansion->macro->in_use = false;
    reader->expansion = expansion->parent;
    return true;
}

// The next byte, whatever it is. A macro stays in use until a byte is wanted after its last.
static int take_byte(MmlReader *reader, MmlPlace *place)
{
    while (!reader->expansions[reader->expansion].rest.length && pop_expansion(reader)) {
    }
    Span *rest = &reader->expansions[reader->expansion].rest;
    *place = (MmlPlace){{rest->start, rest->length != 0}, reader->expansion};
    if (!rest->length || reader->line_failed) {
        return MML_END;
    }
    if (++reader->characters > MML_MAX_EXPANDED_SIZE) {
        mml_error(reader, *place, "to repeat the song, mark its loop point with \"|\"",
                  "with its macros replaced, the song passes the limit of %d characters",
                  MML_MAX_EXPANDED_SIZE);
        return MML_END;
    }
    rest->length--;
    return (unsigned char)*rest->start++;
}

// Goes into the macro whose '(' has just been taken.
static void expand(MmlReader *reader, MmlPlace use)
{
    Buffer spelling = {0};
    MmlPlace place;
    int byte;
    while ((byte = take_byte(reader, &place)) != ')' && byte != MML_END) {
        buffer_append_u8(&spelling, (uint8_t)byte);
    }
    use.span.length += byte == ')' && place.expansion == use.expansion ? spelling.size + 1 : 0;
    Span name = {buffer_text(&spelling), spelling.size};
    MmlMacro *macro = find_macro(reader, name);
    if (byte == MML_END) {
        mml_error(reader, use, "a macro is used as (name), on one line", "this \"(\" has no \")\"");
    } else if (!macro) {
        report_unknown_macro(reader, use, name);
    } else if (macro->in_use) {
        mml_error(reader, use, "to repeat the song, mark its loop point with \"|\"",
                  "macro \"%.*s\" uses itself, so it would never end", SPAN_ARGS(name));
    } else {
        macro->in_use = true;
        push_expansion(reader, (MmlExpansion){macro, reader->expansion, use.span, macro->text});
    }
    buffer_free(&spelling);
}

void mml_advance(MmlReader *reader)
{
    reader->last_place = reader->next_place;
    int byte;
    while ((byte = take_byte(reader, &reader->next_place)) == '(' || byte == ' ' || byte == '\t') {
        if (byte == '(') {
            expand(reader, reader->next_place);
        }
    }
    reader->next = byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte;
}

bool mml_accept(MmlReader *reader, char wanted)
{
    if (reader->next != wanted) {
        return false;
    }
    mml_advance(reader);
    return true;
}

void mml_start_line(MmlReader *reader, Span commands)
{
    while (reader->expansion) {  // an error left the last line within these
        pop_expansion(reader);
    }
    reader->expansion_count = 0;
    reader->line_failed = false;
    push_expansion(reader, (MmlExpansion){.rest = commands});
    mml_advance(reader);
}

void mml_reader_free(MmlReader *reader)
{
    while (reader->last_macro) {
        MmlMacro *macro = reader->last_macro;
        reader->last_macro = macro->previous;
        tdelete(macro, &reader->macro_tree, compare_macros);
        free(macro);
    }
    free(reader->expansions);
}
