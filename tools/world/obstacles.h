// Makes cells solid where a Tiled map's shapes cover them: docs/world-maps.md, "Collision and objects".
#ifndef ZILCH_TOOLS_WORLD_OBSTACLES_H
#define ZILCH_TOOLS_WORLD_OBSTACLES_H

#include "tools/assets/tile_map.h"
#include "tools/world/stages.h"

enum { MAX_OBSTACLE_WORK = 1 << 27 };

typedef struct Obstacles {
    CellPicture *picture;
    uint64_t work;  // points looked at, and cells marked. Past the limit, shapes are passed over.
} Obstacles;

// Where a tile is drawn. All zero leaves a shape as it is.
typedef struct TilePlace {
    Offset corner, size;  // the size is that before any turn
    uint32_t cell;        // for its flags
} TilePlace;

static inline bool shape_is_empty(const MapShape *shape)
{
    return shape->kind == SHAPE_POLYGON || shape->kind == SHAPE_LINE
               ? shape->point_count < 2
               : shape->size.x <= 0 && shape->size.y <= 0;
}

void mark_box(CellPicture *picture, Offset corner, Offset size);
void mark_shape(Obstacles *obstacles, const MapShape *shape, TilePlace place);

#endif
