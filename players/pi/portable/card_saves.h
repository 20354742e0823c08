// A game's saves on the card: docs/raspberry-pi.md. The game loads from memory and saves to it, at once, and
// the card catches up in the time between frames.
#ifndef ZILCH_PI_CARD_SAVES_H
#define ZILCH_PI_CARD_SAVES_H

#include "players/pi/portable/fat/fat.h"

typedef struct CardSave {
    uint8_t bytes[ZILCH_MAX_SAVE_SIZE];
    uint32_t size;
    bool exists;
    bool is_shielded;     // its file could not be read, so the game must not replace it unseen
    bool is_unwritten;    // the card is behind
    bool is_news;         // the game has changed it since the latest attempt
    uint64_t turn;        // its place in the queue for the card
    uint64_t not_before;  // microseconds
    CardStatus failure;   // of the latest attempt
} CardSave;

// Zeroed but for `fat`, which is mounted, it is ready.
typedef struct CardSaves {
    Fat *fat;
    bool needs_mount, is_writing;
    uint64_t turns;
    CardSave saves[ZILCH_SAVE_COUNT];
} CardSaves;

// Reads them all, and shows a message for any that it cannot.
void card_saves_read(CardSaves *saves);

// For a ZilchHost, whose context is the CardSaves. They never touch the card, so the card's driver may run
// the game while it waits.
bool card_saves_load(void *context, unsigned number, ZilchBytes *content);
bool card_saves_store(void *context, unsigned number, ZilchBytes content);

// Readies the card for saves, ahead of the first.
void card_saves_survey(CardSaves *saves);

// Writes one save, if one is due, and returns whether it tried. A failure shows a message and is tried again
// later.
bool card_saves_write_next(CardSaves *saves);

typedef enum CardSavesState { SAVES_SAFE, SAVES_WRITING, SAVES_FAILING } CardSavesState;
CardSavesState card_saves_state(const CardSaves *saves);

#endif
