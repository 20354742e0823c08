// A Tiled map that is being converted, which convert_map.c and convert_objects.c share.
#ifndef ZILCH_PROJECT_TILED_H
#define ZILCH_PROJECT_TILED_H

#include "tools/assets/tile_map.h"
#include "tools/project/asset.h"

typedef struct TiledMap {
    Asset *asset;
    TileMap map;
    Area area;        // in cells: all of its layers together
    char **homes;     // for each tileset, the file that describes it
    Drawing *sheets;  // for each tileset, its picture, if a visible layer uses it
} TiledMap;

// Finds a file that another names, or reports that it is missing. Returns a new string, or NULL.
char *tiled_find_file(Asset *asset, const char *holder, const char *name, const char *what);

bool convert_objects(const TiledMap *tiled);

#endif
