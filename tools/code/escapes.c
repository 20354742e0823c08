// This knows no types, and errs toward saying that a pointer escapes. A use is a mere read if it has no "&"
// in front and does not leave an array, which would become a pointer. A word is taken to have as many
// dimensions as the most subscripts that follow it anywhere, its declaration included. Any other use is
// followed outward: its value may be compared, dropped, lent to a function, or put in a local pointer, whose
// own uses then count.
#include "tools/code/escapes.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "core/bytes.h"
#include "tools/code/tokens.h"

#define BEFORE_EXPRESSION "return else do case goto sizeof"  // keywords that begin no declaration
#define TESTS "== != < <= > >= && ||"

struct Escapes {
    Build *b;
    Tokens tokens;
};

// One question's state.
typedef struct Search {
    Escapes *e;
    Loans *loans;
    LIST_OF(const Token *) locals;  // the declarations of the pointers that may hold the address
} Search;

static const char *const borrowers[] = {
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
    "strcat",
    "strcpy",
    "__builtin_strcpy",
    "strncpy",
    "__builtin_strncpy",
    "printf",
    "sprintf",
    "puts",
};

// ---- Dimensions

static unsigned take_subscripts(const Token **at)
{
    unsigned count = 0;
    for (; token_is(*at, "["); count++) {
        *at = token_after(*at);
    }
    return count;
}

// Visits the words of the declaration that goes on at `token`, but not those within its brackets and braces.
static void mark_declared(const Token *token, bool as_types)
{
    while (token->text.length > 0 && !token_is_among(token, "; }") &&
           !(token_is(token, "{") && token_is(token - 1, ")"))) {  // which is a function's body
        if (token->word && token_is_among(token + 1, ", ; = [ )")) {
            token->word->dimensions = UINT_MAX;
            token->word->is_array_type |= as_types;
        }
        token = token_is(token, "(") ? token + 1 : token_after(token);
    }
}

static bool declares_array_type(const Token *token)
{
    for (; token->text.length > 0 && !token_is(token, ";");
         token = token_is(token, "{") ? token_after(token) : token + 1) {
        if (token_is(token, "[") || (token->word && token->word->is_array_type)) {
            return true;
        }
    }
    return false;
}

static void count_dimensions(const Tokens *tokens)
{
    for (const Token *token = tokens->first; token < tokens->end; token++) {
        if (!token->word) {
            continue;
        }
        const Token *after = token + 1;
        unsigned count = take_subscripts(&after);
        token->word->dimensions = count > token->word->dimensions ? count : token->word->dimensions;
        if (token_is(token, "typedef") && declares_array_type(token)) {
            mark_declared(token + 1, true);
        } else if (token->word->is_array_type) {
            mark_declared(token + 1, false);
        }
    }
}

// ---- Functions and their locals

// The "(" of the parameters, if the token is the "{" of a function; or NULL.
static const Token *parameters_of(const Token *body)
{
    const Token *open = NULL;
    for (const Token *token = body - 1; token->text.length > 0 && !token_is_among(token, "; } =");
         token = token_before(token)) {
        open = token_is(token, ")") ? token->partner : open;
    }
    return token_is(body, "{") && !body->parent && open && open[-1].word ? open : NULL;
}

// The "{" of the function that a token is in, or in whose parameters it is; or NULL.
static const Token *body_of(const Token *token)
{
    while (token->parent) {
        token = token->parent;
    }
    while (token->text.length > 0 && !token_is_among(token, "{ ; =")) {
        token = token_after(token);
    }
    return token->text.length > 0 && parameters_of(token) ? token : NULL;
}

static bool is_use_of(const Token *token, const Word *word)
{
    return token->word == word && !token_is_among(token - 1, ". ->");
}

// As in "const char *name" or "char name[]", but not "Text name" or "char (*name)[4]".
static bool declares_pointer(const Token *name)
{
    const Token *start = name - 1, *parent = name->parent;
    bool is_parameter = parent && !parent->parent && token_is(parent, "(");
    bool is_pointer = is_parameter && token_is(name + 1, "[");
    for (; start->word || token_is(start, "*"); start--) {
        is_pointer |= token_is(start, "*");
    }
    if (is_parameter || !parent) {
        return is_parameter && is_pointer;
    }
    if (token_is(start, ",")) {
        while (start != parent && !token_is(start, ";") &&
               !(token_is(start, "}") && !token_is(start + 1, ","))) {
            start = token_before(start);
        }
    }
    return is_pointer && (token_is(parent, "{") || token_is(parent - 1, "for")) &&
           (start == parent || token_is_among(start, "; }")) && start[1].word &&
           !token_is_among(start + 1, BEFORE_EXPRESSION) && (start[2].word || token_is(start + 2, "*"));
}

// Whether a function may have something by this name that outlasts the call.
static bool declares_lasting(const Token *body, const Word *word)
{
    const Token *keyword = NULL;  // of the declaration that is under way
    for (const Token *token = body; token < body->partner; token++) {
        if (token_is_among(token, "static extern __at")) {
            keyword = token;
        } else if (keyword && token_is(token, ";") && token->parent == keyword->parent) {
            keyword = NULL;
        } else if (keyword && token->word == word) {
            return true;
        }
    }
    return false;
}

// The declaration of the local pointer or parameter that a name means, or NULL.
static const Token *find_local(const Token *name)
{
    const Token *body = body_of(name);
    if (!body || name < body || declares_lasting(body, name->word)) {
        return NULL;
    }
    for (const Token *token = name; token > body; token = token_before(token)) {
        if (token->word == name->word && declares_pointer(token)) {
            return token;
        }
    }
    const Token *open = parameters_of(body);
    for (const Token *token = open + 1; token < open->partner; token = token_after(token)) {
        if (token->word == name->word && declares_pointer(token)) {
            return token;
        }
    }
    return NULL;
}

// ---- Reads

// Whether a token surely ends a value, so that an "&" after it is a bitwise one.
static bool ends_value(const Token *token)
{
    if (token_is(token, ")") && token->partner) {  // unless it ends a cast, which has no operator but "*"
        for (const Token *inside = token->partner + 1; inside < token; inside = token_after(inside)) {
            if (strchr("+-/%|^&<>~0123456789", inside->text.start[0])) {
                return true;
            }
        }
        return false;
    }
    return token->word ? !token_is_among(token, BEFORE_EXPRESSION)
                       : token_is(token, "]") || isdigit((unsigned char)token->text.start[0]);
}

static bool has_address_taken(const Token *name)
{
    const Token *before = name - 1;
    while (token_is_among(before, "( * ++ --")) {
        before--;
    }
    return token_is(before, "&") && !ends_value(before - 1);
}

// `dimensions` are the name's.
static bool leaves_pointer(const Token *name, unsigned dimensions)
{
    const Token *at = name + 1;
    unsigned levels = take_subscripts(&at);
    while (token_is_among(at, ". ->")) {
        if (levels + token_is(at, "->") < dimensions || !at[1].word) {
            return true;
        }
        dimensions = at[1].word->dimensions;
        at += 2;
        levels = take_subscripts(&at);
    }
    levels += token_is(name - 1, "*") || (token_is_among(name - 1, "++ --") && token_is(name - 2, "*"));
    while (token_is_among(at, ") ++ --")) {  // a macro's brackets may come between a struct and its member
        at++;
    }
    return levels < dimensions || token_is_among(at, ". [ ->") || has_address_taken(name);
}

// ---- Where a pointer goes. Each returns whether it escapes.

static bool is_in_sum(const Token *token)
{
    return token->text.length > 0 &&
           (is_in_identifier(token->text.start[0]) || token_is_among(token, "+ - * ++ -- . ->"));
}

// Whether the value at a token, or in the brackets that it opens, is only tested.
static bool is_tested(const Token *token)
{
    const Token *left = token - 1, *right = token_after(token);
    while (is_in_sum(left) || token_is_among(left, ") ]")) {
        left = token_before(left);
    }
    while (is_in_sum(right) || token_is_among(right, "( [")) {
        right = token_after(right);
    }
    return token_is_among(left, TESTS) || token_is_among(right, TESTS " ?") ||
           token_is_among(token - 1, "! sizeof");
}

static bool add_local(Search *s, const Token *declaration)
{
    for (size_t i = 0; i < s->locals.count; i++) {
        if (s->locals.items[i] == declaration) {
            return false;
        }
    }
    if (declaration) {
        LIST_ADD(s->e->b->arena, s->locals) = declaration;
    }
    return !declaration;
}

// `target` is the token before the "=".
static bool assign(Search *s, const Token *target)
{
    const Token *before = target - 1;
    bool is_whole =
        target->word && (declares_pointer(target) || token_is_among(before, "; { } ( , = : else do") ||
                         (token_is(before, ")") && token_is_among(token_before(before), "if for while")));
    return !is_whole || add_local(s, find_local(target));
}

static bool lend(Search *s, const Token *function, unsigned argument)
{
    const Token *body = body_of(function);
    if (!body || token_is_among(function - 1, ". ->")) {
        return true;
    }
    for (const Token *token = parameters_of(body); token < body->partner; token++) {
        if (token->word == function->word && (token < body || !token_is(token + 1, "("))) {
            return true;  // it may be a local, which points to any function
        }
    }
    if (!function->word->borrows) {
        LIST_ADD(s->e->b->arena, *s->loans) =
            (Loan){s->e->tokens.unit, function->line, function->text, argument};
    }
    return false;
}

// Whether a token within braces is in a statement, and not in a list of initial values.
static bool is_in_statement(const Token *token)
{
    const Token *end = token->parent->partner;
    while (token < end && !token_is(token, ";")) {
        token = token_after(token);
    }
    return token < end;
}

static bool follow(Search *s, const Token *token)
{
    for (; !is_tested(token); token = token->parent) {
        const Token *parent = token->parent, *left = token - 1;
        unsigned commas = 0;
        if (!parent || token_is(parent, "[")) {
            return true;
        }
        for (; left > parent && !token_is(left, ";"); left = token_before(left)) {
            commas += token_is(left, ",");
            if (token_is(left, "return")) {
                return true;
            }
            if (token_is(left, "=") && commas == 0) {
                return assign(s, left - 1);
            }
        }
        const Token *before = parent - 1;
        if (token_is(parent, "{")) {
            return !is_in_statement(token);
        }
        if (token_is_among(before, "if for while")) {
            return false;
        }
        if (before->word && !token_is_among(before, BEFORE_EXPRESSION)) {
            return lend(s, before, commas);
        }
        if (token_is(before, "]") || (token_is(before, ")") && !token_is_among(before - 1, "* uint16_t"))) {
            return true;  // a call through a pointer, since it is no cast
        }
    }
    return false;
}

// Follows the locals from the first that is new. Returns the first doubtful use, or NULL.
static const Token *follow_locals(Search *s, size_t first)
{
    for (size_t i = first; i < s->locals.count; i++) {
        const Word *word = s->locals.items[i]->word;
        const Token *body = body_of(s->locals.items[i]);
        for (const Token *token = body; token < body->partner; token++) {
            if (span_starts(token->text, "__asm")) {
                return token;
            }
            if (is_use_of(token, word) && leaves_pointer(token, word->dimensions ? word->dimensions : 1) &&
                ((has_address_taken(token) && !token_is_among(token + 1, "[ ->")) || follow(s, token))) {
                return token;
            }
        }
    }
    return NULL;
}

// ---- Questions

Escapes *escapes_read(Build *b, const Unit *unit, bool (*is_authors)(void *context, const char *name),
                      void *context)
{
    Escapes *e = ARENA_NEW(b->arena, Escapes);
    *e = (Escapes){.b = b, .tokens = tokens_read(b, unit)};
    for (size_t i = 0; i < COUNT_OF(borrowers); i++) {
        Word *word = asm_table_find(&e->tokens.words, NULL, span_of(borrowers[i]));
        if (word) {
            word->borrows = !is_authors(context, borrowers[i]);
        }
    }
    for (const Token *token = e->tokens.first; token < e->tokens.end; token = token_after(token)) {
        const Token *open = token_is(token, "{") ? parameters_of(token) : NULL;
        if (open) {
            open[-1].word->parameters = open;
        }
    }
    count_dimensions(&e->tokens);
    return e;
}

bool escapes_has(Escapes *escapes, Span constant, Loans *loans, UnitLine *where)
{
    Search s = {.e = escapes, .loans = loans};
    const Word *word = asm_table_find(&escapes->tokens.words, NULL, constant);
    const Token *doubt = NULL;
    for (const Token *token = escapes->tokens.first; word && !doubt && token < escapes->tokens.end; token++) {
        if (is_use_of(token, word) && leaves_pointer(token, word->dimensions)) {
            size_t known = s.locals.count;
            doubt = follow(&s, token) ? token : follow_locals(&s, known);
        }
    }
    *where = doubt ? doubt->line : (UnitLine){escapes->tokens.unit->source, 0};
    return !word || doubt;
}

static const Token *find_parameters(const Escapes *e, Span function)
{
    const Word *word = asm_table_find(&e->tokens.words, NULL, function);
    return word ? word->parameters : NULL;
}

bool escapes_defines(const Escapes *escapes, Span function)
{
    return find_parameters(escapes, function);
}

bool escapes_from_loan(Escapes *escapes, Loan loan, Loans *loans)
{
    Search s = {.e = escapes, .loans = loans};
    const Token *open = find_parameters(escapes, loan.function), *name = NULL;
    if (!open) {
        return true;
    }
    unsigned commas = 0;
    for (const Token *token = open + 1; token < open->partner; token = token_after(token)) {
        commas += token_is(token, ",");
        name = commas == loan.argument && token->word && token_is_among(token + 1, ", ) [") ? token : name;
    }
    return !name || !declares_pointer(name) || add_local(&s, name) || follow_locals(&s, 0);
}
