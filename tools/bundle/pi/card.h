// The card from which a Raspberry Pi plays a game. docs/shipping.md describes it.
#ifndef ZILCH_TOOLS_BUNDLE_PI_CARD_H
#define ZILCH_TOOLS_BUNDLE_PI_CARD_H

#include "tools/bundle/bundle.h"

enum {
    PI_CARD_OWN_FILES = 9,
    PI_CARD_MAX_KEPT_FILES = 500,
    PI_CARD_MAX_FILE_SIZE = 8 << 20,
    PI_CARD_IMAGE_SIZE = 64 << 20,
};

#define PI_FIRMWARE_LICENCE "LICENCE.broadcom"
#define PI_SYSTEM_FIRMWARE "/usr/lib/raspi-firmware"

typedef struct PiCardFile {
    char name[sizeof PI_FIRMWARE_LICENCE];  // in ASCII; only that one is longer than 8.3
    Buffer content;
    // Set for a file that people edit. One on a card is replaced only if it is this, after any title.
    const char *unedited_end;
} PiCardFile;

// A zeroed PiCard is empty.
typedef struct PiCard {
    PiCardFile files[PI_CARD_OWN_FILES + PI_CARD_MAX_KEPT_FILES];
    size_t count;
} PiCard;

// Adds an empty file, for which there must be room, and returns its content.
Buffer *pi_card_add(PiCard *card, const char *name);

// Adds all but the firmware.
bool pi_card_add_game(PiCard *card, const BundleGame *game, const BundlePlayer *kernel, Diagnostics *diag);

// Adds the firmware and its licence, from a folder that holds them, from a copy of the Raspberry Pi's
// firmware repository, or from an unpacked raspi-firmware package.
bool pi_card_add_firmware(PiCard *card, const char *folder, Diagnostics *diag);

// Whether a card or a folder already has the firmware without which no Pi starts.
bool pi_card_has_firmware(const PiCard *card);
bool pi_folder_has_firmware(const char *folder);

// Makes the folder if need be, and writes all that differs from what is there, or nothing. None of that may
// be the file `input`.
bool pi_card_write_folder(const PiCard *card, const char *folder, const char *input, Diagnostics *diag);

// Copies from the card of the image at `path` all that pi_card_write_folder would leave in a folder.
void pi_card_keep(PiCard *card, const PiCard *old, const char *path, Diagnostics *diag);

// Fills an empty buffer with a disk image of one FAT32 partition, which depends on nothing but the files.
bool pi_card_make_image(const PiCard *card, Buffer *image, Diagnostics *diag);

void pi_card_free(PiCard *card);

#endif
