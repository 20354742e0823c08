// A game's icon, at whatever size a system wants it.
#ifndef ZILCH_TOOLS_BUNDLE_ICON_H
#define ZILCH_TOOLS_BUNDLE_ICON_H

#include "tools/assets/image.h"

// The icon of a game that brings none: a pad.
Image icon_default(void);

// A square true-colour picture with the icon in its middle. A small icon grows by a whole factor, so that
// pixel art stays sharp, and a large one is averaged down.
Image icon_at_size(const Image *icon, uint32_t size);

// Appends that picture as a PNG file.
void icon_encode_png(const Image *icon, uint32_t size, Buffer *png);

#endif
