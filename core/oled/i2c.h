// The listening side of an I2C bus, a bit at a time: docs/oled.md, "The wires".
#ifndef ZILCH_CORE_OLED_I2C_H
#define ZILCH_CORE_OLED_I2C_H

#include "core/state_walk.h"

enum { I2C_IDLE_LINES = 3, I2C_BYTE_BITS = 8, I2C_BYTE_CLOCKS = 9 };

typedef struct I2c {
    uint8_t lines;    // ZILCH_OLED_SCL and ZILCH_OLED_SDA
    uint8_t clocks;   // rising edges of this byte, the ninth too
    uint8_t shifted;  // its bits so far
    uint16_t bytes;   // since the START, stopping at the most that it holds
    bool in_transfer;
} I2c;

typedef enum I2cSignal {
    I2C_NOTHING,
    I2C_START,
    I2C_STOP,
    I2C_BYTE,  // SCL fell after the eighth bit, which is when an acknowledgement begins; also with no START
    I2C_ACK_END,  // SCL fell after the ninth
} I2cSignal;

// Moving both lines at once is a clock edge with the new SDA.
I2cSignal i2c_move(I2c *bus, uint8_t lines);

void i2c_walk_state(I2c *bus, StateWalk *walk);

#endif
