// Names for generated code, from text in any language.
#ifndef ZILCH_BASE_IDENTIFIER_H
#define ZILCH_BASE_IDENTIFIER_H

#include "base/text.h"

// Adds a person's text to an identifier: capitals and digits, with one "_" between words.
void identifier_append(Buffer *identifier, Span text);

#endif
