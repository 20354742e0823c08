// Programs for the OLED board that write a given list of values to the latch, and ways to make such lists.
#ifndef ZILCH_TESTS_OLED_WIRES_H
#define ZILCH_TESTS_OLED_WIRES_H

#include "tests/support/test.h"
#include "zilch_oled.h"

// Makes the display show its RAM upright, in horizontal mode.
#define SET_UP "S 78 00 20 00 A1 C8 8D 14 AF P "

// Writes 1, 2, 3... to the display, and keeps the last in COUNT_SENT and its interrupts in COUNT_PRESSES.
#define COUNTER test_source_path("tests/data/oled/counter.ihx")
enum { COUNT_SENT = 0x8000, COUNT_PRESSES = 0x8001 };

// The latch's values for words such as "S 78 00 AF P". S is a START, also in mid-transfer, and P a STOP. Two
// hex digits are a byte with its ninth clock, and "FF*8" is eight of those. ":101" is bare bits, and "=031"
// bare values of the latch.
ZilchBytes wires_of(const char *words);

// A program that writes the values from an OUT at WIRES_OUT, in a routine called at WIRES_CALL, and halts.
ZilchBytes wires_program(ZilchBytes values);
#define WIRES_OUT "$000F"
#define WIRES_CALL "$0003"

ZilchOled *wires_board(ZilchBytes image, ZilchOledConfig config);

// Puts the words on a board's wires directly, in no time.
void wires_send(ZilchOled *board, const char *words);

#endif
