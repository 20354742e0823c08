// Turns the place that a test names into an address: a symbol or a number, then fields, indices and offsets.
#include <ctype.h>
#include <string.h>

#include "cli/test_run.h"

typedef struct Finder {
    const Symbols *symbols;
    const Source *source;
    Diagnostics *diag;
    Span rest;
    Address address;
    const DebugType *type;  // of what is there, if that is known
} Finder;

static bool take_mark(Finder *finder, char mark)
{
    Span rest = span_trim(finder->rest);
    bool found = rest.length > 0 && *rest.start == mark;
    finder->rest = span_after(rest, found);
    return found;
}

static Span take_word(Finder *finder)
{
    Span rest = span_trim(finder->rest), word = {rest.start, 0};
    while (word.length < rest.length && (isalnum((unsigned char)rest.start[word.length]) ||
                                         strspn((char[]){rest.start[word.length], 0}, "_@$"))) {
        word.length++;
    }
    finder->rest = span_after(rest, word.length);
    return word;
}

static bool refuse(const Finder *finder, Span at)
{
    diag_error(finder->diag, place_in(finder->source, at), "this is no place in memory");
    diag_help(finder->diag, "places look like score, hero.x, enemies[2].y, score+1 or $C000");
    return false;
}

static bool take_offset(Finder *finder, uint32_t step)
{
    Span word = take_word(finder);
    int64_t number;
    if (!test_number(word, 0, UINT16_MAX, &number)) {
        return refuse(finder, word);
    }
    finder->address.address = (uint16_t)(finder->address.address + number * step);
    return true;
}

// A global comes before a static of the same name, and two statics are ambiguous.
static bool take_symbol(Finder *finder)
{
    const Symbols *symbols = finder->symbols;
    Span name = take_word(finder);
    Suggestion suggestion = {.word = name};
    const DebugVariable *found = NULL;
    bool ambiguous = false;
    for (size_t i = 0; i < symbols->variables.count && (!found || found->module || found->function); i++) {
        const DebugVariable *variable = &symbols->variables.items[i];
        if (variable->storage != STORED_IN_MEMORY) {
            continue;
        }
        suggestion_offer(&suggestion, span_of(variable->name));
        if (symbols_name_is(name, variable->name, variable->ignores_case)) {
            ambiguous = found && (variable->module || variable->function) &&
                        (ambiguous || found->address.address != variable->address.address);
            found = variable;
        }
    }
    const DebugLabel *label = symbols_find_label(symbols, name);
    if (ambiguous) {
        diag_error(finder->diag, place_in(finder->source, name), "several static variables have this name");
        diag_help(finder->diag, "rename the one that you mean");
        return false;
    }
    if (found || label) {
        finder->address = found ? found->address : label->start;
        finder->type = found ? found->type : NULL;
        return true;
    }
    diag_error(finder->diag, place_in(finder->source, name), "the game has no variable or label \"%.*s\"",
               SPAN_ARGS(name));
    if (!diag_suggest(finder->diag, &suggestion)) {
        diag_help(finder->diag, "a test sees C's globals and statics, and assembly's labels and structs");
    }
    return false;
}

static bool take_field(Finder *finder)
{
    Span name = take_word(finder);
    const DebugType *type = finder->type;
    type = type && type->kind == TYPE_ARRAY ? type->target : type;  // as in assembly, the first item
    Suggestion suggestion = {.word = name};
    for (uint32_t i = 0; type && type->kind == TYPE_STRUCT && i < type->count; i++) {
        const DebugMember *member = &type->members[i];
        if (symbols_name_is(name, member->name, type->ignores_case)) {
            finder->address.address = (uint16_t)(finder->address.address + member->offset);
            finder->type = member->type;
            return true;
        }
        suggestion_offer(&suggestion, span_of(member->name));
    }
    diag_error(finder->diag, place_in(finder->source, name), "no field \"%.*s\" is known here",
               SPAN_ARGS(name));
    if (!diag_suggest(finder->diag, &suggestion)) {
        diag_help(finder->diag, "give its offset in bytes, as in hero+2");
    }
    return false;
}

static bool take_step(Finder *finder)
{
    const DebugType *type = finder->type;
    if (take_mark(finder, '.')) {
        return take_field(finder);
    }
    if (take_mark(finder, '+')) {
        finder->type = NULL;
        return take_offset(finder, 1);
    }
    if (type && type->kind == TYPE_ARRAY && take_mark(finder, '[')) {
        finder->type = type->target;
        return take_offset(finder, type->target->size) &&
               (take_mark(finder, ']') || refuse(finder, finder->rest));
    }
    return refuse(finder, finder->rest);
}

bool test_find_place(const Symbols *symbols, Place place, Address *address, Diagnostics *diag)
{
    Finder finder = {symbols, &place.source, diag, place.span, {NO_BANK, 0}, NULL};
    char first = *place.span.start;
    bool ok = isalpha((unsigned char)first) || first == '_' ? take_symbol(&finder) : take_offset(&finder, 1);
    while (ok && finder.rest.length > 0) {
        ok = take_step(&finder);
    }
    *address = finder.address;
    return ok;
}
