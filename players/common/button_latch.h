// Turns presses and releases, which come at any time, into one set of buttons a frame. The game sees each for
// at least a frame, however short it was.
#ifndef ZILCH_PLAYERS_BUTTON_LATCH_H
#define ZILCH_PLAYERS_BUTTON_LATCH_H

#include "players/common/buttons.h"

// A zeroed ButtonLatch has no button down.
typedef struct ButtonLatch {
    uint8_t held;                  // by the person, now
    uint8_t seen;                  // by the game, in its last frame
    uint8_t unseen[BUTTON_COUNT];  // changes that lie between the two, by bit number
} ButtonLatch;

void button_latch_set(ButtonLatch *latch, uint8_t held);

// The buttons for the next frame.
uint8_t button_latch_take(ButtonLatch *latch);

// Forgets the changes that the game has not seen, as it should those made during a pause.
void button_latch_settle(ButtonLatch *latch);

#endif
