// The card from which a Raspberry Pi plays a game. docs/shipping.md describes it.
#ifndef ZILCH_TOOLS_BUNDLE_PI_CARD_H
#define ZILCH_TOOLS_BUNDLE_PI_CARD_H

#include "tools/bundle/bundle.h"

enum { PI_CARD_MAX_FILES = 9, PI_CARD_MAX_FILE_SIZE = 8 << 20, PI_CARD_IMAGE_SIZE = 64 << 20 };

#define PI_SYSTEM_FIRMWARE "/usr/lib/raspi-firmware"

typedef struct PiCardFile {
    const char *name;  // ASCII, with one dot
    Buffer content;
    // Set for a file that people edit. One on a card is replaced only if it is this, after any title.
    const char *unedited_end;
} PiCardFile;

// A zeroed PiCard is empty.
typedef struct PiCard {
    PiCardFile files[PI_CARD_MAX_FILES];
    size_t count;
} PiCard;

// Adds all but the firmware.
bool pi_card_add_game(PiCard *card, const BundleGame *game, const BundlePlayer *kernel, Diagnostics *diag);

// Adds the firmware and its licence, from a folder that holds them, from a copy of the Raspberry Pi's
// firmware repository, or from an unpacked raspi-firmware package.
bool pi_card_add_firmware(PiCard *card, const char *folder, Diagnostics *diag);

// Whether a folder already has the firmware without which no Pi starts.
bool pi_folder_has_firmware(const char *folder);

// Makes the folder if need be, and writes all that differs from what is there, or nothing. None of that may
// be the file `input`.
bool pi_card_write_folder(const PiCard *card, const char *folder, const char *input, Diagnostics *diag);

// Fills an empty buffer with a disk image of one FAT32 partition, which depends on nothing but the files.
bool pi_card_make_image(const PiCard *card, Buffer *image, Diagnostics *diag);

void pi_card_free(PiCard *card);

#endif
