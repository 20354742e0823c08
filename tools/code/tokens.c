#include "tools/code/tokens.h"

#include <ctype.h>
#include <string.h>

typedef LIST_OF(Token) TokenList;

bool token_is(const Token *token, const char *text)
{
    return span_equals(token->text, text);
}

bool token_is_among(const Token *token, const char *texts)
{
    Span rest = span_of(texts), text;
    while (span_take_word(&rest, " ", &text)) {
        if (text.length == token->text.length && memcmp(text.start, token->text.start, text.length) == 0) {
            return true;
        }
    }
    return false;
}

const Token *token_before(const Token *token)
{
    return (token->partner && token->partner < token ? token->partner : token) - 1;
}

const Token *token_after(const Token *token)
{
    return (token->partner && token->partner > token ? token->partner : token) + 1;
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
    bool is_pair = !is_in_identifier(first) && rest.length >= 2 &&
                   token_is_among(&(Token){.text = {rest.start, 2}}, "-> ++ -- << >> && || == != <= >=");
    return is_pair ? 2 : length;
}

static void read_line(Build *b, Span rest, UnitLine line, Table *words, TokenList *list)
{
    while ((rest = span_trim(rest)).length > 0) {
        Span text = {rest.start, token_length(rest)};
        Word *word = asm_table_find(words, NULL, text);
        if (!word && is_in_identifier(text.start[0]) && !isdigit((unsigned char)text.start[0])) {
            word = ARENA_NEW(b->arena, Word);
            asm_table_add(b->arena, words, NULL, text, word);
        }
        LIST_ADD(b->arena, *list) = (Token){.text = text, .word = word, .line = line};
        rest = span_after(rest, text.length);
    }
}

static void pair_brackets(Token *first, const Token *end)
{
    Token *open = NULL;
    for (Token *token = first; token < end; token++) {
        if (open && token_is_among(token, ") ] }")) {
            token->partner = open;
            open->partner = token;
            open = open->parent ? first + (open->parent - first) : NULL;
        }
        token->parent = open;
        if (token_is_among(token, "( [ {")) {
            token->partner = end - 1;  // inline assembly may leave one open
            open = token;
        }
    }
}

Tokens tokens_read(Build *b, const Unit *unit)
{
    Tokens tokens = {.unit = unit};
    TokenList list = {0};
    Span rest, text, mark, digits, file;
    UnitLine line = {unit->source, 1};
    uint64_t number;
    build_read(b, build_work_path(b, unit->module, ".i"), &rest);
    LIST_ADD(b->arena, list) = (Token){.text = span_of("")};
    for (; span_take_line(&rest, &text); line.number++) {
        if (!span_starts(text, "#")) {
            read_line(b, text, line, &tokens.words, &list);
        } else if (span_take_word(&text, " ", &mark) && span_take_word(&text, " ", &digits) &&
                   span_to_number(digits, 10, UINT32_MAX, &number) && span_take_word(&text, " \"", &file) &&
                   unit_file_named(unit, file)) {
            line = (UnitLine){unit_file_named(unit, file), (size_t)number - 1};
        }
    }
    LIST_ADD(b->arena, list) = (Token){.text = span_of("")};
    tokens.first = list.items + 1;
    tokens.end = list.items + list.count - 1;
    pair_brackets(list.items + 1, tokens.end);
    return tokens;
}

UnitLine tokens_find_word(Build *b, const Unit *unit, Span word)
{
    Tokens tokens = tokens_read(b, unit);
    const Word *wanted = asm_table_find(&tokens.words, NULL, word);
    UnitLine found = {unit->source, 0};
    for (const Token *token = tokens.first; wanted && token < tokens.end; token++) {
        if (token->word == wanted && strcmp(token->line.path, unit->source) == 0) {
            return token->line;
        }
        found = token->word == wanted && found.number == 0 ? token->line : found;
    }
    return found;
}
