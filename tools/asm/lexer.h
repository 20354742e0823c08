// Cuts lines into tokens.
#ifndef ZILCH_ASM_LEXER_H
#define ZILCH_ASM_LEXER_H

#include "tools/asm/assembly.h"

// Enters the reserved words and the directives.
void asm_lexer_begin(Assembly *a);

// Leaves a line's tokens in `a->scratch`. At a mistake it ends them early, reports it unless `quietly`, and
// returns false.
bool asm_lex(Assembly *a, const Line *line, bool quietly);

// A lasting copy of `a->scratch`.
Token *asm_keep_tokens(Assembly *a);

// The text without the blanks at its start.
Span asm_skip_blanks(Span text);

// The Word for a text, if any line has had it.
Word *asm_find_word(const Assembly *a, Span text);

bool asm_is_reserved(const Word *word);

// Offers the mnemonics and the words that begin other statements.
void asm_offer_statement_words(Suggestion *suggestion);

#endif
