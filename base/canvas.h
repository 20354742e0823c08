// Pixels like the console's, 0RRRRRGGGGGBBBBB, on a surface of any size. Drawing stops at its edges.
#ifndef ZILCH_BASE_CANVAS_H
#define ZILCH_BASE_CANVAS_H

#include "base/buffer.h"

#define RGB555(red, green, blue) ((red) << 10 | (green) << 5 | (blue))

// A view of pixels that someone else owns.
typedef struct Canvas {
    uint16_t *pixels;
    int width, height, pitch;
} Canvas;

typedef struct Area {
    int left, top, width, height;
} Area;

// A picture laid out as the console's is.
static inline Canvas canvas_of_picture(uint16_t *picture)
{
    return (Canvas){picture, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT, ZILCH_PICTURE_PITCH};
}

static inline void canvas_plot(Canvas canvas, int x, int y, uint16_t colour)
{
    if (x >= 0 && x < canvas.width && y >= 0 && y < canvas.height) {
        canvas.pixels[y * canvas.pitch + x] = colour;
    }
}

static inline void canvas_fill(Canvas canvas, Area area, uint16_t colour)
{
    for (int y = area.top; y < area.top + area.height; y++) {
        for (int x = area.left; x < area.left + area.width; x++) {
            canvas_plot(canvas, x, y, colour);
        }
    }
}

// As 0xRRGGBB. A 5-bit channel c becomes c << 3 | c >> 2.
static inline uint32_t colour_widen(uint16_t colour)
{
    uint32_t high = (colour & 0x7C00U) << 9 | (colour & 0x03E0U) << 6 | (colour & 0x1FU) << 3;
    return high | (high >> 5 & 0x070707);
}

// Appends pixels, in rows `pitch` apart, as a PNG file. Only this needs canvas.c, and so libpng.
void pixels_encode_png(const uint16_t *pixels, int width, int height, int pitch, Buffer *png);

#endif
