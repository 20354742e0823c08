// Tells, from a C file's preprocessed text, whether a pointer to a constant can outlive the expression that
// reads it. If none can, only the functions that name the constant need it in view.
#ifndef ZILCH_CODE_ESCAPES_H
#define ZILCH_CODE_ESCAPES_H

#include "tools/code/messages.h"

typedef struct Escapes Escapes;

// `is_authors` tells whether the project has a function of its own by a library's name.
Escapes *escapes_read(Build *b, const Unit *unit, bool (*is_authors)(void *context, const char *name),
                      void *context);

// Returns false if the text only ever reads the constant. Otherwise `where` is the first doubtful use.
bool escapes_has(const Escapes *escapes, Span constant, UnitLine *where);

// Where the unit first has a word: in its own source if there, or else in a header. The line is 0 if nowhere.
UnitLine escapes_find_word(Build *b, const Unit *unit, Span word);

#endif
