// Walks the text of valid JSON, item by item. jansson's values do not know where they stood, and that is what
// a message needs to point at one, or a writer to replace one and leave the rest as the person wrote it.
#ifndef ZILCH_BASE_JSON_WALK_H
#define ZILCH_BASE_JSON_WALK_H

#include <jansson.h>

#include "base/text.h"

// Start with {.rest = the text of an object or an array}, and go on to its end, which frees what was read.
typedef struct JsonWalk {
    Span rest;
    bool in_object;
    json_t *key, *value;  // an array's items have no key
    Span key_text, value_text;
} JsonWalk;

// Steps to the next item. Returns false when there is none.
bool json_walk_next(JsonWalk *walk);

// The same, much faster, for a caller that wants only the texts.
bool json_walk_skip(JsonWalk *walk);

static inline Span json_span(const json_t *string)
{
    return (Span){json_string_value(string), json_string_length(string)};
}

#endif
