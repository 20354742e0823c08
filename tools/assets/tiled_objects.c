// Places a map's objects. As in Tiled, what an object does not say comes from its template, and then from
// its tile.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "tools/assets/tiled_scene.h"

enum { MAX_OBJECTS = 10000, MAX_PROPERTIES = 256, MAX_TEMPLATE_POINTS = 1024 };

// The template that was read last, as neighbours tend to share one.
typedef struct Template {
    const char *name;
    char *path;
    TileMap holder;
} Template;

static void forget_template(Template *template)
{
    free(template->path);
    tile_map_free(&template->holder);
    *template = (Template){0};
}

static bool read_template(const TiledScene *tiled, Template *template, const char *name)
{
    if (template->name && strcmp(template->name, name) == 0) {
        return true;
    }
    forget_template(template);
    template->name = name;
    template->path = tiled_find_file(tiled, tiled->path, name, "template");
    Buffer content = {0};
    Source source;
    bool ok =
        template->path &&
        file_reader_read(&tiled->files, template->path, MAP_MAX_FILE_SIZE, &content, &source, tiled->diag) &&
        object_template_parse(&template->holder, &source, tiled->diag);
    buffer_free(&content);
    return ok && (template->holder.objects->shapes->point_count <= MAX_TEMPLATE_POINTS ||
                  diag_error(tiled->diag, place_file(template->path),
                             "a template's shape may have at most %d points", MAX_TEMPLATE_POINTS));
}

// A template numbers tiles by itself. Returns the map's ID for its tile, or 0 if the map has none.
static uint32_t tile_of_template(const TiledScene *tiled, const Template *template)
{
    uint32_t cell = template->holder.objects[0].cell, id = 0;
    const Tileset *tileset = tile_map_tileset(&template->holder, cell);
    char *home = tileset ? path_beside(template->path, tileset->source) : NULL;
    for (size_t i = 0; home && i < tiled->map.tileset_count; i++) {
        if (file_is_same(home, tiled->homes[i])) {
            id = tiled->map.tilesets[i].first_id + (cell & CELL_ID) - tileset->first_id;
        }
    }
    free(home);
    return id;
}

// Moves a tile's corner from where it would be if it stood on its bottom left, as it does by default.
static void align(const Tileset *tileset, double width, double height, double *x, double *y)
{
    const char *point = tileset ? tileset->alignment : "";
    if (*point && strcmp(point, "unspecified") != 0) {
        *x -= strstr(point, "left") ? 0 : strstr(point, "right") ? width : width / 2;
        *y += strstr(point, "bottom") ? 0 : strstr(point, "top") ? height : height / 2;
    }
}

static bool to_word(const TiledScene *tiled, const MapObject *object, const char *what, double number,
                    int *word)
{
    if (!(number >= INT16_MIN && number <= UINT16_MAX)) {
        diag_error(tiled->diag, place_file(tiled->path), "\"%s\" of object %" PRIu32 " is %g", what,
                   object->id, number);
        diag_help(tiled->diag, "a game gets it in 16 bits, so keep it from %d to %d", INT16_MIN, UINT16_MAX);
        return false;
    }
    *word = (int)floor(number + 0.5);
    return true;
}

static bool read_number(const TiledScene *tiled, const MapObject *object, const MapProperty *property,
                        int *value)
{
    double number = strcmp(property->value, "true") == 0 ? 1 : strtod(property->value, NULL);
    if (!to_word(tiled, object, property->name, number, value)) {
        return false;
    }
    if (*value != number) {
        diag_warning(tiled->diag, place_file(tiled->path),
                     "\"%s\" of object %" PRIu32 " is %g, and becomes %d", property->name, object->id, number,
                     *value);
        diag_help(tiled->diag, "a game gets whole numbers, so count in a smaller unit");
    }
    return true;
}

// Of two values for a property, the later counts.
static bool add_properties(const TiledScene *tiled, const MapObject *object, const MapObject *giver,
                           PlacedObject *placed, Arena *memory)
{
    for (size_t i = 0; giver && i < giver->property_count; i++) {
        const MapProperty *given = &giver->properties[i];
        Span type = span_of(given->type);
        PlacedProperty property = {0};
        if (!type.length || span_is(type, "string")) {
            property.text = arena_string(memory, span_of(given->value));
        } else if (!span_is(type, "int") && !span_is(type, "float") && !span_is(type, "bool")) {
            continue;
        } else if (!read_number(tiled, object, given, &property.value)) {
            return false;
        }
        property.name = arena_string(memory, span_of(given->name));
        size_t place = 0;
        while (place < placed->property_count && strcmp(placed->properties[place].name, given->name) != 0) {
            place++;
        }
        placed->properties[place] = property;
        placed->property_count += place == placed->property_count;
    }
    return true;
}

static bool gather_properties(const TiledScene *tiled, const MapObject *object, const MapObject *model,
                              const MapObject *tile, PlacedObject *placed, Arena *memory)
{
    size_t count =
        object->property_count + (model ? model->property_count : 0) + (tile ? tile->property_count : 0);
    if (count > MAX_PROPERTIES) {
        diag_error(tiled->diag, place_file(tiled->path),
                   "object %" PRIu32 " has %zu properties, and the limit is %d", object->id, count,
                   MAX_PROPERTIES);
        diag_help(tiled->diag, "those of its template and its tile count too; remove some");
        return false;
    }
    placed->properties = arena_new(memory, count, sizeof(PlacedProperty));
    return add_properties(tiled, object, tile, placed, memory) &&
           add_properties(tiled, object, model, placed, memory) &&
           add_properties(tiled, object, object, placed, memory);
}

// The outline of an object or else of its template, turned about the position that Tiled shows for it.
static MapShape place_shape(const MapObject *object, const MapObject *model, Arena *memory)
{
    MapShape shape = object->shapes->kind == SHAPE_RECTANGLE ? *model->shapes : *object->shapes;
    shape.rotation = object->shapes->rotation != 0 ? object->shapes->rotation : model->shapes->rotation;
    if (shape.point_count > 0) {
        shape.points = memcpy(arena_new(memory, shape.point_count, sizeof(Offset)), shape.points,
                              shape.point_count * sizeof(Offset));
    }
    return shape;
}

static bool place_object(const TiledScene *tiled, const MapObject *object, const Template *template,
                         PlacedObject *placed, Arena *memory)
{
    const MapObject *model = template ? template->holder.objects : object;
    double width = object->width != 0 ? object->width : model->width;
    double height = object->height != 0 ? object->height : model->height;
    double x = object->x - (double)(tiled->area.x * tiled->map.tile_width);
    double y = object->y - (double)(tiled->area.y * tiled->map.tile_height);
    Offset origin = {x, y + (object->cell ? object->height : 0)};
    // A tile stands on its position. The reader has allowed for as much of that as the object itself says.
    y -= (object->cell || model->cell ? height : 0) - (object->cell ? object->height : 0);
    uint32_t id = object->cell || !template ? object->cell & CELL_ID : tile_of_template(tiled, template);
    const MapObject *tile = tile_map_description(&tiled->map, id);
    align(tile_map_tileset(&tiled->map, id), width, height, &x, &y);
    placed->shape = place_shape(object, model, memory);
    placed->shape.origin = origin;
    placed->shape.corner = (Offset){x - origin.x, y - origin.y};
    placed->shape.size = (Offset){width, height};

    const char *type = *object->type ? object->type : *model->type || !tile ? model->type : tile->type;
    placed->name = arena_string(memory, span_of(*object->name ? object->name : model->name));
    placed->type = arena_string(memory, span_of(type));
    return to_word(tiled, object, "x", x, &placed->x) && to_word(tiled, object, "y", y, &placed->y) &&
           to_word(tiled, object, "width", width, &placed->width) &&
           to_word(tiled, object, "height", height, &placed->height) &&
           to_word(tiled, object, "tile", id, &placed->tile) &&
           gather_properties(tiled, object, template ? model : NULL, tile, placed, memory);
}

bool tiled_place_objects(const TiledScene *tiled, Arena *memory, PlacedObject **objects)
{
    if (tiled->map.object_count > MAX_OBJECTS) {
        diag_error(tiled->diag, place_file(tiled->path), "the map has %zu objects, and the limit is %d",
                   tiled->map.object_count, MAX_OBJECTS);
        diag_help(tiled->diag, "split it, or make some of them tiles of a layer");
        return false;
    }
    *objects = arena_new(memory, tiled->map.object_count, sizeof(PlacedObject));
    Template template = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < tiled->map.object_count; i++) {
        const MapObject *object = &tiled->map.objects[i];
        bool has_template = *object->template_path;
        ok = (!has_template || read_template(tiled, &template, object->template_path)) &&
             place_object(tiled, object, has_template ? &template : NULL, &(*objects)[i], memory);
    }
    forget_template(&template);
    return ok;
}
