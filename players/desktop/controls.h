// The keyboard and the game pads: SDL's events in, the console's buttons and the player's commands out.
#ifndef ZILCH_PLAYERS_CONTROLS_H
#define ZILCH_PLAYERS_CONTROLS_H

#include <SDL.h>

#include "players/common/button_latch.h"
#include "players/desktop/bindings.h"

enum { MAX_PADS = 16 };

typedef struct Pad {
    SDL_GameController *controller;  // NULL for a free place
    SDL_JoystickID id;
    uint64_t down;  // a bit for each Input
} Pad;

// Start with {.bindings = ...}.
typedef struct Controls {
    const Bindings *bindings;
    ActionSet keys[SDL_NUM_SCANCODES];  // what each key that is down holds
    Pad pads[MAX_PADS];
    ActionSet held;     // by any key or pad
    ActionSet ignored;  // until they are let go
    ButtonLatch latch;
} Controls;

// Starts to look for pads, which arrive as events. `mappings`, if not NULL, is a file that may describe more.
void controls_open_pads(const char *mappings);
void controls_close_pads(Controls *controls);

// Follows an event, and returns the actions that it starts.
ActionSet controls_handle(Controls *controls, const SDL_Event *event);

// Keeps what is now held from the game, until it is let go.
void controls_ignore_held(Controls *controls);

#endif
