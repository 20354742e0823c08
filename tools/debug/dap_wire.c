// The protocol's bytes: "Content-Length: N", an empty line, and N bytes of JSON.
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "tools/debug/dap_requests.h"

enum { LONGEST_HEADER = 4096 };

static const char length_field[] = "Content-Length:";

void dap_receive(Dap *dap, ZilchBytes bytes)
{
    Buffer *input = &dap->input;
    if (dap->consumed > input->size / 2) {
        memmove(input->data, input->data + dap->consumed, input->size - dap->consumed);
        buffer_truncate(input, input->size - dap->consumed);
        dap->consumed = 0;
    }
    buffer_append(input, bytes.data, bytes.size);
}

// The offset of a word, in any letter case, or the text's length.
static size_t find(Span text, const char *word)
{
    for (size_t at = 0, length = strlen(word); at + length <= text.length; at++) {
        if (span_is((Span){text.start + at, length}, word)) {
            return at;
        }
    }
    return text.length;
}

// Whether a line ends in "Content-Length: N", as none of JSON can.
static bool holds_header(Span text)
{
    const char *end = text.start + text.length;
    size_t length = sizeof length_field - 1;
    for (const char *at = text.start; (at = memchr(at, '\r', (size_t)(end - at))); at++) {
        const char *number = at;
        while (number > text.start && (isdigit((uint8_t)number[-1]) || number[-1] == ' ')) {
            number--;
        }
        if ((size_t)(number - text.start) >= length &&
            span_is((Span){number - length, length}, length_field)) {
            return true;
        }
    }
    return false;
}

// Passes over damage, of which one report is enough until a message has been understood.
static json_t *skip(Dap *dap, size_t size, const char *cause, Diagnostics *diag)
{
    dap->consumed += size;
    if (cause) {
        diag_error(diag, NOWHERE, "a message was dropped: %s", cause);
    }
    dap->is_lost = true;
    return NULL;
}

json_t *dap_take_message(Dap *dap, Diagnostics *diag)
{
    Span text = {buffer_text(&dap->input) + dap->consumed, dap->input.size - dap->consumed};
    size_t field = find(text, length_field), field_length = sizeof length_field - 1;
    // Only other fields of the header may come first.
    Span front = {text.start, field};
    size_t blank = find(front, "\r\n\r\n");
    bool has_field = field < text.length;
    if (!dap->is_lost && (blank < field || field > LONGEST_HEADER ||
                          (has_field && field > 0 && text.start[field - 1] != '\n'))) {
        return skip(dap, 0, "it has no Content-Length", diag);
    }
    if (!has_field) {
        return dap->is_lost && field > field_length ? skip(dap, field - field_length, NULL, diag) : NULL;
    }
    Span header = {text.start + field + field_length, text.length - field - field_length};
    size_t end = find((Span){header.start, header.length < LONGEST_HEADER ? header.length : LONGEST_HEADER},
                      "\r\n\r\n");
    if (end == header.length && end < LONGEST_HEADER) {
        return NULL;
    }
    uint64_t size;
    size_t start = field + field_length + end + 4;
    if (end == LONGEST_HEADER ||
        !span_to_number(span_trim(span_before(header, '\r')), 10, DAP_MAX_MESSAGE_SIZE, &size)) {
        return skip(dap, field + field_length, "its Content-Length is not a number of up to 16 MiB", diag);
    }
    if (text.length - start < size) {
        return holds_header((Span){text.start + start, text.length - start})
                   ? skip(dap, start, "it is shorter than its Content-Length", diag)
                   : NULL;
    }
    // A wrong length may have taken in the next message, so that is looked for from this one's start.
    json_error_t error;
    json_t *message = json_loadb(text.start + start, size, 0, &error);
    if (!message) {
        return skip(dap, start, error.text, diag);
    }
    dap->consumed += start + size;
    dap->is_lost = false;
    return message;
}

void dap_send(Dap *dap, const char *type, json_t *message)
{
    json_object_set_new(message, "seq", json_integer(++dap->sequence));
    json_object_set_new(message, "type", json_string(type));
    char *text = memory_checked(json_dumps(message, JSON_COMPACT));
    buffer_printf(dap->out, "%s %zu\r\n\r\n%s", length_field, strlen(text), text);
    free(text);
    json_decref(message);
}

void dap_send_event(Dap *dap, const char *event, json_t *body)
{
    dap_send(dap, "event", json_pack("{ss so*}", "event", event, "body", body));
}

json_t *dap_string(const char *text)
{
    json_t *string = json_string(text);
    if (!string) {  // it is not UTF-8
        char *plain = string_format("%s", text);
        for (char *c = plain; *c; c++) {
            *c = (char)(*c & 0x80 ? '?' : *c);
        }
        string = json_string(plain);
        free(plain);
    }
    return string;
}

json_t *dap_take_string(Buffer *text)
{
    json_t *string = dap_string(buffer_text(text));
    buffer_free(text);
    return string;
}

json_t *dap_take_error(Diagnostics *diag)
{
    static const char prefix[] = "zilch: error: ";
    buffer_truncate(&diag->text, diag->text.size - (diag->text.size > 0));
    const char *text = buffer_text(&diag->text);
    json_t *message = dap_string(strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text);
    diag_free(diag);
    *diag = (Diagnostics){0};
    return message;
}

json_t *dap_reference(Address at)
{
    return json_sprintf("0x%06X", (at.bank == NO_BANK ? 0 : (unsigned)at.bank << 16) | at.address);
}

bool dap_optional_string(json_t *object, const char *key, const char **text, Diagnostics *diag)
{
    json_t *value = json_object_get(object, key);
    *text = json_is_string(value) ? json_string_value(value) : *text;
    return !value || json_is_null(value) || json_is_string(value) ||
           diag_error(diag, NOWHERE, "\"%s\" must be a string", key);
}

bool dap_need_string(json_t *object, const char *key, const char **text, Diagnostics *diag)
{
    *text = "";
    return json_is_string(json_object_get(object, key))
               ? dap_optional_string(object, key, text, diag)
               : diag_error(diag, NOWHERE, "this needs the string \"%s\"", key);
}

bool dap_optional_number(json_t *object, const char *key, int64_t min, int64_t max, int64_t *number,
                         Diagnostics *diag)
{
    json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value)) {
        return true;
    }
    *number = json_integer_value(value);
    return (json_is_integer(value) && *number >= min && *number <= max) ||
           diag_error(diag, NOWHERE, "\"%s\" must be a whole number from %" PRId64 " to %" PRId64, key, min,
                      max);
}

bool dap_need_address(json_t *object, const char *key, Address *at, Diagnostics *diag)
{
    const char *text;
    int64_t offset = 0;
    uint64_t number;
    if (!dap_need_string(object, key, &text, diag) ||
        !dap_optional_number(object, "offset", INT32_MIN, INT32_MAX, &offset, diag)) {
        return false;
    }
    bool is_hex = strncmp(text, "0x", 2) == 0;
    if (!span_to_number(span_of(is_hex ? text + 2 : text), is_hex ? 16 : 10, 0xFFFFFF, &number)) {
        return diag_error(diag, NOWHERE, "\"%s\" is not an address", text);
    }
    // Bank 0 is seldom anywhere but in the first slot.
    bool has_bank = number > UINT16_MAX || number < ZILCH_BANK_SIZE;
    *at = address_plus((Address){has_bank ? (int)(number >> 16) : NO_BANK, (uint16_t)number}, offset);
    return true;
}
