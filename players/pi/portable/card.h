// A memory card as numbered blocks, and all that can go wrong with one and the files on it.
#ifndef ZILCH_PI_CARD_H
#define ZILCH_PI_CARD_H

#include "zilch.h"

#define CARD_GAME "game.pkg"

enum { CARD_BLOCK_SIZE = 512 };

typedef enum CardStatus {
    CARD_OK,
    CARD_ABSENT,
    CARD_SWAPPED,
    CARD_READ_FAILED,
    CARD_WRITE_FAILED,
    CARD_PROTECTED,
    CARD_EXFAT,
    CARD_NOT_FAT,
    CARD_DAMAGED,
    CARD_FULL,
    CARD_ROOT_FULL,
    CARD_NO_SUCH_FILE,
    CARD_FILE_IS_FOLDER,
    CARD_FILE_IS_READ_ONLY,
    CARD_FILE_IS_UNSEEN,
} CardStatus;

// The cause and its remedy, as sentences.
const char *card_status_text(CardStatus status);

typedef struct Card {
    void *context;
    // Brings the card up from any state, and gives its size.
    CardStatus (*open)(void *context, uint32_t *blocks);
    CardStatus (*read)(void *context, uint32_t first, uint32_t count, uint8_t *bytes);
    // Returns when the card has stored the block.
    CardStatus (*write)(void *context, uint32_t block, const uint8_t *bytes);
} Card;

#endif
