// The debugger's expressions, which are C's: docs/debugging.md, "Expressions".
#ifndef ZILCH_DEBUG_EXPRESSION_H
#define ZILCH_DEBUG_EXPRESSION_H

#include "tools/debug/value.h"

// Evaluates the whole text, or reports why not.
bool expression_evaluate(const Scope *scope, Span text, Value *value);

// The same, of an expression that must give a whole number.
bool expression_number(const Scope *scope, Span text, int64_t *number);

#endif
