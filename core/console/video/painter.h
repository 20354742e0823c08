// The three passes, a tile at a time, for any processor. Each painter's file compiles its own copy round its
// own paint_tile (see tile.h), and gets `painter` from it.
#ifndef ZILCH_CORE_PAINTER_H
#define ZILCH_CORE_PAINTER_H

#include "core/console/video/layer_passes.h"
#include "core/console/video/sprite_pass.h"

static const Painter painter = {draw_bg, draw_sprites, draw_fg};

#endif
