#include "tools/asm/lexer.h"

#include <ctype.h>
#include <string.h>

#include "core/bytes.h"

// clang-format off
static const struct {
    const char *text;
    Keyword keyword;
} keywords[] = {
    {"db", KEY_DB}, {"defb", KEY_DB}, {"byte", KEY_DB}, {"dw", KEY_DW}, {"defw", KEY_DW}, {"word", KEY_DW},
    {"org", KEY_ORG}, {"enum", KEY_ENUM}, {"struct", KEY_STRUCT}, {"ds.b", KEY_DS_B}, {"ds.w", KEY_DS_W},
    {"sizeof", KEY_SIZEOF}, {"offset", KEY_OFFSET}, {"bank", KEY_BANK_OF}, {"@", KEY_ANONYMOUS},
    {"#binary", KEY_BINARY}, {"#macro", KEY_MACRO}, {"#bank", KEY_BANK}, {"#section", KEY_SECTION},
    {"#endsection", KEY_ENDSECTION}, {"#include", KEY_INCLUDE}, {"#define", KEY_DEFINE},
    {"#ifdef", KEY_IFDEF}, {"#ifndef", KEY_IFNDEF}, {"#else", KEY_ELSE}, {"#endif", KEY_ENDIF},
};

static const struct {
    const char *text;
    Mnemonic mnemonic;
} aliases[] = {{"eor", XOR}, {"sl", SLA}, {"sr", SRL}, {"outir", OTIR}, {"outdr", OTDR}};

// A mark comes before any shorter one that it begins with.
static const struct {
    char text[4];
    TokenKind kind;
    int32_t number;
} marks[] = {
    {",", TOKEN_COMMA, 0}, {"(", TOKEN_OPEN, 0}, {")", TOKEN_CLOSE, 0},
    {"[", TOKEN_OPEN_INDEX, 0}, {"]", TOKEN_CLOSE_INDEX, 0}, {"{", TOKEN_OPEN_BLOCK, 0}, {"}", TOKEN_CLOSE_BLOCK, 0},
    {"=", TOKEN_ASSIGN, LD}, {"++", TOKEN_STEP, INC}, {"--", TOKEN_STEP, DEC}, {"<-", TOKEN_AFTER, 0},
    {"+=", TOKEN_ASSIGN, ADD},  {"+", TOKEN_OPERATOR, OP_ADD},
    {"-=", TOKEN_ASSIGN, SUB},  {"-", TOKEN_OPERATOR, OP_SUBTRACT},
    {"*=", TOKEN_ASSIGN, MUL},  {"*", TOKEN_OPERATOR, OP_MULTIPLY},
    {"/=", TOKEN_ASSIGN, DIV},  {"/", TOKEN_OPERATOR, OP_DIVIDE},
    {"%=", TOKEN_ASSIGN, MOD},  {"%", TOKEN_OPERATOR, OP_REMAINDER},
    {"&=", TOKEN_ASSIGN, AND},  {"&", TOKEN_OPERATOR, OP_AND},
    {"|=", TOKEN_ASSIGN, OR},   {"|", TOKEN_OPERATOR, OP_OR},
    {"^=", TOKEN_ASSIGN, XOR},  {"^", TOKEN_OPERATOR, OP_XOR},
    {"<<=", TOKEN_ASSIGN, SLA}, {"<<", TOKEN_OPERATOR, OP_LEFT},
    {">>=", TOKEN_ASSIGN, SRL}, {">>", TOKEN_OPERATOR, OP_RIGHT},
    {"~", TOKEN_OPERATOR, OP_NOT},
};

static const bool ends_word[256] = {
    [','] = true, ['('] = true, [')'] = true, ['['] = true, [']'] = true, ['{'] = true, ['}'] = true,
    ['='] = true, ['+'] = true, ['-'] = true, ['*'] = true, ['/'] = true, ['%'] = true, ['&'] = true,
    ['|'] = true, ['^'] = true, ['<'] = true, ['>'] = true, [';'] = true, ['"'] = true, [0x7F] = true,
};
// clang-format on

// What pasted text and Japanese keyboards leave behind: a no-break space, a wide space, a byte-order mark.
static const char *const wide_blanks[] = {"\xC2\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF"};

typedef struct Lexer {
    Assembly *a;
    const char *start, *at, *end;  // the token's start, its end so far, and the line's end
    const char *problem, *help;
} Lexer;

Word *asm_find_word(const Assembly *a, Span text)
{
    return asm_table_find(&a->words, NULL, text);
}

static Word *intern_word(Assembly *a, Span text)
{
    Word *word = asm_find_word(a, text);
    if (!word) {
        word = ARENA_NEW(a->arena, Word);
        word->text = text;
        asm_table_add(a->arena, &a->words, NULL, text, word);
    }
    return word;
}

void asm_lexer_begin(Assembly *a)
{
    a->words.ignores_case = true;
    for (Mnemonic mnemonic = NO_MNEMONIC + 1; mnemonic < MNEMONIC_COUNT; mnemonic++) {
        intern_word(a, span_of(asm_mnemonic_name(mnemonic)))->mnemonic = mnemonic;
    }
    for (OperandKind kind = A; kind <= R; kind++) {
        intern_word(a, span_of(asm_operand_name(kind)))->operand = kind;
    }
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        intern_word(a, span_of(aliases[i].text))->mnemonic = aliases[i].mnemonic;
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        intern_word(a, span_of(keywords[i].text))->keyword = keywords[i].keyword;
    }
}

bool asm_is_reserved(const Word *word)
{
    return word && (word->mnemonic || (word->operand && word->operand < I) ||
                    (word->keyword && word->keyword < KEY_BANK_OF));
}

void asm_offer_statement_words(Suggestion *suggestion)
{
    for (Mnemonic mnemonic = NO_MNEMONIC + 1; mnemonic < MNEMONIC_COUNT; mnemonic++) {
        suggestion_offer(suggestion, span_of(asm_mnemonic_name(mnemonic)));
    }
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (keywords[i].keyword <= KEY_STRUCT || keywords[i].keyword >= KEY_BINARY) {
            suggestion_offer(suggestion, span_of(keywords[i].text));
        }
    }
}

// The length of `text` if the bytes at `at` begin with it, and otherwise 0.
static size_t match(const char *at, const char *end, const char *text)
{
    size_t length = 0;
    while (text[length] && at + length < end && at[length] == text[length]) {
        length++;
    }
    return text[length] ? 0 : length;
}

static inline size_t blank_length(const char *at, const char *end)
{
    size_t length = *at == ' ' || *at == '\t' || *at == '\f' || *at == '\v';
    for (size_t i = 0; (*at & 0x80) && !length && i < COUNT_OF(wide_blanks); i++) {
        length = match(at, end, wide_blanks[i]);
    }
    return length;
}

Span asm_skip_blanks(Span text)
{
    for (size_t length; text.length > 0 && (length = blank_length(text.start, text.start + text.length));) {
        text = span_after(text, length);
    }
    return text;
}

static Token fail(Lexer *lexer, const char *problem, const char *help)
{
    lexer->problem = problem;
    lexer->help = help;
    return (Token){.kind = TOKEN_END};
}

static Token lex_string(Lexer *lexer)
{
    // A backslash keeps the next character from closing the string, and both stay in it.
    for (lexer->at++; lexer->at < lexer->end && *lexer->at != '"'; lexer->at++) {
        lexer->at += *lexer->at == '\\' && lexer->at + 1 < lexer->end;
    }
    if (lexer->at == lexer->end) {
        return fail(lexer, "the string is not closed", "end it with \" on the same line");
    }
    Assembly *a = lexer->a;
    Span text = {lexer->start + 1, (size_t)(lexer->at++ - lexer->start) - 1};
    Literal *literal = asm_table_find(&a->literals, NULL, text);
    if (!literal) {
        literal = ARENA_NEW(a->arena, Literal);
        literal->text = text;
        asm_table_add(a->arena, &a->literals, NULL, text, literal);
    }
    return (Token){.kind = TOKEN_STRING, .literal = literal};
}

// What follows a backslash in a character literal.
static bool read_escape(Span text, uint64_t *value)
{
    static const char letters[] = "abfnrtv\\?'\"", codes[] = "\a\b\f\n\r\t\v\\?'\"";
    int first = tolower((unsigned char)text.start[0]);
    const char *letter = memchr(letters, first, sizeof letters - 1);
    if (letter && text.length == 1) {
        *value = (uint8_t)codes[letter - letters];
        return true;
    }
    return first == 'x' ? span_to_number(span_after(text, 1), 16, UINT8_MAX, value)
                        : span_to_number(text, 8, UINT8_MAX, value);
}

static Token lex_character(Lexer *lexer)
{
    const char *first = lexer->start + 1;
    bool is_escape = first < lexer->end && *first == '\\';
    const char *from = first + 1 + is_escape;
    const char *quote = from < lexer->end ? memchr(from, '\'', (size_t)(lexer->end - from)) : NULL;
    lexer->at = quote ? quote + 1 : lexer->end;
    if (!quote) {
        return fail(lexer, "the character is not closed", "write it as 'x', and a backslash as '\\\\'");
    }
    uint64_t value = (uint8_t)*first;
    if (is_escape && !read_escape((Span){first + 1, (size_t)(quote - first) - 1}, &value)) {
        return fail(
            lexer, "this escape does not name a byte",
            "there are \\a \\b \\f \\n \\r \\t \\v \\\\ \\? \\' \\\", \\0 to \\377, and \\x00 to \\xFF");
    }
    if (!is_escape && quote != from) {
        return fail(lexer, "single quotes hold exactly one byte", "a string goes in double quotes");
    }
    return (Token){.kind = TOKEN_NUMBER, .number = (int32_t)value};
}

static bool read_number(Span text, uint64_t *value)
{
    unsigned base = text.start[0] == '$' ? 16 : text.start[0] == '%' ? 2 : 10;
    size_t prefix = base != 10;
    if (text.length > 2 && text.start[0] == '0' && strchr("xXbB", text.start[1])) {
        base = tolower(text.start[1]) == 'x' ? 16 : 2;
        prefix = 2;
    }
    return span_to_number(span_after(text, prefix), base, UINT32_MAX, value);
}

static bool continues_word(const Lexer *lexer)
{
    const char *at = lexer->at;
    if (at == lexer->end || (uint8_t)*at <= ' ' || ends_word[(uint8_t)*at] ||
        ((*at & 0x80) && blank_length(at, lexer->end))) {
        return false;
    }
    // A character may touch the word before it, as in cp'a'.
    return *at != '\'' || lexer->end - at < 3 || (at[2] != '\'' && at[1] != '\\') ||
           span_is((Span){lexer->start, (size_t)(at - lexer->start)}, "af");
}

// What only begins like a number is a word, since a field or a define may have such a name.
static Token lex_word_or_number(Lexer *lexer)
{
    do {
        lexer->at++;
    } while (continues_word(lexer));
    Span text = {lexer->start, (size_t)(lexer->at - lexer->start)};
    uint64_t value;
    if (text.length > MAX_WORD_LENGTH) {
        return fail(lexer, "the word is too long: the limit is 4096 bytes", NULL);
    }
    if (text.start[0] <= '9' && read_number(text, &value)) {
        return (Token){.kind = TOKEN_NUMBER, .number = (int32_t)value};
    }
    return (Token){.kind = TOKEN_WORD, .word = intern_word(lexer->a, text)};
}

static Token lex_token(Lexer *lexer)
{
    uint8_t first = (uint8_t)*lexer->at;
    if (lexer->end - lexer->at > MAX_LINE_LENGTH) {
        return fail(lexer, "the line is too long: the limit is 1 MiB", NULL);
    }
    if (first == '"') {
        return lex_string(lexer);
    }
    if (first == '\'') {
        return lex_character(lexer);
    }
    bool is_binary = first == '%' && lexer->at + 1 < lexer->end && isdigit((unsigned char)lexer->at[1]);
    if (is_binary || (first > ' ' && first != '~' && !ends_word[first])) {
        return lex_word_or_number(lexer);
    }
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        lexer->at += match(lexer->at, lexer->end, marks[i].text);
        if (lexer->at > lexer->start) {
            return (Token){.kind = marks[i].kind, .number = marks[i].number};
        }
    }
    lexer->at++;
    if (first == '<' && lexer->a->scratch.count > 0 &&
        token_keyword(lexer->a->scratch.items) == KEY_INCLUDE) {
        return fail(lexer, "a path goes in double quotes", "the SDK's files are found so too: \"stdio.asm\"");
    }
    if (first == '<' || first == '>') {
        return fail(lexer, "there is no such operator",
                    "shifts are << and >>; a label's bytes are `label & $FF` and `label >> 8`");
    }
    return fail(lexer, "there is a control character here", "a source is plain text, best saved as UTF-8");
}

bool asm_lex(Assembly *a, const Line *line, bool quietly)
{
    Lexer lexer = {.a = a, .at = line->text.start, .end = line->text.start + line->text.length};
    a->scratch.count = 0;
    for (Token token = {.kind = TOKEN_WORD}; token.kind != TOKEN_END;) {
        Span rest = asm_skip_blanks((Span){lexer.at, (size_t)(lexer.end - lexer.at)});
        bool has_ended = rest.length == 0 || *rest.start == ';' || match(rest.start, lexer.end, "//");
        lexer.start = lexer.at = has_ended ? lexer.at : rest.start;
        token = has_ended ? (Token){.kind = TOKEN_END} : lex_token(&lexer);
        token.where = (Location){line, (uint32_t)(lexer.start - line->text.start),
                                 (uint32_t)(lexer.at - lexer.start), NULL};
        LIST_ADD(a->arena, a->scratch) = token;
    }
    if (lexer.problem && !quietly) {
        asm_error(a, a->scratch.items[a->scratch.count - 1].where, "%s", lexer.problem);
        if (lexer.help) {
            diag_help(a->diag, "%s", lexer.help);
        }
    }
    return !lexer.problem;
}

Token *asm_keep_tokens(Assembly *a)
{
    Token *copy = arena_new(a->arena, a->scratch.count, sizeof(Token));
    return memcpy(copy, a->scratch.items, a->scratch.count * sizeof(Token));
}
