// Reads a JSON file that a person wrote, by tables of the keys that each object may have, and puts the caret
// of every message under the very key that it is about.
#ifndef ZILCH_BASE_JSON_READER_H
#define ZILCH_BASE_JSON_READER_H

#include "base/diagnostics.h"
#include "base/json_walk.h"

// A value, and where it stands.
typedef struct JsonMember {
    const Source *source;
    Diagnostics *diag;
    void *context;    // the caller's own; a member begins with its holder's
    const char *key;  // NULL for the root, and in a list
    json_t *value;
    Span span, value_text;  // `span` is the key's text, or without a key the value's first byte
    JsonWalk walk;          // of what holds it
    size_t number;          // in what holds it, from 1
} JsonMember;

typedef struct JsonKey {
    const char *name;
    bool (*read)(const JsonMember *member);  // returns false for a value that is not as `wanted`
    const char *wanted;
} JsonKey;

// Returns the value of a whole text, in which 8.0 has become 8; or reports why not, and returns NULL.
// `shortest` is for a file that is cut off, such as "the shortest manifest is {...}".
json_t *json_parse(const Source *source, const char *shortest, Diagnostics *diag);

JsonMember json_root(const Source *source, json_t *value, void *context, Diagnostics *diag);

// These step through an object or a list:
//     for (JsonMember member = json_before(holder); json_next(holder, &member);)
JsonMember json_before(const JsonMember *holder);
bool json_next(const JsonMember *holder, JsonMember *member);

// Returns false if the object lacks the key.
bool json_find(const JsonMember *object, const char *key, JsonMember *member);

// Gives each member to its key's function, and reports unknown keys and refused values. Returns false, with
// no message, if the value is no object.
bool json_read_object(const JsonMember *object, const JsonKey *keys, size_t count);

// Reports, and returns false, if the root's "format" is above `newest`. `what` is such as "project".
bool json_check_format(const JsonMember *root, const char *what, int newest);

static inline Place json_place(const JsonMember *member)
{
    return place_in(member->source, member->span);
}

static inline bool json_is_between(const json_t *value, json_int_t least, json_int_t most)
{
    return json_is_integer(value) && json_integer_value(value) >= least && json_integer_value(value) <= most;
}

// For a table's `read`: whether the value is a string that is not empty.
bool json_member_is_text(const JsonMember *member);

#endif
