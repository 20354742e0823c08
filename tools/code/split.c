#include "tools/code/split.h"

#include <string.h>

#include "tools/code/sdcc.h"

// The text from one function's or constant's start to the next.
typedef struct Part {
    Span text;
    Span symbol;       // empty for what comes before the first
    const char *area;  // likewise NULL
} Part;

typedef LIST_OF(Part) Parts;

static Span first_word(Span line, Span *rest)
{
    Span word = {line.start, 0};
    span_take_word(&line, " \t=", &word);
    *rest = span_trim(line);
    return word;
}

// Returns whether the line chooses an area.
static bool read_area(Span line, Span *area)
{
    Span rest;
    if (!span_equals(first_word(line, &rest), ".area")) {
        return false;
    }
    *area = first_word(rest, &rest);
    return true;
}

// "#pragma bank N" gives _CODE_N, which is no different here.
static bool holds_code(Span area)
{
    return span_starts(area, "_CODE") || span_equals(area, "_HOME");
}

// A function starts at "G$name$0$0 = .", and a constant at "G$name$0_0$0 == ."; F and L are other scopes.
static const char *area_started_by(Span line, Span area, Span *symbol)
{
    Span rest;
    *symbol = first_word(line, &rest);
    if (!holds_code(area) || symbol->length == 0 || !strchr("GFL", symbol->start[0]) ||
        !memchr(symbol->start, '$', symbol->length)) {
        return NULL;
    }
    if (span_equals(rest, "== .") || span_equals(rest, "==.")) {
        return AREA_CONSTANT;
    }
    return !span_equals(rest, "= .") ? NULL : span_equals(area, "_HOME") ? AREA_PINNED : AREA_FUNCTION;
}

// Inline assembly may do anything with banks, and an interrupt's vector cannot pass through a gate.
static bool pins_function(Span line)
{
    Span text = span_trim(line);
    return span_equals(text, "reti") || span_equals(text, "retn") ||
           (span_starts(text, ";") && span_equals(span_trim(span_after(text, 1)), "genInline"));
}

static Parts cut(Arena *arena, Span assembly)
{
    Parts parts = {0};
    LIST_ADD(arena, parts) = (Part){.text = {assembly.start, 0}};
    Span line, symbol, area = {0};
    for (Span rest = assembly; span_take_line(&rest, &line);) {
        const char *started = read_area(line, &area) ? NULL : area_started_by(line, area, &symbol);
        if (started) {
            LIST_ADD(arena, parts) = (Part){.text = {line.start, 0}, .symbol = symbol, .area = started};
        }
        Part *part = &parts.items[parts.count - 1];
        part->text.length = (size_t)(rest.start - part->text.start);
        if (part->area && strcmp(part->area, AREA_FUNCTION) == 0 && pins_function(line)) {
            part->area = AREA_PINNED;
        }
    }
    return parts;
}

static bool have_same_parts(const Parts *a, const Parts *b)
{
    bool same = a->count == b->count;
    for (size_t i = 1; same && i < a->count; i++) {
        Span first = a->items[i].symbol, second = b->items[i].symbol;
        same = first.length == second.length && memcmp(first.start, second.start, first.length) == 0;
    }
    return same;
}

static void write_part(const Part *part, size_t number, Buffer *out)
{
    if (part->area) {
        buffer_printf(out, "\t.area %s%zu\n", part->area, number);
    }
    Span line, area;
    for (Span rest = part->text; span_take_line(&rest, &line);) {
        if (part->area && read_area(line, &area) && holds_code(area)) {
            buffer_printf(out, "\t.area %s%zu\n", part->area, number);  // inline assembly has been elsewhere
        } else if (!span_starts(line, ";")) {
            buffer_append(out, line.start, line.length);
            buffer_append_u8(out, '\n');
        }
    }
}

void split_assembly(Arena *arena, Span assembly, Span plain, Buffer *out)
{
    Parts parts = cut(arena, assembly), spares = plain.length ? cut(arena, plain) : parts;
    if (!have_same_parts(&parts, &spares)) {
        parts = spares;
    }
    for (size_t i = 0; i < parts.count; i++) {
        write_part(sdcc_has_lost_store(parts.items[i].text) ? &spares.items[i] : &parts.items[i], i, out);
    }
}
