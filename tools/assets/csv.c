// Reads a map of plain numbers, as Tiled exports it, a spreadsheet saves it or a person types it.
#include <ctype.h>
#include <string.h>

#include "tools/assets/map_reader.h"

#define SEPARATORS ",;| \t\f\v"

// A negative number is a mirrored tile's, printed with a sign. One this near zero is only a negative number.
enum { SMALL_NEGATIVE = 1 << 24 };

typedef struct CsvReader {
    MapReader *reader;
    TileLayer *layer;
    size_t capacity;
    bool warned_of_gap;
} CsvReader;

static Span unquoted(Span word)
{
    bool quoted = word.length >= 2 && word.start[0] == '"' && word.start[word.length - 1] == '"';
    return quoted ? (Span){word.start + 1, word.length - 2} : word;
}

// Number libraries write 5 as "5.0". Three zeros stay, since "5.000" may be five thousand.
static Span without_zero_fraction(Span word)
{
    Span whole = span_before(word, '.');
    Span fraction = {whole.start + whole.length, word.length - whole.length};
    return whole.length > 0 && (span_is(fraction, ".0") || span_is(fraction, ".00")) ? whole : word;
}

// Tiled numbers the tiles of a CSV file from 0, writes -1 for an empty cell, and keeps the flags on top.
static bool to_cell(Span word, uint32_t *cell)
{
    bool negative = word.start[0] == '-', has_sign = negative || word.start[0] == '+';
    uint64_t value;
    if (!span_to_number(span_after(word, has_sign), 10, negative ? CELL_MIRRORED : UINT32_MAX, &value) ||
        (negative && value > 1 && value < SMALL_NEGATIVE)) {
        return false;
    }
    uint32_t bits = negative ? -(uint32_t)value : (uint32_t)value;
    *cell = bits == UINT32_MAX ? 0 : (bits & ~CELL_HEXAGONAL_TURN) + 1;
    return true;
}

static bool refuse_word(const MapReader *reader, Span word, bool on_first_row)
{
    Diagnostics *diag = reader->diag;
    diag_error(diag, place_in(reader->source, word), "\"%.*s\" is not a tile number", SPAN_ARGS(word));
    if (word.start[0] == '"') {
        diag_help(diag, "quotes may hold one number, with no spaces and no separator of thousands");
    } else if (isdigit((unsigned char)word.start[0]) || word.start[0] == '-') {
        diag_help(diag, "write whole decimal numbers from 0 with all their digits, or -1 for an empty cell");
    } else {
        diag_help(diag,
                  "%sTiled writes a name for a tile that has a \"name\" property: use the TMX file instead",
                  on_first_row ? "a map has no heading or comment. " : "");
    }
    return false;
}

// A blank cell gives no byte, as in the original, which in a spreadsheet's grid is seldom what was meant.
static void check_gap(CsvReader *csv, Span gap, bool starts_line)
{
    size_t marks = starts_line;
    for (size_t i = 0; i < gap.length; i++) {
        marks += gap.start[i] == ',' || gap.start[i] == ';';
    }
    bool two_tabs = gap.length >= 2 && !starts_line && memcmp(gap.start, "\t\t", 2) == 0;
    if ((marks > 1 || two_tabs) && !csv->warned_of_gap) {
        csv->warned_of_gap = true;
        diag_warning(csv->reader->diag, place_in(csv->reader->source, gap),
                     "a blank cell gives no byte, so the cells after it move up");
        diag_help(csv->reader->diag, "write -1 for an empty cell");
    }
}

static bool parse_line(CsvReader *csv, Span line)
{
    TileLayer *layer = csv->layer;
    size_t first = layer->cell_count;
    const char *gap_start = line.start, *line_end = line.start + line.length;
    for (Span word; span_take_word(&line, SEPARATORS, &word);) {
        Span number = unquoted(word);
        if (number.length == 0) {
            continue;
        }
        check_gap(csv, (Span){gap_start, (size_t)(word.start - gap_start)}, layer->cell_count == first);
        gap_start = line.start;
        uint32_t cell;
        if (!to_cell(without_zero_fraction(number), &cell)) {
            return refuse_word(csv->reader, number, first == 0);
        }
        layer->cells = memory_grow(layer->cells, &csv->capacity, layer->cell_count + 1, sizeof cell);
        layer->cells[layer->cell_count++] = cell;
    }
    // One separator may end a row.
    Span tail = span_trim((Span){gap_start, (size_t)(line_end - gap_start)});
    if (layer->cell_count > first) {
        check_gap(csv, tail, false);
    }
    return true;
}

// The file has no tileset, so it gets one that says only where its IDs begin.
static char *tileset_field(const void *holder, const char *name)
{
    (void)holder;
    return string_format("%s", strcmp(name, "firstgid") == 0 ? "1" : "");
}

bool csv_parse(MapReader *reader)
{
    if (!map_add_tileset(reader, (Fields){.text = tileset_field}) || !map_begin_layer(reader, "", true)) {
        return false;
    }
    CsvReader csv = {.reader = reader, .layer = reader->map->layers};
    Area area = {0};
    bool ragged = false;
    for (Span rest = reader->source->text, line; span_take_line(&rest, &line);) {
        // Files that were joined end to end keep their byte-order marks.
        line = source_from_bytes(NULL, (ZilchBytes){(const uint8_t *)line.start, line.length}).text;
        size_t before = csv.layer->cell_count;
        bool names_separator =
            before == 0 && line.length == 5 && span_is(span_before(line, '='), "sep");  // for Excel
        if (!names_separator && !parse_line(&csv, line)) {
            return false;
        }
        int64_t width = (int64_t)(csv.layer->cell_count - before);
        if (width > 0) {
            ragged |= area.height > 0 && width != area.width;
            area = (Area){.width = width, .height = area.height + 1};
        }
    }
    csv.layer->area = ragged ? (Area){0} : area;
    return true;
}
