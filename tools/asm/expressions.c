// Recursive descent, each function under its rule.
#include "tools/asm/expressions.h"

#include "tools/asm/lexer.h"
#include "tools/asm/names.h"
#include "tools/asm/sections.h"

#define FAILURE ((Value){.failed = true})

// As in C.
static const int precedence[] = {
    [OP_OR] = 1,  [OP_XOR] = 2,      [OP_AND] = 3,      [OP_LEFT] = 4,   [OP_RIGHT] = 4,     [OP_NOT] = 0,
    [OP_ADD] = 5, [OP_SUBTRACT] = 5, [OP_MULTIPLY] = 6, [OP_DIVIDE] = 6, [OP_REMAINDER] = 6,
};

// A way through a struct, as far as it has been read.
typedef struct Path {
    Symbol *root;
    const Symbol *field;  // the last one, or NULL
    const Symbol *type;   // of the element just named; NULL for a byte or a word
    Value offset;
    bool has_index;
} Path;

bool asm_nest(Assembly *a, Location where)
{
    if (a->nesting == MAX_NESTING) {
        return asm_fatal(a, where, "this is nested too deeply: the limit is %d", MAX_NESTING);
    }
    a->nesting++;
    return true;
}

// Reads an expression and the bracket that closes it.
static Value read_enclosed(Assembly *a, const Token **at, TokenKind closer)
{
    ++*at;
    Value value = asm_read_expression(a, at);
    value.failed = value.failed || !asm_expect(a, at, closer, closer == TOKEN_CLOSE ? "\")\"" : "\"]\"");
    return value;
}

// ---- Paths

static bool report_no_field(Assembly *a, const Path *path, const Token *token, Span name)
{
    Location where = token->where;
    if (!where.define) {
        where.offset += (uint32_t)(name.start - token_text(token).start);
        where.length = (uint32_t)name.length;
    }
    if (!path->type) {
        return asm_error(a, where, "\"%.*s\" is not a struct, so it has no fields",
                         SPAN_ARGS(path->field->name));
    }
    asm_error(a, where, "\"%.*s\" has no field \"%.*s\"", SPAN_ARGS(path->type->name), SPAN_ARGS(name));
    Suggestion suggestion = {.word = name};
    for (const Symbol *field = path->type->next; field && field->scope == path->type; field = field->next) {
        suggestion_offer(&suggestion, field->name);
    }
    if (!diag_suggest(a->diag, &suggestion)) {
        asm_note(a, path->type->where, "the struct is defined here");
    }
    return false;
}

// Follows the fields of one word, from its first dot on.
static bool follow_fields(Assembly *a, Path *path, const Token *token)
{
    Span word = token_text(token);
    for (size_t dot = span_before(word, '.').length; dot < word.length;) {
        Span name = span_before(span_after(word, dot + 1), '.');
        const Symbol *field = path->type ? asm_find(a, path->type, name) : NULL;
        if (!field) {
            return report_no_field(a, path, token, name);
        }
        path->field = field;
        path->type = field->field.type;
        path->offset =
            asm_operate(a, OP_ADD, path->offset, asm_number(field->field.offset, token->where), token->where);
        dot += 1 + name.length;
    }
    return true;
}

static bool follow_index(Assembly *a, Path *path, const Token **at)
{
    Location where = (*at)->where;
    Value size =
        asm_number(path->field ? path->field->field.element_size : path->root->structure.size, where);
    Value step = asm_operate(a, OP_MULTIPLY, read_enclosed(a, at, TOKEN_CLOSE_INDEX), size, where);
    path->offset = asm_operate(a, OP_ADD, path->offset, step, where);
    path->has_index = true;
    return !step.failed;
}

static Symbol *root_of(const Assembly *a, const Token *token)
{
    Symbol *root = token->kind == TOKEN_WORD ? asm_find(a, NULL, span_before(token_text(token), '.')) : NULL;
    return root && root->kind == SYMBOL_STRUCT ? root : NULL;
}

// path: STRUCT {"." FIELD | "[" expression "]"}
static bool read_path(Assembly *a, const Token **at, Path *path)
{
    const Token *first = *at;
    Symbol *root = root_of(a, first);
    *path = (Path){.root = root, .type = root, .offset = asm_number(0, first->where)};
    if (!root && first->kind == TOKEN_WORD && !asm_is_reserved(first->word) &&
        !asm_look_up(a, token_text(first))) {
        asm_report_unknown(a, first);
        return false;
    }
    if (!root) {
        asm_unexpected(a, first, "a struct, or a field of one");
        return false;
    }
    // A struct's own name needs no layout, so that a field's count may use it.
    bool is_bare = token_text(first).length == root->name.length && first[1].kind != TOKEN_OPEN_INDEX &&
                   first[1].kind != TOKEN_WORD;
    bool ok = (is_bare || asm_lay_out_struct(a, root, first->where)) && follow_fields(a, path, (*at)++);
    while (ok) {
        if ((*at)->kind == TOKEN_OPEN_INDEX) {
            ok = follow_index(a, path, at);
        } else if ((*at)->kind == TOKEN_WORD && token_text(*at).start[0] == '.') {
            ok = follow_fields(a, path, (*at)++);
        } else {
            break;
        }
    }
    return ok;
}

// ---- Functions

static Value read_sizeof(Assembly *a, const Token **at)
{
    Location where = (*at)->where;
    const Symbol *section = (*at)->kind == TOKEN_WORD ? asm_find(a, NULL, token_text(*at)) : NULL;
    if (section && section->kind == SYMBOL_SECTION) {
        ++*at;
        return asm_after_layout(a, &section->start.section->size, where);
    }
    Path path;
    if (!read_path(a, at, &path) || !asm_lay_out_struct(a, path.root, where)) {
        return FAILURE;
    }
    return asm_number(path.field ? path.field->field.size : path.root->structure.size, where);
}

static Value read_offset(Assembly *a, const Token **at)
{
    Location where = (*at)->where;
    Path path;
    if (!read_path(a, at, &path)) {
        return FAILURE;
    }
    if (!path.field || path.has_index) {
        asm_error(a, where, "offset takes a field with no index, as in offset(Struct.field)");
        return FAILURE;
    }
    return path.offset;
}

static Value read_bank(Assembly *a, const Token **at)
{
    const Symbol *bank = (*at)->kind == TOKEN_WORD ? asm_look_up(a, token_text(*at)) : NULL;
    Value value = asm_read_expression(a, at);
    if (value.failed || (bank && bank->kind == SYMBOL_BANK)) {
        return value;
    }
    if (!value.label) {
        asm_error(a, value.where, "bank takes a label, a section or a bank");
        return FAILURE;
    }
    return asm_bank_of(a, value.label, value.where);
}

// function: ("sizeof" | "offset" | "bank") "(" argument ")"
static Value read_function(Assembly *a, const Token **at)
{
    Keyword function = token_keyword((*at)++);
    if (!asm_expect(a, at, TOKEN_OPEN, "\"(\"")) {
        return FAILURE;
    }
    Value value = function == KEY_SIZEOF   ? read_sizeof(a, at)
                  : function == KEY_OFFSET ? read_offset(a, at)
                                           : read_bank(a, at);
    value.failed = value.failed || !asm_expect(a, at, TOKEN_CLOSE, "\")\"");
    return value;
}

// ---- Terms

// anonymous: "@" ("+" | "-") NUMBER
static Value read_anonymous(Assembly *a, const Token **at)
{
    const Token *mark = *at;
    bool is_forward = token_is_operator(&mark[1], OP_ADD);
    if ((!is_forward && !token_is_operator(&mark[1], OP_SUBTRACT)) || mark[2].kind != TOKEN_NUMBER ||
        !a->statement.line) {
        asm_error(a, mark->where,
                  "\"@\" counts from a statement to another, as in \"jr @+2\" and \"jr @-1\"");
        return FAILURE;
    }
    *at += 3;
    Location where = location_join(mark->where, mark[2].where);
    const Expansion *walk = a->expansion;
    const Statement *statements = walk->block->statements.items;
    int64_t count = (int64_t)walk->block->statements.count, steps = (uint32_t)mark[2].number;
    int64_t target = (int64_t)walk->at + (is_forward ? steps : -steps);
    if (target < 0 || target > count) {
        asm_error(a, where, "there is no statement so far %s", is_forward ? "ahead" : "back");
        return FAILURE;
    }
    if ((target == count ? walk->block->last_zone : statements[target].zone) != statements[walk->at].zone) {
        asm_error(a, where,
                  "an anonymous label cannot count past a label, #binary, a section or a definition");
        diag_help(a->diag, "give the target a name, such as @next");
        return FAILURE;
    }
    if (walk->marks[target].section) {
        asm_occupy(a, walk->marks[target]);
    }
    return asm_address_of(a, &walk->marks[target], where);
}

static Value value_of_symbol(Assembly *a, Symbol *symbol, Location where)
{
    if (symbol->is_broken) {
        return FAILURE;
    }
    bool is_macros_own = symbol->scope && symbol->scope->kind == SYMBOL_MACRO;
    switch (symbol->kind) {
    case SYMBOL_LABEL:
        return asm_address_of(a, &(is_macros_own ? a->expansion : &a->outermost)->marks[symbol->index],
                              where);
    case SYMBOL_PARAMETER: return a->expansion->arguments[symbol->index];
    case SYMBOL_MEMBER: return asm_member_value(a, symbol, where);
    case SYMBOL_SECTION: return asm_address_of(a, &symbol->start, where);
    case SYMBOL_BANK: return asm_after_layout(a, &symbol->bank->number, where);
    default:
        asm_error(a, where, "\"%.*s\" is %s, which has no value", SPAN_ARGS(symbol->name),
                  asm_kind_name(symbol->kind));
        return FAILURE;
    }
}

static Value read_name(Assembly *a, const Token **at)
{
    const Token *token = *at;
    if (asm_is_reserved(token->word)) {
        asm_unexpected(a, token, "a value");
        return FAILURE;
    }
    Symbol *symbol = asm_look_up(a, token_text(token));
    const Position *imported = symbol ? NULL : asm_import(a, token_text(token));
    if (imported) {
        ++*at;
        return asm_address_of(a, imported, token->where);
    }
    bool is_path =
        !symbol || symbol->kind == SYMBOL_STRUCT || (token[1].kind == TOKEN_OPEN_INDEX && root_of(a, token));
    if (!is_path) {
        ++*at;
        return value_of_symbol(a, symbol, token->where);
    }
    Path path;
    if (!read_path(a, at, &path)) {
        return FAILURE;
    }
    return asm_operate(a, OP_ADD, asm_struct_base(a, path.root, token->where), path.offset, token->where);
}

// term: NUMBER | STRING | NAME | path | function | anonymous | "(" expression ")"
static Value read_term(Assembly *a, const Token **at)
{
    const Token *token = *at;
    Keyword keyword = token_keyword(token);
    if (keyword == KEY_SIZEOF || keyword == KEY_OFFSET ||
        (keyword == KEY_BANK_OF && token[1].kind == TOKEN_OPEN && token[2].kind != TOKEN_CLOSE)) {
        return read_function(a, at);
    }
    switch (token->kind) {
    case TOKEN_NUMBER: return asm_number((*at)++->number, token->where);
    case TOKEN_WORD: return keyword == KEY_ANONYMOUS ? read_anonymous(a, at) : read_name(a, at);
    case TOKEN_OPEN: return read_enclosed(a, at, TOKEN_CLOSE);
    case TOKEN_POOLED_STRING:
        asm_need_in_reach(a, &token->literal->position, token->where);
        return asm_address_of(a, &(*at)++->literal->position, token->where);
    default:
        asm_unexpected(a, token, "a value");
        if (token->kind == TOKEN_STRING) {
            diag_help(a->diag, "a character in single quotes is a number");
        } else if (token->kind == TOKEN_OPEN_INDEX) {
            diag_help(a->diag, "a memory operand goes in \"( )\"");
        }
        return FAILURE;
    }
}

// signed: {"+" | "-" | "~"} term
static Value read_signed(Assembly *a, const Token **at)
{
    const Token *first = *at;
    if (!asm_nest(a, first->where)) {
        return FAILURE;
    }
    Value value;
    if (token_is_operator(first, OP_ADD) || token_is_operator(first, OP_SUBTRACT) ||
        token_is_operator(first, OP_NOT)) {
        ++*at;
        value = asm_operate(a, (Operator)first->number, asm_number(0, first->where), read_signed(a, at),
                            first->where);
    } else {
        value = read_term(a, at);
    }
    a->nesting--;
    value.where = *at > first ? location_join(first->where, (*at)[-1].where) : first->where;
    return value;
}

// expression: signed {OPERATOR signed}
static Value read_operations(Assembly *a, const Token **at, int lowest)
{
    Value left = read_signed(a, at);
    while (!left.failed && (*at)->kind == TOKEN_OPERATOR && precedence[(*at)->number] >= lowest) {
        Operator op = (Operator)(*at)++->number;
        Value right = read_operations(a, at, precedence[op] + 1);
        left = asm_operate(a, op, left, right, location_join(left.where, right.where));
    }
    return left;
}

Value asm_read_expression(Assembly *a, const Token **at)
{
    return read_operations(a, at, 1);
}
