// The pad as the game sees it: USB pads and keyboards, or else the buttons on the GPIO pins. docs/pi-pads.md
// describes them, and config.sys.
#ifndef ZILCH_PLAYERS_PI_INPUT_H
#define ZILCH_PLAYERS_PI_INPUT_H

#include "zilch.h"

enum {
    INPUT_MAX_CONFIG_SIZE = 64 << 10,  // bytes of config.sys
    INPUT_TEXT_COLUMNS = 40,           // the texts below are ASCII, in lines that end in '\n'
    INPUT_TEXT_ROWS = 20,
};

// Takes the bytes of config.sys, which it does not keep, or none if the card has no such file. It does not
// wait for any device: those arrive during later polls.
void input_init(ZilchBytes config_sys);

// The lines of config.sys that could not be read, to show before the game starts. NULL if there are none.
const char *input_config_mistakes(void);

// Moves USB on by a step, in 1.2 ms at most. Call it over and over whenever there is nothing else to do.
void input_poll(void);

// Polls, and gives the ZILCH_BUTTON_ bits for the next frame. Call it once a frame.
uint8_t input_take_buttons(void);

// Whether config.sys asks for the pad tester in the place of the game.
bool input_wants_tester(void);

// The pad tester's screen as of the last input_take_buttons. It is good until the next call.
const char *input_tester_text(void);

#endif
