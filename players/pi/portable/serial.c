// The PL011: chapter 13 of "BCM2835 ARM Peripherals".
#include "players/pi/portable/serial.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "players/pi/portable/gpio.h"
#include "players/pi/portable/mailbox.h"

enum {
    WHOLE_DIVISOR = 0x201024,
    FRACTION_DIVISOR = 0x201028,
    LINE_CONTROL = 0x20102C,
    CONTROL = 0x201030,
    FLAG_BUSY = 1 << 3,
    FLAG_FULL = 1 << 5,
    EIGHT_BITS_WITH_FIFO = 0x70,
    TRANSMITTING = 0x101,
    BAUD = 115200,
    USUAL_CLOCK = 48000000,
    TRANSMIT_PIN = 14,
    BLUETOOTH_PINS = 32,  // and 33: the firmware gives the port to the radio
};

static char queue[8192];
static size_t queued, sent;  // since the start

void serial_start(void)
{
    uint32_t clock = mailbox_clock_rate(MAILBOX_CLOCK_UART);
    uint32_t sixty_fourths = ((clock ? clock : USUAL_CLOCK) * 4 + BAUD / 2) / BAUD;
    board_await(SERIAL_FLAGS, FLAG_BUSY, 0, 10000);
    board_write(CONTROL, 0);
    gpio_configure(BLUETOOTH_PINS, GPIO_INPUT, GPIO_PULL_UP);
    gpio_configure(BLUETOOTH_PINS + 1, GPIO_INPUT, GPIO_PULL_UP);
    gpio_configure(TRANSMIT_PIN, GPIO_ALT0, GPIO_PULL_NONE);
    board_write(WHOLE_DIVISOR, sixty_fourths / 64);
    board_write(FRACTION_DIVISOR, sixty_fourths % 64);
    board_write(LINE_CONTROL, EIGHT_BITS_WITH_FIFO);
    board_write(CONTROL, TRANSMITTING);
}

void serial_log(const char *format, ...)
{
    char line[256 + 2];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line - 2, format, values);
    va_end(values);
    size_t length = strlen(line);
    line[length++] = '\r';
    line[length++] = '\n';
    if (length <= sizeof queue - (queued - sent)) {
        for (size_t i = 0; i < length; i++) {
            queue[queued++ % sizeof queue] = line[i];
        }
    }
    serial_pump();
}

bool serial_pump(void)
{
    while (sent < queued && !(board_read(SERIAL_FLAGS) & FLAG_FULL)) {
        board_write(SERIAL_DATA, (uint8_t)queue[sent++ % sizeof queue]);
    }
    return sent < queued;
}
