// A Raspberry Pi's card as an image file, which `zilch bundle` rewrites without losing what was put in it.
#ifndef ZILCH_CLI_CARD_IMAGE_H
#define ZILCH_CLI_CARD_IMAGE_H

#include "tools/bundle/pi/card.h"

// Fills an empty card with an image's files: none if there is no image, or no volume in it. Refuses one with
// anything that a new image could not hold.
bool card_image_read(PiCard *card, const char *path, Diagnostics *diag);

// Writes `card`, with what is to be kept of `old`.
bool card_image_write(PiCard *card, const PiCard *old, const char *path, Diagnostics *diag);

#endif
