// Chapter 6 of "BCM2835 ARM Peripherals".
#include "players/pi/portable/gpio.h"

enum {
    FUNCTION_SELECT = 0x200000,
    OUTPUT_SET = 0x20001C,
    OUTPUT_CLEAR = 0x200028,
    LEVELS = 0x200034,
    PULL = 0x200094,
    PULL_CLOCK = 0x200098,
    PULL_SETTLING = 10,  // microseconds; the manual asks for 150 cycles
};

static void write_pin_bit(uint32_t first_register, unsigned pin, uint32_t bit)
{
    board_write(first_register + pin / 32 * 4, bit << pin % 32);
}

void gpio_configure(unsigned pin, GpioFunction function, GpioPull pull)
{
    board_write(PULL, pull);
    board_delay(PULL_SETTLING);
    write_pin_bit(PULL_CLOCK, pin, 1);
    board_delay(PULL_SETTLING);
    board_write(PULL, GPIO_PULL_NONE);
    write_pin_bit(PULL_CLOCK, pin, 0);

    unsigned shift = pin % 10 * 3;
    board_change(FUNCTION_SELECT + pin / 10 * 4, 7U << shift, (uint32_t)function << shift);
}

void gpio_set(unsigned pin, bool high)
{
    write_pin_bit(high ? OUTPUT_SET : OUTPUT_CLEAR, pin, 1);
}

uint32_t gpio_levels(void)
{
    return board_read(LEVELS);
}
