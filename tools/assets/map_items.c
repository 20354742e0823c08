// What a Tiled map holds besides cells: tilesets, image layers, and objects with their properties.
#include <math.h>
#include <string.h>

#include "tools/assets/layer_names.h"
#include "tools/assets/map_reader.h"

static char *text_of(Fields fields, const char *name)
{
    return fields.text(fields.holder, name);
}

static double number_of(Fields fields, const char *name)
{
    char *text = text_of(fields, name);
    double number = strtod(text, NULL);
    free(text);
    return isfinite(number) ? number : 0;
}

static uint32_t whole_number_of(Fields fields, const char *name)
{
    double number = number_of(fields, name);
    return number >= 0 && number <= UINT32_MAX ? (uint32_t)number : 0;
}

static bool flag_of(Fields fields, const char *name)
{
    char *text = text_of(fields, name);
    bool set = strcmp(text, "1") == 0 || strcmp(text, "true") == 0;
    free(text);
    return set;
}

static void replace_text(char **text, Fields fields, const char *name)
{
    free(*text);
    *text = text_of(fields, name);
}

static void replace_colour(char **colour, Fields fields, const char *name)
{
    char *text = text_of(fields, name);
    free(*colour);
    *colour = string_format("%s", text + (*text == '#'));
    free(text);
}

static bool count_item(MapReader *reader)
{
    return ++reader->item_count <= MAP_MAX_ITEMS ||
           diag_error(reader->diag, reader->place,
                      "the map has too many tilesets, objects, points and properties: the limit is %d in all",
                      MAP_MAX_ITEMS);
}

bool map_add_tileset(MapReader *reader, Fields fields)
{
    uint32_t first_id = reader->wanted == DOCUMENT_TILESET ? 1 : whole_number_of(fields, "firstgid");
    if (first_id < 1 || first_id >= CELL_HEXAGONAL_TURN) {
        return map_damaged(reader, "a tileset has no proper \"firstgid\"");
    }
    TileMap *map = reader->map;
    map->tilesets =
        memory_grow(map->tilesets, &reader->tileset_capacity, map->tileset_count + 1, sizeof(Tileset));
    char *render_size = text_of(fields, "tilerendersize");
    map->tilesets[map->tileset_count++] = (Tileset){
        .first_id = first_id,
        .source = text_of(fields, "source"),
        .image = memory_new(1, 1),
        .colour_key = memory_new(1, 1),
        .tile_width = whole_number_of(fields, "tilewidth"),
        .tile_height = whole_number_of(fields, "tileheight"),
        .margin = whole_number_of(fields, "margin"),
        .spacing = whole_number_of(fields, "spacing"),
        .columns = whole_number_of(fields, "columns"),
        .tile_count = whole_number_of(fields, "tilecount"),
        .scaled = strcmp(render_size, "grid") == 0,
        .alignment = text_of(fields, "objectalignment"),
    };
    free(render_size);
    reader->described_capacity = 0;
    return count_item(reader);
}

void map_set_tileset_image(MapReader *reader, Fields fields, const char *path_field, const char *key_field)
{
    Tileset *tileset = &reader->map->tilesets[reader->map->tileset_count - 1];
    replace_text(&tileset->image, fields, path_field);
    replace_colour(&tileset->colour_key, fields, key_field);
}

void map_set_tileset_offset(MapReader *reader, Fields fields)
{
    Tileset *tileset = &reader->map->tilesets[reader->map->tileset_count - 1];
    tileset->offset = (Offset){number_of(fields, "x"), number_of(fields, "y")};
}

bool map_add_image_layer(MapReader *reader, Fields fields, const char *name, bool visible)
{
    TileMap *map = reader->map;
    char *path = map_new_layer_path(reader, name);
    if (!path) {
        return false;
    }
    map->image_layers = memory_grow(map->image_layers, &reader->image_layer_capacity,
                                    map->image_layer_count + 1, sizeof(ImageLayer));
    map->image_layers[map->image_layer_count++] = (ImageLayer){
        .path = path,
        .image = memory_new(1, 1),
        .colour_key = memory_new(1, 1),
        .layers_below = map->layer_count,
        .shown = visible && reader->shown_depth == reader->group_depth,
        .repeats_across = flag_of(fields, "repeatx"),
        .repeats_down = flag_of(fields, "repeaty"),
        .offset = reader->offset,
    };
    return true;
}

void map_set_layer_image(MapReader *reader, Fields fields, const char *path_field, const char *key_field)
{
    ImageLayer *layer = &reader->map->image_layers[reader->map->image_layer_count - 1];
    replace_text(&layer->image, fields, path_field);
    replace_colour(&layer->colour_key, fields, key_field);
}

bool map_add_object_layer(MapReader *reader, const char *name)
{
    TileMap *map = reader->map;
    char *path = map_new_layer_path(reader, name);
    if (path) {
        map->object_layers = memory_grow(map->object_layers, &reader->object_layer_capacity,
                                         map->object_layer_count + 1, sizeof path);
        map->object_layers[map->object_layer_count++] = path;
    }
    return path != NULL;
}

static MapObject object_of(Fields fields)
{
    MapObject object = {
        .name = text_of(fields, "name"),
        .type = text_of(fields, "type"),
        .template_path = text_of(fields, "template"),
        .id = whole_number_of(fields, "id"),
        .cell = whole_number_of(fields, "gid") & ~CELL_HEXAGONAL_TURN,
        .x = number_of(fields, "x"),
        .y = number_of(fields, "y"),
        .width = number_of(fields, "width"),
        .height = number_of(fields, "height"),
    };
    if (!*object.type) {  // Tiled 1.9 alone has another name for it
        free(object.type);
        object.type = text_of(fields, "class");
    }
    object.y -= object.cell ? object.height : 0;  // Tiled places a tile by its bottom left
    return object;
}

bool map_describe_tile(MapReader *reader, Fields fields)
{
    Tileset *tileset = &reader->map->tilesets[reader->map->tileset_count - 1];
    tileset->described = memory_grow(tileset->described, &reader->described_capacity,
                                     tileset->described_count + 1, sizeof(MapObject));
    reader->owner = &tileset->described[tileset->described_count++];
    *reader->owner = object_of(fields);
    reader->property_capacity = reader->shape_capacity = 0;
    return count_item(reader);
}

bool map_add_shape(MapReader *reader, Fields fields)
{
    MapObject *owner = reader->owner;
    owner->shapes =
        memory_grow(owner->shapes, &reader->shape_capacity, owner->shape_count + 1, sizeof(MapShape));
    owner->shapes[owner->shape_count++] = (MapShape){
        .origin = {number_of(fields, "x"), number_of(fields, "y")},
        .rotation = number_of(fields, "rotation"),
        .size = {number_of(fields, "width"), number_of(fields, "height")},
    };
    reader->point_capacity = 0;
    return count_item(reader);
}

static MapShape *last_shape(const MapReader *reader)
{
    return &reader->owner->shapes[reader->owner->shape_count - 1];
}

void map_set_shape_kind(MapReader *reader, ShapeKind kind)
{
    last_shape(reader)->kind = kind;
}

bool map_add_point(MapReader *reader, double x, double y)
{
    MapShape *shape = last_shape(reader);
    shape->points =
        memory_grow(shape->points, &reader->point_capacity, shape->point_count + 1, sizeof(Offset));
    shape->points[shape->point_count++] = (Offset){x, y};
    return count_item(reader);
}

void map_set_tile_image(MapReader *reader, Fields fields, const char *path_field)
{
    replace_text(&reader->owner->image, fields, path_field);
}

int map_compare_ids(const void *first, const void *second)
{
    const MapObject *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

bool map_add_object(MapReader *reader, Fields fields)
{
    TileMap *map = reader->map;
    MapObject object = object_of(fields);
    object.x += reader->offset.x;
    object.y += reader->offset.y;
    object.layer = map->object_layer_count ? map->object_layers[map->object_layer_count - 1] : "";
    map->objects = memory_grow(map->objects, &reader->object_capacity, map->object_count + 1, sizeof object);
    reader->owner = &map->objects[map->object_count++];
    *reader->owner = object;
    reader->property_capacity = reader->shape_capacity = 0;
    return map_add_shape(reader, fields);
}

bool map_add_property(MapReader *reader, Fields fields)
{
    MapProperty property = {text_of(fields, "name"), text_of(fields, "type"), text_of(fields, "value")};
    if (!*property.type) {
        free(property.type);
        property.type = string_format("string");
    }
    MapObject *object = reader->owner;
    object->properties = memory_grow(object->properties, &reader->property_capacity,
                                     object->property_count + 1, sizeof property);
    object->properties[object->property_count++] = property;
    return count_item(reader);
}

void map_set_render_order(MapReader *reader, const char *order)
{
    reader->map->drawn_leftward = strstr(order, "left") != NULL;
    reader->map->drawn_upward = strstr(order, "up") != NULL;
}

void map_note_looks(MapReader *reader, Fields fields, bool drawn)
{
    Offset outer = reader->group_offsets[reader->group_depth];
    reader->offset = (Offset){outer.x + number_of(fields, "offsetx"), outer.y + number_of(fields, "offsety")};
    char *opacity = text_of(fields, "opacity"), *tint = text_of(fields, "tintcolor");
    if (drawn && reader->shown_depth == reader->group_depth &&
        ((*opacity && number_of(fields, "opacity") < 1) || *tint)) {
        reader->map->unread = "a layer's opacity or tint";
        char *name = text_of(fields, "name");
        reader->map->unread_in_scenery |= !layer_is_collision(span_of(name));
        free(name);
    }
    free(opacity);
    free(tint);
}

static void free_object(MapObject *object)
{
    for (size_t i = 0; i < object->property_count; i++) {
        free(object->properties[i].name);
        free(object->properties[i].type);
        free(object->properties[i].value);
    }
    for (size_t i = 0; i < object->shape_count; i++) {
        free(object->shapes[i].points);
    }
    free(object->shapes);
    free(object->properties);
    free(object->name);
    free(object->type);
    free(object->template_path);
    free(object->image);
}

void map_free_items(TileMap *map)
{
    for (size_t i = 0; i < map->tileset_count; i++) {
        for (size_t k = 0; k < map->tilesets[i].described_count; k++) {
            free_object(&map->tilesets[i].described[k]);
        }
        free(map->tilesets[i].described);
        free(map->tilesets[i].source);
        free(map->tilesets[i].image);
        free(map->tilesets[i].colour_key);
        free(map->tilesets[i].alignment);
    }
    for (size_t i = 0; i < map->image_layer_count; i++) {
        free(map->image_layers[i].path);
        free(map->image_layers[i].image);
        free(map->image_layers[i].colour_key);
    }
    for (size_t i = 0; i < map->object_count; i++) {
        free_object(&map->objects[i]);
    }
    for (size_t i = 0; i < map->object_layer_count; i++) {
        free(map->object_layers[i]);
    }
    free(map->tilesets);
    free(map->objects);
    free(map->image_layers);
    free(map->object_layers);
}
