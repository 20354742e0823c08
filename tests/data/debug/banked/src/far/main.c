// Each function goes to a bank with the table that only it reads. The file's name repeats another's on
// purpose.
#include "work.h"

static const uint8_t armour[8000] = {0, 1, 2, 1};
static uint8_t count = 7;

int16_t hurt(struct Enemy *enemy, uint8_t damage)
{
    volatile Point push = {-1, 2};         // enter
    enemy->hp += damage - armour[damage];  // hit
    enemy->at.x += push.x;                 // push
    return enemy->at.x + count;            // leave
}

#define PADDING(name)                                 \
    static const uint8_t table_##name[7000] = {1, 2}; \
    uint8_t name(uint8_t index)                       \
    {                                                 \
        return table_##name[index];                   \
    }

PADDING(pad_a)  // first padding
PADDING(pad_b)
PADDING(pad_c)
PADDING(pad_d)
PADDING(pad_e)
