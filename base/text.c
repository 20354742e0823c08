#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { CTRL_Z = 0x1A, LONGEST_SUGGESTION = 64 };

static Span span_after(Span span, size_t count)
{
    return (Span){span.start + count, span.length - count};
}

Source source_from_bytes(const char *path, ZilchBytes bytes)
{
    Span text = {(const char *)bytes.data, bytes.size};
    if (text.length >= 3 && memcmp(text.start, "\xEF\xBB\xBF", 3) == 0) {
        text = span_after(text, 3);
    }
    if (text.length > 0 && text.start[text.length - 1] == CTRL_Z) {
        text.length--;
    }
    return (Source){path, text};
}

Span span_of(const char *string)
{
    return (Span){string, strlen(string)};
}

bool span_take_line(Span *rest, Span *line)
{
    if (rest->length == 0) {
        return false;
    }
    size_t length = 0;
    while (length < rest->length && rest->start[length] != '\n' && rest->start[length] != '\r') {
        length++;
    }
    *line = (Span){rest->start, length};
    *rest = span_after(*rest, length);
    if (rest->length > 0) {
        bool crlf = rest->length > 1 && rest->start[0] == '\r' && rest->start[1] == '\n';
        *rest = span_after(*rest, crlf ? 2 : 1);
    }
    return true;
}

static bool is_among(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

bool span_take_word(Span *rest, const char *separators, Span *word)
{
    while (rest->length > 0 && is_among(*rest->start, separators)) {
        *rest = span_after(*rest, 1);
    }
    *word = (Span){rest->start, 0};
    while (word->length < rest->length && !is_among(rest->start[word->length], separators)) {
        word->length++;
    }
    *rest = span_after(*rest, word->length);
    return word->length > 0;
}

Span span_before(Span span, char mark)
{
    const char *found = memchr(span.start, mark, span.length);
    return found ? (Span){span.start, (size_t)(found - span.start)} : span;
}

Span span_trim(Span span)
{
    while (span.length > 0 && is_among(*span.start, " \t")) {
        span = span_after(span, 1);
    }
    while (span.length > 0 && is_among(span.start[span.length - 1], " \t")) {
        span.length--;
    }
    return span;
}

bool span_is(Span span, const char *word)
{
    return span.length == strlen(word) && strncasecmp(span.start, word, span.length) == 0;
}

bool span_to_number(Span span, unsigned base, uint64_t max, uint64_t *value)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < span.length; i++) {
        int c = tolower((unsigned char)span.start[i]);
        unsigned digit = isdigit(c) ? (unsigned)(c - '0') : isxdigit(c) ? (unsigned)(c - 'a' + 10) : base;
        if (digit >= base || digit > max || sum > (max - digit) / base) {
            return false;
        }
        sum = sum * base + digit;
    }
    *value = sum;
    return span.length > 0;
}

void buffer_append_printable(Buffer *buffer, Span text)
{
    for (size_t i = 0; i < text.length; i++) {
        uint8_t c = (uint8_t)text.start[i];
        // U+0080 to U+009F are the second set of control characters.
        bool is_c1 = c == 0xC2 && i + 1 < text.length && ((uint8_t)text.start[i + 1] & 0xE0) == 0x80;
        i += is_c1;
        buffer_append_u8(buffer, is_c1 || (c < ' ' && c != '\t') || c == 0x7F ? '?' : c);
    }
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

// The fewest letters to add, drop, change or swap with a neighbour, to turn one word into the other.
static size_t edit_distance(Span a, Span b)
{
    size_t rows[3][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t i = 0; i <= a.length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t k = 0; k <= b.length; k++) {
            if (i == 0 || k == 0) {
                row[k] = i + k;
                continue;
            }
            row[k] = smaller(smaller(above[k], row[k - 1]) + 1,
                             above[k - 1] + !same_letter(a.start[i - 1], b.start[k - 1]));
            if (i > 1 && k > 1 && same_letter(a.start[i - 1], b.start[k - 2]) &&
                same_letter(a.start[i - 2], b.start[k - 1])) {
                row[k] = smaller(row[k], two_above[k - 2] + 1);
            }
        }
    }
    return rows[a.length % 3][b.length];
}

void suggestion_offer(Suggestion *suggestion, Span name)
{
    Span word = suggestion->word;
    size_t allowed = (word.length + 1) / 3;
    if (word.length > LONGEST_SUGGESTION || name.length > LONGEST_SUGGESTION ||
        name.length > word.length + allowed || word.length > name.length + allowed) {
        return;
    }
    size_t distance = edit_distance(word, name);
    if (distance <= allowed && (!suggestion->best.start || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
