// The assembler's view of text: files, lines, and tokens that know their place.
#ifndef ZILCH_ASM_TOKENS_H
#define ZILCH_ASM_TOKENS_H

#include "base/arena.h"
#include "tools/asm/instructions.h"

typedef struct File File;
typedef struct Define Define;
typedef struct Literal Literal;

typedef struct Line {
    File *file;
    Span text;
    uint32_t number;
} Line;

struct File {
    Source source;
    uint32_t index;       // among the program's files
    LIST_OF(Line) lines;  // those that are not blank
    const struct Token *included_by;
    bool is_included;  // anywhere, even where that had no effect
    int last_pass;     // of the preprocessor, to have read it
};

// A stretch of a line. A token that a define supplied lies where the define's name stood.
typedef struct Location {
    const Line *line;
    uint32_t offset, length;
    const Define *define;
} Location;

// clang-format off
typedef enum Keyword {
    NO_KEYWORD,
    KEY_DB, KEY_DW, KEY_ORG, KEY_ENUM, KEY_STRUCT, KEY_DS_B, KEY_DS_W, KEY_SIZEOF, KEY_OFFSET,
    // The rest are not reserved words.
    KEY_BANK_OF, KEY_ANONYMOUS,
    KEY_BINARY, KEY_MACRO, KEY_BANK, KEY_SECTION, KEY_ENDSECTION,
    // The rest are the preprocessor's.
    KEY_INCLUDE, KEY_DEFINE, KEY_IFDEF, KEY_IFNDEF, KEY_ELSE, KEY_ENDIF,
    KEYWORD_COUNT,
} Keyword;

typedef enum TokenKind {
    TOKEN_END,  // every line has one
    TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING,
    TOKEN_POOLED_STRING,  // a string that stands for the address of its copy
    TOKEN_COMMA, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_OPEN_INDEX, TOKEN_CLOSE_INDEX, TOKEN_OPEN_BLOCK, TOKEN_CLOSE_BLOCK,
    TOKEN_AFTER,     // <-
    TOKEN_STEP,      // ++ or --; its number is INC or DEC
    TOKEN_ASSIGN,    // =, += and so on; its number is the Mnemonic
    TOKEN_OPERATOR,  // its number is the Operator
} TokenKind;

typedef enum Operator {
    OP_OR, OP_XOR, OP_AND, OP_LEFT, OP_RIGHT, OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER, OP_NOT,
} Operator;
// clang-format on

// There is one Word for all the occurrences of a word, in whatever letter case.
typedef struct Word {
    Span text;
    Mnemonic mnemonic;
    OperandKind operand;
    Keyword keyword;
    bool is_defined;  // as #ifdef sees it
    Define *define;
} Word;

typedef struct Token {
    TokenKind kind;
    int32_t number;
    union {
        Word *word;
        Literal *literal;
    };
    Location where;
} Token;

struct Define {
    const Token *name;  // the replacement follows it, up to TOKEN_END
    bool is_preset, is_being_measured;
    uint32_t depth;  // of defines within defines; 0 until measured
    size_t cost;     // the tokens that one substitution visits
};

static inline Keyword token_keyword(const Token *token)
{
    return token->kind == TOKEN_WORD ? token->word->keyword : NO_KEYWORD;
}

static inline OperandKind token_operand(const Token *token)
{
    return token->kind == TOKEN_WORD ? token->word->operand : NO_OPERAND;
}

static inline bool token_is_operator(const Token *token, Operator op)
{
    return token->kind == TOKEN_OPERATOR && token->number == (int32_t)op;
}

static inline Span location_text(Location where)
{
    return (Span){where.line->text.start + where.offset, where.length};
}

// A token's text, for a name or a message.
static inline Span token_text(const Token *token)
{
    return token->kind == TOKEN_WORD && token->where.define ? token->word->text : location_text(token->where);
}

// What the limits count. A very long word takes as much time as several tokens.
static inline size_t token_cost(const Token *token)
{
    return 1 + (token->kind == TOKEN_WORD ? token->word->text.length / 32 : 0);
}

// From the start of one location to the end of a later one on the same line.
static inline Location location_join(Location first, Location last)
{
    return (Location){first.line, first.offset, last.offset + last.length - first.offset,
                      first.offset == last.offset ? first.define : NULL};
}

#endif
