// Runs a package that shows a world, and judges its frames.
#ifndef ZILCH_TESTS_WORLD_CONSOLE_RIG_H
#define ZILCH_TESTS_WORLD_CONSOLE_RIG_H

#include "core/console/debug.h"
#include "tests/support/test.h"

enum { CONSOLE_BLANK_LINE = 200 };

// The package must outlive the console.
ZilchConsole *console_of(ZilchBytes package, const ZilchHost *host);

// Checks every pixel of the last frame against `expected`, which is in rows of the screen's width.
void assert_console_shows(const ZilchConsole *console, const uint16_t *expected, int frame);

// In T-states, the most that was met.
typedef struct FrameCosts {
    uint32_t frame;  // all that the CPU did from one vertical blank to the next
    uint32_t blank;  // what it did in one with interrupts off, which is all that has to be done there
    uint16_t end;    // what runs from this address on is not counted
    uint32_t frame_so_far, blank_so_far;
} FrameCosts;

// Runs a frame an instruction at a time.
void console_measure_frame(ZilchConsole *console, uint8_t buttons, FrameCosts *costs);

#endif
