// Turns a layer of a map into the console's tile numbers and attributes: docs/assets.md, "Maps".
#ifndef ZILCH_TOOLS_ASSETS_NAME_TABLE_H
#define ZILCH_TOOLS_ASSETS_NAME_TABLE_H

#include "tools/assets/tile_map.h"

// Appends a byte for each cell to `names`, and another to `attributes`. That may be NULL, and flipped cells
// then get a warning.
bool name_table_append(Buffer *names, Buffer *attributes, const TileMap *map, const TileLayer *layer,
                       const char *path, Diagnostics *diag);

#endif
