#include "players/common/button_latch.h"

// Two taps. More would leave the game acting on old ones after a stall.
enum { MAX_UNSEEN = 4 };

void button_latch_set(ButtonLatch *latch, uint8_t held)
{
    for (int bit = 0; bit < BUTTON_COUNT; bit++) {
        if ((latch->held ^ held) >> bit & 1 && ++latch->unseen[bit] > MAX_UNSEEN) {
            latch->unseen[bit] -= 2;
        }
    }
    latch->held = held;
}

uint8_t button_latch_take(ButtonLatch *latch)
{
    for (int bit = 0; bit < BUTTON_COUNT; bit++) {
        if (latch->unseen[bit] > 0) {
            latch->unseen[bit]--;
            latch->seen ^= (uint8_t)(1 << bit);
        }
    }
    return latch->seen;
}

void button_latch_settle(ButtonLatch *latch)
{
    *latch = (ButtonLatch){.held = latch->held, .seen = latch->held};
}
