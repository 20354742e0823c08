// A Game Boy, which is libmgba. It starts with noise in its memory, and fails the test if the program breaks
// a rule of the real hardware that the emulator would forgive.
#ifndef ZILCH_TESTS_GBC_HANDHELD_H
#define ZILCH_TESTS_GBC_HANDHELD_H

#include <stdbool.h>

#include "tests/support/test.h"

enum { HANDHELD_WIDTH = 160, HANDHELD_HEIGHT = 144, HANDHELD_PIXELS = HANDHELD_WIDTH * HANDHELD_HEIGHT };

enum {
    KEY_A = 0x01,
    KEY_B = 0x02,
    KEY_RIGHT = 0x10,
    KEY_LEFT = 0x20,
    KEY_UP = 0x40,
    KEY_DOWN = 0x80,
};

typedef struct Handheld {
    uint16_t picture[HANDHELD_PIXELS];  // 0RRRRRGGGGGBBBBB
    bool was_on;                        // throughout the last frame

    // The most so far, in machine cycles at double speed from the start of VBlank: until the last write to
    // the video hardware, and until the program had the next frame ready.
    int most_in_vblank, most_in_frame;
} Handheld;

// There is one, until the next call.
Handheld *handheld_start(ZilchBytes rom, bool has_colour);

// From the start of one VBlank to the start of the next.
void handheld_run_frame(unsigned keys);

uint8_t handheld_read(unsigned address);
uint16_t handheld_read_word(unsigned address);
void handheld_write(unsigned address, uint8_t value);

// An address from the text of a build's game.sym.
unsigned handheld_symbol(const char *symbols, const char *name);

// Checks all that the boot ROM and a cartridge's maker would.
void assert_valid_header(ZilchBytes rom);

#endif
