// An X server of the test's own, a game that shows its buttons, and ways to look at the screen.
#ifndef ZILCH_TESTS_DESKTOP_SCREEN_H
#define ZILCH_TESTS_DESKTOP_SCREEN_H

#include "tests/support/test.h"

// Polls until the condition holds. Only a test that is failing ever meets the limit, of about a minute.
#define WAIT_UNTIL(condition)                                      \
    for (unsigned polls = 0; !(condition); screen_rest(polls++)) { \
        if (polls == 850) {                                        \
            fail_msg("gave up waiting until %s", #condition);      \
        }                                                          \
    }

void screen_rest(unsigned polls);

enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 600 };

// Starts Xvfb, points DISPLAY at it, and writes GAME. SDL's sound goes to its dummy driver.
void screen_start(void);

// Its picture is a colour that tells the buttons, with a white dot at the top left of each tile.
// It starts with a sound effect, and saves a byte while SELECT and B are down.
#define GAME "dots.pkg"

// Where the game's picture is on the screen, and at what scale.
typedef struct View {
    int left, top, scale;
} View;

// Where a new window is.
#define FIRST_VIEW \
    ((View){(SCREEN_WIDTH - 2 * ZILCH_SCREEN_WIDTH) / 2, (SCREEN_HEIGHT - 2 * ZILCH_SCREEN_HEIGHT) / 2, 2})

// As 0xRRGGBB.
uint32_t screen_pixel(int x, int y);
uint32_t game_pixel(int x, int y, uint8_t buttons);

// Whether the top half of the view, which messages do not reach, is the game's picture to the last pixel.
bool screen_shows_game(View view, uint8_t buttons);

// Whether the text stands anywhere in the view, in the overlay's font.
bool screen_shows_text(View view, const char *text);

// The sets of buttons in a pad script, in order and with no frame numbers, such as "a, -, up b, -".
const char *recorded_buttons(const char *path);

#endif
