// The log, on the serial port: GPIO 14, 115,200 baud, 8 bits, no parity.
#ifndef ZILCH_PI_SERIAL_H
#define ZILCH_PI_SERIAL_H

#include "base/memory.h"
#include "players/pi/board.h"

enum { SERIAL_DATA = 0x201000, SERIAL_FLAGS = 0x201018 };

void serial_start(void);

// Logs a line of up to 255 bytes, and adds its end. It never waits: what the port cannot take yet is queued,
// and what the queue cannot take is dropped.
void serial_log(const char *format, ...) PRINTF_LIKE(1);

// Passes queued text on. Returns true while there is more.
bool serial_pump(void);

#endif
