// Turns a decoded picture into inks, and copies parts of one drawing to another.
#include "tools/assets/drawing.h"

#include <string.h>

#include "tools/assets/chr.h"

uint16_t colour_from_rgb(uint32_t rgb)
{
    return (uint16_t)((rgb >> 19 & 31) << 10 | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31));
}

bool colour_parse(const char *text, int32_t *rgb)
{
    Span digits = span_of(text + (*text == '#'));
    uint64_t value;
    if (digits.length != 6 || !span_to_number(digits, 16, UINT32_MAX, &value)) {
        return false;
    }
    *rgb = (int32_t)value;
    return true;
}

Drawing drawing_new(int width, int height)
{
    return (Drawing){width, height, memory_new((size_t)width * (size_t)height, sizeof(Ink))};
}

static Ink ink_of(Colour colour, int32_t key)
{
    int32_t rgb = colour.red << 16 | colour.green << 8 | colour.blue;
    return colour.alpha <= OPAQUE / 2 || rgb == key ? INK_CLEAR : INK_SOLID | colour_from_rgb((uint32_t)rgb);
}

static bool tile_keeps_to_a_row(const Image *image, const Ink *inks, size_t left, size_t top)
{
    int row = -1;
    for (size_t y = top; y < top + TILE_SIZE && y < image->height; y++) {
        for (size_t x = left; x < left + TILE_SIZE && x < image->width; x++) {
            uint8_t index = image->indices[y * image->width + x];
            if (index == 0 || inks[index] == INK_CLEAR) {
                continue;
            }
            if (row >= 0 && row != index / COLOURS_PER_PALETTE) {
                return false;
            }
            row = index / COLOURS_PER_PALETTE;
        }
    }
    return true;
}

// Whether an indexed picture was drawn for palettes of 16 colours.
static bool is_drawn_in_rows(const Image *image, const Ink *inks)
{
    for (size_t top = 0; top < image->height; top += TILE_SIZE) {
        for (size_t left = 0; left < image->width; left += TILE_SIZE) {
            if (!tile_keeps_to_a_row(image, inks, left, top)) {
                return false;
            }
        }
    }
    return true;
}

static void list_inks(const Image *image, int32_t key, Ink *inks)
{
    bool has_clear = false;
    for (unsigned i = 0; i < IMAGE_FULL_PALETTE; i++) {
        inks[i] = ink_of(image->palette[i], key);
        has_clear |= inks[i] == INK_CLEAR;
    }
    if (!is_drawn_in_rows(image, inks)) {
        return;
    }
    for (unsigned i = 0; i < IMAGE_FULL_PALETTE; i++) {
        // Slot 0 is transparent, so where the file says what is transparent, its other colours avoid it.
        unsigned slot = i % COLOURS_PER_PALETTE;
        if (inks[i] != INK_CLEAR && (slot != 0 || !has_clear)) {
            inks[i] |= INK_PINNED | slot << INK_SLOT_SHIFT;
        }
    }
}

Drawing drawing_from_image(const Image *image, int32_t key, size_t *translucent)
{
    Drawing drawing = drawing_new((int)image->width, (int)image->height);
    Ink inks[IMAGE_FULL_PALETTE];
    if (image->indices) {
        list_inks(image, key, inks);
    }
    for (size_t i = 0; i < image_area(image); i++) {
        Colour colour = image->indices ? image->palette[image->indices[i]] : image->colours[i];
        drawing.inks[i] = image->indices ? inks[image->indices[i]] : ink_of(colour, key);
        *translucent += colour.alpha != 0 && colour.alpha != OPAQUE;
    }
    return drawing;
}

void drawing_warn_translucent(const char *path, size_t translucent, Diagnostics *diag)
{
    if (translucent > 0) {
        diag_warning(diag, place_file(path), "the console cannot draw partly transparent pixels (%zu here)",
                     translucent);
        diag_help(diag, "those under half opacity became transparent, and the others solid");
    }
}

void drawing_draw(Drawing *to, int x, int y, const Drawing *from, Rectangle part, unsigned flips)
{
    bool turned = flips & FLIP_DIAGONAL;
    int width = turned ? part.height : part.width, height = turned ? part.width : part.height;
    for (int row = y < 0 ? -y : 0; row < height && y + row < to->height; row++) {
        int v = flips & FLIP_Y ? height - 1 - row : row;
        for (int column = x < 0 ? -x : 0; column < width && x + column < to->width; column++) {
            int u = flips & FLIP_X ? width - 1 - column : column;
            int from_x = part.x + (turned ? v : u), from_y = part.y + (turned ? u : v);
            if (from_x < from->width && from_y < from->height) {
                Ink ink = from->inks[from_y * from->width + from_x];
                if (ink != INK_CLEAR) {
                    to->inks[(y + row) * to->width + x + column] = ink;
                }
            }
        }
    }
}

void drawing_cut(Drawing *to, const Drawing *from, int x, int y, unsigned flips)
{
    memset(to->inks, 0, drawing_area(to) * sizeof(Ink));
    drawing_draw(to, 0, 0, from, (Rectangle){x, y, to->width, to->height}, flips);
}
