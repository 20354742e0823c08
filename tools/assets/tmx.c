// Reads Tiled's XML maps with expat, after the "TMX Map Format" page of Tiled's manual.
#include <expat.h>
#include <string.h>

#include "tools/assets/map_reader.h"

#define WHITE_SPACE " \t\r\n"

enum { MAX_XML_DEPTH = 256 };

// Where an element is. Whatever is not listed, and all that it holds, is IN_OTHER: a tileset has <tile> and
// <data> elements too.
typedef enum Context { IN_NOTHING, IN_MAP, IN_GROUP, IN_LAYER, IN_DATA, IN_CHUNK, IN_OTHER } Context;

typedef enum Encoding { AS_ELEMENTS, AS_CSV, AS_BASE64 } Encoding;

typedef struct TmxReader {
    MapReader *reader;
    XML_Parser parser;
    Span document;
    bool failed;
    Context contexts[MAX_XML_DEPTH + 1];
    size_t depth;

    Area map_area, layer_area, chunk_area;
    Encoding encoding;
    Buffer compression, text;
    bool has_chunks;
} TmxReader;

typedef const XML_Char **Attributes;

static const char *attribute(Attributes attributes, const char *name, const char *absent)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return absent;
}

// Without the attribute, `*value` stays as it is.
static bool read_number(TmxReader *tmx, Attributes attributes, const char *name, int64_t *value)
{
    const char *text = attribute(attributes, name, NULL);
    if (!text) {
        return true;
    }
    bool negative = *text == '-';
    uint64_t size;
    if (!span_to_number(span_trim(span_of(text + negative)), 10, UINT32_MAX, &size)) {
        return diag_error(tmx->reader->diag, tmx->reader->place, "%s=\"%s\" is not a whole number of 32 bits",
                          name, text);
    }
    *value = negative ? -(int64_t)size : (int64_t)size;
    return true;
}

static bool read_size(TmxReader *tmx, Attributes attributes, Area *area)
{
    return read_number(tmx, attributes, "width", &area->width) &&
           read_number(tmx, attributes, "height", &area->height);
}

static bool begin_map(TmxReader *tmx, const char *name, Attributes attributes)
{
    MapReader *reader = tmx->reader;
    if (strcmp(name, "map") != 0) {
        diag_error(reader->diag, reader->place, "this is not a Tiled map: it holds <%s>, not <map>", name);
        diag_help(reader->diag, "give the map's own file, which usually ends in .tmx");
        return false;
    }
    reader->map->infinite = strcmp(attribute(attributes, "infinite", "0"), "1") == 0;
    return map_check_orientation(reader, attribute(attributes, "orientation", NULL)) &&
           read_size(tmx, attributes, &tmx->map_area) &&
           read_number(tmx, attributes, "tilewidth", &reader->map->tile_width) &&
           read_number(tmx, attributes, "tileheight", &reader->map->tile_height);
}

static bool begin_data(TmxReader *tmx, Attributes attributes)
{
    const char *encoding = attribute(attributes, "encoding", "");
    tmx->encoding = strcmp(encoding, "csv") == 0      ? AS_CSV
                    : strcmp(encoding, "base64") == 0 ? AS_BASE64
                                                      : AS_ELEMENTS;
    tmx->has_chunks = false;
    buffer_truncate(&tmx->text, 0);
    buffer_truncate(&tmx->compression, 0);
    buffer_printf(&tmx->compression, "%s", attribute(attributes, "compression", ""));
    return tmx->encoding != AS_ELEMENTS || !*encoding ||
           map_damaged(tmx->reader, "a layer's encoding is not csv or base64");
}

static bool begin_chunk(TmxReader *tmx, Attributes attributes)
{
    Area *area = &tmx->chunk_area;
    *area = (Area){0};
    tmx->has_chunks = true;
    buffer_truncate(&tmx->text, 0);
    return read_number(tmx, attributes, "x", &area->x) && read_number(tmx, attributes, "y", &area->y) &&
           read_size(tmx, attributes, area);
}

static bool add_tile(TmxReader *tmx, Attributes attributes)
{
    int64_t cell = 0;
    bool ok = read_number(tmx, attributes, "gid", &cell);
    map_add_cell(tmx->reader, (uint32_t)cell);
    return ok;
}

// Sets `*inside` for an element whose content matters.
static bool begin_element(TmxReader *tmx, const char *name, Attributes attributes, Context *inside)
{
    MapReader *reader = tmx->reader;
    Context outside = tmx->contexts[tmx->depth];
    bool holds_layers = outside == IN_MAP || outside == IN_GROUP;
    if (outside == IN_NOTHING) {
        *inside = IN_MAP;
        return begin_map(tmx, name, attributes);
    }
    if (outside == IN_MAP && strcmp(name, "tileset") == 0) {
        int64_t first_id = 0;
        return read_number(tmx, attributes, "firstgid", &first_id) && map_add_tileset(reader, first_id);
    }
    if (holds_layers && strcmp(name, "group") == 0) {
        *inside = IN_GROUP;
        return map_begin_group(reader, attribute(attributes, "name", ""));
    }
    if (holds_layers && strcmp(name, "layer") == 0) {
        *inside = IN_LAYER;
        tmx->layer_area = tmx->map_area;
        return read_size(tmx, attributes, &tmx->layer_area) &&
               map_begin_layer(reader, attribute(attributes, "name", ""));
    }
    if (outside == IN_LAYER && strcmp(name, "data") == 0) {
        *inside = IN_DATA;
        return begin_data(tmx, attributes);
    }
    if (outside == IN_DATA && strcmp(name, "chunk") == 0) {
        *inside = IN_CHUNK;
        return begin_chunk(tmx, attributes);
    }
    return (outside != IN_DATA && outside != IN_CHUNK) || strcmp(name, "tile") != 0 ||
           add_tile(tmx, attributes);
}

static bool end_cells(TmxReader *tmx, Area area)
{
    Span text = {buffer_text(&tmx->text), tmx->text.size};
    if (tmx->encoding == AS_BASE64) {
        return map_add_base64_chunk(tmx->reader, area, text, buffer_text(&tmx->compression));
    }
    for (Span word; span_take_word(&text, "," WHITE_SPACE, &word);) {
        uint64_t cell;
        if (!span_to_number(word, 10, UINT32_MAX, &cell)) {
            return diag_error(tmx->reader->diag, tmx->reader->place,
                              "the cells that end here hold \"%.*s\", which is not a tile's ID",
                              SPAN_ARGS(word));
        }
        map_add_cell(tmx->reader, (uint32_t)cell);
    }
    return map_end_chunk(tmx->reader, area);
}

static bool end_data(TmxReader *tmx)
{
    bool blank =
        tmx->reader->cells.size == 0 && strspn(buffer_text(&tmx->text), WHITE_SPACE) == tmx->text.size;
    return tmx->has_chunks || (blank && tmx->reader->map->infinite) || end_cells(tmx, tmx->layer_area);
}

static bool end_element(TmxReader *tmx, Context context)
{
    MapReader *reader = tmx->reader;
    switch (context) {
    case IN_GROUP: map_end_group(reader); return true;
    case IN_LAYER:
        // A finite layer that has no <data> is found out here, by having too few cells.
        return (reader->chunk_count > 0 || reader->map->infinite || map_end_chunk(reader, tmx->layer_area)) &&
               map_end_layer(reader);
    case IN_DATA: return end_data(tmx);
    case IN_CHUNK: return end_cells(tmx, tmx->chunk_area);
    default: return true;
    }
}

// ---- What expat calls

static void note_place(TmxReader *tmx)
{
    XML_Index at = XML_GetCurrentByteIndex(tmx->parser);
    size_t offset = at >= 0 && (size_t)at < tmx->document.length ? (size_t)at : tmx->document.length;
    tmx->reader->place = place_in(tmx->reader->source, (Span){tmx->document.start + offset, 0});
}

static void stop_unless(TmxReader *tmx, bool ok)
{
    if (!ok) {
        tmx->failed = true;
        XML_StopParser(tmx->parser, XML_FALSE);
    }
}

static void on_start(void *context, const XML_Char *name, Attributes attributes)
{
    TmxReader *tmx = context;
    note_place(tmx);
    if (tmx->depth == MAX_XML_DEPTH) {
        stop_unless(tmx, map_damaged(tmx->reader, "its elements nest over 256 deep"));
        return;
    }
    Context inside = IN_OTHER;
    stop_unless(tmx, begin_element(tmx, name, attributes, &inside));
    tmx->contexts[++tmx->depth] = inside;
}

static void on_end(void *context, const XML_Char *name)
{
    (void)name;
    TmxReader *tmx = context;
    if (!tmx->failed) {  // expat ends an empty element even after it is told to stop
        note_place(tmx);
        stop_unless(tmx, end_element(tmx, tmx->contexts[tmx->depth--]));
    }
}

static void on_text(void *context, const XML_Char *text, int length)
{
    TmxReader *tmx = context;
    if (tmx->contexts[tmx->depth] == IN_DATA || tmx->contexts[tmx->depth] == IN_CHUNK) {
        buffer_append(&tmx->text, text, (size_t)length);
    }
}

// Entities could make a small file swell without end. Old maps have a DOCTYPE, but declare nothing in it.
static void on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                       const XML_Char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    TmxReader *tmx = context;
    note_place(tmx);
    stop_unless(tmx, !has_declarations || map_damaged(tmx->reader, "its DOCTYPE has declarations"));
}

bool tmx_parse(MapReader *reader, Span text)
{
    // The text is UTF-8 by now, even if it was saved as UTF-16 and says so.
    TmxReader tmx = {.reader = reader, .parser = memory_checked(XML_ParserCreate("UTF-8")), .document = text};
    XML_SetUserData(tmx.parser, &tmx);
    XML_SetElementHandler(tmx.parser, on_start, on_end);
    XML_SetCharacterDataHandler(tmx.parser, on_text);
    XML_SetStartDoctypeDeclHandler(tmx.parser, on_doctype);
    bool ok = XML_Parse(tmx.parser, text.start, (int)text.length, XML_TRUE) == XML_STATUS_OK;
    if (!ok && !tmx.failed) {
        note_place(&tmx);
        diag_error(reader->diag, reader->place, "the map is not valid XML: %s",
                   XML_ErrorString(XML_GetErrorCode(tmx.parser)));
        diag_help(reader->diag, "save it again from Tiled, or as UTF-8 if you edited it");
    }
    XML_ParserFree(tmx.parser);
    buffer_free(&tmx.compression);
    buffer_free(&tmx.text);
    return ok;
}
