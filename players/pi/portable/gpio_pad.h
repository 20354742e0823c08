// Eight buttons, each of which joins a GPIO pin to ground.
#ifndef ZILCH_PLAYERS_PI_GPIO_PAD_H
#define ZILCH_PLAYERS_PI_GPIO_PAD_H

#include "zilch.h"

void gpio_pad_init(void);

// The ZILCH_BUTTON_ bits that are down, given those of the last frame.
uint8_t gpio_pad_read(uint8_t last);

#endif
