#include "tools/asm/names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "tools/asm/lexer.h"

enum { MAX_NAMES_COMPARED = 1000000 };  // in the search for likely fixes, over all errors

const char *asm_kind_name(SymbolKind kind)
{
    static const char *const names[] = {"a label",  "a macro", "a parameter", "an enum",  "an enum's member",
                                        "a struct", "a field", "a bank",      "a section"};
    return names[kind];
}

static bool is_local(Span name)
{
    return name.length > 0 && name.start[0] == '@';
}

// In the table, the local labels of a scope lie apart from its parameters, and apart from the global names.
static const void *labels_of(const Assembly *a, const Symbol *scope)
{
    return scope ? (const void *)&scope->next : &a->block;
}

Symbol *asm_find(const Assembly *a, const Symbol *scope, Span name)
{
    return asm_table_find(&a->symbols, scope, name);
}

static Symbol *find_local(const Assembly *a, const Symbol *scope, Span name)
{
    return asm_table_find(&a->symbols, labels_of(a, scope), name);
}

static bool check_name(Assembly *a, const Symbol *symbol)
{
    SymbolKind kind = symbol->kind;
    Span name = span_after(symbol->name, kind == SYMBOL_LABEL && is_local(symbol->name));
    if ((kind == SYMBOL_STRUCT || kind == SYMBOL_FIELD) && memchr(name.start, '.', name.length)) {
        return asm_error(a, symbol->where, "the name of %s cannot have a dot", asm_kind_name(kind));
    }
    if (kind == SYMBOL_FIELD || kind == SYMBOL_MEMBER) {
        return true;
    }
    if (kind != SYMBOL_PARAMETER &&
        (name.length == 0 || (!isalpha((unsigned char)name.start[0]) && name.start[0] != '_'))) {
        return asm_error(a, symbol->where, "the name of %s must begin with a letter or \"_\"",
                         asm_kind_name(kind));
    }
    const Word *word = asm_find_word(a, symbol->name);
    if (asm_is_reserved(word)) {
        asm_error(a, symbol->where, "\"%.*s\" is a reserved word, so it cannot name %s", SPAN_ARGS(name),
                  asm_kind_name(kind));
        if (word->keyword && location_text(symbol->where).start[0] == '.') {
            diag_help(a->diag, "a dot begins a label: write \"%.*s\" without it", SPAN_ARGS(name));
        }
        return false;
    }
    const Define *define = word && kind != SYMBOL_PARAMETER ? word->define : NULL;
    if (define && !define->is_preset && define->name[1].kind != TOKEN_END) {
        asm_error(a, symbol->where, "\"%.*s\" is already a define", SPAN_ARGS(name));
        asm_note(a, define->name->where, "it is defined here");
        return false;
    }
    return true;
}

Symbol *asm_declare(Assembly *a, SymbolKind kind, Span name, Location where, const Symbol *scope)
{
    Symbol *symbol = ARENA_NEW(a->arena, Symbol);
    symbol->kind = kind;
    symbol->name = name;
    symbol->where = where;
    symbol->scope = scope;
    symbol->is_broken = !check_name(a, symbol);
    symbol->order = a->last_symbol ? a->last_symbol->order + 1 : 0;
    *(a->last_symbol ? &a->last_symbol->next : &a->first_symbol) = symbol;
    a->last_symbol = symbol;
    if (symbol->order == MAX_SYMBOLS) {
        asm_fatal(a, where, "the program has too many names: the limit is %d", MAX_SYMBOLS);
    }

    bool is_local_label = kind == SYMBOL_LABEL && is_local(name);
    const void *shelf = is_local_label ? labels_of(a, scope) : scope;
    Span key = span_after(name, is_local_label);
    const Symbol *first = asm_table_find(&a->symbols, shelf, key);
    if (!first) {
        asm_table_add(a->arena, &a->symbols, shelf, key, symbol);
    } else if (!symbol->is_broken) {
        asm_error(a, where, "\"%.*s\" is already %s", SPAN_ARGS(name), asm_kind_name(first->kind));
        asm_note(a, first->where, "this is the first definition");
        symbol->is_broken = true;
    }
    return symbol;
}

Symbol *asm_look_up(const Assembly *a, Span word)
{
    const Symbol *macro = a->expansion->macro;
    Symbol *symbol = macro ? asm_find(a, macro, word) : NULL;
    if (!symbol && is_local(word)) {
        symbol = macro ? find_local(a, macro, span_after(word, 1)) : NULL;
        return symbol ? symbol : find_local(a, a->global_label, span_after(word, 1));
    }
    symbol = symbol ? symbol : asm_find(a, NULL, word);
    Span local = symbol ? word : span_before(word, '@');
    if (local.length < word.length) {
        const Symbol *global = asm_find(a, NULL, span_after(word, local.length + 1));
        return global && global->kind != SYMBOL_MACRO ? find_local(a, global, local) : NULL;
    }
    return symbol;
}

const Position *asm_import(Assembly *a, Span word)
{
    uint16_t address;
    if (!a->options->import || !a->options->import(a->options->context, word, &address)) {
        return NULL;
    }
    Position *position = ARENA_NEW(a->arena, Position);
    *position = (Position){&a->main, address};
    return position;
}

void asm_offer_names(const Assembly *a, SymbolKind kind, Suggestion *suggestion)
{
    for (const Symbol *symbol = a->first_symbol; symbol; symbol = symbol->next) {
        if (symbol->kind == kind && !symbol->scope && !symbol->is_broken) {
            suggestion_offer(suggestion, symbol->name);
        }
    }
}

// Other assemblers' ways to write a number.
static bool explain_number(Assembly *a, const Token *token)
{
    Span word = token_text(token), digits = {word.start, word.length - 1};
    uint64_t value;
    bool is_hex = tolower((unsigned char)word.start[digits.length]) == 'h' &&
                  span_to_number(digits, 16, UINT32_MAX, &value);
    if (span_is(word, "$")) {
        asm_error(a, token->where, "\"$\" needs hexadecimal digits after it");
        diag_help(a->diag, "the address of this statement is @+0");
    } else if (isdigit((unsigned char)word.start[0]) || strchr("$%#", word.start[0])) {
        asm_error(a, token->where, "\"%.*s\" is not a number of up to 32 bits", SPAN_ARGS(word));
        if (is_hex) {
            diag_help(a->diag, "write it as $%02X", (unsigned)value);
        } else {
            diag_help(a->diag, "numbers are written as 42, $2A, 0x2A, %%101010 or 0b101010");
        }
    } else {
        return false;
    }
    return true;
}

static bool ends_with(Span text, char mark, Span end)
{
    return text.length > end.length && text.start[text.length - end.length - 1] == mark &&
           strncasecmp(text.start + text.length - end.length, end.start, end.length) == 0;
}

// A member without its enum, a field without its struct, or a local label away from its global one.
static bool suggest_full_name(Assembly *a, Span word)
{
    Span bare = span_after(word, is_local(word));
    for (const Symbol *symbol = a->first_symbol; symbol; symbol = symbol->next) {
        const Symbol *scope = symbol->scope;
        if (symbol->kind == SYMBOL_MEMBER && ends_with(symbol->name, '.', word)) {
            diag_help(a->diag, "did you mean \"%.*s\"?", SPAN_ARGS(symbol->name));
        } else if (scope && scope->kind == SYMBOL_STRUCT && asm_find(a, scope, word) == symbol) {
            diag_help(a->diag, "did you mean \"%.*s.%.*s\"?", SPAN_ARGS(scope->name),
                      SPAN_ARGS(symbol->name));
        } else if (scope && scope->kind != SYMBOL_MACRO && find_local(a, scope, bare) == symbol) {
            diag_help(a->diag, "did you mean \"%.*s@%.*s\"? That label is local to \"%.*s\"", SPAN_ARGS(bare),
                      SPAN_ARGS(scope->name), SPAN_ARGS(scope->name));
        } else {
            continue;
        }
        return true;
    }
    return false;
}

// Quotes that a word processor has curled, and a define that was given parameters as in C.
static bool explain_habit(Assembly *a, const Token *token)
{
    Span word = token_text(token);
    const Token *define = token->where.define ? token->where.define->name : NULL;
    if (word.length >= 3 && memcmp(word.start, "\xE2\x80", 2) == 0 &&
        strchr("\x98\x99\x9C\x9D", word.start[2])) {
        diag_help(a->diag, "these quotes are curly: retype them as \" or '");
    } else if (define && define[1].kind == TOKEN_OPEN &&
               define[1].where.offset == define->where.offset + define->where.length) {
        diag_help(a->diag, "a define takes no parameters; a #macro does");
    } else {
        return false;
    }
    return true;
}

bool asm_report_unknown(Assembly *a, const Token *token)
{
    if (explain_number(a, token)) {
        return false;
    }
    Suggestion suggestion = {.word = token_text(token)};
    asm_error(a, token->where, "\"%.*s\" is not defined", SPAN_ARGS(suggestion.word));
    if (explain_habit(a, token) ||
        (a->symbols.count + a->defines.count) * a->diag->errors > MAX_NAMES_COMPARED) {
        return false;
    }
    for (const Symbol *symbol = a->first_symbol; symbol; symbol = symbol->next) {
        bool is_visible =
            !symbol->scope || symbol->scope == a->global_label || symbol->scope == a->expansion->macro;
        if (is_visible && symbol->kind != SYMBOL_MACRO && symbol->kind != SYMBOL_ENUM) {
            suggestion_offer(&suggestion, symbol->name);
        }
    }
    for (size_t i = 0; i < a->defines.count; i++) {
        if (!a->defines.items[i]->is_preset) {
            suggestion_offer(&suggestion, token_text(a->defines.items[i]->name));
        }
    }
    char *underscored = string_format("_%.*s", SPAN_ARGS(suggestion.word));
    bool is_imported = asm_import(a, span_of(underscored));
    free(underscored);
    if (is_imported) {
        diag_help(a->diag, "C's names have a \"_\" in front: write _%.*s", SPAN_ARGS(suggestion.word));
    } else if (!diag_suggest(a->diag, &suggestion) && !suggest_full_name(a, suggestion.word)) {
        Suggestion root = {.word = span_before(suggestion.word, '.')};
        asm_offer_names(a, SYMBOL_STRUCT, &root);
        if (!diag_suggest(a->diag, &root) && token[1].kind == TOKEN_ASSIGN) {
            diag_help(a->diag, "\"=\" stores to memory; a constant is written \"#define NAME value\"");
        }
    }
    return false;
}
