// A Tiled map that is being converted, which convert_map.c and convert_objects.c share.
#ifndef ZILCH_PROJECT_TILED_H
#define ZILCH_PROJECT_TILED_H

#include "tools/assets/tile_map.h"
#include "tools/project/asset.h"

typedef struct TiledPicture {
    char *path;
    int32_t colour_key;
    Drawing drawing;
} TiledPicture;

typedef struct TiledMap {
    Asset *asset;
    TileMap map;
    Area area;     // in cells: all of its layers together
    char **homes;  // for each tileset, the file that describes it

    // What visible layers use, each read once. The drawings after these are borrowed from them.
    TiledPicture *pictures;
    size_t picture_count, picture_capacity;
    Drawing **sheets;  // for each tileset: its picture, and then that of each tile that it describes
    Drawing *images;   // for each image layer
    int64_t reach_up, reach_down;  // the most that a tile is drawn from the bottom of its cell
    bool has_scaled_tiles;
} TiledMap;

// Finds a file that another names, or reports that it is missing. Returns a new string, or NULL.
char *tiled_find_file(Asset *asset, const char *holder, const char *name, const char *what);

bool convert_objects(const TiledMap *tiled);

#endif
