// A saved game that is known to be whole, and of the version that the game expects: docs/worlds.md, "Saved
// games".
//
//     struct { SaveSeal seal; uint8_t level; uint16_t score; } progress;
//     save_write(&progress.seal, sizeof progress, 1);
//
// SPDX-License-Identifier: MIT-0
#ifndef ZILCH_SAVE_H
#define ZILCH_SAVE_H

#include <stdbool.h>
#include <stdint.h>

/// The first member of what is saved. The library fills it in.
typedef struct SaveSeal {
    uint16_t check;  ///< CRC-16/CCITT-FALSE of all that follows
    uint8_t version;
} SaveSeal;

typedef enum SaveResult { SAVE_LOADED, SAVE_MISSING, SAVE_REFUSED } SaveResult;

/// Writes `size` bytes of main RAM, from the seal on, as save.dat. Returns false if that fails.
bool save_write(SaveSeal *seal, uint16_t size, uint8_t version);
/// Reads them back. A file that is damaged or of another version is refused. Unless it is loaded, all the
/// bytes are zero.
SaveResult save_read(SaveSeal *seal, uint16_t size, uint8_t version);

#endif
