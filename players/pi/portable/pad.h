// The controls of a USB pad as they stand, numbered as config.sys and the pad tester number them.
#ifndef ZILCH_PLAYERS_PI_PAD_H
#define ZILCH_PLAYERS_PI_PAD_H

#include "zilch.h"

enum {
    PAD_MAX_BUTTONS = 32,
    PAD_MAX_AXES = 16,
    PAD_MAX_HATS = 4,
    PAD_DIRECTIONS = ZILCH_BUTTON_UP | ZILCH_BUTTON_DOWN | ZILCH_BUTTON_LEFT | ZILCH_BUTTON_RIGHT,
};

typedef enum PadAxisRole { PAD_AXIS_OTHER, PAD_AXIS_X, PAD_AXIS_Y } PadAxisRole;

typedef struct PadAxis {
    PadAxisRole role;
    int64_t min, max;  // min < max
    int64_t value;     // as the pad sent it
    bool has_value;    // false until it has sent one
} PadAxis;

typedef struct Pad {
    unsigned button_count, axis_count, hat_count;
    bool is_xbox;      // so what is printed on each button is known
    uint32_t buttons;  // bit n for BUTTON_n
    PadAxis axes[PAD_MAX_AXES];
    uint8_t hats[PAD_MAX_HATS];  // among PAD_DIRECTIONS
    uint8_t named;               // ZILCH_BUTTON_START and _SELECT, from controls that the pad calls so
} Pad;

static inline void pad_release(Pad *pad)
{
    pad->buttons = 0;
    pad->named = 0;
    for (unsigned i = 0; i < PAD_MAX_AXES; i++) {
        pad->axes[i].has_value = false;
    }
    for (unsigned i = 0; i < PAD_MAX_HATS; i++) {
        pad->hats[i] = 0;
    }
}

#endif
