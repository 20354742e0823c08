#include "players/pi/portable/iec958.h"

enum { SAMPLE_SHIFT = 12, STATUS_SHIFT = 30, PARITY_SHIFT = 31 };

// A block carries one bit of this with each pair, and then zeros: consumer PCM that may be copied, at
// 44,100 Hz, in words of 24 bits.
static const uint8_t channel_status[] = {0x04, 0x00, 0x00, 0x00, 0xFB};

void iec958_frame_block(uint32_t *words, const int16_t *samples)
{
    for (unsigned i = 0; i < IEC958_BLOCK_SAMPLES; i++) {
        uint32_t status = i / 8 < sizeof channel_status ? (uint32_t)channel_status[i / 8] >> i % 8 & 1 : 0;
        uint32_t word = (uint32_t)(uint16_t)samples[i] << SAMPLE_SHIFT | status << STATUS_SHIFT;
        word |= (uint32_t)__builtin_parity(word) << PARITY_SHIFT;
        words[2 * i] = words[2 * i + 1] = i == 0 ? word | IEC958_BLOCK_MARK : word;
    }
}
