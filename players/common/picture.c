#include "players/common/picture.h"

#include <zlib.h>

#include "base/canvas.h"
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
    pixels_encode_png(picture, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT, ZILCH_PICTURE_PITCH, png);
}
