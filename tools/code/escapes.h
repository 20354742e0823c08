// Tells, from a C file's preprocessed text, whether a pointer to a constant can outlive the function that
// takes it. If none can, only the functions that name the constant, and those that they lend it to, need it
// in view.
#ifndef ZILCH_CODE_ESCAPES_H
#define ZILCH_CODE_ESCAPES_H

#include "tools/code/messages.h"

typedef struct Escapes Escapes;

// A call that is given the pointer.
typedef struct Loan {
    const Unit *caller;
    UnitLine line;
    Span function;
    unsigned argument;  // from 0
} Loan;

typedef LIST_OF(Loan) Loans;

// `is_authors` tells whether the project has a function of its own by a library's name.
Escapes *escapes_read(Build *b, const Unit *unit, bool (*is_authors)(void *context, const char *name),
                      void *context);

// Returns whether a pointer to the constant may get away, and then `where` is the first doubtful use.
// Otherwise the answer depends on the calls that it adds to `loans`.
bool escapes_has(Escapes *escapes, Span constant, Loans *loans, UnitLine *where);

// Whether the unit has the body of a function.
bool escapes_defines(const Escapes *escapes, Span function);

// As escapes_has, for a pointer that such a function is given.
bool escapes_from_loan(Escapes *escapes, Loan loan, Loans *loans);

#endif
