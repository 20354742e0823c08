// A Tiled map together with the tilesets, pictures and templates that it names: docs/projects.md, "Images and
// maps".
#ifndef ZILCH_TOOLS_ASSETS_TILED_SCENE_H
#define ZILCH_TOOLS_ASSETS_TILED_SCENE_H

#include "base/arena.h"
#include "tools/assets/drawing.h"
#include "tools/assets/file_reader.h"
#include "tools/assets/placed_object.h"
#include "tools/assets/tile_map.h"

typedef struct TiledPicture {
    char *path;
    int32_t colour_key;
    Drawing drawing;
} TiledPicture;

typedef struct TiledScene {
    // The caller sets these five, and zeroes the rest.
    const char *path;
    FileReader files;
    const char *transparent;  // a colour key, as "#ff00ff", in place of the map's own; may be NULL
    bool hides_collision;     // layers named for collision will not be drawn, so their looks do not matter
    Diagnostics *diag;

    TileMap map;
    Area area;     // in cells: all of its layers together
    char **homes;  // for each tileset, the file that describes it

    // What chosen layers use, each read once. The drawings after these are borrowed from them.
    TiledPicture *pictures;
    size_t picture_count, picture_capacity;
    Drawing **sheets;  // for each tileset: its picture, and then that of each tile that it describes
    Drawing *images;   // for each image layer
    int64_t reach_up, reach_down;  // the most that a tile is drawn from the bottom of its cell
    uint64_t tile_pixels;          // of all the tiles of the layers that have been prepared
    bool has_scaled_tiles;
} TiledScene;

// Whether a tile or image layer is wanted, given its path and whether Tiled shows it.
typedef bool LayerChoice(const char *path, bool shown);

// Reads the map and its tilesets. Close it even after a failure.
bool tiled_open(TiledScene *tiled);
void tiled_close(TiledScene *tiled);

// Reads the pictures of some layers, checks that they have the layers' tiles, and counts the layers.
bool tiled_prepare(TiledScene *tiled, LayerChoice *choice, size_t *chosen);

// The size of a cell's tile, before any turn. That of a collection's is known once its picture has been read.
Offset tiled_tile_size(const TiledScene *tiled, uint32_t cell);

// Draws layers that have been prepared over a band of the map, which begins `top` pixels down.
void tiled_draw(const TiledScene *tiled, LayerChoice *choice, Drawing *band, int top);

// The same two for one image layer, which names a picture.
bool tiled_prepare_image(TiledScene *tiled, size_t number);
void tiled_draw_image(const TiledScene *tiled, size_t number, Drawing *band, int top);

// Reads the pictures that only objects or other layers use, so that a build knows them for the map's.
bool tiled_claim_pictures(const TiledScene *tiled);

// Makes an array with an entry for each of the map's objects.
bool tiled_place_objects(const TiledScene *tiled, Arena *memory, PlacedObject **objects);

// Finds a file that another names, or reports that it is missing. Returns a new string, or NULL.
char *tiled_find_file(const TiledScene *tiled, const char *holder, const char *name, const char *what);

// Rounds an offset.
int tiled_pixels(double number);

#endif
