// Includes, conditions and defines.
#ifndef ZILCH_ASM_PREPROCESSOR_H
#define ZILCH_ASM_PREPROCESSOR_H

#include "tools/asm/assembly.h"

// ---- preprocessor.c

// Reads the preset defines and those of the options.
void asm_predefine(Assembly *a);

// Reads the program's files, collects their defines, and lists the other live lines in `a->lines`.
void asm_preprocess(Assembly *a);

// ---- defines.c

// Makes a define from the lasting tokens that follow "#define". The first is a word.
Define *asm_add_define(Assembly *a, const Token *name);

// Finds the cost of each define, and reports cycles. It comes before any substitution.
void asm_measure_defines(Assembly *a);

// Replaces the defines in `a->scratch`, but for its first `kept` tokens, and returns a lasting copy.
Token *asm_substitute(Assembly *a, size_t kept);

// Whether a word's define stands for another plain name, rather than for a value or nothing.
bool asm_define_renames(const Word *word);

#endif
