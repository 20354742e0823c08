#include "players/common/picture.h"

#include <png.h>
#include <zlib.h>

#include "core/bytes.h"

uint32_t picture_checksum(const uint16_t *picture)
{
    uLong crc = 0;
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++, picture += ZILCH_PICTURE_PITCH) {
        uint8_t row[ZILCH_SCREEN_WIDTH * 2];
        for (int x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
            write_le16(row + 2 * x, picture[x]);
        }
        crc = crc32(crc, row, sizeof row);
    }
    return (uint32_t)crc;
}

void picture_encode_png(const uint16_t *picture, Buffer *png)
{
    Buffer rgb = {0};
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++, picture += ZILCH_PICTURE_PITCH) {
        for (int x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
            for (int shift = 10; shift >= 0; shift -= 5) {
                int channel = picture[x] >> shift & 31;
                buffer_append_u8(&rgb, (uint8_t)(channel << 3 | channel >> 2));
            }
        }
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = ZILCH_SCREEN_WIDTH,
        .height = ZILCH_SCREEN_HEIGHT,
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
