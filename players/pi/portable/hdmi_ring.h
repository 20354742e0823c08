// Feeds HDMI's sound from a ring of blocks, round which a DMA channel runs for ever.
#ifndef ZILCH_PLAYERS_PI_HDMI_RING_H
#define ZILCH_PLAYERS_PI_HDMI_RING_H

#include "players/pi/board.h"

// Starts sending silence to the register with this bus address. Returns false if no channel is to be had.
bool hdmi_ring_start(uint32_t destination);

// Takes a frame's samples.
void hdmi_ring_play(const int16_t *samples);

#endif
