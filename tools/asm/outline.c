#include "tools/asm/outline.h"

#include <string.h>

#include "tools/asm/lexer.h"
#include "tools/asm/names.h"
#include "tools/asm/preprocessor.h"

// A define that a parameter of the open macro hides.
typedef struct Hidden {
    Word *word;
    Define *define;
} Hidden;

// A macro, a struct or an enum, from its header to its "}".
typedef struct Body {
    Symbol *symbol;  // NULL if there is none
    bool has_brace;
} Body;

typedef struct Outliner {
    Assembly *a;
    Body macro, type;  // an enum or a struct may lie within a macro
    Block *block;
    const Symbol *global_label, *section;
    Symbol *anchor;  // the open enum's latest member with a value of its own
    int32_t steps;   // and the members since
    LIST_OF(Hidden) hidden;
} Outliner;

static void add_statement(Outliner *o, StatementKind kind, const Token *tokens, const Symbol *symbol)
{
    Block *block = o->block;
    bool is_barrier =
        kind == STATEMENT_LABEL || kind == STATEMENT_SECTION || token_keyword(tokens) == KEY_BINARY;
    uint32_t zone = block->last_zone + is_barrier;
    block->last_zone = zone + is_barrier;
    LIST_ADD(o->a->arena, block->statements) = (Statement){kind, zone, tokens, symbol};
}

// Declares the name at `*at`, and steps over it. Without one, it gives a nameless, broken symbol.
static Symbol *declare(Outliner *o, SymbolKind kind, Token **at)
{
    Token *name = *at;
    if (name->kind == TOKEN_WORD) {
        ++*at;
        return asm_declare(o->a, kind, token_text(name), name->where, NULL);
    }
    asm_error(o->a, name->where, "expected the name of %s here", asm_kind_name(kind));
    Symbol *symbol = ARENA_NEW(o->a->arena, Symbol);
    symbol->kind = kind;
    symbol->name = span_of("");
    symbol->where = name->where;
    symbol->is_broken = true;
    return symbol;
}

// ---- Labels

// Returns whether the token defines one.
static bool read_label(Outliner *o, const Token *token)
{
    if (token->kind != TOKEN_WORD || token->word->keyword == KEY_ANONYMOUS) {
        return false;
    }
    Span name = token_text(token);
    bool has_dot = name.start[0] == '.', has_colon = name.start[name.length - 1] == ':';
    bool is_local = name.start[0] == '@';
    bool is_call = token[1].kind == TOKEN_OPEN && token[2].kind == TOKEN_CLOSE;
    if (!has_colon && !has_dot && (!is_local || is_call)) {
        return false;
    }
    name = (Span){name.start + has_dot, name.length - has_dot - has_colon};
    is_local = name.length > 0 && name.start[0] == '@';
    if (o->macro.symbol && !is_local) {
        asm_error(o->a, token->where, "a macro cannot define a global label");
        diag_help(o->a->diag, "make it local to each call, as @%.*s", SPAN_ARGS(name));
        return true;
    }
    const Symbol *scope = !is_local ? NULL : o->macro.symbol ? o->macro.symbol : o->global_label;
    Symbol *label = asm_declare(o->a, SYMBOL_LABEL, name, token->where, scope);
    label->index = o->block->statements.count;
    o->global_label = is_local ? o->global_label : label;
    o->block->has_marks = true;
    add_statement(o, STATEMENT_LABEL, token, label);
    return true;
}

// Such as ".org", as other assemblers spell it.
static bool is_dotted_directive(const Assembly *a, const Token *label)
{
    Span name = token_text(label);
    const Word *word = name.start[0] == '.' ? asm_find_word(a, span_after(name, 1)) : NULL;
    return word && word->keyword && asm_is_reserved(word);
}

// ---- Enums and structs

static void read_member(Outliner *o, const Token *tokens)
{
    Assembly *a = o->a;
    Span owner = o->type.symbol->name, own = token_text(tokens);
    char *name = arena_new(a->arena, owner.length + 1 + own.length, 1);
    memcpy(name, owner.start, owner.length);
    name[owner.length] = '.';
    memcpy(name + owner.length + 1, own.start, own.length);
    Symbol *member =
        asm_declare(a, SYMBOL_MEMBER, (Span){name, owner.length + 1 + own.length}, tokens->where, NULL);
    if (tokens[1].kind == TOKEN_ASSIGN && tokens[1].number == LD) {
        member->member.definition = &tokens[2];
        o->anchor = member;
        o->steps = 0;
    } else if (!asm_expect_end(a, &tokens[1])) {
        diag_help(a->diag, "each member has a line of its own, with no comma");
    }
    member->member.anchor = o->anchor;
    member->member.steps = o->steps++;
}

static void read_within_type(Outliner *o, const Token *tokens)
{
    Symbol *type = o->type.symbol;
    if (tokens->kind == TOKEN_END || type->name.length == 0) {
        return;
    }
    if (tokens->kind != TOKEN_WORD && tokens->kind != TOKEN_NUMBER) {
        asm_unexpected(o->a, tokens, "a name");
    } else if (type->kind == SYMBOL_ENUM) {
        read_member(o, tokens);
    } else {
        asm_declare(o->a, SYMBOL_FIELD, token_text(tokens), tokens->where, type)->field.definition =
            &tokens[1];
    }
}

static void read_type_header(Outliner *o, Token *tokens)
{
    Token *at = &tokens[1];
    if (token_keyword(tokens) == KEY_ENUM) {
        o->type = (Body){declare(o, SYMBOL_ENUM, &at), false};
        o->anchor = NULL;
        o->steps = 0;
        if (!o->type.symbol->is_broken) {
            asm_expect(o->a, &(const Token *){at}, TOKEN_END, "\"{\"");
        }
        return;
    }
    o->type = (Body){declare(o, SYMBOL_STRUCT, &at), false};
    o->type.symbol->structure.definition = at;
    add_statement(o, STATEMENT_NOTHING, tokens, NULL);
    o->block->last_zone++;
}

// ---- Macros

// macro: "#macro" NAME "(" [NAME {"," NAME}] ")"
static bool read_parameters(Assembly *a, Symbol *macro, const Token *at)
{
    if (!asm_expect(a, &at, TOKEN_OPEN, "the parameters in \"( )\"")) {
        return false;
    }
    for (size_t *count = &macro->macro.parameter_count; at->kind != TOKEN_CLOSE; ++*count) {
        if ((*count > 0 && !asm_expect(a, &at, TOKEN_COMMA, "\",\" or \")\"")) ||
            !asm_expect(a, &at, TOKEN_WORD, "a parameter's name")) {
            return false;
        }
        Symbol *parameter = asm_declare(a, SYMBOL_PARAMETER, token_text(&at[-1]), at[-1].where, macro);
        parameter->index = *count;
        if (parameter->is_broken) {
            return false;
        }
    }
    return asm_expect(a, &(const Token *){at + 1}, TOKEN_END, "\"{\"");
}

static void reveal_defines(Outliner *o, size_t kept)
{
    for (; o->hidden.count > kept; o->hidden.count--) {
        Hidden hidden = o->hidden.items[o->hidden.count - 1];
        hidden.word->define = hidden.define;
    }
}

// A parameter's or a field's name is its own, even if some define gives the word a value.
static void hide_define(Outliner *o, const Token *token)
{
    if (token->kind == TOKEN_WORD && token->word->define && !asm_define_renames(token->word)) {
        LIST_ADD(o->a->arena, o->hidden) = (Hidden){token->word, token->word->define};
        token->word->define = NULL;
    }
}

static void report_unclosed(Outliner *o, Body *body)
{
    if (body->symbol && body->has_brace) {
        asm_error(o->a, body->symbol->where, "the body of \"%.*s\" has no \"}\"",
                  SPAN_ARGS(body->symbol->name));
    } else if (body->symbol && !body->symbol->is_broken) {
        asm_error(o->a, body->symbol->where, "\"%.*s\" needs a body in \"{ }\"",
                  SPAN_ARGS(body->symbol->name));
    }
    if (body->symbol) {
        body->symbol->is_broken = true;
    }
    *body = (Body){0};
    o->block = o->macro.symbol ? o->block : &o->a->block;
}

static void read_macro_header(Outliner *o, Token *tokens)
{
    report_unclosed(o, &o->macro);
    Token *at = &tokens[1];
    Symbol *macro = declare(o, SYMBOL_MACRO, &at);
    macro->is_broken = macro->is_broken || !read_parameters(o->a, macro, at);
    o->block->last_zone++;
    o->macro = (Body){macro, false};
    o->block = &macro->macro.body;
}

// ---- Banks and sections

static void read_bank(Outliner *o, Token *at)
{
    Symbol *symbol = declare(o, SYMBOL_BANK, &at);
    symbol->bank = ARENA_NEW(o->a->arena, Bank);
    *symbol->bank = (Bank){.symbol = symbol, .definition = at};
    if (!symbol->is_broken) {
        LIST_ADD(o->a->arena, o->a->banks) = symbol->bank;
    }
}

static void report_open_section(Outliner *o)
{
    if (o->section) {
        asm_error(o->a, o->section->where, "the section has no #endsection");
    }
}

// section: "#section" NAME ["," BANK]
static void read_section(Outliner *o, Token *tokens)
{
    Assembly *a = o->a;
    report_open_section(o);
    Token *at = &tokens[1];
    Symbol *symbol = declare(o, SYMBOL_SECTION, &at);
    Section *section = ARENA_NEW(a->arena, Section);
    section->symbol = o->section = o->global_label = symbol;
    symbol->start.section = section;
    LIST_ADD(a->arena, a->sections) = section;
    add_statement(o, STATEMENT_SECTION, tokens, symbol);

    const Token *rest = at;
    if (!symbol->is_broken && rest->kind != TOKEN_END &&
        asm_expect(a, &rest, TOKEN_COMMA, "\",\" and the name of a bank") &&
        asm_expect(a, &rest, TOKEN_WORD, "the name of a #bank") && asm_expect_end(a, rest)) {
        section->bank_name = &rest[-1];
    }
}

static void read_placement(Outliner *o, Token *tokens)
{
    if (o->macro.symbol) {
        asm_error(o->a, tokens->where, "%.*s cannot be in a macro", SPAN_ARGS(token_text(tokens)));
    } else if (token_keyword(tokens) == KEY_BANK) {
        read_bank(o, &tokens[1]);
    } else if (token_keyword(tokens) == KEY_SECTION) {
        read_section(o, tokens);
    } else if (!o->section) {
        asm_error(o->a, tokens->where, "#endsection has no #section before it");
    } else {
        asm_expect_end(o->a, &tokens[1]);
        add_statement(o, STATEMENT_SECTION, tokens, NULL);
        o->section = NULL;
    }
}

// ---- Lines

static void read_plain_statement(Outliner *o, Token *tokens)
{
    Keyword keyword = token_keyword(tokens);
    bool holds_text = keyword == KEY_DB || keyword == KEY_DW || keyword == KEY_BINARY;
    for (Token *token = tokens; token->kind != TOKEN_END; token++) {
        o->block->has_marks |= token_keyword(token) == KEY_ANONYMOUS;
        if (token->kind == TOKEN_STRING && !holds_text) {
            token->kind = TOKEN_POOLED_STRING;
            if (!token->literal->is_pooled) {
                token->literal->is_pooled = true;
                LIST_ADD(o->a->arena, o->a->pool) = token;
            }
        }
    }
    add_statement(o, STATEMENT_PLAIN, tokens, o->global_label);
}

// Reads what lies between a line's ends and its braces.
static void read_part(Outliner *o, Token *tokens)
{
    Body *body = o->type.symbol ? &o->type : &o->macro;
    if (body->symbol && !body->has_brace && tokens->kind != TOKEN_END) {
        if (!body->symbol->is_broken) {
            asm_unexpected(o->a, tokens, "\"{\"");
        }
        body->has_brace = true;
    }
    if (o->type.symbol) {
        read_within_type(o, tokens);
        return;
    }
    for (; read_label(o, tokens); tokens++) {
        if (is_dotted_directive(o->a, tokens)) {
            return;  // the label has been refused, and its operands are no statement
        }
    }
    switch (token_keyword(tokens)) {
    case KEY_ENUM:
    case KEY_STRUCT: read_type_header(o, tokens); break;
    case KEY_MACRO: read_macro_header(o, tokens); break;
    case KEY_BANK:
    case KEY_SECTION:
    case KEY_ENDSECTION: read_placement(o, tokens); break;
    default:
        if (tokens->kind != TOKEN_END) {
            read_plain_statement(o, tokens);
        }
    }
}

static void read_brace(Outliner *o, Token brace)
{
    Body *body = o->type.symbol ? &o->type : &o->macro;
    if (brace.kind == TOKEN_OPEN_BLOCK && body->symbol && !body->has_brace) {
        body->has_brace = true;
    } else if (brace.kind == TOKEN_OPEN_BLOCK) {
        asm_fatal(o->a, brace.where, "\"{\" must follow the header of a #macro, a struct or an enum");
    } else if (!body->symbol) {
        asm_error(o->a, brace.where, "\"}\" has no \"{\" before it");
    } else if (!body->has_brace) {
        report_unclosed(o, body);
    } else {
        *body = (Body){0};
    }
    if (!o->macro.symbol) {
        o->block = &o->a->block;
        reveal_defines(o, 0);
    }
}

// Substitutes the defines of the line in `a->scratch`, but not in the names that it gives to things.
static Token *substitute(Outliner *o)
{
    const Token *tokens = o->a->scratch.items;
    const Symbol *type = o->type.symbol;
    size_t kept = 0;
    if (type ? type->kind == SYMBOL_ENUM : token_keyword(tokens) == KEY_ENUM && !tokens->word->define) {
        while (tokens[kept].kind != TOKEN_END && tokens[kept].kind != TOKEN_ASSIGN) {
            kept++;
        }
    } else if (type && tokens[1].kind == TOKEN_WORD && token_keyword(&tokens[2]) != KEY_DS_B &&
               token_keyword(&tokens[2]) != KEY_DS_W) {
        size_t count = o->hidden.count;
        hide_define(o, tokens);
        kept = o->hidden.count - count;
        reveal_defines(o, count);
    } else if (!type && token_keyword(tokens) == KEY_MACRO && tokens[1].kind != TOKEN_END) {
        for (const Token *token = &tokens[2]; token->kind != TOKEN_END && token->kind != TOKEN_CLOSE;
             token++) {
            hide_define(o, token);
        }
    }
    return asm_substitute(o->a, kept);
}

static void read_line(Outliner *o, const Line *line)
{
    Assembly *a = o->a;
    bool is_sound = asm_lex(a, line, false);
    if (a->scratch.count == 1 && is_sound) {
        return;
    }
    a->written += a->scratch.count;
    if (a->written > MAX_TOKENS) {
        asm_fatal(a, a->scratch.items->where, "the program is too long: the limit is %d tokens", MAX_TOKENS);
        return;
    }
    Token *tokens = substitute(o);
    bool is_in_header = o->type.symbol || (o->macro.symbol && !o->macro.has_brace);
    if (!is_sound || tokens->kind == TOKEN_END) {
        // It still counts as a statement, and its labels spare the errors that their absence would bring.
        while (!is_in_header && read_label(o, tokens)) {
            tokens++;
        }
        add_statement(o, STATEMENT_NOTHING, tokens, NULL);
        return;
    }
    Token *part = tokens;
    for (Token *token = tokens; token->kind != TOKEN_END && !asm_must_stop(a); token++) {
        if (token->kind == TOKEN_OPEN_BLOCK || token->kind == TOKEN_CLOSE_BLOCK) {
            Token brace = *token;
            token->kind = TOKEN_END;
            read_part(o, part);
            read_brace(o, brace);
            part = token + 1;
        }
    }
    if (!asm_must_stop(a)) {
        read_part(o, part);
    }
}

void asm_outline(Assembly *a)
{
    Outliner o = {.a = a, .block = &a->block};
    a->symbols.ignores_case = true;
    LIST_RESERVE(a->arena, a->block.statements, a->lines.count);
    for (size_t i = 0; i < a->lines.count && !asm_must_stop(a); i++) {
        read_line(&o, a->lines.items[i]);
    }
    if (!asm_must_stop(a)) {
        // What an open body has swallowed would be missed everywhere.
        a->has_given_up = o.type.symbol || o.macro.symbol;
        report_unclosed(&o, &o.type);
        report_unclosed(&o, &o.macro);
        report_open_section(&o);
    }
    a->outermost.block = &a->block;
    a->outermost.marks = arena_new(a->arena, a->block.statements.count + 1, sizeof(Position));
}
