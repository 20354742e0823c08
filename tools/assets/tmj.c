// Reads Tiled's JSON maps with jansson, after the "JSON Map Format" page of Tiled's manual.
#include <jansson.h>
#include <math.h>
#include <string.h>

#include "tools/assets/map_reader.h"

enum { MAX_VALUES = 1 << 23, MAX_HOLDERS = 1 << 20 };  // the latter are strings, lists and objects

static const char *string_at(const json_t *object, const char *key, const char *absent)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : absent;
}

static char *field_text(const void *object, const char *key)
{
    const json_t *json = json_object_get(object, key);
    if (json_is_number(json)) {
        return string_format("%.15g", json_number_value(json));
    }
    return string_format("%s", json_is_boolean(json) ? (json_is_true(json) ? "true" : "false")
                                                     : string_at(object, key, ""));
}

static Fields fields_of(const json_t *object)
{
    return (Fields){object, field_text};
}

static bool is_visible(const json_t *layer)
{
    return !json_is_false(json_object_get(layer, "visible"));
}

static bool to_whole_number(const json_t *json, int64_t *value)
{
    double number = json_number_value(json);
    if (!json_is_number(json) || fabs(number) > UINT32_MAX || number != floor(number)) {
        return false;
    }
    *value = (int64_t)number;
    return true;
}

// Without the key, `*value` stays as it is.
static bool read_number(MapReader *reader, const json_t *object, const char *key, int64_t *value)
{
    const json_t *json = json_object_get(object, key);
    return !json || to_whole_number(json, value) ||
           diag_error(reader->diag, reader->place, "a \"%s\" in the map is not a whole number of 32 bits",
                      key);
}

static bool read_size(MapReader *reader, const json_t *object, Area *area)
{
    return read_number(reader, object, "width", &area->width) &&
           read_number(reader, object, "height", &area->height);
}

static bool parse_cells(MapReader *reader, const json_t *layer, const json_t *data, Area area)
{
    if (json_is_string(data)) {
        return map_add_base64_chunk(reader, area, span_of(json_string_value(data)),
                                    string_at(layer, "compression", ""));
    }
    for (size_t i = 0; i < json_array_size(data); i++) {
        int64_t cell;
        if (!to_whole_number(json_array_get(data, i), &cell) || cell < 0) {
            return diag_error(reader->diag, reader->place,
                              "item %zu in the data of layer \"%s\" is not a tile's ID", i + 1,
                              string_at(layer, "name", ""));
        }
        map_add_cell(reader, (uint32_t)cell);
    }
    return map_end_chunk(reader, area);
}

static bool parse_tile_layer(MapReader *reader, const json_t *layer, Area area)
{
    if (!map_begin_layer(reader, string_at(layer, "name", ""), is_visible(layer))) {
        return false;
    }
    const json_t *chunks = json_object_get(layer, "chunks"), *data = json_object_get(layer, "data");
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        const json_t *chunk = json_array_get(chunks, i);
        Area part = {0};
        if (!read_number(reader, chunk, "x", &part.x) || !read_number(reader, chunk, "y", &part.y) ||
            !read_size(reader, chunk, &part) ||
            !parse_cells(reader, layer, json_object_get(chunk, "data"), part)) {
            return false;
        }
    }
    bool is_whole = !chunks && (data || !reader->map->infinite);
    if (is_whole && (!read_size(reader, layer, &area) || !parse_cells(reader, layer, data, area))) {
        return false;
    }
    return map_end_layer(reader);
}

static bool parse_properties(MapReader *reader, const json_t *owner)
{
    const json_t *properties = json_object_get(owner, "properties");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(properties); i++) {
        ok = map_add_property(reader, fields_of(json_array_get(properties, i)));
    }
    return ok;
}

static bool parse_outline(MapReader *reader, const json_t *object)
{
    const json_t *polygon = json_object_get(object, "polygon");
    const json_t *points = polygon ? polygon : json_object_get(object, "polyline");
    if (points) {
        map_set_shape_kind(reader, polygon ? SHAPE_POLYGON : SHAPE_LINE);
    } else if (json_is_true(json_object_get(object, "ellipse"))) {
        map_set_shape_kind(reader, SHAPE_ELLIPSE);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        ok = map_add_point(reader, json_number_value(json_object_get(point, "x")),
                           json_number_value(json_object_get(point, "y")));
    }
    return ok;
}

static bool parse_tile_shapes(MapReader *reader, const json_t *tile)
{
    const json_t *shapes = json_object_get(json_object_get(tile, "objectgroup"), "objects");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(shapes); i++) {
        const json_t *shape = json_array_get(shapes, i);
        ok = map_add_shape(reader, fields_of(shape)) && parse_outline(reader, shape);
    }
    return ok;
}

static bool parse_object(MapReader *reader, const json_t *object)
{
    return map_add_object(reader, fields_of(object)) && parse_outline(reader, object) &&
           parse_properties(reader, object);
}

static bool parse_object_layer(MapReader *reader, const json_t *layer)
{
    bool ok = map_add_object_layer(reader, string_at(layer, "name", ""));
    const json_t *objects = json_object_get(layer, "objects");
    for (size_t i = 0; ok && i < json_array_size(objects); i++) {
        ok = parse_object(reader, json_array_get(objects, i));
    }
    return ok;
}

static bool parse_layers(MapReader *reader, const json_t *holder, Area area)
{
    const json_t *layers = json_object_get(holder, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        const json_t *layer = json_array_get(layers, i);
        const char *type = string_at(layer, "type", "");
        map_note_looks(reader, fields_of(layer), is_visible(layer) && strcmp(type, "objectgroup") != 0);
        if (strcmp(type, "imagelayer") == 0) {
            if (!map_add_image_layer(reader, fields_of(layer), string_at(layer, "name", ""),
                                     is_visible(layer))) {
                return false;
            }
            map_set_layer_image(reader, fields_of(layer), "image", "transparentcolor");
        }
        if (strcmp(type, "tilelayer") == 0 && !parse_tile_layer(reader, layer, area)) {
            return false;
        }
        if (strcmp(type, "objectgroup") == 0 && !parse_object_layer(reader, layer)) {
            return false;
        }
        if (strcmp(type, "group") == 0) {
            if (!map_begin_group(reader, string_at(layer, "name", ""), is_visible(layer)) ||
                !parse_layers(reader, layer, area)) {
                return false;
            }
            map_end_group(reader);
        }
    }
    return true;
}

static bool parse_tileset(MapReader *reader, const json_t *tileset)
{
    if (!map_add_tileset(reader, fields_of(tileset))) {
        return false;
    }
    map_set_tileset_image(reader, fields_of(tileset), "image", "transparentcolor");
    map_set_tileset_offset(reader, fields_of(json_object_get(tileset, "tileoffset")));
    const json_t *tiles = json_object_get(tileset, "tiles");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        ok = map_describe_tile(reader, fields_of(tile)) && parse_properties(reader, tile) &&
             parse_tile_shapes(reader, tile);
        map_set_tile_image(reader, fields_of(tile), "image");
    }
    return ok;
}

static bool parse_map(MapReader *reader, const json_t *root)
{
    bool is_map = json_is_array(json_object_get(root, "layers"));
    const json_t *object = json_object_get(root, "object"), *tileset = json_object_get(root, "tileset");
    if (reader->wanted == DOCUMENT_TEMPLATE && object) {
        return (!tileset || parse_tileset(reader, tileset)) && parse_object(reader, object);
    }
    if (reader->wanted == DOCUMENT_TILESET && !is_map && json_object_get(root, "tilewidth")) {
        return parse_tileset(reader, root);
    }
    if (reader->wanted != DOCUMENT_MAP || !is_map) {
        return map_refuse_kind(reader);
    }
    TileMap *map = reader->map;
    map->infinite = json_is_true(json_object_get(root, "infinite"));
    map_set_render_order(reader, string_at(root, "renderorder", ""));
    bool ok = map_check_orientation(reader, string_at(root, "orientation", NULL)) &&
              read_size(reader, root, &map->area) &&
              read_number(reader, root, "tilewidth", &map->tile_width) &&
              read_number(reader, root, "tileheight", &map->tile_height);
    const json_t *tilesets = json_object_get(root, "tilesets");
    for (size_t i = 0; ok && i < json_array_size(tilesets); i++) {
        ok = parse_tileset(reader, json_array_get(tilesets, i));
    }
    return ok && parse_layers(reader, root, map->area);
}

// jansson holds the whole file at once, in up to 80 times its size. A count of its marks bounds that.
static bool check_size(MapReader *reader, Span text)
{
    size_t counts[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < text.length; i++) {
        counts[(uint8_t)text.start[i]]++;
    }
    if (counts[','] < MAX_VALUES && counts['"'] / 2 + counts['['] + counts['{'] <= MAX_HOLDERS) {
        return true;
    }
    diag_error(reader->diag, reader->place,
               "the file is too large for JSON: the limit is %d values, of which %d may be strings, lists or "
               "objects",
               MAX_VALUES, MAX_HOLDERS);
    diag_help(reader->diag,
              "choose a compressed Tile Layer Format under Map > Map Properties, or save it as TMX");
    return false;
}

bool tmj_parse(MapReader *reader)
{
    Span text = reader->source->text;
    if (!check_size(reader, text)) {
        return false;
    }
    json_error_t error;
    json_t *root = json_loadb(text.start, text.length, 0, &error);
    if (!root) {
        size_t at = error.position > 0 ? (size_t)error.position - 1 : 0;
        diag_error(reader->diag, place_in(reader->source, (Span){text.start + at, 0}),
                   "this is not valid JSON: %s", error.text);
        diag_help(reader->diag, "save it again from Tiled, or as UTF-8 if you edited it");
        return false;
    }
    bool ok = parse_map(reader, root);
    json_decref(root);
    return ok;
}
