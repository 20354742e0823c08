#include "tools/bundle/icon.h"

#include <png.h>

enum { DEFAULT_SIZE = 16 };

Image icon_default(void)
{
    // clang-format off
    static const char rows[DEFAULT_SIZE][DEFAULT_SIZE + 1] = {
        "0011111111111100",
        "0111111111111110",
        "1111111111111111",
        "1111111111111111",
        "1122222222222211",
        "1222122222223321",
        "1222122222223321",
        "1211111224422221",
        "1222122224422221",
        "1222122222222221",
        "1222222222222221",
        "1122221111222211",
        "1111111111111111",
        "1111111111111111",
        "0111111111111110",
        "0011111111111100",
    };
    // clang-format on
    Image icon = image_new(DEFAULT_SIZE, DEFAULT_SIZE, IMAGE_SHORT_PALETTE);
    icon.palette[0] = (Colour){0};
    icon.palette[1] = (Colour){32, 48, 80, OPAQUE};
    icon.palette[2] = (Colour){232, 232, 224, OPAQUE};
    icon.palette[3] = (Colour){224, 64, 64, OPAQUE};
    icon.palette[4] = (Colour){240, 168, 32, OPAQUE};
    for (size_t i = 0; i < image_area(&icon); i++) {
        icon.indices[i] = (uint8_t)(rows[i / DEFAULT_SIZE][i % DEFAULT_SIZE] - '0');
    }
    return icon;
}

// From `first` up to, but not including, `end`.
typedef struct Range {
    uint32_t first, end;
} Range;

// The pixels, of `from` in a line, that pixel `at` of `to` covers.
static Range covered(uint32_t at, uint32_t to, uint32_t from)
{
    uint32_t first = (uint32_t)((uint64_t)at * from / to), end = (uint32_t)((at + UINT64_C(1)) * from / to);
    return (Range){first, end > first ? end : first + 1};
}

// A pixel counts for as much as it is opaque, or the colours of unseen ones would tint the edges.
static Colour average(const Image *icon, Range columns, Range rows)
{
    uint64_t red = 0, green = 0, blue = 0, alpha = 0, count = 0;
    for (size_t y = rows.first; y < rows.end; y++) {
        for (size_t x = columns.first; x < columns.end; x++, count++) {
            size_t at = y * icon->width + x;
            Colour colour = icon->indices ? icon->palette[icon->indices[at]] : icon->colours[at];
            red += (uint64_t)colour.red * colour.alpha;
            green += (uint64_t)colour.green * colour.alpha;
            blue += (uint64_t)colour.blue * colour.alpha;
            alpha += colour.alpha;
        }
    }
    if (alpha == 0) {
        return (Colour){0};
    }
    return (Colour){(uint8_t)(red / alpha), (uint8_t)(green / alpha), (uint8_t)(blue / alpha),
                    (uint8_t)(alpha / count)};
}

static uint32_t scaled(uint32_t side, uint32_t longest, uint32_t size)
{
    return longest <= size ? side * (size / longest)
                           : (uint32_t)(((uint64_t)side * size + longest - 1) / longest);
}

Image icon_at_size(const Image *icon, uint32_t size)
{
    uint32_t longest = icon->width > icon->height ? icon->width : icon->height;
    uint32_t width = scaled(icon->width, longest, size), height = scaled(icon->height, longest, size);
    Image square = image_new(size, size, 0);
    Colour *row = square.colours + (size - height) / 2 * size + (size - width) / 2;
    for (uint32_t y = 0; y < height; y++, row += size) {
        for (uint32_t x = 0; x < width; x++) {
            row[x] = average(icon, covered(x, width, icon->width), covered(y, height, icon->height));
        }
    }
    return square;
}

void icon_encode_png(const Image *icon, uint32_t size, Buffer *png)
{
    Image square = icon_at_size(icon, size);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = size, .height = size, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    size_t start = png->size;
    uint8_t *room = buffer_extend(png, length);
    // With room for the worst case, only an allocation can fail.
    memory_checked(png_image_write_to_memory(&image, room, &length, 0, square.colours, 0, NULL) ? room
                                                                                                : NULL);
    buffer_truncate(png, start + length);
    image_free(&square);
}
