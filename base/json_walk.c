#include "base/json_walk.h"

#include <string.h>

static void advance(Span *text, size_t length)
{
    *text = span_after(*text, length);
}

// Returns the byte that follows any white space, which it skips.
static char peek(Span *text)
{
    while (text->length > 0 && strchr(" \t\r\n", *text->start)) {
        advance(text, 1);
    }
    return text->length > 0 ? *text->start : '\0';
}

// Takes the bracket, comma or colon at the front, and returns the text of any value after it.
static Span take_value(Span *rest)
{
    advance(rest, 1);
    peek(rest);
    size_t length = 0, depth = 0;
    for (bool in_string = false; length < rest->length; length++) {
        char byte = rest->start[length];
        if (in_string) {
            length += byte == '\\' && length + 1 < rest->length;
            in_string = byte != '"';
        } else if (depth == 0 && strchr(",:]} \t\r\n", byte)) {
            break;
        } else {
            in_string = byte == '"';
            depth += byte == '[' || byte == '{';
            depth -= byte == ']' || byte == '}';
        }
    }
    Span text = {rest->start, length};
    advance(rest, length);
    return text;
}

bool json_walk_skip(JsonWalk *walk)
{
    char mark = peek(&walk->rest);
    if (mark != '{' && mark != '[' && mark != ',') {
        return false;
    }
    walk->in_object |= mark == '{';
    if (walk->in_object) {
        walk->key_text = take_value(&walk->rest);
        if (peek(&walk->rest) != ':') {
            return false;
        }
    }
    walk->value_text = take_value(&walk->rest);
    return walk->value_text.length > 0;
}

static json_t *parse(Span text)
{
    return json_loadb(text.start, text.length, JSON_DECODE_ANY, NULL);
}

bool json_walk_next(JsonWalk *walk)
{
    json_decref(walk->key);
    json_decref(walk->value);
    walk->value = json_walk_skip(walk) ? parse(walk->value_text) : NULL;
    walk->key = walk->value && walk->in_object ? parse(walk->key_text) : NULL;
    return walk->value != NULL;
}
