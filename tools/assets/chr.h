// Turns a picture into the console's patterns and palettes: docs/assets.md, "Pictures".
#ifndef ZILCH_TOOLS_ASSETS_CHR_H
#define ZILCH_TOOLS_ASSETS_CHR_H

#include "tools/assets/image.h"

enum { TILE_SIZE = 8, COLOURS_PER_PALETTE = 16 };

// Appends a picture's 8x8 tiles, left to right and then downward. A true-colour picture becomes an indexed
// one on the way, if it has few enough colours.
bool chr_append_tiles(Buffer *chr, Image *image, const char *path, Diagnostics *diag);

// These append an indexed picture's palette: as a bank of 16-bit colours, and as a C function that sets them.
void chr_append_palette_bank(Buffer *bank, const Image *image);
void chr_append_palette_code(Buffer *code, const Image *image);

#endif
