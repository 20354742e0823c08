// A program too large for the home banks, with a variable of each kind. Tests find lines by their comments.
#include <stdbool.h>

#include "far/work.h"
#include "vgs0lib.h"

struct Enemy enemies[3];
int32_t total = -5;
float ratio = 1.5;
bool is_ready = true;
uint8_t grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
const char *title = "hello";
static uint8_t count = 1;
volatile uint16_t beats;

static void beat(void)
{
    beats++;  // beat
}

static uint16_t factorial(uint8_t n)
{
    volatile uint8_t mine = n;
    if (mine <= 1) {
        return 1;  // deepest
    }
    return factorial(mine - 1) * mine;  // recurse
}

void main(void)
{
    volatile int16_t sum = 0;       // first
    enemies[1].next = &enemies[2];  // second
    enemies[1].kind = -2;           // third
    sum = factorial(4);             // factorial
    sum += pad_a(count) + pad_b(count) + pad_c(count) + pad_d(count) + pad_e(count);
    vgs0_line_interrupt(1, beat);
    for (;;) {
        vgs0_wait_vsync();           // wait
        sum = hurt(&enemies[2], 3);  // call
        total += sum;                // add
        if (beats == 20) {
            vgs0_memset((uint16_t)grid, 9, sizeof grid);  // wipe
        }
    }
}
