#include "base/json_walk.h"

#include <string.h>

static void advance(Span *text, size_t length)
{
    *text = (Span){text->start + length, text->length - length};
}

// Returns the byte that follows any white space, which it skips.
static char peek(Span *text)
{
    while (text->length > 0 && strchr(" \t\r\n", *text->start)) {
        advance(text, 1);
    }
    return text->length > 0 ? *text->start : '\0';
}

// Takes the bracket, comma or colon at the front, and the value after it. Returns NULL if there is none.
static json_t *take_value(Span *rest, Span *text)
{
    advance(rest, 1);
    peek(rest);
    json_error_t end;
    json_t *value = json_loadb(rest->start, rest->length, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &end);
    *text = (Span){rest->start, value ? (size_t)end.position : 0};
    advance(rest, text->length);
    peek(rest);
    return value;
}

bool json_walk_next(JsonWalk *walk)
{
    json_decref(walk->key);
    json_decref(walk->value);
    walk->key = walk->value = NULL;
    char mark = peek(&walk->rest);
    if (mark != '{' && mark != '[' && mark != ',') {
        return false;
    }
    walk->in_object |= mark == '{';
    if (walk->in_object) {
        walk->key = take_value(&walk->rest, &walk->key_text);
    }
    if (walk->key || !walk->in_object) {
        walk->value = take_value(&walk->rest, &walk->value_text);
    }
    return walk->value != NULL;
}
