// Text files as people save them: with or without a byte-order mark, and with LF, CRLF or CR line ends.
#ifndef ZILCH_BASE_TEXT_H
#define ZILCH_BASE_TEXT_H

#include "base/buffer.h"

// A stretch of text that someone else owns. Print one with "%.*s" and SPAN_ARGS.
typedef struct Span {
    const char *start;
    size_t length;
} Span;

#define SPAN_ARGS(span) (int)(span).length, (span).start

// A text and the name by which messages call it.
typedef struct Source {
    const char *path;
    Span text;
} Source;

// Views a file's bytes as text, without a UTF-8 byte-order mark or a final Ctrl-Z.
Source source_from_bytes(const char *path, ZilchBytes bytes);

Span span_of(const char *string);

static inline Span span_after(Span span, size_t count)
{
    return (Span){span.start + count, span.length - count};
}

// Takes the next line, without its end, from the front of `rest`. Returns false when there is none.
bool span_take_line(Span *rest, Span *line);

// Takes the next run of bytes that are not among `separators`. Returns false when there is none.
bool span_take_word(Span *rest, const char *separators, Span *word);

// The part before the first `mark`, or all of it.
Span span_before(Span span, char mark);

// Takes that part, and the mark.
Span span_take_until(Span *rest, char mark);

// Takes a character from text that is not empty. For a byte that begins no valid UTF-8, it takes that byte
// alone, as Latin-1, and returns false.
bool span_take_character(Span *rest, uint32_t *code);

// Without spaces and tabs at either end.
Span span_trim(Span span);

// Compares without regard to ASCII letter case.
bool span_is(Span span, const char *word);

// Likewise, whether a word is one of a list that spaces divide.
bool word_is_among(Span word, const char *list);

// In these, letter case counts.
bool span_equals(Span span, const char *text);
bool span_starts(Span span, const char *start);
bool span_ends(Span span, const char *end);

// Where `part` first occurs, or NULL.
const char *span_find(Span span, const char *part);

// Reads digits in the given base, and nothing else. Returns false for another byte, no digit or a value over
// `max`.
bool span_to_number(Span span, unsigned base, uint64_t max, uint64_t *value);

// Appends text with its control characters, tab aside, as '?', so that it cannot command a terminal.
void buffer_append_printable(Buffer *buffer, Span text);

// Appends text so that it stays text in HTML or XML, between tags or in a quoted attribute.
void buffer_append_markup(Buffer *buffer, Span text);

// Finds the name that a mistyped word most likely meant. Start with {.word = ...}, offer each name, then see
// whether `best.start` is set.
typedef struct Suggestion {
    Span word, best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, Span name);

#endif
