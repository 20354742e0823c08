// Makes the calls of patterns.h that tests/layout/patterns_test.c asks for. driver.asm does the same.
#include "patterns.h"

typedef struct {
    uint8_t call, small, other;
    uint16_t first, second, third, result;
} Mailbox;

#define BOX ((volatile Mailbox *)0xC000)

static uint16_t answer(void)
{
    switch (BOX->call) {
    case 1: return pool_take(BOX->first, BOX->small, BOX->other);
    case 2: return pool_take_for(BOX->first, BOX->second);
    case 3: pool_free((PatternPlace *)&BOX->first); return BOX->first;
    case 4: return pool_load(BOX->first, BOX->second, BOX->small);
    case 5: return sheet_load(BOX->first, BOX->small, BOX->second, BOX->third);
    case 6: return sheets_load((const uint16_t *)BOX->first);
    case 7: return sheet_frame(BOX->small, BOX->other);
    case 8: draw_place(BOX->small, BOX->first, BOX->second, BOX->third, BOX->other); break;
    default: free_all_places();
    }
    return 0;
}

void main(void)
{
    for (;;) {
        vgs0_wait_vsync();
        if (BOX->call) {
            BOX->result = answer();
            BOX->call = 0;
        }
    }
}
