// A variable in RAM, which counts from 1234 to 9999, one a frame.
#include "assets.h"

uint16_t counter = 1234;  // the start-up code gives it this value

static const char *four_digits(uint16_t number)
{
    static char text[5];  // a static starts as zeros, so this ends in one
    for (int8_t i = 3; i >= 0; i--) {
        text[i] = '0' + number % 10;
        number /= 10;
    }
    return text;
}

void main(void)
{
    load_assets();
    show_bg(IMAGE_DUSK);
    print_fg(FONT_TEXT, 8, 6, "Counter:");
    for (;;) {
        vgs0_wait_vsync();
        if (counter < 9999) {
            counter++;
        }
        print_fg(FONT_TEXT, 17, 6, four_digits(counter));
    }
}
