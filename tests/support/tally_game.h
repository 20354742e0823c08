// A game that shows what a player gives it, for the players' tests.
#ifndef ZILCH_TESTS_TALLY_GAME_H
#define ZILCH_TESTS_TALLY_GAME_H

#include "tests/support/test.h"

enum { TALLY_BANK = 7 };

// In each frame the game loads save.dat and save007.dat, adds 1 to the number that each starts with, and
// saves them; the first is of 16 bits and the second of 8. It holds the sound at 1234. It fills the screen
// with a colour whose low byte is the pad, and whose high byte is the result of its last save of save.dat.
void test_write_tally_game(const char *path);

// The same, as often as it can.
void test_write_hasty_tally_game(const char *path);

#endif
