// Converts a Tiled map: its visible layers into pictures, each layer into a grid of tile IDs, and its
// objects.
#include <inttypes.h>
#include <string.h>

#include "core/bytes.h"
#include "tools/assets/layer_names.h"
#include "tools/assets/tiled_scene.h"
#include "tools/project/asset.h"

enum { MAX_GRID_SIDE = 4096 };

static bool read_input(void *asset, const char *path, size_t limit, Buffer *content, Source *source)
{
    return source ? asset_read_text(asset, path, limit, content, source)
                  : asset_read(asset, path, limit, content);
}

static void note_missing(void *asset, const char *path)
{
    asset_add_input(asset, path);
}

FileReader asset_file_reader(Asset *asset)
{
    return (FileReader){read_input, note_missing, asset};
}

// ---- Pictures

typedef struct Plane {
    const TiledScene *tiled;
    LayerChoice *choice;
} Plane;

static bool shows_behind(const char *path, bool shown)
{
    return shown && !layer_is_in_front(span_of(path));
}

static bool shows_in_front(const char *path, bool shown)
{
    return shown && layer_is_in_front(span_of(path));
}

static void draw_plane(const void *context, Drawing *band, int top)
{
    const Plane *plane = context;
    tiled_draw(plane->tiled, plane->choice, band, top);
}

static bool convert_plane(Asset *asset, TiledScene *tiled, bool in_front)
{
    Plane plane = {tiled, in_front ? shows_in_front : shows_behind};
    Scenery scenery = {tiled->area.width * tiled->map.tile_width, tiled->area.height * tiled->map.tile_height,
                       draw_plane, &plane, in_front};
    size_t layers;
    return tiled_prepare(tiled, plane.choice, &layers) &&
           ((in_front && layers == 0) || convert_scenery(asset, &scenery));
}

// ---- Grids and objects

static bool add_grid(Asset *asset, const TiledScene *tiled, const TileLayer *layer)
{
    Area area = tiled->area, own = layer->area;
    Part *part = asset_add_part(asset, PART_GRID, span_of(layer->path));
    part->facts =
        (PartFacts){PART_GRID, .width = (int)tiled->map.tile_width, .height = (int)tiled->map.tile_height,
                    .columns = (int)area.width, .rows = (int)area.height};
    size_t size = (size_t)(2 * area.width * area.height);
    uint8_t *table = memset(buffer_extend(&part->table, size), 0, size);
    for (int64_t i = 0; i < (int64_t)layer->cell_count; i++) {
        int64_t column = own.x - area.x + i % own.width, row = own.y - area.y + i / own.width;
        if ((layer->cells[i] & CELL_ID) > UINT16_MAX) {
            diag_error(&asset->diag, place_file(asset->path), "its tilesets have over %d tiles", UINT16_MAX);
            diag_help(&asset->diag, "remove the tilesets that it does not use");
            return false;
        }
        write_le16(table + 2 * (row * area.width + column), (uint16_t)layer->cells[i]);
    }
    return true;
}

void convert_objects(Asset *asset, const PlacedObject *objects, size_t count)
{
    asset_add_part(asset, PART_OBJECTS, span_of(""))->facts.count = (int)count;
    for (size_t i = 0; i < count; i++) {
        const PlacedObject *object = &objects[i];
        Part *part = asset_add_part(asset, PART_OBJECT, span_of(object->name));
        buffer_printf(&part->type, "%s", object->type);
        part->facts = (PartFacts){PART_OBJECT,   object->x,      object->y,
                                  object->width, object->height, .value = object->tile};
        for (size_t k = 0; k < object->property_count; k++) {
            const PlacedProperty *property = &object->properties[k];
            if (!property->text) {
                asset_add_part(asset, PART_PROPERTY, span_of(property->name))->facts.value = property->value;
            }
        }
    }
}

static bool add_objects(Asset *asset, const TiledScene *tiled)
{
    Arena memory = {0};
    PlacedObject *objects;
    bool ok = tiled_place_objects(tiled, &memory, &objects);
    convert_objects(asset, objects, ok ? tiled->map.object_count : 0);
    arena_free(&memory);
    return ok;
}

static bool check_size(const TiledScene *tiled)
{
    const TileMap *map = &tiled->map;
    Diagnostics *diag = tiled->diag;
    Place place = place_file(tiled->path);
    Area area = tiled->area;
    if (area.width > MAX_GRID_SIDE || area.height > MAX_GRID_SIDE ||
        area.width * area.height * 2 * (int64_t)map->layer_count > ZILCH_MAX_BANKS * ZILCH_BANK_SIZE) {
        diag_error(diag, place, "at %" PRId64 "x%" PRId64 " cells in %zu layers, the map is too large",
                   area.width, area.height, map->layer_count);
        diag_help(diag,
                  "a side may have %d cells, and each takes 2 bytes a layer of the 2 MiB of ROM; split it",
                  MAX_GRID_SIDE);
        return false;
    }
    return true;
}

bool convert_map(Asset *asset)
{
    TiledScene tiled = {.path = asset->path,
                        .files = asset_file_reader(asset),
                        .transparent = json_string_value(json_object_get(asset->settings, "transparent")),
                        .diag = &asset->diag};
    bool ok = tiled_open(&tiled) && check_size(&tiled) && convert_plane(asset, &tiled, false) &&
              convert_plane(asset, &tiled, true);
    for (size_t i = 0; ok && i < tiled.map.layer_count; i++) {
        ok = add_grid(asset, &tiled, &tiled.map.layers[i]);
    }
    ok = ok && tiled_claim_pictures(&tiled) && add_objects(asset, &tiled);
    tiled_close(&tiled);
    return ok;
}
