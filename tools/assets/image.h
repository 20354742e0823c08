// A picture as an editor saved it, whatever the format: BMP, PNG or Aseprite. See docs/assets.md.
#ifndef ZILCH_TOOLS_ASSETS_IMAGE_H
#define ZILCH_TOOLS_ASSETS_IMAGE_H

#include "base/diagnostics.h"

enum {
    IMAGE_MAX_FILE_SIZE = 256 << 20,
    IMAGE_MAX_SIDE = 1 << 17,
    IMAGE_MAX_PIXELS = 4096 * 4096,
    IMAGE_SHORT_PALETTE = 16,
    IMAGE_FULL_PALETTE = 256,
    OPAQUE = 255,
};

typedef struct Colour {
    uint8_t red, green, blue, alpha;
} Colour;

// Pixels run in rows from the top left. A picture has either `indices` and a palette, or `colours`.
typedef struct Image {
    uint32_t width, height;
    uint8_t *indices;  // as the file stores them, never renumbered
    Colour *colours;
    Colour palette[IMAGE_FULL_PALETTE];  // entries that the file lacks are black
    unsigned palette_size;               // IMAGE_SHORT_PALETTE or IMAGE_FULL_PALETTE
} Image;

// Reads one frame, counted from 0, of a file whose format is told by its content. Only Aseprite files have
// more than one. A failure leaves nothing to free.
bool image_read(Image *image, const char *path, unsigned frame, Diagnostics *diag);
bool image_decode(Image *image, const char *path, ZilchBytes file, unsigned frame, Diagnostics *diag);

void image_free(Image *image);

static inline size_t image_area(const Image *image)
{
    return (size_t)image->width * image->height;
}

// ---- For the readers of each format

// Reports a size that is empty or over the limit.
bool image_check_size(const char *path, uint32_t width, uint32_t height, Diagnostics *diag);

// Makes a blank picture of a size that has been checked. A `palette_size` of 0 means true colour.
Image image_new(uint32_t width, uint32_t height, unsigned palette_size);

// Reports a file that breaks its format's rules, and returns false.
bool image_damaged(const char *path, const char *format, const char *cause, Diagnostics *diag);

bool bmp_decode(Image *image, const char *path, ZilchBytes file, Diagnostics *diag);
bool png_decode(Image *image, const char *path, ZilchBytes file, Diagnostics *diag);

#endif
