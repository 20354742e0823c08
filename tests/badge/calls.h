// The calls of the badge library as data. Both the tests and the console's player include this.
#ifndef ZILCH_TESTS_BADGE_CALLS_H
#define ZILCH_TESTS_BADGE_CALLS_H

#include <stdint.h>

typedef enum Operation {
    CALL_SHOW,
    CALL_BEGIN,
    CALL_LOAD_RGB,  // an asset is given by its place among TestAsset
    CALL_LOAD_PALETTE,
    CALL_UPDATE_PALETTE,
    CALL_UPDATE_RGB,
    CALL_BORDER,
    CALL_LOAD_PATTERN,
    CALL_LOAD_PATTERN_FROM,
    CALL_TILE,
    CALL_TILE_FLAGS,
    CALL_TILE_NUMBER,
    CALL_TILE_NUMBER_FLAGS,
    CALL_FILL,
    CALL_FILL_XY,
    CALL_SET_TYPE,
    CALL_GET_TYPE,
    CALL_GET_VALUE,
    CALL_SET_PALETTE,
    CALL_DIRECT,
    CALL_WINDOW,
    CALL_SLICE,
    CALL_JUMP,
    CALL_CLEAR_JUMP,
    CALL_ROLLOVER,
    CALL_SPRITE_WINDOW,
    CALL_SPRITE,
    CALL_SPRITE_TILE,
    CALL_SPRITE_NUMBER,
    CALL_CLEAR_SPRITE,
    CALL_ASCII_BASE,
    CALL_MARGINS,
    CALL_TEXT,  // a text or a value is not among the arguments
    CALL_TEXT_WRAPPED,
    CALL_DECIMAL,
    CALL_DECIMAL_CENTERED,
    CALL_SPRITE_TEXT,
    CALL_SPRITE_DECIMAL,
    CALL_SPRITE_DECIMAL_RIGHT,
    CALL_COUNT,
} Operation;

typedef enum TestAsset { SHEET, SHORT_SHEET, LONG_SHEET, DAY, NIGHT, WARM, COLD, TEST_ASSETS } TestAsset;

enum { CALL_ARGUMENTS = 9, CALL_TEXT_SIZE = 100 };

// It lies in memory alike on the console and on a little-endian host.
typedef struct Call {
    int16_t operation;
    int16_t arguments[CALL_ARGUMENTS];
    uint32_t value;
    char text[CALL_TEXT_SIZE];
} Call;

// The player reads each call from a port: its operation, arguments and value, and its text up to the 0. It
// writes a result to the same port, low byte first, and anything to another after each badgeShow.
enum { PORT_CALLS = 1, PORT_SHOWN = 2, CALL_HEAD_SIZE = 24 };

#endif
