// The pad's buttons by the names that scripts and settings use.
#ifndef ZILCH_PLAYERS_BUTTONS_H
#define ZILCH_PLAYERS_BUTTONS_H

#include "zilch.h"

typedef struct ButtonName {
    const char *name;
    uint8_t bit;
} ButtonName;

enum { BUTTON_COUNT = 8 };

// up, down, left, right, start, select, a, b.
extern const ButtonName button_names[BUTTON_COUNT];

#endif
