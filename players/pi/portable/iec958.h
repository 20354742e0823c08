// Sound as HDMI carries it: IEC 60958 subframes, for 16-bit PCM at 44,100 Hz.
#ifndef ZILCH_PLAYERS_PI_IEC958_H
#define ZILCH_PLAYERS_PI_IEC958_H

#include <stdint.h>

enum {
    IEC958_BLOCK_SAMPLES = 192,
    IEC958_BLOCK_WORDS = 2 * IEC958_BLOCK_SAMPLES,
    IEC958_BLOCK_MARK = 0xF,  // in the low bits of a block's first two words
};

// Frames a block of mono samples as pairs of left and right.
void iec958_frame_block(uint32_t *words, const int16_t *samples);

#endif
