// The card in the Pi's slot.
#ifndef ZILCH_PI_SD_H
#define ZILCH_PI_SD_H

#include "players/pi/portable/card.h"

typedef struct Sd {
    void (*meanwhile)(void);
    uint32_t base_clock;     // in hertz
    uint32_t write_spacing;  // microseconds from one register write to the next
    uint32_t address;        // the card's own, placed as commands take it
    uint32_t identity[4];    // of the first card seen
    bool has_identity, counts_in_blocks, is_protected;
} Sd;

// Takes the slot from the firmware. The driver never just waits: at least once for each block, and over and
// over while the card is busy, it calls `meanwhile`, which may take any time but must not use the card.
Card sd_start(Sd *sd, void (*meanwhile)(void));

#endif
