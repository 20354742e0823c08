// Substitution of defines. Each one's cost is known beforehand, so a runaway is refused without being run.
#include <string.h>

#include "tools/asm/lexer.h"
#include "tools/asm/preprocessor.h"

static Define *define_of(const Token *token)
{
    return token->kind == TOKEN_WORD ? token->word->define : NULL;
}

Define *asm_add_define(Assembly *a, const Token *name)
{
    Word *word = name->word;
    if (word->define) {
        asm_error(a, name->where, "\"%.*s\" is already defined", SPAN_ARGS(token_text(name)));
        asm_note(a, word->define->name->where, "this is the first definition");
        return word->define;
    }
    word->is_defined = true;
    word->define = ARENA_NEW(a->arena, Define);
    word->define->name = name;
    LIST_ADD(a->arena, a->defines) = word->define;
    return word->define;
}

static void measure(Assembly *a, Define *define, unsigned nesting)
{
    define->is_being_measured = true;
    define->depth = 1;
    for (const Token *token = define->name + 1; token->kind != TOKEN_END && !asm_must_stop(a); token++) {
        Define *inner = define_of(token);
        if (inner && inner->is_being_measured) {
            asm_error(a, token->where, "\"%.*s\" is defined in terms of itself",
                      SPAN_ARGS(token_text(token)));
            continue;
        }
        if (inner && inner->depth == 0 && nesting < MAX_NESTING) {
            measure(a, inner, nesting + 1);
        }
        if (inner && (inner->depth == 0 || inner->depth == MAX_NESTING) && !asm_must_stop(a)) {
            asm_fatal(a, token->where, "defines are nested too deeply: the limit is %d", MAX_NESTING);
        }
        if (inner && inner->depth >= define->depth) {
            define->depth = inner->depth + 1;
        }
        size_t cost = define->cost + token_cost(token) + (inner ? inner->cost : 0);
        define->cost = cost < MAX_SUBSTITUTION ? cost : MAX_SUBSTITUTION;
    }
    define->is_being_measured = false;
}

void asm_measure_defines(Assembly *a)
{
    for (size_t i = 0; i < a->defines.count; i++) {
        if (a->defines.items[i]->depth == 0) {
            measure(a, a->defines.items[i], 1);
        }
    }
}

static void append_replacement(Assembly *a, const Define *define, Location where)
{
    for (const Token *token = define->name + 1; token->kind != TOKEN_END; token++) {
        if (define_of(token)) {
            append_replacement(a, define_of(token), where);
        } else {
            Token copy = *token;
            copy.where = where;
            LIST_ADD(a->arena, a->scratch) = copy;
        }
    }
}

Token *asm_substitute(Assembly *a, size_t kept)
{
    Token *tokens = asm_keep_tokens(a);
    size_t count = a->scratch.count, line_cost = 0, first = kept;
    while (first < count && !define_of(&tokens[first])) {
        first++;
    }
    if (first >= count) {
        return tokens;
    }
    a->scratch.count = first;
    for (const Token *token = &tokens[first]; token < tokens + count; token++) {
        const Define *define = define_of(token);
        if (!define) {
            LIST_ADD(a->arena, a->scratch) = *token;
            continue;
        }
        Location where = token->where;
        where.define = define;
        line_cost += define->cost;
        a->substituted += define->cost;
        if (line_cost > MAX_LINE_SUBSTITUTION || a->substituted > MAX_SUBSTITUTION) {
            asm_fatal(a, where, "defines expand too far: the limit is %d tokens in a line, and %d in all",
                      MAX_LINE_SUBSTITUTION, MAX_SUBSTITUTION);
            return &tokens[count - 1];
        }
        append_replacement(a, define, where);
    }
    return asm_keep_tokens(a);
}

bool asm_define_renames(const Word *word)
{
    const Token *first = word->define->name + 1;
    if (first->kind != TOKEN_WORD ||
        (first[1].kind != TOKEN_END && first[1].kind != TOKEN_COMMA && first[1].kind != TOKEN_WORD)) {
        return false;
    }
    Span text = first->word->text;
    return first->word->define ? asm_define_renames(first->word)
                               : !asm_is_reserved(first->word) && !memchr(text.start, '.', text.length);
}
