// What a layer is for, as told by the first word of its name or of a group's. A path is such as "town/walls
// 2".
#ifndef ZILCH_TOOLS_ASSETS_LAYER_NAMES_H
#define ZILCH_TOOLS_ASSETS_LAYER_NAMES_H

#include "base/text.h"

bool layer_is_in_front(Span path);

// It marks where nobody can go, and is no part of the picture.
bool layer_is_collision(Span path);

// It marks where nobody can go, and may be part of the picture as well.
bool layer_is_solid(Span path);

#endif
