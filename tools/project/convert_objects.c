// Converts a map's objects. As in Tiled, what an object does not say comes from its template, and then from
// its tile.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "tools/project/files.h"
#include "tools/project/tiled.h"

enum { MAX_OBJECTS = 10000 };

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

static bool read_template(Asset *asset, Template *template, const char *name)
{
    if (template->name && strcmp(template->name, name) == 0) {
        return true;
    }
    forget_template(template);
    template->name = name;
    template->path = tiled_find_file(asset, asset->path, name, "template");
    Buffer content = {0};
    Source source;
    bool ok = template->path &&
              asset_read_text(asset, template->path, MAP_MAX_FILE_SIZE, &content, &source) &&
              object_template_parse(&template->holder, &source, &asset->diag);
    buffer_free(&content);
    return ok;
}

// A template numbers tiles by itself. Returns the map's ID for its tile, or 0 if the map has none.
static uint32_t tile_of_template(const TiledMap *tiled, const Template *template)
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

static bool to_word(Asset *asset, const MapObject *object, const char *what, double number, int *word)
{
    if (!(number >= INT16_MIN && number <= UINT16_MAX)) {
        diag_error(&asset->diag, place_file(asset->path), "\"%s\" of object %" PRIu32 " is %g", what,
                   object->id, number);
        diag_help(&asset->diag, "a game gets it in 16 bits, so keep it from %d to %d", INT16_MIN, UINT16_MAX);
        return false;
    }
    *word = (int)floor(number + 0.5);
    return true;
}

static bool add_properties(Asset *asset, const MapObject *object, const MapObject *giver)
{
    for (size_t i = 0; giver && i < giver->property_count; i++) {
        const MapProperty *property = &giver->properties[i];
        if (!word_is_among(span_of(property->type), "int float bool")) {
            continue;
        }
        double number = strcmp(property->value, "true") == 0 ? 1 : strtod(property->value, NULL);
        Part *part = asset_add_part(asset, PART_PROPERTY, span_of(property->name));
        if (!to_word(asset, object, property->name, number, &part->facts.value)) {
            return false;
        }
        if (part->facts.value != number) {
            diag_warning(&asset->diag, place_file(asset->path),
                         "\"%s\" of object %" PRIu32 " is %g, and becomes %d", property->name, object->id,
                         number, part->facts.value);
            diag_help(&asset->diag, "a game gets whole numbers, so count in a smaller unit");
        }
    }
    return true;
}

static bool add_object(const TiledMap *tiled, const MapObject *object, const Template *template)
{
    Asset *asset = tiled->asset;
    const MapObject *model = template ? template->holder.objects : object;
    double width = object->width != 0 ? object->width : model->width;
    double height = object->height != 0 ? object->height : model->height;
    double x = object->x - (double)(tiled->area.x * tiled->map.tile_width);
    double y = object->y - (double)(tiled->area.y * tiled->map.tile_height);
    // A tile stands on its position. The reader has allowed for as much of that as the object itself says.
    y -= (object->cell || model->cell ? height : 0) - (object->cell ? object->height : 0);
    uint32_t id = object->cell || !template ? object->cell & CELL_ID : tile_of_template(tiled, template);
    const MapObject *tile = tile_map_description(&tiled->map, id);
    align(tile_map_tileset(&tiled->map, id), width, height, &x, &y);

    Part *part = asset_add_part(asset, PART_OBJECT, span_of(*object->name ? object->name : model->name));
    buffer_printf(&part->type, "%s",
                  *object->type           ? object->type
                  : *model->type || !tile ? model->type
                                          : tile->type);
    PartFacts *facts = &part->facts;
    // Of two values for a property, the later counts.
    return to_word(asset, object, "x", x, &facts->x) && to_word(asset, object, "y", y, &facts->y) &&
           to_word(asset, object, "width", width, &facts->width) &&
           to_word(asset, object, "height", height, &facts->height) &&
           to_word(asset, object, "tile", id, &facts->value) && add_properties(asset, object, tile) &&
           add_properties(asset, object, template ? model : NULL) && add_properties(asset, object, object);
}

bool convert_objects(const TiledMap *tiled)
{
    Asset *asset = tiled->asset;
    if (tiled->map.object_count > MAX_OBJECTS) {
        diag_error(&asset->diag, place_file(asset->path), "the map has %zu objects, and the limit is %d",
                   tiled->map.object_count, MAX_OBJECTS);
        diag_help(&asset->diag, "split it, or make some of them tiles of a layer");
        return false;
    }
    asset_add_part(asset, PART_OBJECTS, span_of(""))->facts.count = (int)tiled->map.object_count;
    Template template = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < tiled->map.object_count; i++) {
        const MapObject *object = &tiled->map.objects[i];
        ok = *object->template_path ? read_template(asset, &template, object->template_path) &&
                                          add_object(tiled, object, &template)
                                    : add_object(tiled, object, NULL);
    }
    forget_template(&template);
    return ok;
}
