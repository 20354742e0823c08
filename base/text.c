#include "base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { CTRL_Z = 0x1A, LONGEST_SUGGESTION = 64 };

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

Span span_take_until(Span *rest, char mark)
{
    Span part = span_before(*rest, mark);
    *rest = span_after(*rest, part.length + (part.length < rest->length));
    return part;
}

bool span_take_character(Span *rest, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)rest->start;
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : bytes[0] >= 0xC0 ? 2 : 1, taken = 1;
    uint32_t sum = length == 1 ? bytes[0] : bytes[0] & (0xFFU >> (length + 1));
    for (; taken < length && taken < rest->length && (bytes[taken] & 0xC0) == 0x80; taken++) {
        sum = sum << 6 | (bytes[taken] & 0x3FU);
    }
    bool is_surrogate = sum >= 0xD800 && sum <= 0xDFFF;
    bool is_valid = length == 1 ? sum < 0x80
                                : taken == length && bytes[0] < 0xF8 && sum >= least[length] &&
                                      sum <= 0x10FFFF && !is_surrogate;
    *code = is_valid ? sum : bytes[0];
    *rest = span_after(*rest, is_valid ? length : 1);
    return is_valid;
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

bool word_is_among(Span word, const char *list)
{
    for (Span rest = span_of(list), item; span_take_word(&rest, " ", &item);) {
        if (item.length == word.length && strncasecmp(item.start, word.start, word.length) == 0) {
            return true;
        }
    }
    return false;
}

bool span_starts(Span span, const char *start)
{
    return span.length >= strlen(start) && memcmp(span.start, start, strlen(start)) == 0;
}

bool span_ends(Span span, const char *end)
{
    return span.length >= strlen(end) && span_starts(span_after(span, span.length - strlen(end)), end);
}

bool span_equals(Span span, const char *text)
{
    return span.length == strlen(text) && span_starts(span, text);
}

const char *span_find(Span span, const char *part)
{
    for (; span.length > 0; span = span_after(span, 1)) {
        if (span.start[0] == part[0] && span_starts(span, part)) {
            return span.start;
        }
    }
    return NULL;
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

// XML has no way to write most control characters, U+FFFE or U+FFFF, and a path need not be UTF-8.
void buffer_append_markup(Buffer *buffer, Span text)
{
    while (text.length > 0) {
        const char *start = text.start;
        uint32_t code;
        if (!span_take_character(&text, &code) || code == 0xFFFE || code == 0xFFFF) {
            buffer_append_u8(buffer, '?');
        } else if (code < ' ') {
            buffer_append_u8(buffer, ' ');
        } else if (is_among(*start, "&<>\"'")) {
            buffer_printf(buffer, "&#%d;", *start);
        } else {
            buffer_append(buffer, start, (size_t)(text.start - start));
        }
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
