// What `zilch bundle` puts into a Linux or Windows player, and the player takes out.
//
// Each part is a 32-bit size and its bytes. After them come their XXH64, their size in 32 bits, and the
// signature.
#ifndef ZILCH_BASE_CARGO_H
#define ZILCH_BASE_CARGO_H

#include "base/buffer.h"

enum {
    CARGO_ICON_SIDE = 128,
    CARGO_ICON_SIZE = CARGO_ICON_SIDE * CARGO_ICON_SIDE * 4,
    CARGO_RESOURCE_ID = 1
};

// With the format's version. A player that holds these bytes reads this format.
extern const char cargo_signature[16];

typedef struct Cargo {
    ZilchBytes package;
    const char *title, *id, *notices;
    const uint8_t *icon;  // red, green, blue and alpha for each pixel
} Cargo;

void cargo_append(Buffer *file, const Cargo *cargo);

// Finds whole and undamaged cargo at the end of `file`, and points into it.
bool cargo_parse(Cargo *cargo, ZilchBytes file);

#endif
