// All of a game's saves as one block of constant size, which the frontend keeps in NAME.srm.
// docs/libretro.md has the layout.
#ifndef ZILCH_PLAYERS_SAVE_RAM_H
#define ZILCH_PLAYERS_SAVE_RAM_H

#include "zilch.h"

// A zeroed SaveRam has no saves.
typedef struct SaveRam {
    uint8_t main[ZILCH_MAX_SAVE_SIZE];  // first, so that a save.dat will do as a whole file
    union {
        struct {
            char signature[8];
            uint8_t version;
            uint8_t exists[ZILCH_SAVE_COUNT];
        };
        uint8_t header[ZILCH_BANK_SIZE];
    };
    uint8_t banks[ZILCH_SAVE_MAIN][ZILCH_BANK_SIZE];
} SaveRam;

// A host that loads from the block and saves to it.
ZilchHost save_ram_host(SaveRam *ram);

// False for a block from a later version or another program. That is neither loaded from nor saved to.
bool save_ram_is_usable(const SaveRam *ram);

#endif
