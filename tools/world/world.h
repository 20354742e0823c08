// Turns a picture or a Tiled map into a world that any screen of can be shown: docs/world-maps.md.
//
// The result is for no machine in particular. A back end states its limits, and lays the world out in ROM.
#ifndef ZILCH_TOOLS_WORLD_WORLD_H
#define ZILCH_TOOLS_WORLD_WORLD_H

#include "base/arena.h"
#include "tools/assets/drawing.h"
#include "tools/assets/file_reader.h"
#include "tools/assets/placed_object.h"

enum {
    WORLD_CELL_SIDE = 8,
    WORLD_CELL_PIXELS = WORLD_CELL_SIDE * WORLD_CELL_SIDE,
    WORLD_MAX_SIDE = 4096,
    WORLD_MAX_COLOURS = 16,
};

// What a machine can show. Copy one and lower `window_palettes` to keep palettes back for sprites.
typedef struct WorldLimits {
    const char *machine;              // for messages: "the console"
    int screen_width, screen_height;  // in pixels, and multiples of 8
    int palette_colours;              // 16 or 4. Colour 0 shows like any other.
    int window_palettes;              // how many the cells of one window may use, 1 to 16
    uint32_t max_patterns, max_palettes;
    int max_side;  // in pixels, up to WORLD_MAX_SIDE
} WorldLimits;

// A window is all the cells that a screen can touch at once: one more than it holds, each way.
static inline int world_window_columns(const WorldLimits *limits)
{
    return limits->screen_width / WORLD_CELL_SIDE + 1;
}

static inline int world_window_rows(const WorldLimits *limits)
{
    return limits->screen_height / WORLD_CELL_SIDE + 1;
}

typedef struct WorldCell {
    uint32_t pattern, palette;
    uint8_t flips;  // FLIP_X and FLIP_Y
    bool solid;     // the collision layer covers it
    bool in_front;  // some of it comes from a front layer, which is flattened with the rest
} WorldCell;

// Places in a palette, a byte a pixel, in rows from the top left.
typedef struct WorldPattern {
    uint8_t pixels[WORLD_CELL_PIXELS];
} WorldPattern;

// Colours are 0RRRRRGGGGGBBBBB, in whatever order lets most cells share patterns. Unused ones, such as all
// past `count`, are 0.
typedef struct WorldPalette {
    uint16_t colours[WORLD_MAX_COLOURS];
    uint8_t count;
} WorldPalette;

typedef PlacedProperty WorldProperty;
typedef PlacedObject WorldObject;

// What `reduce_colours` did.
typedef struct WorldChanges {
    size_t cells, pixels;
    double mean_error;  // over all pixels and channels, in steps of a 5-bit channel
} WorldChanges;

typedef struct World {
    const char *path;  // for messages
    WorldLimits limits;
    int width, height;  // of the picture, in pixels
    int columns, rows;  // enough to cover the picture, and never less than a screen
    WorldCell *cells;   // in rows from the top left
    WorldPattern *patterns;
    WorldPalette *palettes;
    WorldObject *objects;  // in the file's order
    size_t pattern_count, palette_count, object_count;
    int peak_palettes;  // the most in any window, counted from `cells` alone. A window ends at the world's
                        // edge.
    WorldChanges changes;
    Arena memory;  // holds the path and the objects
} World;

#define WORLD_FAULT_LEGEND \
    "screens in yellow, cells left without a palette in red, cells with too many colours in magenta"

typedef struct WorldOptions {
    WorldLimits limits;
    FileReader files;
    uint16_t background;  // what transparent pixels become, and what surrounds a map smaller than the screen
    const char *transparent;  // a colour that counts as transparent, as "#ff00ff", or NULL
    bool reduce_colours;      // change colours where the picture does not fit, and warn of how much
    const char *reduce_hint;  // how a person asks for that, as "add --reduce-colours", or NULL
    Buffer *fault_picture;    // if set, a refusal over colours appends a PNG file that marks the places
    void (*progress)(void *context,
                     unsigned percent);  // may be NULL; it hears 100 before any message of the end
    void *progress_context;
} WorldOptions;

// Reads a PNG, BMP, Aseprite, TMX or TMJ file. A failure is reported, and leaves nothing to free.
bool world_convert(World *world, const char *path, const WorldOptions *options, Diagnostics *diag);

// The same for pixels in memory, 0RRRRRGGGGGBBBBB in rows from the top left. Messages call them `name`.
bool world_convert_pixels(World *world, const char *name, const uint16_t *pixels, int width, int height,
                          const WorldOptions *options, Diagnostics *diag);

void world_free(World *world);

static inline const WorldCell *world_cell(const World *world, int column, int row)
{
    return &world->cells[row * world->columns + column];
}

// The colour that a machine shows at a place within the world's cells.
static inline uint16_t world_pixel(const World *world, int x, int y)
{
    const WorldCell *cell = world_cell(world, x / WORLD_CELL_SIDE, y / WORLD_CELL_SIDE);
    int u = (cell->flips & FLIP_X ? ~x : x) & (WORLD_CELL_SIDE - 1);
    int v = (cell->flips & FLIP_Y ? ~y : y) & (WORLD_CELL_SIDE - 1);
    uint8_t place = world->patterns[cell->pattern].pixels[v * WORLD_CELL_SIDE + u];
    return world->palettes[cell->palette].colours[place];
}

#endif
