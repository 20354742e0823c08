#include "base/canvas.h"

#include <png.h>

void pixels_encode_png(const uint16_t *pixels, int width, int height, int pitch, Buffer *png)
{
    Buffer rgb = {0};
    for (int y = 0; y < height; y++, pixels += pitch) {
        for (int x = 0; x < width; x++) {
            for (int shift = 16; shift >= 0; shift -= 8) {
                buffer_append_u8(&rgb, (uint8_t)(colour_widen(pixels[x]) >> shift));
            }
        }
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)width,
        .height = (png_uint_32)height,
        .format = PNG_FORMAT_RGB,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    size_t start = png->size;
    uint8_t *room = buffer_extend(png, size);
    // With room for the worst case, only an allocation can fail.
    memory_checked(png_image_write_to_memory(&image, room, &size, 0, rgb.data, 0, NULL) ? room : NULL);
    buffer_truncate(png, start + size);
    buffer_free(&rgb);
}
