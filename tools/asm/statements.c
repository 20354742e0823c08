#include "tools/asm/statements.h"

#include <string.h>

#include "core/bytes.h"
#include "tools/asm/encoder.h"
#include "tools/asm/expressions.h"
#include "tools/asm/files.h"
#include "tools/asm/lexer.h"
#include "tools/asm/names.h"
#include "tools/asm/sections.h"

static void walk(Assembly *a, Expansion *expansion);

// ---- Data

// data: ("db" | "dw") [(STRING | expression) {"," (STRING | expression)}]
static void assemble_data(Assembly *a, const Token *at, unsigned size)
{
    for (const Token *first = at; at->kind != TOKEN_END && !asm_must_stop(a);) {
        if (at > first && !asm_expect(a, &at, TOKEN_COMMA, "\",\" or the end of the line")) {
            return;
        }
        if (at->kind == TOKEN_STRING && at[1].kind != TOKEN_OPERATOR) {
            Span text = at++->literal->text;
            for (size_t i = 0; i < text.length; i++) {
                asm_emit_bytes(a, (char[]){text.start[i], 0}, size);
            }
            continue;
        }
        Value value = asm_read_expression(a, &at);
        if (value.failed) {
            return;
        }
        asm_emit_value(a, asm_check(a, value, size == 1 ? &asm_byte_range : &asm_word_range), size);
    }
}

// Reads "," and a number, if they are there.
static bool read_extent(Assembly *a, const Token **at, Range range, int32_t *number)
{
    if ((*at)->kind != TOKEN_COMMA) {
        return true;
    }
    ++*at;
    Value value = asm_read_expression(a, at);
    *number = value.number;
    return asm_check_now(a, value, &range);
}

// binary: "#binary" STRING ["," offset ["," size]]
static void assemble_binary(Assembly *a, const Token *at)
{
    const Span *content =
        asm_expect(a, &at, TOKEN_STRING, "a path in double quotes") ? asm_open_binary(a, at - 1) : NULL;
    int32_t offset = 0, length = content ? (int32_t)content->length : 0;
    if (!content ||
        !read_extent(a, &at, (Range){"an offset within this file", 0, length, false, NULL}, &offset)) {
        return;
    }
    int32_t size = length - offset;
    if (size == 0 && at->kind == TOKEN_COMMA) {
        asm_error(a, a->statement, "the file has no bytes from offset %d on", offset);
    } else if (read_extent(a, &at, (Range){"a size within this file", 1, size, false, NULL}, &size) &&
               asm_expect_end(a, at)) {
        asm_emit_bytes(a, content->start + offset, (size_t)size);
    }
}

static void assemble_org(Assembly *a, const Token *at)
{
    Value address = asm_read_expression(a, &at);
    if (!address.failed && asm_expect_end(a, at)) {
        asm_set_origin(a, address);
    }
}

// ---- Macros

static bool is_call(const Token *tokens)
{
    return tokens->kind == TOKEN_WORD && tokens[1].kind == TOKEN_OPEN && !asm_is_reserved(tokens->word);
}

// The macro that a statement calls, or NULL.
static Symbol *macro_of(const Assembly *a, const Statement *statement)
{
    const Token *tokens = statement->tokens;
    Symbol *symbol =
        statement->kind == STATEMENT_PLAIN && is_call(tokens) ? asm_find(a, NULL, token_text(tokens)) : NULL;
    return symbol && symbol->kind == SYMBOL_MACRO ? symbol : NULL;
}

static size_t cost_of(const Statement *statement)
{
    size_t cost = 1;
    for (const Token *token = statement->tokens;
         statement->kind == STATEMENT_PLAIN && token->kind != TOKEN_END; token++) {
        cost += token_cost(token);
    }
    return cost;
}

// A body has no conditions left in it, so a call's cost is known, and a runaway refused, before it is run.
static bool measure(Assembly *a, Symbol *macro, Location call, unsigned nesting)
{
    if (macro->is_broken || macro->macro.progress == DONE) {
        return !macro->is_broken;
    }
    if (macro->macro.progress == UNDER_WAY) {
        asm_error(a, call, "the macro \"%.*s\" calls itself", SPAN_ARGS(macro->name));
        asm_note(a, macro->where, "it is defined here");
        return false;
    }
    macro->macro.progress = UNDER_WAY;
    const Block *body = &macro->macro.body;
    bool ok = true;
    for (size_t i = 0; i < body->statements.count && ok; i++) {
        const Statement *statement = &body->statements.items[i];
        size_t cost = macro->macro.cost + cost_of(statement);
        Symbol *inner = macro_of(a, statement);
        if (inner) {
            Location where = statement->tokens->where;
            ok = nesting == MAX_NESTING || measure(a, inner, where, nesting + 1);
            if (nesting == MAX_NESTING || (ok && inner->macro.depth + 1 == MAX_NESTING)) {
                ok = asm_fatal(a, where, "macros are nested too deeply: the limit is %d", MAX_NESTING);
            }
            cost += inner->macro.cost;
            macro->macro.depth =
                inner->macro.depth < macro->macro.depth ? macro->macro.depth : inner->macro.depth + 1;
        }
        macro->macro.cost = cost <= MAX_EXPANSION ? cost : MAX_EXPANSION + 1;
    }
    macro->macro.progress = DONE;
    macro->is_broken = !ok;
    return ok;
}

static bool read_argument(Assembly *a, const Token **at, Value *value)
{
    const Token *first = *at;
    if (token_operand(first) && asm_is_reserved(first->word)) {
        return asm_error(a, first->where,
                         "an argument is a number, a label or a string, and cannot be a register");
    }
    *value = asm_read_expression(a, at);
    if (!value->failed && asm_is_enclosed(first, *at)) {
        asm_error(a, value->where, "an argument cannot be a memory operand");
        diag_help(a->diag, "for the number itself, leave out the parentheses");
        return false;
    }
    return !value->failed;
}

// call: MACRO "(" [expression {"," expression}] ")"
static bool read_arguments(Assembly *a, const Symbol *macro, const Token *at, Value *arguments)
{
    size_t count = 0, wanted = macro->macro.parameter_count;
    for (Value surplus; at->kind != TOKEN_CLOSE; count++) {
        if ((count > 0 && !asm_expect(a, &at, TOKEN_COMMA, "\",\" or \")\"")) ||
            !read_argument(a, &at, count < wanted ? &arguments[count] : &surplus)) {
            return false;
        }
    }
    if (count != wanted) {
        asm_error(a, a->statement, "\"%.*s\" takes %zu argument%s, not %zu", SPAN_ARGS(macro->name), wanted,
                  wanted == 1 ? "" : "s", count);
        asm_note(a, macro->where, "it is defined here");
        return false;
    }
    return asm_expect_end(a, at + 1);
}

// Returns NULL after an error.
static Expansion *prepare_call(Assembly *a, Symbol *macro, const Token *tokens)
{
    if (!measure(a, macro, tokens->where, 1)) {
        return NULL;
    }
    a->expanded += a->expansion->caller ? 0 : macro->macro.cost;
    if (a->expanded > MAX_EXPANSION) {
        asm_fatal(a, a->statement, "macros expand too far: the limit is %d tokens in all", MAX_EXPANSION);
        return NULL;
    }
    Value *arguments = arena_new(a->arena, macro->macro.parameter_count, sizeof(Value));
    if (!read_arguments(a, macro, &tokens[2], arguments)) {
        return NULL;
    }
    Block *body = &macro->macro.body;
    Expansion *call = ARENA_NEW(a->arena, Expansion);
    *call = (Expansion){a->expansion, macro, a->statement, a->expansion->depth + 1, body, arguments, 0, NULL};
    call->marks = body->has_marks ? arena_new(a->arena, body->statements.count + 1, sizeof(Position)) : NULL;
    return call;
}

// ---- Statements that are none

// What people bring from other assemblers.
static const struct {
    const char *word, *help;
} foreign_words[] = {
    {"equ", "a constant is written \"#define NAME value\""},
    {"ds", "a struct names addresses in RAM, and org leaves a gap in ROM"},
    {"defs", "a struct names addresses in RAM, and org leaves a gap in ROM"},
    {"defm", "db takes strings"},
    {"end", "a program needs no mark at its end"},
    {"incbin", "did you mean \"#binary\"?"},
};

static void report_unknown_statement(Assembly *a, const Token *tokens)
{
    Suggestion suggestion = {.word = token_text(tokens)};
    const Symbol *symbol = asm_look_up(a, suggestion.word);
    if (symbol && (symbol->kind == SYMBOL_MACRO || symbol->kind == SYMBOL_LABEL)) {
        asm_error(a, tokens->where, "\"%.*s\" is %s, not an instruction", SPAN_ARGS(suggestion.word),
                  asm_kind_name(symbol->kind));
        diag_help(a->diag, "to call it, write %.*s(%s)", SPAN_ARGS(suggestion.word),
                  symbol->kind == SYMBOL_MACRO && symbol->macro.parameter_count ? "..." : "");
        return;
    }
    if (symbol && is_call(tokens)) {
        asm_error(a, tokens->where, "\"%.*s\" is %s, which cannot be called", SPAN_ARGS(suggestion.word),
                  asm_kind_name(symbol->kind));
        return;
    }
    asm_error(a, tokens->where, "there is no %s \"%.*s\"",
              is_call(tokens)                   ? "macro or label"
              : suggestion.word.start[0] == '#' ? "directive"
                                                : "instruction",
              SPAN_ARGS(suggestion.word));
    for (size_t i = 0; i < COUNT_OF(foreign_words); i++) {
        if (span_is(suggestion.word, foreign_words[i].word) ||
            span_is(token_text(&tokens[1]), foreign_words[i].word)) {
            diag_help(a->diag, "%s", foreign_words[i].help);
            return;
        }
    }
    asm_offer_names(a, SYMBOL_MACRO, &suggestion);
    if (is_call(tokens)) {
        asm_offer_names(a, SYMBOL_LABEL, &suggestion);
    }
    asm_offer_statement_words(&suggestion);
    if (span_before(suggestion.word, ':').length < suggestion.word.length) {
        diag_help(a->diag, "put a space after the label's colon");
    } else if (!diag_suggest(a->diag, &suggestion) && !is_call(tokens) && suggestion.word.start[0] != '#' &&
               (tokens[1].kind == TOKEN_END ||
                (tokens[1].kind == TOKEN_WORD && asm_is_reserved(tokens[1].word)))) {
        diag_help(a->diag, "a label ends with a colon");
    }
}

// ---- The walk

static bool is_instruction(const Token *tokens)
{
    for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_ASSIGN || token->kind == TOKEN_STEP) {
            return true;
        }
    }
    return tokens->kind == TOKEN_WORD && tokens->word->mnemonic;
}

static bool is_callable(Assembly *a, Span name)
{
    const Symbol *symbol = asm_look_up(a, name);
    if (!symbol) {
        return asm_import(a, name);
    }
    return symbol->kind == SYMBOL_LABEL || symbol->kind == SYMBOL_SECTION || symbol->kind == SYMBOL_PARAMETER;
}

static void assemble_code(Assembly *a, const Token *tokens)
{
    if (is_instruction(tokens)) {
        asm_assemble_instruction(a, tokens);
        return;
    }
    if (tokens->kind != TOKEN_WORD || tokens->word->keyword >= KEY_INCLUDE) {
        asm_unexpected(a, tokens, "an instruction");
        return;
    }
    if (!is_call(tokens) || tokens[2].kind != TOKEN_CLOSE || !is_callable(a, token_text(tokens))) {
        report_unknown_statement(a, tokens);
    } else if (asm_expect_end(a, &tokens[3])) {
        asm_encode(a,
                   &(Instruction){.mnemonic = CALL, .operands[0] = {VALUE, asm_read_expression(a, &tokens)}});
    }
}

// Returns the record's index, for `end_record`.
static size_t begin_record(Assembly *a, AsmStatementKind kind, const Line *line)
{
    if (kind != ASM_STATEMENT_CALL) {
        asm_occupy(a, asm_here(a));
    }
    if (a->options->wants_details) {
        LIST_ADD(a->arena, a->records) = (Record){kind, a->expansion->depth, line, asm_here(a), 0};
    }
    return a->records.count - 1;
}

static void end_record(Assembly *a, size_t index)
{
    if (a->options->wants_details) {
        Record *record = &a->records.items[index];
        size_t end = a->section->bytes.count;
        record->size = end > record->start.offset ? (uint32_t)end - record->start.offset : 0;
    }
}

static bool uses_parameter(const Assembly *a, const Token *token)
{
    while (token->kind != TOKEN_END &&
           (token->kind != TOKEN_WORD || !asm_find(a, a->expansion->macro, token_text(token)))) {
        token++;
    }
    return token->kind != TOKEN_END;
}

static void assemble_plain(Assembly *a, const Statement *statement)
{
    const Token *tokens = statement->tokens, *last = tokens;
    while (last[1].kind != TOKEN_END) {
        last++;
    }
    a->statement = location_join(tokens->where, last->where);
    a->global_label = statement->symbol;
    Keyword keyword = token_keyword(tokens);
    if (keyword == KEY_ORG) {
        assemble_org(a, &tokens[1]);
        return;
    }
    Symbol *macro = macro_of(a, statement);
    bool is_data = keyword == KEY_DB || keyword == KEY_DW || keyword == KEY_BINARY;
    size_t record = begin_record(a,
                                 macro     ? ASM_STATEMENT_CALL
                                 : is_data ? ASM_STATEMENT_DATA
                                           : ASM_STATEMENT_CODE,
                                 a->statement.line);
    Expansion *call = macro ? prepare_call(a, macro, tokens) : NULL;
    if (call) {
        walk(a, call);
    } else if (keyword == KEY_BINARY) {
        assemble_binary(a, &tokens[1]);
    } else if (is_data) {
        assemble_data(a, &tokens[1], keyword == KEY_DB ? 1 : 2);
    } else if (!macro) {
        assemble_code(a, tokens);
    }
    end_record(a, record);
}

static void walk(Assembly *a, Expansion *expansion)
{
    const Expansion *outer = a->expansion;
    a->expansion = expansion;
    Block *block = expansion->block;
    for (expansion->at = 0; !asm_must_stop(a); expansion->at++) {
        if (expansion->marks) {
            expansion->marks[expansion->at] = asm_here(a);
        }
        if (expansion->at == block->statements.count) {
            break;
        }
        Statement *statement = &block->statements.items[expansion->at];
        if (statement->kind == STATEMENT_PLAIN) {
            unsigned errors = a->diag->errors;
            assemble_plain(a, statement);
            // A mistake that no argument has a part in would be the same at every call.
            if (a->diag->errors > errors && expansion->macro && !uses_parameter(a, statement->tokens)) {
                statement->kind = STATEMENT_NOTHING;
            }
        } else if (statement->kind == STATEMENT_LABEL) {
            begin_record(a, ASM_STATEMENT_LABEL, statement->tokens->where.line);
        } else if (statement->kind == STATEMENT_SECTION) {
            a->section = statement->symbol ? statement->symbol->start.section : &a->main;
        }
    }
    a->expansion = outer;
}

void asm_walk(Assembly *a)
{
    walk(a, &a->outermost);
    a->section = &a->main;
    for (size_t i = 0; i < a->pool.count && !asm_must_stop(a); i++) {
        const Token *use = a->pool.items[i];
        Span text = use->literal->text;
        a->statement = use->where;
        size_t record = begin_record(a, ASM_STATEMENT_STRING, use->where.line);
        use->literal->position = asm_here(a);
        asm_emit_bytes(a, text.start, text.length);
        asm_emit_bytes(a, "", 1);
        end_record(a, record);
    }
    a->statement = (Location){0};
    a->global_label = NULL;
}
