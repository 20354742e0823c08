// Reads what a Tiled map refers to, and draws its layers as Tiled does.
#include "tools/assets/tiled_scene.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_TILE_SIDE = 255, MAX_TILESET_MEASURE = 4096, MAX_OFFSET = 1 << 28 };

char *tiled_find_file(const TiledScene *tiled, const char *holder, const char *name, const char *what)
{
    char *path = path_beside(holder, name);
    if (!file_exists(path)) {
        diag_error(tiled->diag, place_file(holder), "its %s \"%s\" is missing", what, name);
        diag_help(tiled->diag, "put it at %s, minding letter case, or find it again in Tiled and save", path);
        if (tiled->files.missing) {
            tiled->files.missing(tiled->files.context, path);
        }
        free(path);
        return NULL;
    }
    return path;
}

// Anything further than the limit is out of sight in any case.
int tiled_pixels(double number)
{
    return (int)floor(fmax(-MAX_OFFSET, fmin(number, MAX_OFFSET)) + 0.5);
}

static bool read_picture(TiledScene *tiled, const char *holder, const char *name, const char *colour_key,
                         Drawing *drawing)
{
    TiledPicture picture = {.path = tiled_find_file(tiled, holder, name, "picture"),
                            .colour_key = NO_COLOUR_KEY};
    if (!picture.path) {
        return false;
    }
    colour_parse(tiled->transparent ? tiled->transparent : colour_key, &picture.colour_key);
    for (size_t i = 0; i < tiled->picture_count; i++) {
        if (strcmp(tiled->pictures[i].path, picture.path) == 0 &&
            tiled->pictures[i].colour_key == picture.colour_key) {
            *drawing = tiled->pictures[i].drawing;
            free(picture.path);
            return true;
        }
    }
    Buffer file = {0};
    Image image;
    bool ok = file_reader_read(&tiled->files, picture.path, IMAGE_MAX_FILE_SIZE, &file, NULL, tiled->diag) &&
              image_decode(&image, picture.path, buffer_bytes(&file), 0, tiled->diag);
    buffer_free(&file);
    if (ok) {
        size_t translucent = 0;
        picture.drawing = drawing_from_image(&image, picture.colour_key, &translucent);
        drawing_warn_translucent(picture.path, translucent, tiled->diag);
        image_free(&image);
    }
    tiled->pictures =
        memory_grow(tiled->pictures, &tiled->picture_capacity, tiled->picture_count + 1, sizeof picture);
    tiled->pictures[tiled->picture_count++] = picture;
    *drawing = picture.drawing;
    return ok;
}

static bool claim_picture(const TiledScene *tiled, const char *holder, const char *name)
{
    char *path = path_beside(holder, name);
    Buffer content = {0};
    bool ok = !*name || !file_exists(path) ||
              file_reader_read(&tiled->files, path, IMAGE_MAX_FILE_SIZE, &content, NULL, tiled->diag);
    buffer_free(&content);
    free(path);
    return ok;
}

// ---- Tilesets

static bool read_tileset(TiledScene *tiled, size_t number)
{
    Tileset *tileset = &tiled->map.tilesets[number];
    // Tiled's own tiles for automapping rules are within the program, under ":/".
    if (!*tileset->source || *tileset->source == ':') {
        tiled->homes[number] = string_format("%s", tiled->path);
        return true;
    }
    char *home = tiled->homes[number] = tiled_find_file(tiled, tiled->path, tileset->source, "tileset");
    Buffer content = {0};
    Source source;
    bool ok = home &&
              file_reader_read(&tiled->files, home, MAP_MAX_FILE_SIZE, &content, &source, tiled->diag) &&
              tileset_parse(tileset, &source, tiled->diag);
    buffer_free(&content);
    return ok;
}

static bool read_sheet(TiledScene *tiled, size_t number)
{
    const Tileset *tileset = &tiled->map.tilesets[number];
    Place place = place_file(tiled->homes[number]);
    if (tileset->tile_width - 1 >= MAX_TILE_SIDE || tileset->tile_height - 1 >= MAX_TILE_SIDE ||
        tileset->margin > MAX_TILESET_MEASURE || tileset->spacing > MAX_TILESET_MEASURE) {
        diag_error(tiled->diag, place, "a tileset's tiles, margin or spacing are of an impossible size");
        diag_help(tiled->diag, "a tile's side may be 1 to %d pixels", MAX_TILE_SIDE);
        return false;
    }
    return read_picture(tiled, tiled->homes[number], tileset->image, tileset->colour_key,
                        tiled->sheets[number]);
}

// Where the picture of a cell's tile is kept. If that is the tile's own, in a collection, `*own` describes
// it.
static Drawing *sheet_of(const TiledScene *tiled, const Tileset *tileset, uint32_t cell,
                         const MapObject **own)
{
    const MapObject *tile = *tileset->image ? NULL : tile_map_description(&tiled->map, cell);
    *own = tile && tile->image && *tile->image ? tile : NULL;
    return tiled->sheets[tileset - tiled->map.tilesets] + (*own ? 1 + (tile - tileset->described) : 0);
}

// Where a cell's tile is in its picture. Like Tiled, this counts columns by the picture as it is now.
static bool find_tile(const TiledScene *tiled, const Tileset *tileset, uint32_t cell, const Drawing **sheet,
                      Rectangle *part)
{
    const MapObject *own;
    *sheet = sheet_of(tiled, tileset, cell, &own);
    if (own) {
        *part = (Rectangle){
            tiled_pixels(fmax(own->x, 0)), tiled_pixels(fmax(own->y, 0)),
            own->width >= 1 ? tiled_pixels(fmin(own->width, (*sheet)->width)) : (*sheet)->width,
            own->height >= 1 ? tiled_pixels(fmin(own->height, (*sheet)->height)) : (*sheet)->height};
        return true;
    }
    if (!*tileset->image) {
        return false;
    }
    int width = (int)tileset->tile_width, height = (int)tileset->tile_height;
    int margin = (int)tileset->margin, spacing = (int)tileset->spacing;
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

Offset tiled_tile_size(const TiledScene *tiled, uint32_t cell)
{
    const Tileset *tileset = tile_map_tileset(&tiled->map, cell);
    const Drawing *sheet;
    Rectangle part;
    if (!*tileset->image && find_tile(tiled, tileset, cell, &sheet, &part) && sheet->inks) {
        return (Offset){part.width, part.height};
    }
    return (Offset){tileset->tile_width, tileset->tile_height};
}

// Reads the pictures that a layer needs, and checks that they have its tiles.
static bool prepare_layer(TiledScene *tiled, const TileLayer *layer)
{
    for (size_t i = 0; i < layer->cell_count; i++) {
        const Tileset *tileset = tile_map_tileset(&tiled->map, layer->cells[i]);
        if (!tileset) {
            continue;
        }
        size_t number = (size_t)(tileset - tiled->map.tilesets);
        const MapObject *own;
        Drawing *picture = sheet_of(tiled, tileset, layer->cells[i], &own);
        if (!picture->inks && (own ? !read_picture(tiled, tiled->homes[number], own->image, "", picture)
                                   : *tileset->image && !read_sheet(tiled, number))) {
            return false;
        }
        const Drawing *sheet;
        Rectangle part;
        if (!find_tile(tiled, tileset, layer->cells[i], &sheet, &part)) {
            diag_error(tiled->diag, place_file(tiled->path),
                       "the cell at x=%" PRId64 ", y=%" PRId64 " of layer \"%s\" has tile %" PRIu32
                       ", which %s lacks",
                       layer->area.x + (int64_t)i % layer->area.width,
                       layer->area.y + (int64_t)i / layer->area.width, layer->path,
                       (layer->cells[i] & CELL_ID) - tileset->first_id,
                       *tileset->image ? tileset->image : "its tileset");
            diag_help(tiled->diag, "paint over the cell, or make the picture as large as it was");
            return false;
        }
        tiled->has_scaled_tiles |=
            tileset->scaled && (part.width != tiled->map.tile_width || part.height != tiled->map.tile_height);
        tiled->tile_pixels += (uint64_t)part.width * (uint64_t)part.height;
        int down = tiled_pixels(tileset->offset.y);
        int up = (layer->cells[i] & CELL_DIAGONAL ? part.width : part.height) - down;
        tiled->reach_up = up > tiled->reach_up ? up : tiled->reach_up;
        tiled->reach_down = down > tiled->reach_down ? down : tiled->reach_down;
    }
    return true;
}

// ---- Drawing

// A tile stands on the bottom left corner of its cell, so a tall one reaches into the rows above.
static void draw_cell(const TiledScene *tiled, uint32_t cell, Drawing *band, int left, int bottom)
{
    const Tileset *tileset = tile_map_tileset(&tiled->map, cell);
    const Drawing *sheet;
    Rectangle part;
    if (tileset && find_tile(tiled, tileset, cell, &sheet, &part)) {
        unsigned flips = (cell & CELL_MIRRORED ? FLIP_X : 0) | (cell & CELL_UPSIDE_DOWN ? FLIP_Y : 0) |
                         (cell & CELL_DIAGONAL ? FLIP_DIAGONAL : 0);
        int y = bottom - (cell & CELL_DIAGONAL ? part.width : part.height);
        drawing_draw(band, left + tiled_pixels(tileset->offset.x), y + tiled_pixels(tileset->offset.y), sheet,
                     part, flips);
    }
}

static void draw_layer(const TiledScene *tiled, const TileLayer *layer, Drawing *band, int top)
{
    const TileMap *map = &tiled->map;
    Area area = layer->area;
    int64_t left = (area.x - tiled->area.x) * map->tile_width + tiled_pixels(layer->offset.x);
    int64_t above = (area.y - tiled->area.y) * map->tile_height + tiled_pixels(layer->offset.y) - top;
    for (int64_t i = 0; i < area.height; i++) {
        int64_t row = map->drawn_upward ? area.height - 1 - i : i;
        int64_t bottom = above + (row + 1) * map->tile_height;
        if (bottom + tiled->reach_down <= 0 || bottom - tiled->reach_up >= band->height) {
            continue;
        }
        for (int64_t k = 0; k < area.width; k++) {
            int64_t column = map->drawn_leftward ? area.width - 1 - k : k;
            draw_cell(tiled, layer->cells[row * area.width + column], band,
                      (int)(left + column * map->tile_width), (int)bottom);
        }
    }
}

// Where the first copy of a picture begins, along one side of a band.
static int first_copy(int start, int size, bool repeats)
{
    return repeats ? (start % size - size) % size : start;
}

void tiled_draw_image(const TiledScene *tiled, size_t number, Drawing *band, int top)
{
    const ImageLayer *layer = &tiled->map.image_layers[number];
    const Drawing *image = &tiled->images[number];
    int left = tiled_pixels(layer->offset.x - (double)(tiled->area.x * tiled->map.tile_width));
    int above = tiled_pixels(layer->offset.y - (double)(tiled->area.y * tiled->map.tile_height)) - top;
    int right = layer->repeats_across ? band->width : left + 1;
    int bottom = layer->repeats_down ? band->height : above + 1;
    for (int y = first_copy(above, image->height, layer->repeats_down); y < bottom; y += image->height) {
        for (int x = first_copy(left, image->width, layer->repeats_across); x < right; x += image->width) {
            drawing_draw(band, x, y, image, (Rectangle){0, 0, image->width, image->height}, 0);
        }
    }
}

static bool image_is_chosen(const ImageLayer *layer, LayerChoice *choice)
{
    return *layer->image && choice(layer->path, layer->shown);
}

void tiled_draw(const TiledScene *tiled, LayerChoice *choice, Drawing *band, int top)
{
    const TileMap *map = &tiled->map;
    for (size_t i = 0, image = 0; i <= map->layer_count; i++) {
        for (; image < map->image_layer_count && map->image_layers[image].layers_below == i; image++) {
            if (image_is_chosen(&map->image_layers[image], choice)) {
                tiled_draw_image(tiled, image, band, top);
            }
        }
        if (i < map->layer_count && map->layers[i].cell_count > 0 &&
            choice(map->layers[i].path, map->layers[i].shown)) {
            draw_layer(tiled, &map->layers[i], band, top);
        }
    }
}

bool tiled_prepare_image(TiledScene *tiled, size_t number)
{
    const ImageLayer *layer = &tiled->map.image_layers[number];
    return read_picture(tiled, tiled->path, layer->image, layer->colour_key, &tiled->images[number]);
}

bool tiled_prepare(TiledScene *tiled, LayerChoice *choice, size_t *chosen)
{
    const TileMap *map = &tiled->map;
    bool ok = true, warned = tiled->has_scaled_tiles;
    *chosen = 0;
    for (size_t i = 0; ok && i < map->layer_count; i++) {
        if (choice(map->layers[i].path, map->layers[i].shown)) {
            ok = prepare_layer(tiled, &map->layers[i]);
            ++*chosen;
        }
    }
    for (size_t i = 0; ok && i < map->image_layer_count; i++) {
        if (image_is_chosen(&map->image_layers[i], choice)) {
            ok = tiled_prepare_image(tiled, i);
            ++*chosen;
        }
    }
    if (tiled->has_scaled_tiles && !warned) {
        diag_warning(tiled->diag, place_file(tiled->path),
                     "the game will show tiles at their own size, which Tiled scales to the grid");
        diag_help(tiled->diag, "resize the pictures, and set the tileset's Tile Render Size to Tile Size");
    }
    return ok;
}

bool tiled_claim_pictures(const TiledScene *tiled)
{
    bool ok = true;
    for (size_t i = 0; ok && i < tiled->map.tileset_count; i++) {
        ok = tiled->sheets[i]->inks || claim_picture(tiled, tiled->homes[i], tiled->map.tilesets[i].image);
    }
    for (size_t i = 0; ok && i < tiled->map.image_layer_count; i++) {
        ok = tiled->images[i].inks || claim_picture(tiled, tiled->path, tiled->map.image_layers[i].image);
    }
    return ok;
}

// ---- The map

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
    if (left < right) {
        return (Area){left, top, right - left, bottom - top};
    }
    return map->area.width > 0 && map->area.height > 0 ? map->area : (Area){0, 0, 1, 1};
}

static bool measure(TiledScene *tiled)
{
    const TileMap *map = &tiled->map;
    Diagnostics *diag = tiled->diag;
    Place place = place_file(tiled->path);
    tiled->area = area_of_layers(map);
    if (map->tile_width < 1 || map->tile_width > MAX_TILE_SIDE || map->tile_height < 1 ||
        map->tile_height > MAX_TILE_SIDE) {
        diag_error(diag, place, "a map needs tiles of 1 to %d pixels a side", MAX_TILE_SIDE);
        diag_help(diag, "save it from Tiled as TMX or TMJ, with a tile size such as 8x8 or 16x16");
        return false;
    }
    if (map->unread && (map->unread_in_scenery || !tiled->hides_collision)) {
        diag_warning(diag, place, "the game will not show %s, which this map has", map->unread);
        diag_help(diag, "remove it in Tiled, or hide that layer");
    }
    return true;
}

bool tiled_open(TiledScene *tiled)
{
    Buffer content = {0};
    Source source;
    bool ok =
        file_reader_read(&tiled->files, tiled->path, MAP_MAX_FILE_SIZE, &content, &source, tiled->diag) &&
        tile_map_parse(&tiled->map, &source, tiled->diag);
    buffer_free(&content);
    if (!ok) {
        tiled->map = (TileMap){0};
        return false;
    }
    tiled->homes = memory_new(tiled->map.tileset_count, sizeof(char *));
    tiled->sheets = memory_new(tiled->map.tileset_count, sizeof(Drawing *));
    tiled->images = memory_new(tiled->map.image_layer_count, sizeof(Drawing));
    ok = measure(tiled);
    for (size_t i = 0; ok && i < tiled->map.tileset_count; i++) {
        ok = read_tileset(tiled, i);
        tiled->sheets[i] = memory_new(1 + tiled->map.tilesets[i].described_count, sizeof(Drawing));
    }
    return ok;
}

void tiled_close(TiledScene *tiled)
{
    for (size_t i = 0; i < tiled->map.tileset_count; i++) {
        free(tiled->homes[i]);
        free(tiled->sheets[i]);
    }
    for (size_t i = 0; i < tiled->picture_count; i++) {
        free(tiled->pictures[i].path);
        free(tiled->pictures[i].drawing.inks);
    }
    free(tiled->pictures);
    free(tiled->images);
    free(tiled->homes);
    free(tiled->sheets);
    tile_map_free(&tiled->map);
}
