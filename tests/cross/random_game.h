// Seeded random games that lean on every shortcut of the core.
#ifndef ZILCH_TESTS_RANDOM_GAME_H
#define ZILCH_TESTS_RANDOM_GAME_H

#include "zilch.h"

enum { RANDOM_GAME_BANKS = 7 };  // at most

typedef struct RandomGame {
    uint8_t rom[RANDOM_GAME_BANKS * ZILCH_BANK_SIZE];
    uint8_t effects[12 + 4 + 4000];
    ZilchPackage package;
} RandomGame;

void random_game_make(RandomGame *game, uint64_t seed);

#endif
