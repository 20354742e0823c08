// Draws a map's changes from its `before` and `after` layers, and finds their cells palettes among those
// nearby.
#include "tools/world/console_changes.h"

#include <string.h>

#include "base/memory.h"
#include "tools/assets/layer_names.h"
#include "tools/assets/tiled_scene.h"
#include "tools/world/colour_set.h"

enum {
    MAX_CHANGE_SIDE = 45,  // in cells, so that a block's fit a bank
    PALETTE_REACH = 6,     // in cells
};

typedef struct Changer {
    World *world;
    WorldCell *after;
    size_t pattern_capacity, palette_capacity;
    Diagnostics *diag;
} Changer;

// ---- Layers

// Whether the name of a layer, or of a group that it is in, begins with a word. `rest` is the path after it.
static bool find_first_word(const char *path, const char *wanted, Span *rest)
{
    Span names = span_of(path);
    for (Span name, word; span_take_word(&names, "/", &name);) {
        if (span_take_word(&name, " _-.:0123456789", &word) && span_is(word, wanted)) {
            *rest = span_of(word.start + word.length);
            return true;
        }
    }
    return false;
}

static bool is_scenery_after(const char *path, bool shown)
{
    Span rest;
    if (find_first_word(path, "after", &rest)) {
        return !layer_is_collision(rest);
    }
    return shown && !layer_is_collision(span_of(path)) && !find_first_word(path, "before", &rest);
}

static bool is_obstacle_after(const char *path, bool shown)
{
    (void)shown;
    Span rest;
    return find_first_word(path, "after", &rest) && layer_is_solid(rest);
}

// A layer for afterwards must have had no effect on the world as it starts.
static bool check_layer(const TiledScene *tiled, const char *path, bool shown)
{
    Span rest;
    bool is_solid = layer_is_solid(span_of(path));
    if (!find_first_word(path, "after", &rest) || (!shown && !is_solid)) {
        return true;
    }
    diag_error(tiled->diag, place_file(tiled->path),
               "layer \"%s\" is for after a change, but is %s before it", path,
               is_solid ? "solid" : "visible");
    diag_help(tiled->diag, is_solid ? "name it \"after collision\", outside any group" : "hide it in Tiled");
    return false;
}

static bool open_map(TiledScene *tiled)
{
    const TileMap *map = &tiled->map;
    bool ok = tiled_open(tiled);
    for (size_t i = 0; ok && i < map->layer_count; i++) {
        ok = check_layer(tiled, map->layers[i].path, map->layers[i].shown);
    }
    for (size_t i = 0; ok && i < map->image_layer_count; i++) {
        ok = check_layer(tiled, map->image_layers[i].path, map->image_layers[i].shown);
    }
    size_t layers;
    return ok && tiled_prepare(tiled, is_scenery_after, &layers) &&
           tiled_prepare(tiled, is_obstacle_after, &layers);
}

// ---- Blocks

bool object_is_change(const WorldObject *object)
{
    return span_is(span_of(object->type), "change");
}

static int within(int value, int most)
{
    return value < 0 ? 0 : value > most ? most : value;
}

Rectangle change_block(const World *world, const WorldObject *object)
{
    int left = within(object->x, world->width), right = within(object->x + object->width, world->width);
    int top = within(object->y, world->height), bottom = within(object->y + object->height, world->height);
    if (right <= left || bottom <= top) {
        return (Rectangle){0};
    }
    int column = left / WORLD_CELL_SIDE, row = top / WORLD_CELL_SIDE;
    return (Rectangle){column, row, (right - 1) / WORLD_CELL_SIDE + 1 - column,
                       (bottom - 1) / WORLD_CELL_SIDE + 1 - row};
}

static bool mark_block(const World *world, const WorldObject *object, bool *changing, Diagnostics *diag)
{
    Rectangle block = change_block(world, object);
    if (!*object->name || block.width == 0 || block.width > MAX_CHANGE_SIDE ||
        block.height > MAX_CHANGE_SIDE) {
        diag_error(diag, place_file(world->path), "the change at (%d, %d) %s", object->x, object->y,
                   !*object->name     ? "has no name"
                   : block.width == 0 ? "covers no cell of the map"
                                      : "is too large");
        diag_help(diag, "a change is a named rectangle of up to %d pixels a side",
                  MAX_CHANGE_SIDE * WORLD_CELL_SIDE);
        return false;
    }
    for (int row = block.y; row < block.y + block.height; row++) {
        memset(&changing[row * world->columns + block.x], true, (size_t)block.width);
    }
    return true;
}

// ---- Cells

// The place of a colour, or the palette's count.
static uint8_t find_colour(const WorldPalette *palette, uint16_t colour)
{
    uint8_t place = 0;
    while (place < palette->count && palette->colours[place] != colour) {
        place++;
    }
    return place;
}

// How many colours a palette would have to take on, or more than it can.
static int cost_of(const WorldPalette *palette, const ColourSet *needs)
{
    int lacks = 0;
    for (int i = 0; i < needs->count; i++) {
        lacks += find_colour(palette, needs->colours[i]) == palette->count;
    }
    return palette->count + lacks <= WORLD_MAX_COLOURS ? lacks : WORLD_MAX_COLOURS + 1;
}

// Its own palette or a neighbour's seldom adds to what a screen uses, so a new one is the last resort.
static uint32_t choose_palette(Changer *changer, int column, int row, const ColourSet *needs)
{
    World *world = changer->world;
    uint32_t best = world_cell(world, column, row)->palette;
    int least = cost_of(&world->palettes[best], needs);
    for (int y = row - PALETTE_REACH; y <= row + PALETTE_REACH && least > 0; y++) {
        for (int x = column - PALETTE_REACH; x <= column + PALETTE_REACH; x++) {
            int at = within(y, world->rows - 1) * world->columns + within(x, world->columns - 1);
            int cost = cost_of(&world->palettes[changer->after[at].palette], needs);
            if (cost < least) {
                least = cost;
                best = changer->after[at].palette;
            }
        }
    }
    if (least > WORLD_MAX_COLOURS) {
        best = (uint32_t)world->palette_count++;
        world->palettes = memory_grow(world->palettes, &changer->palette_capacity, world->palette_count,
                                      sizeof(WorldPalette));
        world->palettes[best] = (WorldPalette){0};
    }
    return best;
}

static bool repaint_cell(Changer *changer, int column, int row, const uint16_t *pixels)
{
    World *world = changer->world;
    ColourSet needs = set_of_pixels(pixels, WORLD_MAX_COLOURS);
    if (needs.count == 0) {
        diag_error(changer->diag, place_file(world->path),
                   "after its change, the cell at (%d, %d) has more than %d colours",
                   column * WORLD_CELL_SIDE, row * WORLD_CELL_SIDE, WORLD_MAX_COLOURS);
        diag_help(changer->diag, "use fewer colours there");
        return false;
    }
    uint32_t number = choose_palette(changer, column, row, &needs);
    WorldPalette *palette = &world->palettes[number];
    WorldCell *cell = &changer->after[row * world->columns + column];
    *cell = (WorldCell){(uint32_t)world->pattern_count++, number, .solid = cell->solid};
    world->patterns =
        memory_grow(world->patterns, &changer->pattern_capacity, world->pattern_count, sizeof(WorldPattern));
    for (int i = 0; i < WORLD_CELL_PIXELS; i++) {
        uint8_t place = find_colour(palette, pixels[i]);
        palette->count = (uint8_t)(palette->count + (place == palette->count));
        palette->colours[place] = pixels[i];
        world->patterns[cell->pattern].pixels[i] = place;
    }
    return true;
}

static bool change_row(Changer *changer, const TiledScene *tiled, int row, const bool *changing,
                       uint16_t background)
{
    const World *world = changer->world;
    int top = row * WORLD_CELL_SIDE;
    Drawing scenery = drawing_new(world->width, WORLD_CELL_SIDE),
            obstacles = drawing_new(world->width, WORLD_CELL_SIDE);
    tiled_draw(tiled, is_scenery_after, &scenery, top);
    tiled_draw(tiled, is_obstacle_after, &obstacles, top);
    bool ok = true;
    for (int column = 0; ok && column < world->columns; column++) {
        if (!changing[column]) {
            continue;
        }
        uint16_t pixels[WORLD_CELL_PIXELS];
        bool solid = false, differs = false;
        for (int i = 0; i < WORLD_CELL_PIXELS; i++) {
            int x = within(column * WORLD_CELL_SIDE + i % WORLD_CELL_SIDE, world->width - 1);
            int y = within(top + i / WORLD_CELL_SIDE, world->height - 1), at = (y - top) * world->width + x;
            pixels[i] = (scenery.inks[at] == INK_CLEAR ? background : scenery.inks[at]) & INK_COLOUR;
            differs = differs || pixels[i] != world_pixel(world, x, y);
            solid = solid || obstacles.inks[at] != INK_CLEAR;
        }
        changer->after[row * world->columns + column].solid = solid;
        ok = !differs || repaint_cell(changer, column, row, pixels);
    }
    free(scenery.inks);
    free(obstacles.inks);
    return ok;
}

static bool change_cells(Changer *changer, const bool *changing, const WorldOptions *options)
{
    const World *world = changer->world;
    TiledScene tiled = {.path = world->path,
                        .files = options->files,
                        .transparent = options->transparent,
                        .hides_collision = true,
                        .diag = changer->diag};
    bool ok = open_map(&tiled);
    for (int row = 0; ok && row < world->rows; row++, changing += world->columns) {
        if (memchr(changing, true, (size_t)world->columns)) {
            ok = change_row(changer, &tiled, row, changing, options->background);
        }
    }
    tiled_close(&tiled);
    if (ok && world->palette_count > world->limits.max_palettes) {
        diag_error(changer->diag, place_file(world->path), "with its changes, the map has too many palettes");
        diag_help(changer->diag, "draw them in the colours of their surroundings");
        return false;
    }
    return ok;
}

bool world_read_changes(World *world, const WorldOptions *options, WorldCell **after, Diagnostics *diag)
{
    size_t count = (size_t)world->columns * (size_t)world->rows;
    bool *changing = memory_new(count, sizeof *changing), ok = true;
    for (size_t i = 0; i < world->object_count; i++) {
        if (object_is_change(&world->objects[i])) {
            ok = mark_block(world, &world->objects[i], changing, diag) && ok;
        }
    }
    *after = NULL;
    if (ok && memchr(changing, true, count)) {
        Changer changer = {world, memory_new(count, sizeof(WorldCell)), world->pattern_count,
                           world->palette_count, diag};
        memcpy(changer.after, world->cells, count * sizeof(WorldCell));
        ok = change_cells(&changer, changing, options);
        if (ok) {
            *after = changer.after;
        } else {
            free(changer.after);
        }
    }
    free(changing);
    return ok;
}
