#include "players/pi/portable/gpio_pad.h"

#include "players/common/buttons.h"
#include "players/pi/portable/gpio.h"

// In the order of button_names: up, down, left, right, start, select, a, b.
static const uint8_t pins[BUTTON_COUNT] = {22, 5, 26, 6, 4, 23, 24, 25};

void gpio_pad_init(void)
{
    for (unsigned i = 0; i < BUTTON_COUNT; i++) {
        gpio_configure(pins[i], GPIO_INPUT, GPIO_PULL_UP);
    }
    board_delay(1000);  // for the pull-ups to charge the wires
}

uint8_t gpio_pad_read(uint8_t last)
{
    uint32_t levels = gpio_levels();
    uint8_t held = 0;
    for (unsigned i = 0; i < BUTTON_COUNT; i++) {
        held |= levels >> pins[i] & 1 ? 0 : button_names[i].bit;
    }
    // As in the original. No cross can press both, and under QEMU every pin reads low.
    return held & ZILCH_BUTTON_LEFT && held & ZILCH_BUTTON_RIGHT ? last : held;
}
