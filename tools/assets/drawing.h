// Pictures in the console's colours, before they are given palettes: docs/projects.md, "Palettes".
#ifndef ZILCH_TOOLS_ASSETS_DRAWING_H
#define ZILCH_TOOLS_ASSETS_DRAWING_H

#include "tools/assets/image.h"

// A pixel. It is INK_CLEAR, or INK_SOLID with a colour and perhaps the place in a palette that it asks for.
typedef uint32_t Ink;

enum {
    INK_CLEAR = 0,
    INK_COLOUR = 0x7FFF,
    INK_SOLID = 0x8000,
    INK_SLOT_SHIFT = 16,
    INK_PINNED = 1 << 20,
    NO_COLOUR_KEY = -1,
};

// The values are those of the console's attributes, but for the last, which it lacks. That one comes first.
enum { FLIP_X = 0x40, FLIP_Y = 0x20, FLIP_DIAGONAL = 0x100 };

typedef struct Drawing {
    int width, height;
    Ink *inks;  // in rows from the top left
} Drawing;

typedef struct Rectangle {
    int x, y, width, height;
} Rectangle;

static inline unsigned ink_slot(Ink ink)
{
    return ink >> INK_SLOT_SHIFT & 0x0F;
}

static inline size_t drawing_area(const Drawing *drawing)
{
    return (size_t)drawing->width * (size_t)drawing->height;
}

// The console's form of 0xRRGGBB.
uint16_t colour_from_rgb(uint32_t rgb);

// Reads "#rrggbb", with or without its "#".
bool colour_parse(const char *text, int32_t *rgb);

// A clear drawing. Release it with free(drawing.inks).
Drawing drawing_new(int width, int height);

// Pixels of the colour `key`, 0xRRGGBB, become clear. Those that were partly transparent are added to
// `*translucent`.
Drawing drawing_from_image(const Image *image, int32_t key, size_t *translucent);

// Warns, unless there were none.
void drawing_warn_translucent(const char *path, size_t translucent, Diagnostics *diag);

// Draws the solid pixels of a part of `from`, with its top left at x, y. Both drawings clip it.
void drawing_draw(Drawing *to, int x, int y, const Drawing *from, Rectangle part, unsigned flips);

// Makes `to` a copy of as much of `from` as it holds, from x, y on.
void drawing_cut(Drawing *to, const Drawing *from, int x, int y, unsigned flips);

#endif
