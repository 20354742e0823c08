// This knows no types and no scopes, and errs toward saying that a pointer escapes. A use is a mere read if
// it has no "&" in front and does not leave an array, which would become a pointer. A word is taken to have
// as many dimensions as the most subscripts that follow it anywhere, its declaration included.
#include "tools/code/escapes.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "core/bytes.h"

typedef struct Word {
    unsigned dimensions;  // UINT_MAX if an array's typedef hides some
    bool is_array_type;
    bool borrows;  // a function that keeps no pointer that it is given, or sizeof
    const struct Token *escape;
} Word;

typedef struct Token {
    Span text;
    Word *word;  // NULL for a number, a string or punctuation
    UnitLine line;
    size_t partner;  // of a bracket, the index of the other
} Token;

struct Escapes {
    Build *b;
    const Unit *unit;
    LIST_OF(Token) tokens;  // between two empty ones
    Table words;
};

static const char *const borrowers[] = {
    "sizeof",
    "vgs0_memcpy",
    "vgs0_bg_putstr",
    "vgs0_fg_putstr",
    "vgs0_putstr",
    "vgs0_log",
    "vgs0_debug",
    "vgs0_collision_check",
    "vgs0_angle_between",
    "memcpy",
    "__memcpy",
    "__builtin_memcpy",
    "memmove",
    "memcmp",
    "strlen",
    "strcmp",
    "strncmp",
    "strcpy",
    "__builtin_strcpy",
    "strncpy",
    "__builtin_strncpy",
};

// ---- Tokens

static bool is(const Token *token, const char *text)
{
    return span_equals(token->text, text);
}

static bool is_among(const Token *token, const char *marks)
{
    return token->text.length == 1 && token->text.start[0] && strchr(marks, token->text.start[0]);
}

static size_t token_length(Span rest)
{
    char first = rest.start[0];
    size_t length = 1;
    if (first == '"' || first == '\'') {
        for (; length < rest.length && rest.start[length] != first; length++) {
            length += rest.start[length] == '\\';
        }
        return length < rest.length ? length + 1 : rest.length;
    }
    while (is_in_identifier(first) && length < rest.length && is_in_identifier(rest.start[length])) {
        length++;
    }
    return span_starts(rest, "->") || span_starts(rest, "&&") || span_starts(rest, "==") ? 2 : length;
}

static Word *intern(Escapes *e, Span text)
{
    Word *word = asm_table_find(&e->words, NULL, text);
    if (!word) {
        word = ARENA_NEW(e->b->arena, Word);
        asm_table_add(e->b->arena, &e->words, NULL, text, word);
    }
    return word;
}

static void read_line(Escapes *e, Span rest, UnitLine line)
{
    while ((rest = span_trim(rest)).length > 0) {
        Span text = {rest.start, token_length(rest)};
        Word *word = is_in_identifier(text.start[0]) && !isdigit((unsigned char)text.start[0])
                         ? intern(e, text)
                         : NULL;
        LIST_ADD(e->b->arena, e->tokens) = (Token){text, word, line, 0};
        rest = span_after(rest, text.length);
    }
}

static void pair_brackets(Escapes *e)
{
    LIST_OF(size_t) open = {0};
    size_t last = e->tokens.count - 1;
    for (size_t i = 1; i < last; i++) {
        Token *token = &e->tokens.items[i];
        if (is_among(token, "([{")) {
            token->partner = last - 1;  // inline assembly may leave one open
            LIST_ADD(e->b->arena, open) = i;
        } else if (is_among(token, ")]}") && open.count > 0) {
            token->partner = open.items[--open.count];
            e->tokens.items[token->partner].partner = i;
        }
    }
}

static Escapes *tokenise(Build *b, const Unit *unit)
{
    Escapes *e = ARENA_NEW(b->arena, Escapes);
    *e = (Escapes){.b = b, .unit = unit};
    Span rest, text, mark, digits, file;
    UnitLine line = {unit->source, 1};
    uint64_t number;
    build_read(b, build_work_path(b, unit->module, ".i"), &rest);
    LIST_ADD(b->arena, e->tokens) = (Token){.text = span_of("")};
    for (; span_take_line(&rest, &text); line.number++) {
        if (!span_starts(text, "#")) {
            read_line(e, text, line);
        } else if (span_take_word(&text, " ", &mark) && span_take_word(&text, " ", &digits) &&
                   span_to_number(digits, 10, UINT32_MAX, &number) && span_take_word(&text, " \"", &file) &&
                   unit_file_named(unit, file)) {
            line = (UnitLine){unit_file_named(unit, file), (size_t)number - 1};
        }
    }
    LIST_ADD(b->arena, e->tokens) = (Token){.text = span_of("")};
    pair_brackets(e);
    return e;
}

// ---- Dimensions

static unsigned take_subscripts(const Escapes *e, size_t *at)
{
    unsigned count = 0;
    for (; is(&e->tokens.items[*at], "["); count++) {
        *at = e->tokens.items[*at].partner + 1;
    }
    return count;
}

// Visits the words of the declaration that goes on at `at`, but not those within its brackets and braces.
static void mark_declared(Escapes *e, size_t at, bool as_types)
{
    for (; at + 1 < e->tokens.count && !is_among(&e->tokens.items[at], ";}"); at++) {
        const Token *token = &e->tokens.items[at];
        if (is(token, "{") && is(token - 1, ")")) {
            return;  // a function's body
        }
        if (is_among(token, "[{")) {
            at = token->partner > at ? token->partner : at;
        } else if (token->word && is_among(token + 1, ",;=[)")) {
            token->word->dimensions = UINT_MAX;
            token->word->is_array_type |= as_types;
        }
    }
}

static bool declares_array_type(const Escapes *e, size_t at)
{
    for (; at + 1 < e->tokens.count && !is(&e->tokens.items[at], ";"); at++) {
        const Token *token = &e->tokens.items[at];
        if (is(token, "[") || (token->word && token->word->is_array_type)) {
            return true;
        }
        at = is(token, "{") && token->partner > at ? token->partner : at;
    }
    return false;
}

static void count_dimensions(Escapes *e)
{
    for (size_t i = 1; i + 1 < e->tokens.count; i++) {
        const Token *token = &e->tokens.items[i];
        if (!token->word) {
            continue;
        }
        size_t after = i + 1;
        unsigned count = take_subscripts(e, &after);
        token->word->dimensions = count > token->word->dimensions ? count : token->word->dimensions;
        if (is(token, "typedef") && declares_array_type(e, i)) {
            mark_declared(e, i + 1, true);
        } else if (token->word->is_array_type) {
            mark_declared(e, i + 1, false);
        }
    }
}

// ---- Uses

// Whether a token surely ends a value, so that an "&" after it is a bitwise one.
static bool ends_value(const Escapes *e, const Token *token)
{
    if (is(token, ")")) {  // unless it ends a cast, which has no operator but "*" outside brackets
        for (const Token *inside = &e->tokens.items[token->partner] + 1; inside < token; inside++) {
            if (is_among(inside, "+-/%|^&<>~") || isdigit((unsigned char)inside->text.start[0])) {
                return true;
            }
            inside = is_among(inside, "([") ? &e->tokens.items[inside->partner] : inside;
        }
        return false;
    }
    return token->word ? !is(token, "return") && !is(token, "else") && !is(token, "do")
                       : is(token, "]") || isdigit((unsigned char)token->text.start[0]);
}

static bool leaves_pointer(const Escapes *e, size_t at)
{
    const Token *tokens = e->tokens.items, *before = &tokens[at - 1];
    while (is(before, "(")) {
        before--;
    }
    if (is(before, "&") && !ends_value(e, before - 1)) {
        return true;
    }
    for (;; at++) {
        const Word *word = tokens[at++].word;
        if (!word || take_subscripts(e, &at) < word->dimensions) {
            return true;
        }
        if (!is(&tokens[at], ".")) {
            break;
        }
    }
    // A macro's brackets may come between a struct and its member.
    while (is(&tokens[at], ")")) {
        at++;
    }
    return is_among(&tokens[at], ".[");
}

// What an open parenthesis says of the pointers within it.
typedef struct Enclosure {
    size_t end;
    bool is_borrowed;
} Enclosure;

static void find_escapes(Escapes *e)
{
    LIST_OF(Enclosure) open = {0};
    LIST_ADD(e->b->arena, open) = (Enclosure){SIZE_MAX, false};
    for (size_t i = 1; i + 1 < e->tokens.count; i++) {
        const Token *token = &e->tokens.items[i], *before = token - 1;
        while (i > open.items[open.count - 1].end) {
            open.count--;
        }
        Enclosure *inner = &open.items[open.count - 1];
        if (is(token, "(")) {
            // After ")" or "]" it may be a call through a pointer, unless that ends the library's usual cast.
            bool is_cast = i > 3 && is(before, ")") && is(before - 1, "uint16_t") && is(before - 2, "(");
            bool is_borrowed = before->word
                                   ? before->word->borrows && !is(before - 1, ".") && !is(before - 1, "->")
                                   : inner->is_borrowed && (is_cast || !is_among(before, ")]"));
            LIST_ADD(e->b->arena, open) = (Enclosure){token->partner, is_borrowed};
        } else if (is(token, "=")) {
            inner->is_borrowed = false;
        } else if (token->word && !token->word->escape && !inner->is_borrowed && !is(before, "sizeof") &&
                   !is(before, ".") && !is(before, "->") && leaves_pointer(e, i)) {
            token->word->escape = token;
        }
    }
}

Escapes *escapes_read(Build *b, const Unit *unit, bool (*is_authors)(void *context, const char *name),
                      void *context)
{
    Escapes *e = tokenise(b, unit);
    for (size_t i = 0; i < COUNT_OF(borrowers); i++) {
        intern(e, span_of(borrowers[i]))->borrows = !is_authors(context, borrowers[i]);
    }
    count_dimensions(e);
    find_escapes(e);
    return e;
}

bool escapes_has(const Escapes *escapes, Span constant, UnitLine *where)
{
    const Word *word = asm_table_find(&escapes->words, NULL, constant);
    *where = word && word->escape ? word->escape->line : (UnitLine){escapes->unit->source, 0};
    return !word || word->escape;
}

UnitLine escapes_find_word(Build *b, const Unit *unit, Span word)
{
    const Escapes *e = tokenise(b, unit);
    const Word *wanted = asm_table_find(&e->words, NULL, word);
    UnitLine found = {unit->source, 0};
    for (size_t i = 0; wanted && i < e->tokens.count; i++) {
        const Token *token = &e->tokens.items[i];
        if (token->word == wanted && strcmp(token->line.path, unit->source) == 0) {
            return token->line;
        }
        found = token->word == wanted && found.number == 0 ? token->line : found;
    }
    return found;
}
