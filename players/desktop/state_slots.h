// The player's numbered states, which are files among the game's saves: docs/states.md.
#ifndef ZILCH_PLAYERS_STATE_SLOTS_H
#define ZILCH_PLAYERS_STATE_SLOTS_H

#include "players/common/overlay.h"
#include "players/common/session.h"

enum { STATE_SLOT_COUNT = 9 };

// Start with the first three set.
typedef struct StateSlots {
    Session *session;
    Overlay *overlay;  // which tells the person how each command went
    Diagnostics *diag;
    unsigned index;      // of the chosen slot, from 0
    Buffer before_load;  // the state that the last load replaced
} StateSlots;

// Moves the choice by 1 or -1.
void state_slots_choose(StateSlots *slots, int step);

void state_slots_save(StateSlots *slots);
void state_slots_load(StateSlots *slots);

// Goes back to where the game was before the last load, or the last call of this.
void state_slots_undo_load(StateSlots *slots);

void state_slots_free(StateSlots *slots);

#endif
