// A machine's picture as a checksum and as a PNG file. Rows are ZILCH_PICTURE_PITCH pixels apart.
#ifndef ZILCH_PLAYERS_PICTURE_H
#define ZILCH_PLAYERS_PICTURE_H

#include "base/machine.h"

// The frame log's CRC-32: of the pixels as little-endian 16-bit values.
uint32_t picture_checksum_sized(const uint16_t *picture, int width, int height);

// The same, of the console's.
static inline uint32_t picture_checksum(const uint16_t *picture)
{
    return picture_checksum_sized(picture, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT);
}

// Appends the picture, unscaled, as a PNG file.
void picture_encode_screenshot(Machine machine, Buffer *png);

#endif
