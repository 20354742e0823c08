// Converts a Tiled map: its visible layers into pictures, and each layer into a grid of tile IDs.
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/project/files.h"
#include "tools/project/tiled.h"

enum { MAX_TILE_SIDE = 255, MAX_GRID_SIDE = 4096, MAX_TILESET_MEASURE = 4096 };

char *tiled_find_file(Asset *asset, const char *holder, const char *name, const char *what)
{
    char *path = path_beside(holder, name);
    if (!file_exists(path)) {
        diag_error(&asset->diag, place_file(holder), "its %s \"%s\" is missing", what, name);
        diag_help(&asset->diag, "put it at %s, minding letter case, or find it again in Tiled and save",
                  path);
        asset_add_input(asset, path);
        free(path);
        return NULL;
    }
    return path;
}

// ---- Tilesets

static bool read_tileset(TiledMap *tiled, size_t number)
{
    Asset *asset = tiled->asset;
    Tileset *tileset = &tiled->map.tilesets[number];
    // Tiled's own tiles for automapping rules are within the program, under ":/".
    if (!*tileset->source || *tileset->source == ':') {
        tiled->homes[number] = string_format("%s", asset->path);
        return true;
    }
    char *home = tiled->homes[number] = tiled_find_file(asset, asset->path, tileset->source, "tileset");
    Buffer content = {0};
    Source source;
    bool ok = home && asset_read_text(asset, home, MAP_MAX_FILE_SIZE, &content, &source) &&
              tileset_parse(tileset, &source, &asset->diag);
    buffer_free(&content);
    return ok;
}

static bool read_sheet(TiledMap *tiled, size_t number)
{
    Asset *asset = tiled->asset;
    const Tileset *tileset = &tiled->map.tilesets[number];
    Place place = place_file(tiled->homes[number]);
    if (!*tileset->image) {
        diag_error(&asset->diag, place, "a visible layer uses a tileset that is a collection of pictures");
        diag_help(&asset->diag, "draw with a tileset that is based on one picture");
        return false;
    }
    if (tileset->tile_width - 1 >= MAX_TILE_SIDE || tileset->tile_height - 1 >= MAX_TILE_SIDE ||
        tileset->margin > MAX_TILESET_MEASURE || tileset->spacing > MAX_TILESET_MEASURE) {
        diag_error(&asset->diag, place, "a tileset's tiles, margin or spacing are of an impossible size");
        diag_help(&asset->diag, "a tile's side may be 1 to %d pixels", MAX_TILE_SIDE);
        return false;
    }
    int32_t key = NO_COLOUR_KEY;
    const char *set_key = json_string_value(json_object_get(asset->settings, "transparent"));
    colour_parse(set_key ? set_key : tileset->colour_key, &key);
    char *path = tiled_find_file(asset, tiled->homes[number], tileset->image, "picture");
    bool ok = path && convert_drawing(asset, path, key, &tiled->sheets[number]);
    free(path);
    return ok;
}

// Where a cell's tile is in its picture. Like Tiled, this counts columns by the picture as it is now.
static bool find_tile(const TiledMap *tiled, uint32_t cell, const Drawing **sheet, Rectangle *part)
{
    const Tileset *tileset = tile_map_tileset(&tiled->map, cell);
    int width = (int)tileset->tile_width, height = (int)tileset->tile_height;
    int margin = (int)tileset->margin, spacing = (int)tileset->spacing;
    *sheet = &tiled->sheets[tileset - tiled->map.tilesets];
    int columns = ((*sheet)->width - margin + spacing) / (width + spacing);
    int rows = ((*sheet)->height - margin + spacing) / (height + spacing);
    int number = (int)((cell & CELL_ID) - tileset->first_id);
    if (columns <= 0 || number / columns >= rows) {
        return false;
    }
    *part = (Rectangle){margin + number % columns * (width + spacing),
                        margin + number / columns * (height + spacing), width, height};
    return true;
}

// Reads the pictures that a visible layer needs, and checks that they have its tiles.
static bool prepare_layer(TiledMap *tiled, const TileLayer *layer)
{
    for (size_t i = 0; i < layer->cell_count; i++) {
        const Tileset *tileset = tile_map_tileset(&tiled->map, layer->cells[i]);
        if (!tileset) {
            continue;
        }
        size_t number = (size_t)(tileset - tiled->map.tilesets);
        const Drawing *sheet;
        Rectangle part;
        if (!tiled->sheets[number].inks && !read_sheet(tiled, number)) {
            return false;
        }
        if (!find_tile(tiled, layer->cells[i], &sheet, &part)) {
            diag_error(&tiled->asset->diag, place_file(tiled->asset->path),
                       "the cell at x=%" PRId64 ", y=%" PRId64 " of layer \"%s\" has tile %" PRIu32
                       ", which %s lacks",
                       layer->area.x + (int64_t)i % layer->area.width,
                       layer->area.y + (int64_t)i / layer->area.width, layer->path,
                       (layer->cells[i] & CELL_ID) - tileset->first_id, tileset->image);
            diag_help(&tiled->asset->diag, "paint over the cell, or make the picture as large as it was");
            return false;
        }
    }
    return true;
}

// ---- Pictures

typedef struct Plane {
    const TiledMap *tiled;
    bool in_front;
    int reach;  // the longest side of any tile
} Plane;

static bool is_in_front(const TileLayer *layer)
{
    for (Span rest = span_of(layer->path), name; span_take_word(&rest, "/", &name);) {
        Span word;
        if (span_take_word(&name, " _-.:0123456789", &word) && word_is_among(word, "front foreground fg")) {
            return true;
        }
    }
    return false;
}

// A tile stands on the bottom left corner of its cell, so a tall one reaches into the rows above.
static void draw_layer(const Plane *plane, const TileLayer *layer, Drawing *band, int top)
{
    const TiledMap *tiled = plane->tiled;
    int64_t width = tiled->map.tile_width, height = tiled->map.tile_height;
    int64_t left = (layer->area.x - tiled->area.x) * width, above = layer->area.y - tiled->area.y;
    for (int64_t row = top / height - above; row < layer->area.height; row++) {
        int bottom = (int)((above + row + 1) * height) - top;
        if (bottom - plane->reach >= TILE_SIZE) {
            break;
        }
        for (int64_t column = 0; row >= 0 && column < layer->area.width; column++) {
            uint32_t cell = layer->cells[row * layer->area.width + column];
            const Drawing *sheet;
            Rectangle part;
            if ((cell & CELL_ID) && find_tile(tiled, cell, &sheet, &part)) {
                unsigned flips = (cell & CELL_MIRRORED ? FLIP_X : 0) |
                                 (cell & CELL_UPSIDE_DOWN ? FLIP_Y : 0) |
                                 (cell & CELL_DIAGONAL ? FLIP_DIAGONAL : 0);
                int y = bottom - (cell & CELL_DIAGONAL ? part.width : part.height);
                drawing_draw(band, (int)(left + column * width), y, sheet, part, flips);
            }
        }
    }
}

static bool is_drawn(const TileLayer *layer, bool in_front)
{
    return layer->shown && is_in_front(layer) == in_front;
}

static void draw_plane(const void *context, Drawing *band, int top)
{
    const Plane *plane = context;
    const TileMap *map = &plane->tiled->map;
    for (size_t i = 0; i < map->layer_count; i++) {
        if (map->layers[i].cell_count > 0 && is_drawn(&map->layers[i], plane->in_front)) {
            draw_layer(plane, &map->layers[i], band, top);
        }
    }
}

static bool convert_plane(TiledMap *tiled, bool in_front)
{
    const TileMap *map = &tiled->map;
    bool wanted = !in_front;
    for (size_t i = 0; i < map->layer_count; i++) {
        if (is_drawn(&map->layers[i], in_front) && !(wanted = prepare_layer(tiled, &map->layers[i]))) {
            return false;
        }
    }
    Plane plane = {tiled, in_front, 0};
    for (size_t i = 0; i < map->tileset_count; i++) {
        const Tileset *tileset = &map->tilesets[i];
        int side =
            (int)(tileset->tile_width > tileset->tile_height ? tileset->tile_width : tileset->tile_height);
        plane.reach = tiled->sheets[i].inks && side > plane.reach ? side : plane.reach;
    }
    Scenery scenery = {tiled->area.width * map->tile_width, tiled->area.height * map->tile_height, draw_plane,
                       &plane, in_front};
    return !wanted || convert_scenery(tiled->asset, &scenery);
}

// ---- Grids

static bool add_grid(const TiledMap *tiled, const TileLayer *layer)
{
    Area area = tiled->area, own = layer->area;
    Part *part = asset_add_part(tiled->asset, PART_GRID, span_of(layer->path));
    part->facts =
        (PartFacts){PART_GRID, .width = (int)tiled->map.tile_width, .height = (int)tiled->map.tile_height,
                    .columns = (int)area.width, .rows = (int)area.height};
    size_t size = (size_t)(2 * area.width * area.height);
    uint8_t *table = memset(buffer_extend(&part->table, size), 0, size);
    for (int64_t i = 0; i < (int64_t)layer->cell_count; i++) {
        int64_t column = own.x - area.x + i % own.width, row = own.y - area.y + i / own.width;
        if ((layer->cells[i] & CELL_ID) > UINT16_MAX) {
            diag_error(&tiled->asset->diag, place_file(tiled->asset->path), "its tilesets have over %d tiles",
                       UINT16_MAX);
            diag_help(&tiled->asset->diag, "remove the tilesets that it does not use");
            return false;
        }
        write_le16(table + 2 * (row * area.width + column), (uint16_t)layer->cells[i]);
    }
    return true;
}

static Area area_of_layers(const TileMap *map)
{
    int64_t left = INT64_MAX, top = INT64_MAX, right = INT64_MIN, bottom = INT64_MIN;
    for (size_t i = 0; i < map->layer_count; i++) {
        Area area = map->layers[i].area;
        if (map->layers[i].cell_count > 0) {
            left = area.x < left ? area.x : left;
            top = area.y < top ? area.y : top;
            right = area.x + area.width > right ? area.x + area.width : right;
            bottom = area.y + area.height > bottom ? area.y + area.height : bottom;
        }
    }
    return left < right ? (Area){left, top, right - left, bottom - top} : (Area){0, 0, 1, 1};
}

static bool measure(TiledMap *tiled)
{
    const TileMap *map = &tiled->map;
    Diagnostics *diag = &tiled->asset->diag;
    Place place = place_file(tiled->asset->path);
    Area area = tiled->area = area_of_layers(map);
    if (map->tile_width < 1 || map->tile_width > MAX_TILE_SIDE || map->tile_height < 1 ||
        map->tile_height > MAX_TILE_SIDE) {
        diag_error(diag, place, "a map needs tiles of 1 to %d pixels a side", MAX_TILE_SIDE);
        diag_help(diag, "save it from Tiled as TMX or TMJ, with a tile size such as 8x8 or 16x16");
        return false;
    }
    if (area.width > MAX_GRID_SIDE || area.height > MAX_GRID_SIDE ||
        area.width * area.height * 2 * (int64_t)map->layer_count > ZILCH_MAX_BANKS * ZILCH_BANK_SIZE) {
        diag_error(diag, place, "at %" PRId64 "x%" PRId64 " cells in %zu layers, the map is too large",
                   area.width, area.height, map->layer_count);
        diag_help(diag,
                  "a side may have %d cells, and each takes 2 bytes a layer of the 2 MiB of ROM; split it",
                  MAX_GRID_SIDE);
        return false;
    }
    if (map->unread) {
        diag_warning(diag, place, "the game will not show %s, which this map has", map->unread);
        diag_help(diag, "remove it in Tiled, or hide that layer");
    }
    return true;
}

static bool convert_tiled(TiledMap *tiled)
{
    bool ok = measure(tiled);
    for (size_t i = 0; ok && i < tiled->map.tileset_count; i++) {
        ok = read_tileset(tiled, i);
    }
    ok = ok && convert_plane(tiled, false) && convert_plane(tiled, true);
    for (size_t i = 0; ok && i < tiled->map.layer_count; i++) {
        ok = add_grid(tiled, &tiled->map.layers[i]);
    }
    // The picture of a tileset that only objects or hidden layers use is still the map's, and no asset.
    for (size_t i = 0; ok && i < tiled->map.tileset_count; i++) {
        char *path = path_beside(tiled->homes[i], tiled->map.tilesets[i].image);
        Buffer content = {0};
        if (!tiled->sheets[i].inks && *tiled->map.tilesets[i].image && file_exists(path)) {
            ok = asset_read(tiled->asset, path, IMAGE_MAX_FILE_SIZE, &content);
        }
        buffer_free(&content);
        free(path);
    }
    return ok && convert_objects(tiled);
}

bool convert_map(Asset *asset)
{
    TiledMap tiled = {.asset = asset};
    Buffer content = {0};
    Source source;
    bool ok = asset_read_text(asset, asset->path, MAP_MAX_FILE_SIZE, &content, &source) &&
              tile_map_parse(&tiled.map, &source, &asset->diag);
    buffer_free(&content);
    if (!ok) {
        return false;
    }
    tiled.homes = memory_new(tiled.map.tileset_count, sizeof(char *));
    tiled.sheets = memory_new(tiled.map.tileset_count, sizeof(Drawing));
    ok = convert_tiled(&tiled);
    for (size_t i = 0; i < tiled.map.tileset_count; i++) {
        free(tiled.homes[i]);
        free(tiled.sheets[i].inks);
    }
    free(tiled.homes);
    free(tiled.sheets);
    tile_map_free(&tiled.map);
    return ok;
}
