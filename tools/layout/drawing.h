// What the parts of a layout's picture share. Measures are in pixels.
#ifndef ZILCH_LAYOUT_DRAWING_H
#define ZILCH_LAYOUT_DRAWING_H

#include "tools/layout/stages.h"

#define COLOUR_FREE "#ffffff"
#define COLOUR_CLASH "#d7191c"

enum { MARGIN = 20, LINE = 18, LETTER = 7 };  // the font is of fixed width, so that text can be measured

typedef struct Box {
    int x, y, width, height;
} Box;

typedef struct Picture {
    Layout *layout;
    Buffer body;
    size_t scene_count;  // that are drawn
    int width, y;        // so far
} Picture;

// ---- draw.c

// Text that is wider than `box` is cut short. `style` is a class of the picture's style sheet, or "".
void draw_text(Picture *picture, Box box, const char *style, const char *text);

// `tip` appears under the pointer, and may be NULL. A box has an edge, and a patch has none.
void draw_box(Picture *picture, Box box, const char *colour, const char *tip);
void draw_patch(Picture *picture, Box box, const char *colour, const char *tip);

// Each outermost region has a hue of its own, which its parts and overlays share in other shades.
const char *hue_of(const Region *region);
const char *colour_of(const Region *region);

const char *tip_of(Picture *picture, const Region *region);

// Whether a region is drawn in a scene. What it holds is drawn over it.
bool is_shown(const Region *region, size_t scene);

// ---- draw_table.c and draw_grid.c. Each draws a memory from `picture->y` down.

void draw_table(Picture *picture, const LayoutMemory *memory, const FreeSpace *spaces);
void draw_grids(Picture *picture, const LayoutMemory *memory, const FreeSpace *spaces);

#endif
