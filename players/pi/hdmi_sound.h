// Sound through the HDMI cable, fed by DMA.
#ifndef ZILCH_PLAYERS_PI_HDMI_SOUND_H
#define ZILCH_PLAYERS_PI_HDMI_SOUND_H

#include "zilch.h"

// Call it once the display is set up. Returns false, and logs why, if there will be no sound.
bool hdmi_sound_init(void);

// Queues one frame's ZILCH_FRAME_SAMPLES mono samples, and never waits. Without sound it does nothing.
// Whenever the calls stop, silence follows by itself.
void hdmi_sound_play(const int16_t *samples);

#endif
