// The GPIO pins, by their BCM numbers.
#ifndef ZILCH_PI_GPIO_H
#define ZILCH_PI_GPIO_H

#include "players/pi/board.h"

typedef enum GpioFunction { GPIO_INPUT = 0, GPIO_OUTPUT = 1, GPIO_ALT0 = 4, GPIO_ALT3 = 7 } GpioFunction;
typedef enum GpioPull { GPIO_PULL_NONE, GPIO_PULL_DOWN, GPIO_PULL_UP } GpioPull;

void gpio_configure(unsigned pin, GpioFunction function, GpioPull pull);
void gpio_set(unsigned pin, bool high);

// The levels of pins 0 to 31, a bit each.
uint32_t gpio_levels(void);

#endif
