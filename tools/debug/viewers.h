// The viewers: both maps, the sprites, the patterns and the palettes, on one sheet. docs/profiling.md shows
// it.
#ifndef ZILCH_DEBUG_VIEWERS_H
#define ZILCH_DEBUG_VIEWERS_H

#include "base/canvas.h"

// The top row has three panels, each as large as a map: BG, FG and the sprites in their places.
enum {
    VIEWERS_WIDTH = 844,
    VIEWERS_HEIGHT = 592,
    VIEWERS_LEFT = 8,
    VIEWERS_TOP = 20,
    VIEWERS_COLUMN = 280,  // from one panel to the next
};

// Draws the console as it stands, on a canvas of the sheet's size. The line at the foot tells of what lies
// under the pointer, which may be anywhere.
void viewers_draw(Canvas sheet, const ZilchConsole *console, uint32_t frame, int pointer_x, int pointer_y);

#endif
