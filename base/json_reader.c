// jansson keeps no positions, but it keeps order, so the text is walked in step with the values.
#include "base/json_reader.h"

#include <math.h>
#include <string.h>

// To JSON and its schemas, 8.0 is as whole a number as 8. Returns the value, or a new one to take its place.
static json_t *with_whole_numbers(json_t *value)
{
    double number = json_real_value(value);
    if (json_is_real(value) && fabs(number) <= UINT32_MAX && number == floor(number)) {
        return json_integer((json_int_t)number);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set_new(value, i, with_whole_numbers(json_array_get(value, i)));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_object_iter_set_new(value, at, with_whole_numbers(json_object_iter_value(at)));
    }
    return json_incref(value);
}

json_t *json_parse(const Source *source, const char *shortest, Diagnostics *diag)
{
    Span text = source->text;
    json_error_t error;
    json_t *root = json_loadb(text.start, text.length, JSON_REJECT_DUPLICATES, &error);
    if (root) {
        json_decref(with_whole_numbers(root));
        return root;
    }
    size_t at = error.position > 0 ? (size_t)error.position - 1 : 0;
    diag_error(diag, place_in(source, (Span){text.start + at, 0}), "this is not valid JSON: %s", error.text);
    enum json_error_code code =
        text.length == 0 ? json_error_premature_end_of_input : json_error_code(&error);
    if (code == json_error_duplicate_key) {
        diag_help(diag, "keep one of the two");
    } else if (code == json_error_invalid_utf8) {
        diag_help(diag, "save the file as UTF-8");
    } else if (code == json_error_numeric_overflow) {
        diag_help(diag, "write a smaller number");
    } else if (code == json_error_premature_end_of_input) {
        diag_help(diag, "close every bracket; %s", shortest);
    } else if (at > 0 && at < text.length && text.start[at - 1] == '0' && (text.start[at] | 0x20) == 'x') {
        diag_help(diag, "JSON's own numbers are decimal; where hexadecimal is allowed, it goes in quotes");
    } else {
        diag_help(diag, "JSON has straight double quotes, commas between items but none after the last, "
                        "/ in paths, and no comments");
    }
    return NULL;
}

JsonMember json_root(const Source *source, json_t *value, void *context, Diagnostics *diag)
{
    return (JsonMember){.source = source,
                        .diag = diag,
                        .context = context,
                        .value = value,
                        .span = {source->text.start, 0},
                        .value_text = source->text};
}

JsonMember json_before(const JsonMember *holder)
{
    return (JsonMember){.source = holder->source,
                        .diag = holder->diag,
                        .context = holder->context,
                        .walk.rest = holder->value_text};
}

bool json_next(const JsonMember *holder, JsonMember *member)
{
    void *next = member->key ? json_object_iter_next(holder->value, json_object_key_to_iter(member->key))
                             : json_object_iter(holder->value);
    json_t *value = next ? json_object_iter_value(next) : json_array_get(holder->value, member->number);
    if (!value) {
        return false;
    }
    JsonWalk *walk = &member->walk;
    json_walk_skip(walk);
    member->key = next ? json_object_iter_key(next) : NULL;
    member->value = value;
    member->value_text = walk->value_text;
    member->span = next ? walk->key_text : (Span){walk->value_text.start, 1};
    member->number++;
    return true;
}

bool json_find(const JsonMember *object, const char *key, JsonMember *member)
{
    *member = json_before(object);
    while (json_object_get(object->value, key) && json_next(object, member) && member->key) {
        if (strcmp(member->key, key) == 0) {
            return true;
        }
    }
    return false;
}

static void refuse_key(const JsonMember *member, const JsonKey *keys, size_t count)
{
    Suggestion suggestion = {.word = span_of(member->key)};
    Buffer all = {0};
    for (size_t i = 0; i < count; i++) {
        suggestion_offer(&suggestion, span_of(keys[i].name));
        buffer_printf(&all, "%s%s", i ? ", " : "", keys[i].name);
    }
    diag_error(member->diag, json_place(member), "there is no key called \"%s\" here", member->key);
    if (!diag_suggest(member->diag, &suggestion)) {
        diag_help(member->diag, "the keys are %s", buffer_text(&all));
    }
    buffer_free(&all);
}

bool json_read_object(const JsonMember *object, const JsonKey *keys, size_t count)
{
    if (!json_is_object(object->value)) {
        return false;
    }
    for (JsonMember member = json_before(object);
         !diag_is_full(object->diag) && json_next(object, &member) && member.key;) {
        const JsonKey *key = keys;
        while (key < keys + count && strcmp(key->name, member.key) != 0) {
            key++;
        }
        if (key == keys + count) {
            refuse_key(&member, keys, count);
        } else if (!key->read(&member)) {
            diag_error(member.diag, json_place(&member), "\"%s\" cannot have this value", key->name);
            diag_help(member.diag, "it takes %s", key->wanted);
        }
    }
    return true;
}

bool json_check_format(const JsonMember *root, const char *what, int newest)
{
    JsonMember format;
    if (!json_find(root, "format", &format) || json_integer_value(format.value) <= newest) {
        return true;
    }
    diag_error(root->diag, json_place(&format), "the %s has format %lld, and this Zilch reads format %d",
               what, (long long)json_integer_value(format.value), newest);
    diag_help(root->diag, "install a newer Zilch");
    return false;
}

bool json_member_is_text(const JsonMember *member)
{
    return json_string_length(member->value) > 0;
}
