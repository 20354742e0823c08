// Makes whatever calls of the badge library the host sends. See tests/badge/calls.h.
#include "assets.h"
#include "badge.h"
#include "calls.h"

__sfr __at(1) calls_port;
__sfr __at(2) shown_port;

static const uint16_t assets[TEST_ASSETS] = {PATTERNS_SHEET, PATTERNS_SHORT, PATTERNS_LONG, COLOURS_DAY,
                                             COLOURS_NIGHT,  PALETTES_WARM,  PALETTES_COLD};

static Call call;

#define A(n) call.arguments[n]

static void answer(uint16_t result)
{
    calls_port = (uint8_t)result;
    calls_port = (uint8_t)(result >> 8);
}

static void read_call(void)
{
    uint8_t *at = (uint8_t *)&call;
    for (uint8_t i = 0; i < CALL_HEAD_SIZE; i++) {
        *at++ = calls_port;
    }
    do {
        *at = calls_port;
    } while (*at++ != 0);
}

static void make_call(void)
{
    switch ((uint8_t)call.operation) {
    case CALL_SHOW:
        badgeShow();
        shown_port = 0;
        break;
    case CALL_BEGIN: badgeBegin(A(0)); break;
    case CALL_LOAD_RGB: answer(loadRGB(assets[A(0)])); break;
    case CALL_LOAD_PALETTE: answer(loadPalette(assets[A(0)])); break;
    case CALL_UPDATE_PALETTE: updatePalette(A(0), A(1)); break;
    case CALL_UPDATE_RGB: updatePaletteRGB(A(0), A(1), A(2), A(3)); break;
    case CALL_BORDER: setBorderRGB(A(0), A(1), A(2)); break;
    case CALL_LOAD_PATTERN: answer(loadPattern(assets[A(0)], A(1), A(2))); break;
    case CALL_LOAD_PATTERN_FROM: answer(loadPatternFrom(assets[A(0)], A(1), A(2), A(3))); break;
    case CALL_TILE: drawTile(A(0), A(1), A(2), A(3), A(4)); break;
    case CALL_TILE_FLAGS: drawTileFlags(A(0), A(1), A(2), A(3), A(4), A(5)); break;
    case CALL_TILE_NUMBER: drawTileNumber(A(0), A(1), A(2), A(3)); break;
    case CALL_TILE_NUMBER_FLAGS: drawTileNumberFlags(A(0), A(1), A(2), A(3), A(4)); break;
    case CALL_FILL: fillTiles(A(0), A(1), A(2), A(3), A(4), A(5)); break;
    case CALL_FILL_XY: fillTilesXY(A(0), A(1), A(2), A(3), A(4), A(5), A(6)); break;
    case CALL_SET_TYPE: setTileType(A(0), A(1), A(2)); break;
    case CALL_GET_TYPE: answer(getTileType(A(0), A(1))); break;
    case CALL_GET_VALUE: answer(getTileValue(A(0), A(1))); break;
    case CALL_SET_PALETTE: setTilePalette(A(0), A(1), A(2)); break;
    case CALL_DIRECT: tileDirect(A(0), A(1), A(2)); break;
    case CALL_WINDOW: setWindow(A(0), A(1)); break;
    case CALL_SLICE: setWindowSlice(A(0), A(1)); break;
    case CALL_JUMP: setWinYjump(A(0), A(1)); break;
    case CALL_CLEAR_JUMP: clearWinYjump(A(0)); break;
    case CALL_ROLLOVER: setCoarseYRollover(A(0), A(1)); break;
    case CALL_SPRITE_WINDOW: setSpriteWindow(A(0), A(1), A(2), A(3)); break;
    case CALL_SPRITE: drawSprite(A(0), A(1), A(2), A(3), A(4), A(5), A(6), A(7), A(8)); break;
    case CALL_SPRITE_TILE: drawSpriteTile(A(0), A(1), A(2), A(3), A(4), A(5), A(6)); break;
    case CALL_SPRITE_NUMBER: drawSpriteNumber(A(0), A(1), A(2), A(3), A(4), A(5)); break;
    case CALL_CLEAR_SPRITE: clearSprite(); break;
    case CALL_ASCII_BASE: setASCIIbase(A(0)); break;
    case CALL_MARGINS: setTextMargins(A(0), A(1)); break;
    case CALL_TEXT: drawText(call.text, A(0), A(1)); break;
    case CALL_TEXT_WRAPPED: drawTextWrapped(call.text, A(0), A(1)); break;
    case CALL_DECIMAL: drawDecimal(call.value, A(0), A(1)); break;
    case CALL_DECIMAL_CENTERED: drawDecimalCentered(call.value, A(0)); break;
    case CALL_SPRITE_TEXT: drawSpriteText(call.text, A(0), A(1), A(2)); break;
    case CALL_SPRITE_DECIMAL: drawSpriteDecimal(call.value, A(0), A(1), A(2)); break;
    case CALL_SPRITE_DECIMAL_RIGHT: drawSpriteDecimalRight(call.value, A(0), A(1), A(2)); break;
    }
}

void main(void)
{
    for (;;) {
        read_call();
        make_call();
    }
}
