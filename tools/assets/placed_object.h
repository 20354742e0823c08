// An object of a Tiled map as a game gets it, with what it takes from its template and its tile.
#ifndef ZILCH_TOOLS_ASSETS_PLACED_OBJECT_H
#define ZILCH_TOOLS_ASSETS_PLACED_OBJECT_H

#include "tools/assets/map_shape.h"

typedef struct PlacedProperty {
    const char *name;
    const char *text;  // of a string property, and NULL for an int, a float or a bool
    int value;         // -32768 to 65535
} PlacedProperty;

// Missing text is empty.
typedef struct PlacedObject {
    const char *name, *type;
    int x, y, width, height;     // in pixels, from the map's top left to the object's
    int tile;                    // the map's ID for it, or 0
    PlacedProperty *properties;  // each name once
    size_t property_count;
    MapShape shape;  // from the map's top left too
} PlacedObject;

#endif
