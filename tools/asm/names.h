// The program's names. Labels, macros, enums and their members, structs, banks and sections are global.
#ifndef ZILCH_ASM_NAMES_H
#define ZILCH_ASM_NAMES_H

#include "tools/asm/assembly.h"

// Declares a name, or reports why it cannot be one: the symbol is then broken, and may not be found. A local
// label's name begins with "@", and a member's with its enum's.
Symbol *asm_declare(Assembly *a, SymbolKind kind, Span name, Location where, const Symbol *scope);

// A global name, with no scope; or a struct's field, or a macro's parameter.
Symbol *asm_find(const Assembly *a, const Symbol *scope, Span name);

// What a whole word means in the statement being assembled, or NULL.
Symbol *asm_look_up(const Assembly *a, Span word);

// Where a name of the code that the program is linked with lies, or NULL if there is no such name.
const Position *asm_import(Assembly *a, Span word);

// Reports a word that means nothing as a value, with the likely fix. Returns false.
bool asm_report_unknown(Assembly *a, const Token *token);

// Offers the global names of one kind.
void asm_offer_names(const Assembly *a, SymbolKind kind, Suggestion *suggestion);

// "a label", "an enum" and so on.
const char *asm_kind_name(SymbolKind kind);

#endif
