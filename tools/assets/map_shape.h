// Places and outlines on a Tiled map.
#ifndef ZILCH_TOOLS_ASSETS_MAP_SHAPE_H
#define ZILCH_TOOLS_ASSETS_MAP_SHAPE_H

#include <stddef.h>

// How far something is drawn from its place, in pixels. A layer's includes those of its groups.
typedef struct Offset {
    double x, y;
} Offset;

typedef enum ShapeKind { SHAPE_RECTANGLE, SHAPE_ELLIPSE, SHAPE_POLYGON, SHAPE_LINE } ShapeKind;

// What an object covers, or part of a tile in Tiled's tile collision editor. A point is an empty rectangle.
typedef struct MapShape {
    ShapeKind kind;
    Offset origin;
    double rotation;      // about the origin, in degrees clockwise
    Offset corner, size;  // of a rectangle or an ellipse, from the origin
    Offset *points;       // of a polygon or a line, likewise
    size_t point_count;
} MapShape;

#endif
