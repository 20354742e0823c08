// The console's picture as a checksum and as a PNG file. Rows are ZILCH_PICTURE_PITCH pixels apart.
#ifndef ZILCH_PLAYERS_PICTURE_H
#define ZILCH_PLAYERS_PICTURE_H

#include "base/buffer.h"

// The frame log's CRC-32: of the pixels as little-endian 16-bit values.
uint32_t picture_checksum(const uint16_t *picture);

// Appends the picture, unscaled, as a PNG file.
void picture_encode_png(const uint16_t *picture, Buffer *png);

#endif
