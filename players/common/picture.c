#include "players/common/picture.h"

#include <zlib.h>

#include "base/canvas.h"
#include "core/bytes.h"

uint32_t picture_checksum_sized(const uint16_t *picture, int width, int height)
{
    uLong crc = 0;
    for (int y = 0; y < height; y++, picture += ZILCH_PICTURE_PITCH) {
        uint8_t row[ZILCH_PICTURE_PITCH * 2];
        for (int x = 0; x < width; x++) {
            write_le16(row + 2 * x, picture[x]);
        }
        crc = crc32(crc, row, 2 * (uInt)width);
    }
    return (uint32_t)crc;
}

void picture_encode_screenshot(Machine machine, Buffer *png)
{
    pixels_encode_png(machine_picture(machine), machine.type->width, machine.type->height,
                      ZILCH_PICTURE_PITCH, png);
}
