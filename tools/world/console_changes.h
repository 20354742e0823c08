// The blocks of a Tiled map that a game can change, and how they look afterwards: docs/worlds.md, "Changing
// cells".
#ifndef ZILCH_TOOLS_WORLD_CONSOLE_CHANGES_H
#define ZILCH_TOOLS_WORLD_CONSOLE_CHANGES_H

#include "tools/world/world.h"

bool object_is_change(const WorldObject *object);

// The cells of the world that an object touches. Their width or height is 0 if there are none.
Rectangle change_block(const World *world, const WorldObject *object);

// Makes a new grid like `world->cells` with every change made, and gives the world the patterns and colours
// that those need. `*after` is NULL if there is no change, or after a failure, which is reported.
bool world_read_changes(World *world, const WorldOptions *options, WorldCell **after, Diagnostics *diag);

#endif
