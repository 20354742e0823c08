// One of the VGS synthesiser's six channels: a wave, an envelope and a slide.
#ifndef ZILCH_CORE_SOUND_VGS_CHANNEL_H
#define ZILCH_CORE_SOUND_VGS_CHANNEL_H

#include "core/sound/vgs_waves.h"
#include "core/state_walk.h"

typedef struct VgsChannel {
    bool active;  // it has had a note
    bool held;
    uint8_t tone, key, volume;
    uint16_t attack, release;
    uint16_t age;    // ticks into the attack or the release
    uint16_t phase;  // brought within the wave only when read, which a slide makes audible
    uint16_t slide, slide_count;
} VgsChannel;

// Adds `ticks` of the channel to `mix`, which has room for a further LANES values.
void vgs_channel_mix(VgsChannel *channel, VgsWaves *waves, uint8_t master, int16_t *mix, uint32_t ticks);

// The envelope as it stands, 0 to 100.
unsigned vgs_channel_envelope(const VgsChannel *channel);

void vgs_channel_walk_state(VgsChannel *channel, StateWalk *walk);

#endif
