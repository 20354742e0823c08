#include "core/oled/i2c.h"

#include "zilch_oled.h"

I2cSignal i2c_move(I2c *bus, uint8_t lines)
{
    uint8_t moved = bus->lines ^ lines;
    bool scl = lines & ZILCH_OLED_SCL, sda = lines & ZILCH_OLED_SDA;
    bus->lines = lines;
    if (moved == ZILCH_OLED_SDA && scl) {
        *bus = (I2c){.lines = lines, .in_transfer = !sda};
        return sda ? I2C_STOP : I2C_START;
    }
    if (!(moved & ZILCH_OLED_SCL)) {
        return I2C_NOTHING;
    }
    if (scl) {
        bus->shifted = (uint8_t)(bus->shifted << 1 | sda);
        bus->clocks++;
        return I2C_NOTHING;
    }
    if (bus->clocks < I2C_BYTE_CLOCKS) {
        return bus->clocks == I2C_BYTE_BITS ? I2C_BYTE : I2C_NOTHING;
    }
    bus->clocks = 0;
    bus->bytes = (uint16_t)(bus->bytes + (bus->bytes < UINT16_MAX));
    return I2C_ACK_END;
}

void i2c_walk_state(I2c *bus, StateWalk *walk)
{
    bool scl = state_u8_below(walk, &bus->lines, I2C_IDLE_LINES + 1) & ZILCH_OLED_SCL;
    state_u8_below(walk, &bus->clocks, (unsigned)I2C_BYTE_CLOCKS + scl);
    state_u8(walk, &bus->shifted);
    state_u16(walk, &bus->bytes);
    state_bool(walk, &bus->in_transfer);
}
