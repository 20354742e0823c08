// The pad tester's screen, which names what is held as config.sys names it.
#ifndef ZILCH_PLAYERS_PI_PAD_TESTER_H
#define ZILCH_PLAYERS_PI_PAD_TESTER_H

#include "players/pi/portable/pad.h"
#include "players/pi/portable/pad_text.h"

// `pad` is the USB pad in use, or NULL, and `id` its vendor and product. `buttons` is what a game would get.
void pad_tester_describe(PadText *text, const Pad *pad, uint32_t id, uint8_t buttons);

#endif
