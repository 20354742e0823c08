// Reads a picture, an Aseprite file or a Tiled map as cells, with what its layers say about them.
#include <inttypes.h>
#include <string.h>

#include "tools/assets/aseprite.h"
#include "tools/assets/file_kind.h"
#include "tools/assets/layer_names.h"
#include "tools/assets/tiled_scene.h"
#include "tools/world/obstacles.h"

enum { BAND_HEIGHT = 256, MAX_LAYERS_OF_WORK = 16 };

typedef struct Reading {
    CellPicture *picture;
    World *world;
    const WorldOptions *options;
    Diagnostics *diag;
} Reading;

static bool begin_picture(CellPicture *picture, const World *world, int64_t width, int64_t height,
                          Diagnostics *diag)
{
    int limit = world->limits.max_side < WORLD_MAX_SIDE ? world->limits.max_side : WORLD_MAX_SIDE;
    if (width < 1 || height < 1 || width > limit || height > limit) {
        diag_error(diag, place_file(world->path),
                   "the map is %" PRId64 "x%" PRId64 " pixels, and a world on %s is at most %dx%d", width,
                   height, world->limits.machine, limit, limit);
        diag_help(diag, "cut it into several worlds");
        return false;
    }
    *picture = (CellPicture){.width = (int)width,
                             .height = (int)height,
                             .columns = (int)(width + WORLD_CELL_SIDE - 1) / WORLD_CELL_SIDE,
                             .rows = (int)(height + WORLD_CELL_SIDE - 1) / WORLD_CELL_SIDE};
    picture->pixels = memory_new(cell_count(picture), sizeof *picture->pixels);
    picture->solid = memory_new(cell_count(picture), sizeof(bool));
    picture->in_front = memory_new(cell_count(picture), sizeof(bool));
    return true;
}

static void repeat_edges(CellPicture *picture)
{
    for (int y = 0; y < picture->rows * WORLD_CELL_SIDE; y++) {
        bool is_below = y >= picture->height;
        for (int x = is_below ? 0 : picture->width; x < picture->columns * WORLD_CELL_SIDE; x++) {
            *cell_pixel_at(picture, x, y) =
                is_below ? *cell_pixel_at(picture, x, y - 1) : *cell_pixel_at(picture, x - 1, y);
        }
    }
}

static void take_band(const Reading *reading, const Drawing *band, int top)
{
    for (int y = 0; y < band->height; y++) {
        for (int x = 0; x < band->width; x++) {
            Ink ink = band->inks[y * band->width + x];
            *cell_pixel_at(reading->picture, x, top + y) =
                (ink == INK_CLEAR ? reading->options->background : ink) & INK_COLOUR;
        }
    }
}

// Marks the cells in which a band has any pixel.
static void mark_band(const CellPicture *picture, bool *marks, const Drawing *band, int top)
{
    for (int y = 0; y < band->height; y++) {
        for (int x = 0; x < band->width; x++) {
            marks[cell_at(picture, x, top + y)] |= band->inks[y * band->width + x] != INK_CLEAR;
        }
    }
}

static bool is_scenery(const char *path, bool shown)
{
    return shown && !layer_is_collision(span_of(path));
}

static bool is_front_scenery(const char *path, bool shown)
{
    return is_scenery(path, shown) && layer_is_in_front(span_of(path));
}

static bool is_obstacle(const char *path, bool shown)
{
    (void)shown;
    return layer_is_solid(span_of(path));
}

// ---- Pictures

static void take_image(const Reading *reading, const Image *image)
{
    int32_t key = NO_COLOUR_KEY;
    if (reading->options->transparent) {
        colour_parse(reading->options->transparent, &key);
    }
    size_t translucent = 0;
    for (uint32_t top = 0; top < image->height; top += BAND_HEIGHT) {
        Image part = *image;
        part.height = image->height - top < BAND_HEIGHT ? image->height - top : BAND_HEIGHT;
        part.indices = image->indices ? image->indices + (size_t)top * image->width : NULL;
        part.colours = image->colours ? image->colours + (size_t)top * image->width : NULL;
        Drawing band = drawing_from_image(&part, key, &translucent);
        take_band(reading, &band, (int)top);
        free(band.inks);
    }
    drawing_warn_translucent(reading->world->path, translucent, reading->diag);
}

// Marks the cells in which an image has any pixel, however faint.
static void mark_image(const CellPicture *picture, bool *marks, const Image *image)
{
    for (int y = 0, i = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++, i++) {
            Colour colour = image->indices ? image->palette[image->indices[i]] : image->colours[i];
            marks[cell_at(picture, x, y)] |= colour.alpha != 0;
        }
    }
}

// Draws the first frame with only the chosen layers, as the picture or else as `marks`.
static bool take_layers(const Reading *reading, const Aseprite *sprite, LayerChoice *choice, bool *marks)
{
    Aseprite view = *sprite;
    view.layers = memory_new(sprite->layer_count, sizeof(AsepriteLayer));
    view.groups_are_composed &= !marks;
    size_t ends[ASEPRITE_MAX_NESTING + 2] = {0};  // of the path, at each level
    Buffer path = {0};
    bool any = !marks;
    for (size_t i = 0; i < sprite->layer_count; i++) {
        AsepriteLayer *layer = &view.layers[i];
        *layer = sprite->layers[i];
        buffer_truncate(&path, ends[layer->level]);
        buffer_printf(&path, "/%.*s", SPAN_ARGS(layer->name));
        ends[layer->level + 1] = path.size;
        layer->shown = (marks && layer->is_group) || choice(buffer_text(&path), layer->shown);
        any |= layer->shown && !layer->is_group;
        if (marks) {
            layer->opacity = OPAQUE;
            layer->mode = BLEND_NORMAL;
        }
    }
    Image image = {0};
    bool ok = !any || aseprite_draw(&view, 0, &image, reading->diag);
    if (ok && !marks) {
        take_image(reading, &image);
    } else if (ok && any) {
        mark_image(reading->picture, marks, &image);
    }
    image_free(&image);
    buffer_free(&path);
    free(view.layers);
    return ok;
}

static bool read_picture(const Reading *reading, ZilchBytes file)
{
    CellPicture *picture = reading->picture;
    const World *world = reading->world;
    if (file_kind(file) == FILE_ASEPRITE) {
        Aseprite sprite;
        bool ok = aseprite_parse(&sprite, world->path, file, reading->diag) &&
                  begin_picture(picture, world, sprite.width, sprite.height, reading->diag) &&
                  take_layers(reading, &sprite, is_scenery, NULL) &&
                  take_layers(reading, &sprite, is_front_scenery, picture->in_front) &&
                  take_layers(reading, &sprite, is_obstacle, picture->solid);
        aseprite_free(&sprite);
        return ok;
    }
    Image image;
    bool ok = image_decode(&image, world->path, file, 0, reading->diag) &&
              begin_picture(picture, world, image.width, image.height, reading->diag);
    if (ok) {
        take_image(reading, &image);
    }
    image_free(&image);
    return ok;
}

// ---- Tiled maps

static bool is_solid_tile(const MapObject *tile)
{
    for (size_t i = 0; tile && i < tile->property_count; i++) {
        Span name = span_of(tile->properties[i].name);
        if ((span_is(name, "solid") || span_is(name, "collides") || span_is(name, "collision")) &&
            strcmp(tile->properties[i].value, "true") == 0) {
            return true;
        }
    }
    return false;
}

// A tile with no shapes blocks its whole place, whatever it looks like.
static void mark_solid_tiles(Obstacles *obstacles, const TiledScene *tiled, const TileLayer *layer)
{
    const TileMap *map = &tiled->map;
    bool all = is_obstacle(layer->path, layer->shown);
    int64_t left = (layer->area.x - tiled->area.x) * map->tile_width + tiled_pixels(layer->offset.x);
    int64_t top = (layer->area.y - tiled->area.y) * map->tile_height + tiled_pixels(layer->offset.y);
    Offset grid = {(double)map->tile_width, (double)map->tile_height};
    for (int64_t i = 0; (all || layer->shown) && i < (int64_t)layer->cell_count; i++) {
        uint32_t cell = layer->cells[i];
        const MapObject *tile = tile_map_description(map, cell);
        int64_t x = left + i % layer->area.width * map->tile_width,
                y = top + i / layer->area.width * map->tile_height;
        bool has_shapes = false;
        for (size_t k = 0; tile && k < tile->shape_count && obstacles->work <= MAX_OBSTACLE_WORK; k++) {
            Offset size = tiled_tile_size(tiled, cell), shift = tile_map_tileset(map, cell)->offset;
            Offset corner = {(double)x + shift.x,
                             (double)y + shift.y + grid.y - (cell & CELL_DIAGONAL ? size.x : size.y)};
            mark_shape(obstacles, &tile->shapes[k], (TilePlace){corner, size, cell});
            has_shapes |= !shape_is_empty(&tile->shapes[k]);
        }
        if (cell & CELL_ID && !has_shapes && (all || is_solid_tile(tile))) {
            mark_box(obstacles->picture, (Offset){(double)x, (double)y}, grid);
        }
    }
}

static bool mark_solid_images(CellPicture *picture, TiledScene *tiled)
{
    for (size_t i = 0; i < tiled->map.image_layer_count; i++) {
        const ImageLayer *layer = &tiled->map.image_layers[i];
        if (!*layer->image || !is_obstacle(layer->path, layer->shown)) {
            continue;
        }
        if (!tiled_prepare_image(tiled, i)) {
            return false;
        }
        Drawing whole = drawing_new(picture->width, picture->height);
        tiled_draw_image(tiled, i, &whole, 0);
        mark_band(picture, picture->solid, &whole, 0);
        free(whole.inks);
    }
    return true;
}

// Objects of a collision layer are only obstacles. The others go to the game.
static bool take_objects(const Reading *reading, const TiledScene *tiled, Obstacles *obstacles)
{
    World *world = reading->world;
    if (!tiled_place_objects(tiled, &world->memory, &world->objects)) {
        return false;
    }
    for (size_t i = 0; i < tiled->map.object_count; i++) {
        const MapObject *drawn = &tiled->map.objects[i];
        WorldObject object = world->objects[i];
        if (layer_is_solid(span_of(drawn->layer))) {
            mark_shape(obstacles, &object.shape, (TilePlace){0});
            if (shape_is_empty(&object.shape)) {
                diag_warning(reading->diag, place_file(world->path),
                             "object %" PRIu32 " of layer \"%s\" is only a point, so it blocks nothing",
                             drawn->id, drawn->layer);
                diag_help(reading->diag, "draw it as a shape, or paint tiles on a collision layer");
            }
        }
        if (!layer_is_collision(span_of(drawn->layer))) {
            world->objects[world->object_count++] = object;
        }
    }
    return true;
}

static bool draw_map(const Reading *reading, TiledScene *tiled, LayerChoice *choice, bool *marks)
{
    const CellPicture *picture = reading->picture;
    size_t layers;
    if (!tiled_prepare(tiled, choice, &layers)) {
        return false;
    }
    uint64_t work =
        tiled->tile_pixels + tiled->map.image_layer_count * cell_count(picture) * WORLD_CELL_PIXELS;
    if (work > (uint64_t)MAX_LAYERS_OF_WORK * WORLD_MAX_SIDE * WORLD_MAX_SIDE) {
        diag_error(reading->diag, place_file(tiled->path),
                   "the map has too much to draw: the limit is as many pixels as %d layers of %dx%d",
                   MAX_LAYERS_OF_WORK, WORLD_MAX_SIDE, WORLD_MAX_SIDE);
        diag_help(reading->diag, "merge or remove some layers");
        return false;
    }
    for (int top = 0; (layers > 0 || !marks) && top < picture->height; top += BAND_HEIGHT) {
        Drawing band = drawing_new(picture->width,
                                   picture->height - top < BAND_HEIGHT ? picture->height - top : BAND_HEIGHT);
        tiled_draw(tiled, choice, &band, top);
        if (marks) {
            mark_band(picture, marks, &band, top);
        } else {
            take_band(reading, &band, top);
        }
        free(band.inks);
    }
    return true;
}

static bool read_map(const Reading *reading)
{
    CellPicture *picture = reading->picture;
    TiledScene tiled = {.path = reading->world->path,
                        .files = reading->options->files,
                        .transparent = reading->options->transparent,
                        .hides_collision = true,
                        .diag = reading->diag};
    TileMap *map = &tiled.map;
    bool ok = tiled_open(&tiled) &&
              begin_picture(picture, reading->world, tiled.area.width * map->tile_width,
                            tiled.area.height * map->tile_height, reading->diag) &&
              draw_map(reading, &tiled, is_scenery, NULL) &&
              draw_map(reading, &tiled, is_front_scenery, picture->in_front);
    ok = ok && mark_solid_images(picture, &tiled) && tiled_claim_pictures(&tiled);
    Obstacles obstacles = {picture, 0};
    for (size_t i = 0; ok && i < map->layer_count; i++) {
        mark_solid_tiles(&obstacles, &tiled, &map->layers[i]);
    }
    ok = ok && take_objects(reading, &tiled, &obstacles);
    if (ok && obstacles.work > MAX_OBSTACLE_WORK) {
        ok = diag_error(reading->diag, place_file(tiled.path),
                        "the map's collision shapes are too many or too intricate");
        diag_help(reading->diag, "give them fewer points, or paint tiles on a collision layer");
    }
    tiled_close(&tiled);
    return ok;
}

bool source_read(CellPicture *picture, World *world, const WorldOptions *options, Diagnostics *diag)
{
    Reading reading = {picture, world, options, diag};
    Buffer file = {0};
    bool ok = file_reader_read(&options->files, world->path, IMAGE_MAX_FILE_SIZE, &file, NULL, diag);
    Span extension = span_of(path_extension(world->path));
    bool is_map = span_is(extension, ".tmx") || span_is(extension, ".tmj") || span_is(extension, ".json") ||
                  span_is(extension, ".xml");
    FileKind kind = file_kind(buffer_bytes(&file));
    if (ok && (kind == FILE_PNG || kind == FILE_BMP || kind == FILE_ASEPRITE)) {
        ok = read_picture(&reading, buffer_bytes(&file));
    } else if (ok && is_map) {
        buffer_free(&file);
        ok = read_map(&reading);
    } else if (ok) {
        file_kind_refuse(world->path, buffer_bytes(&file), "a PNG, BMP or Aseprite picture or a Tiled map",
                         diag);
        diag_help(diag, "save a picture as PNG, and a map as .tmx or .tmj");
        ok = false;
    }
    buffer_free(&file);
    if (ok) {
        repeat_edges(picture);
    }
    return ok;
}

bool source_take_pixels(CellPicture *picture, const World *world, const uint16_t *pixels, int width,
                        int height, Diagnostics *diag)
{
    if (!begin_picture(picture, world, width, height, diag)) {
        return false;
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            *cell_pixel_at(picture, x, y) = pixels[y * width + x] & INK_COLOUR;
        }
    }
    repeat_edges(picture);
    return true;
}

ColourSet *list_cell_colours(const CellPicture *picture, int limit)
{
    ColourSet *sets = memory_new(cell_count(picture), sizeof *sets);
    for (size_t i = 0; i < cell_count(picture); i++) {
        sets[i] = set_of_pixels(picture->pixels[i], limit);
    }
    return sets;
}

void cell_picture_free(CellPicture *picture)
{
    free(picture->pixels);
    free(picture->solid);
    free(picture->in_front);
    *picture = (CellPicture){0};
}
