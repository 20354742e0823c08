// Reads Tiled's XML maps with expat, after the "TMX Map Format" page of Tiled's manual.
#include <expat.h>
#include <math.h>
#include <string.h>

#include "core/bytes.h"
#include "tools/assets/map_reader.h"

#define WHITE_SPACE " \t\r\n"

enum { MAX_XML_DEPTH = 256 };

// Where an element is. Whatever is not listed, and all that it holds, is IN_OTHER: a tileset may have <data>
// elements too.
typedef enum Context {
    IN_NOTHING,
    IN_MAP,
    IN_TILESET,
    IN_IMAGE,
    IN_TILE_OFFSET,
    IN_DESCRIBED_TILE,
    IN_TILE_IMAGE,
    IN_TEMPLATE,
    IN_IMAGE_LAYER,
    IN_LAYER_IMAGE,
    IN_GROUP,
    IN_LAYER,
    IN_DATA,
    IN_CHUNK,
    IN_TILE,
    IN_OBJECT_LAYER,
    IN_OBJECT,
    IN_PROPERTIES,
    IN_PROPERTY,
    IN_TILE_SHAPES,
    IN_TILE_SHAPE,
    IN_ELLIPSE,
    IN_POLYGON,
    IN_LINE,
    IN_OTHER,
} Context;

typedef enum Encoding { AS_ELEMENTS, AS_CSV, AS_BASE64 } Encoding;

typedef struct TmxReader {
    MapReader *reader;
    XML_Parser parser;
    Span document;
    bool failed;
    Context contexts[MAX_XML_DEPTH + 1];
    size_t depth;

    Area layer_area, chunk_area;
    Encoding encoding;
    Buffer compression, text;
    bool has_chunks;
} TmxReader;

typedef const XML_Char *const *Attributes;

static const char *attribute(Attributes attributes, const char *name, const char *absent)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return absent;
}

static char *field_text(const void *attributes, const char *name)
{
    return string_format("%s", attribute(attributes, name, ""));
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

static bool begin_map(TmxReader *tmx, Attributes attributes)
{
    MapReader *reader = tmx->reader;
    reader->map->infinite = strcmp(attribute(attributes, "infinite", "0"), "1") == 0;
    map_set_render_order(reader, attribute(attributes, "renderorder", ""));
    return map_check_orientation(reader, attribute(attributes, "orientation", NULL)) &&
           read_size(tmx, attributes, &reader->map->area) &&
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

// They are as in "0,0 16,-4.5".
static bool add_points(TmxReader *tmx, ShapeKind kind, Attributes attributes)
{
    map_set_shape_kind(tmx->reader, kind);
    bool ok = true;
    Span rest = span_of(attribute(attributes, "points", ""));
    for (Span word; ok && span_take_word(&rest, WHITE_SPACE, &word);) {
        char *end;
        double x = strtod(word.start, &end);
        bool has_comma = *end == ',';
        double y = has_comma ? strtod(end + 1, &end) : 0;
        ok = has_comma && end == word.start + word.length && isfinite(x) && isfinite(y)
                 ? map_add_point(tmx->reader, x, y)
                 : map_damaged(tmx->reader, "a shape's points are not pairs of numbers");
    }
    return ok;
}

static const struct {
    const char *name;
    Context outside, inside;
} nestings[] = {
    {"map", IN_NOTHING, IN_MAP},
    {"tileset", IN_NOTHING, IN_TILESET},
    {"tileset", IN_MAP, IN_TILESET},
    {"image", IN_TILESET, IN_IMAGE},
    {"tileoffset", IN_TILESET, IN_TILE_OFFSET},
    {"tile", IN_TILESET, IN_DESCRIBED_TILE},
    {"image", IN_DESCRIBED_TILE, IN_TILE_IMAGE},
    {"properties", IN_DESCRIBED_TILE, IN_PROPERTIES},
    {"objectgroup", IN_DESCRIBED_TILE, IN_TILE_SHAPES},
    {"object", IN_TILE_SHAPES, IN_TILE_SHAPE},
    {"ellipse", IN_TILE_SHAPE, IN_ELLIPSE},
    {"polygon", IN_TILE_SHAPE, IN_POLYGON},
    {"polyline", IN_TILE_SHAPE, IN_LINE},
    {"ellipse", IN_OBJECT, IN_ELLIPSE},
    {"polygon", IN_OBJECT, IN_POLYGON},
    {"polyline", IN_OBJECT, IN_LINE},
    {"template", IN_NOTHING, IN_TEMPLATE},
    {"tileset", IN_TEMPLATE, IN_TILESET},
    {"object", IN_TEMPLATE, IN_OBJECT},
    {"imagelayer", IN_MAP, IN_IMAGE_LAYER},
    {"image", IN_IMAGE_LAYER, IN_LAYER_IMAGE},
    {"group", IN_MAP, IN_GROUP},
    {"layer", IN_MAP, IN_LAYER},
    {"data", IN_LAYER, IN_DATA},
    {"chunk", IN_DATA, IN_CHUNK},
    {"tile", IN_DATA, IN_TILE},
    {"tile", IN_CHUNK, IN_TILE},
    {"objectgroup", IN_MAP, IN_OBJECT_LAYER},
    {"object", IN_OBJECT_LAYER, IN_OBJECT},
    {"properties", IN_OBJECT, IN_PROPERTIES},
    {"property", IN_PROPERTIES, IN_PROPERTY},
};

static Context context_of(const char *name, Context outside)
{
    outside = outside == IN_GROUP ? IN_MAP : outside;  // a group holds what a map does
    for (size_t i = 0; i < COUNT_OF(nestings); i++) {
        if (nestings[i].outside == outside && strcmp(nestings[i].name, name) == 0) {
            return nestings[i].inside;
        }
    }
    return IN_OTHER;
}

static bool begin_element(TmxReader *tmx, Context context, Attributes attributes)
{
    MapReader *reader = tmx->reader;
    static const Context roots[] = {IN_MAP, IN_TILESET, IN_TEMPLATE};  // by Document
    if (tmx->depth == 1 && context != roots[reader->wanted]) {
        return map_refuse_kind(reader);
    }
    Fields fields = {attributes, field_text};
    const char *name = attribute(attributes, "name", "");
    bool visible = strcmp(attribute(attributes, "visible", "1"), "0") != 0;
    if (context == IN_GROUP || context == IN_LAYER || context == IN_IMAGE_LAYER ||
        context == IN_OBJECT_LAYER) {
        map_note_looks(reader, fields, visible && context != IN_OBJECT_LAYER);
    }
    switch (context) {
    case IN_DESCRIBED_TILE: return map_describe_tile(reader, fields);
    case IN_MAP: return begin_map(tmx, attributes);
    case IN_TILESET: return map_add_tileset(reader, fields);
    case IN_IMAGE: map_set_tileset_image(reader, fields, "source", "trans"); return true;
    case IN_TILE_OFFSET: map_set_tileset_offset(reader, fields); return true;
    case IN_TILE_IMAGE: map_set_tile_image(reader, fields, "source"); return true;
    case IN_IMAGE_LAYER: return map_add_image_layer(reader, fields, name, visible);
    case IN_LAYER_IMAGE: map_set_layer_image(reader, fields, "source", "trans"); return true;
    case IN_GROUP: return map_begin_group(reader, name, visible);
    case IN_LAYER:
        tmx->layer_area = reader->map->area;
        return read_size(tmx, attributes, &tmx->layer_area) && map_begin_layer(reader, name, visible);
    case IN_DATA: return begin_data(tmx, attributes);
    case IN_CHUNK: return begin_chunk(tmx, attributes);
    case IN_TILE: return add_tile(tmx, attributes);
    case IN_OBJECT_LAYER: return map_add_object_layer(reader, name);
    case IN_OBJECT: return map_add_object(reader, fields);
    case IN_TILE_SHAPE: return map_add_shape(reader, fields);
    case IN_ELLIPSE: map_set_shape_kind(reader, SHAPE_ELLIPSE); return true;
    case IN_POLYGON: return add_points(tmx, SHAPE_POLYGON, attributes);
    case IN_LINE: return add_points(tmx, SHAPE_LINE, attributes);
    case IN_PROPERTY: buffer_truncate(&tmx->text, 0); return map_add_property(reader, fields);
    default: return true;
    }
}

// A string of several lines is the element's content, in place of its "value".
static void end_property(TmxReader *tmx)
{
    const MapObject *object = tmx->reader->owner;
    MapProperty *property = &object->properties[object->property_count - 1];
    if (!*property->value && strcmp(property->type, "string") == 0) {
        free(property->value);
        property->value = string_format("%s", buffer_text(&tmx->text));
    }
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
    case IN_PROPERTY: end_property(tmx); return true;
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

static void on_start(void *context, const XML_Char *name, const XML_Char **attributes)
{
    TmxReader *tmx = context;
    note_place(tmx);
    if (tmx->depth == MAX_XML_DEPTH) {
        stop_unless(tmx, map_damaged(tmx->reader, "its elements nest over 256 deep"));
        return;
    }
    Context inside = context_of(name, tmx->contexts[tmx->depth]);
    tmx->contexts[++tmx->depth] = inside;
    stop_unless(tmx, begin_element(tmx, inside, attributes));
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
    Context inside = tmx->contexts[tmx->depth];
    if (inside == IN_DATA || inside == IN_CHUNK || inside == IN_PROPERTY) {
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
        diag_error(reader->diag, reader->place, "this is not valid XML: %s",
                   XML_ErrorString(XML_GetErrorCode(tmx.parser)));
        diag_help(reader->diag, "save it again from Tiled, or as UTF-8 if you edited it");
    }
    XML_ParserFree(tmx.parser);
    buffer_free(&tmx.compression);
    buffer_free(&tmx.text);
    return ok;
}
