// A C file's preprocessed text, as tokens with their brackets paired.
#ifndef ZILCH_CODE_TOKENS_H
#define ZILCH_CODE_TOKENS_H

#include "tools/code/messages.h"

// What all the tokens of one spelling share. escapes.c fills it in.
typedef struct Word {
    unsigned dimensions;  // UINT_MAX if an array's typedef hides some
    bool is_array_type;
    bool borrows;                    // a function that keeps no pointer that it is given
    const struct Token *parameters;  // of a function that the unit defines, the "("
} Word;

typedef struct Token {
    Span text;
    Word *word;  // NULL for a number, a string or punctuation
    UnitLine line;
    const struct Token *partner;  // of a bracket, the other
    const struct Token *parent;   // the bracket that it is within, or NULL
} Token;

typedef struct Tokens {
    const Unit *unit;
    const Token *first, *end;  // an empty token comes before the first, and `end` is another
    Table words;
} Tokens;

Tokens tokens_read(Build *b, const Unit *unit);

bool token_is(const Token *token, const char *text);

// Whether it is one of several texts, which have a space between each two.
bool token_is_among(const Token *token, const char *texts);

// The neighbours at the same depth of brackets: each takes a pair and its content as one step.
const Token *token_before(const Token *token);
const Token *token_after(const Token *token);

// Where the unit first has a word: in its own source if there, or else in a header. The line is 0 if nowhere.
UnitLine tokens_find_word(Build *b, const Unit *unit, Span word);

#endif
