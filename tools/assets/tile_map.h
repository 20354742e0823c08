// A map of tiles as an editor saved it, whatever the format: CSV, or Tiled's TMX or TMJ. See docs/assets.md.
#ifndef ZILCH_TOOLS_ASSETS_TILE_MAP_H
#define ZILCH_TOOLS_ASSETS_TILE_MAP_H

#include "base/diagnostics.h"
#include "tools/assets/map_shape.h"

enum {
    MAP_MAX_FILE_SIZE = 32 << 20,
    MAP_MAX_CELLS = 4096 * 4096,
    MAP_MAX_LAYERS = 4096,
    MAP_MAX_NESTING = 32,
    MAP_MAX_ITEMS = 1 << 18,  // tilesets, objects, points and properties together
};

// A cell is these flags, as Tiled has them, and the map's ID for a tile. ID 0 is an empty cell.
#define CELL_MIRRORED UINT32_C(0x80000000)
#define CELL_UPSIDE_DOWN UINT32_C(0x40000000)
#define CELL_DIAGONAL UINT32_C(0x20000000)  // rows and columns are swapped, as in a quarter turn
#define CELL_ID UINT32_C(0x1FFFFFFF)

// A rectangle of cells. Only in an infinite map can it begin elsewhere than at 0, 0.
typedef struct Area {
    int64_t x, y, width, height;
} Area;

typedef struct TileLayer {
    char *path;        // its groups and its name, as "level/ground"; empty in a CSV file
    const char *name;  // the end of the path
    Area area;         // all zero if the rows differ in length, as they may in a CSV file
    uint32_t *cells;   // in rows from the top left
    size_t cell_count;
    bool shown;  // it and its groups are visible
    Offset offset;
} TileLayer;

typedef struct ImageLayer {
    char *path;
    char *image, *colour_key;  // as a tileset's; `image` is empty if none was chosen
    size_t layers_below;       // how many tile layers
    bool shown, repeats_across, repeats_down;
    Offset offset;
} ImageLayer;

typedef struct MapObject MapObject;

// Here and below, text that the file lacks is empty and a number is 0. Paths are relative to the file that
// holds them.
typedef struct Tileset {
    uint32_t first_id;  // of its tile number 0
    char *source;       // the file that describes the rest, for tileset_parse; empty if the map does
    char *image;        // empty for a collection of separate pictures
    char *colour_key;   // a colour of the picture that counts as transparent, as "ff00ff"
    uint32_t tile_width, tile_height, margin, spacing;  // in pixels
    uint32_t columns, tile_count;
    Offset offset;
    bool scaled;      // Tiled stretches its tiles to the size of the map's cells
    char *alignment;  // the point by which its tiles are placed as objects, such as "topleft"
    MapObject
        *described;  // the tiles that have a type, properties or a picture, by rising number: their `id`
    size_t described_count;
} Tileset;

typedef struct MapProperty {
    char *name, *type;
    char *value;  // as text, whatever the type; empty for a class
} MapProperty;

struct MapObject {
    const char *layer;  // the path of the layer that holds it
    char *name, *type;
    char *template_path;  // the file that has whatever the object does not say itself; see
                          // object_template_parse
    char *image;          // of a collection's tile, or NULL; the rectangle, if not empty, is its part of that
    uint32_t id;
    uint32_t cell;               // of an object that is a tile, and otherwise 0
    double x, y, width, height;  // in pixels, with its layer's offset; a tile's y is less its height
    MapProperty *properties;
    size_t property_count;
    MapShape *shapes;  // an object has one, and a tile any number
    size_t shape_count;
};

typedef struct TileMap {
    int64_t tile_width, tile_height;  // in pixels; 0 if the file does not say
    Area area;                        // as the file states it, which means nothing if the map is infinite
    bool infinite;
    bool drawn_leftward, drawn_upward;  // the order of cells, which shows where tiles overlap
    const char *unread;      // a phrase for something that changes how the map looks and is not kept, or NULL
    bool unread_in_scenery;  // and not only on layers named for collision
    TileLayer *layers;       // bottom first, hidden ones too
    Tileset *tilesets;       // by rising first_id; every cell that is not empty has one
    MapObject *objects;      // in the file's order
    ImageLayer *image_layers;  // bottom first
    char **object_layers;
    size_t layer_count, tileset_count, object_count, image_layer_count, object_layer_count;
} TileMap;

// These tell the format by the content. A failure leaves nothing to free.
bool tile_map_read(TileMap *map, const char *path, Diagnostics *diag);
bool tile_map_parse(TileMap *map, const Source *source, Diagnostics *diag);

void tile_map_free(TileMap *map);

// Fills in a tileset from the TSX or TSJ file that its `source` names. A failure leaves it as it was.
bool tileset_parse(Tileset *tileset, const Source *source, Diagnostics *diag);

// Reads a TX or TJ file as a map with one object, and the tileset of that if it is a tile. A failure leaves
// nothing to free.
bool object_template_parse(TileMap *map, const Source *source, Diagnostics *diag);

// The tileset of a cell, or NULL if the cell is empty.
const Tileset *tile_map_tileset(const TileMap *map, uint32_t cell);

// What its tileset says of a cell's tile, or NULL.
const MapObject *tile_map_description(const TileMap *map, uint32_t cell);

// Finds the one layer that has this path or name, or reports why not.
const TileLayer *tile_map_find_layer(const TileMap *map, const char *name, const char *path,
                                     Diagnostics *diag);

#endif
