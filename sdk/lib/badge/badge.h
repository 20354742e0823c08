// Tiles, scrolling, sprites and text, with the calls of gameBadge3. docs/badge.md is the guide.
//
// Call badgeBegin first. Then, for each picture, make any of the other calls and end with badgeShow.
// SPDX-License-Identifier: MIT-0
#ifndef ZILCH_BADGE_H
#define ZILCH_BADGE_H

#include <stdbool.h>

#include "vgs0lib.h"

typedef enum {
    BADGE_VIEW_120,   ///< 120 x 120 pixels, or 15 x 15 tiles, in the middle of the screen
    BADGE_VIEW_FULL,  ///< 240 x 192 pixels, or 30 x 24 tiles
} BadgeView;

/// The number of the pattern in column px and row py of the sheet, which is 16 wide and 64 high.
#define BADGE_TILE(px, py) ((uint16_t)((uint8_t)(py)*16U + (uint8_t)(px)))

/// Starts afresh: no colours, patterns, tiles or sprites, and every setting at its default.
void badgeBegin(BadgeView view);
/// Waits for the next frame, and shows all that was done since the last call. It then clears the sprites.
void badgeShow(void);

// ---- Colours and patterns. A load returns false, and does nothing, if given another kind of asset.

/// Fills the 64 master colours from COLOURS_NAME. Palettes that are loaded do not change.
bool loadRGB(uint16_t colours);
/// Fills the 16 palettes from PALETTES_NAME, with the master colours as they are now.
bool loadPalette(uint16_t palettes);
/// Gives entry `position`, which is 4 x palette + value, a master colour.
void updatePalette(uint8_t position, uint8_t colour);
/// Sets a master colour, from parts of 0 to 255.
void updatePaletteRGB(uint8_t colour, uint8_t red, uint8_t green, uint8_t blue);
/// Sets the colour round the 120 x 120 view.
void setBorderRGB(uint8_t red, uint8_t green, uint8_t blue);

/// Fills `count` patterns, from number `start` on, with those of PATTERNS_NAME. A short file repeats its
/// last.
#define loadPattern(patterns, start, count) loadPatternFrom(patterns, 0, start, count)
/// The same, beginning at tile `first` of the file.
bool loadPatternFrom(uint16_t patterns, uint16_t first, uint16_t start, uint16_t count);

// ---- The nametable: 32 x 32 cells, at column x and row y. Each has a tile, a palette from 0 to 7, and five
// flags for the game's own use, which are the bits 0xF8.

#define drawTile(x, y, px, py, palette) drawTileNumberFlags(x, y, BADGE_TILE(px, py), palette, 0)
#define drawTileFlags(x, y, px, py, palette, flags) \
    drawTileNumberFlags(x, y, BADGE_TILE(px, py), palette, flags)
#define drawTileNumber(x, y, tile, palette) drawTileNumberFlags(x, y, tile, palette, 0)
void drawTileNumberFlags(uint8_t x, uint8_t y, uint16_t tile, uint8_t palette, uint8_t flags);

/// Fills a rectangle, both corners included, and clears its flags.
void fillTiles(int16_t x0, int16_t y0, int16_t x1, int16_t y1, uint16_t tile, uint8_t palette);
#define fillTilesXY(x0, y0, x1, y1, px, py, palette) fillTiles(x0, y0, x1, y1, BADGE_TILE(px, py), palette)

/// Set and get a cell's flags.
void setTileType(uint8_t x, uint8_t y, uint8_t flags);
uint8_t getTileType(uint8_t x, uint8_t y);
/// A cell's tile.
uint16_t getTileValue(uint8_t x, uint8_t y);
void setTilePalette(uint8_t x, uint8_t y, uint8_t palette);
/// Sets a whole cell: bits 0 to 7 are its tile, 8 to 10 its palette, and 11 to 15 its flags.
void tileDirect(uint8_t x, uint8_t y, uint16_t word);

// ---- Scrolling

/// Puts a pixel of the nametable at the view's top left. Every row's slice becomes x.
void setWindow(uint8_t x, uint8_t y);
/// Gives one row of the nametable an x of its own, until the next setWindow.
void setWindowSlice(uint8_t row, uint8_t x);
/// From now on, a row of the view shows that row of the nametable.
void setWinYjump(uint8_t view_row, uint8_t row);
void clearWinYjump(uint8_t view_row);
/// After the nametable's row `bottom` comes `top`, in the view and in wrapped text.
void setCoarseYRollover(uint8_t top, uint8_t bottom);

// ---- Sprites, at pixels of the view, with a palette from 0 to 15. The first that is drawn is in front.

/// Sprites that are drawn from now on show only within this rectangle, both corners included.
void setSpriteWindow(int16_t x0, int16_t y0, int16_t x1, int16_t y1);
/// Draws a block of the sheet, of a size in tiles. A flip mirrors the whole block.
#define drawSprite(x, y, px, py, width, height, palette, h_flip, v_flip) \
    badge_draw_block(x, y, BADGE_TILE(px, py), width, height, BADGE_LOOK(palette, h_flip, v_flip))
/// These draw one tile.
#define drawSpriteTile(x, y, px, py, palette, h_flip, v_flip) \
    drawSprite(x, y, px, py, 1, 1, palette, h_flip, v_flip)
#define drawSpriteNumber(x, y, tile, palette, h_flip, v_flip) \
    badge_draw_block(x, y, tile, 1, 1, BADGE_LOOK(palette, h_flip, v_flip))
/// Takes back the sprites that were drawn since badgeShow.
void clearSprite(void);

// What those are made of. As macros, they leave the compiler to work out whatever is constant.
#define BADGE_LOOK(palette, h_flip, v_flip) \
    ((uint8_t)(((uint8_t)(palette)&15) | (uint8_t)((h_flip) ? 0xC0 : 0x80) | (uint8_t)((v_flip) ? 0x20 : 0)))
void badge_draw_block(int16_t x, int16_t y, uint16_t tile, uint8_t width, uint8_t height, uint8_t look);

// ---- Text and numbers

/// Says which tile is the font's space. The default is 32.
void setASCIIbase(uint16_t tile);
/// Sets the first and the last column of wrapped text.
void setTextMargins(uint8_t left, uint8_t right);

/// Writes along a row of the nametable. The cells keep their palettes and flags.
void drawText(const char *text, uint8_t x, uint8_t y);
/// Writes between the margins, breaking lines between words. The cells get palette 0 and no flags.
void drawTextWrapped(const char *text, uint8_t x, uint8_t y);
/// Write a number as drawText would: from column x, or in the middle of the view's width.
void drawDecimal(uint32_t value, uint8_t x, uint8_t y);
void drawDecimalCentered(uint32_t value, uint8_t y);

/// The same as sprites. The last is given the position of its final digit.
void drawSpriteText(const char *text, int16_t x, int16_t y, uint8_t palette);
void drawSpriteDecimal(uint32_t value, int16_t x, int16_t y, uint8_t palette);
void drawSpriteDecimalRight(uint32_t value, int16_t x, int16_t y, uint8_t palette);

#endif
