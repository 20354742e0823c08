// Each way in which SDCC passes a parameter in registers, and two blocks with a variable of one name.
#include <stdint.h>

volatile uint16_t out;

void bytes(uint8_t first, uint8_t second)
{
    out = first;
    out += second;
}

void mixed(uint8_t first, uint16_t second)
{
    out = second;
    out += first;
}

void loops(uint16_t first, uint16_t second, uint8_t third)
{
    out = 0;
    for (uint8_t i = 0; i < third; i++) {
        out += first * i;
        out += second;
    }
    for (uint16_t i = 700; i < 702; i++) {
        out += i;
    }
}

void fast(uint8_t only) __z88dk_fastcall
{
    out += only;
}

void main(void)
{
    bytes(1, 2);
    mixed(3, 400);
    loops(500, 600, 2);
    fast(7);
}
