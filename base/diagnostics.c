#include "base/diagnostics.h"

// Of a long line, the bytes shown on each side of the place; and the longest message.
enum { EXCERPT_REACH = 100, LONGEST_MESSAGE = 1000 };

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static size_t count_characters(const char *from, const char *to)
{
    size_t count = 0;
    for (; from < to; from++) {
        count += !continues_character(*from);
    }
    return count;
}

// Finds the line that holds the place, and returns its number.
static size_t find_line(Place place, Span *line)
{
    Span rest = place.source.text;
    *line = (Span){rest.start, 0};
    size_t number = 0;
    while (rest.start <= place.span.start && span_take_line(&rest, line)) {
        number++;
    }
    return number ? number : 1;
}

static void append_excerpt(Buffer *out, size_t number, Span line, Span span)
{
    const char *from = line.start, *to = line.start + line.length;
    const char *at = span.start < to ? span.start : to;
    if (at - from > EXCERPT_REACH) {
        for (from = at - EXCERPT_REACH; from < at && continues_character(*from);) {
            from++;
        }
    }
    if (to - at > EXCERPT_REACH) {
        for (to = at + EXCERPT_REACH; to > at && continues_character(*to);) {
            to--;
        }
    }
    size_t start = out->size;
    buffer_printf(out, "%5zu ", number);
    int margin = (int)(out->size - start);
    buffer_printf(out, "| ");
    buffer_append_printable(out, (Span){from, (size_t)(to - from)});
    buffer_printf(out, "\n%*s| ", margin, "");
    for (const char *c = from; c < at; c++) {
        buffer_fill(out, *c == '\t' ? '\t' : ' ', !continues_character(*c));
    }
    size_t width = count_characters(at, span.length < (size_t)(to - at) ? at + span.length : to);
    buffer_append_u8(out, '^');
    buffer_fill(out, '~', width ? width - 1 : 0);
    buffer_append_u8(out, '\n');
}

static void deliver(Diagnostics *diag)
{
    if (diag->deliver) {
        diag->deliver(buffer_text(&diag->text));
        buffer_free(&diag->text);
    }
}

__attribute__((format(printf, 2, 0))) static void append_message(Buffer *out, const char *format,
                                                                 va_list values)
{
    Buffer message = {0};
    buffer_vprintf(&message, format, values);
    bool cut = message.size > LONGEST_MESSAGE;
    buffer_append_printable(out, (Span){buffer_text(&message), cut ? LONGEST_MESSAGE : message.size});
    buffer_printf(out, "%s\n", cut ? "..." : "");
    buffer_free(&message);
}

__attribute__((format(printf, 4, 0))) static void report(Diagnostics *diag, Place place, const char *kind,
                                                         const char *format, va_list values)
{
    if (diag->hiding) {
        return;
    }
    Buffer *out = &diag->text;
    Span line = {0};
    size_t number = place.span.start ? find_line(place, &line) : 0;
    buffer_append_printable(out, span_of(place.source.path ? place.source.path : "zilch"));
    if (number) {
        buffer_printf(out, ":%zu:%zu", number, count_characters(line.start, place.span.start) + 1);
    }
    buffer_printf(out, ": %s", kind);
    append_message(out, format, values);
    if (number) {
        append_excerpt(out, number, line, place.span);
    }
    deliver(diag);
}

// Counts a new error or warning, and decides whether it is shown.
static void begin(Diagnostics *diag, unsigned *count, const char *kinds)
{
    diag->hiding = ++*count > DIAG_MAX_SHOWN;
    if (*count == DIAG_MAX_SHOWN + 1) {
        buffer_printf(&diag->text, "zilch: note: only the first %d %s are shown\n", DIAG_MAX_SHOWN, kinds);
        deliver(diag);
    }
}

#define REPORT(diag, place, kind, format)          \
    do {                                           \
        va_list values;                            \
        va_start(values, format);                  \
        report(diag, place, kind, format, values); \
        va_end(values);                            \
    } while (0)

bool diag_error(Diagnostics *diag, Place place, const char *format, ...)
{
    begin(diag, &diag->errors, "errors");
    REPORT(diag, place, "error: ", format);
    return false;
}

void diag_warning(Diagnostics *diag, Place place, const char *format, ...)
{
    begin(diag, &diag->warnings, "warnings");
    REPORT(diag, place, "warning: ", format);
}

void diag_note(Diagnostics *diag, Place place, const char *format, ...)
{
    REPORT(diag, place, "note: ", format);
}

void diag_info(Diagnostics *diag, const char *format, ...)
{
    diag->hiding = false;
    REPORT(diag, NOWHERE, "", format);
}

void diag_help(Diagnostics *diag, const char *format, ...)
{
    if (diag->hiding) {
        return;
    }
    buffer_printf(&diag->text, "  help: ");
    va_list values;
    va_start(values, format);
    append_message(&diag->text, format, values);
    va_end(values);
    deliver(diag);
}

bool diag_suggest(Diagnostics *diag, const Suggestion *suggestion)
{
    if (suggestion->best.start) {
        diag_help(diag, "did you mean \"%.*s\"?", SPAN_ARGS(suggestion->best));
    }
    return suggestion->best.start != NULL;
}

void diag_free(Diagnostics *diag)
{
    buffer_free(&diag->text);
}
