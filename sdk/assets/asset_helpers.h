// Shows and reads a project's assets. Include "assets.h", which has these and the assets' names.
// Positions are pixels from the screen's top left; columns and rows are 8 x 8 cells from there.
// SPDX-License-Identifier: MIT-0
#ifndef ZILCH_ASSET_HELPERS_H
#define ZILCH_ASSET_HELPERS_H

#include "vgs0lib.h"

/// The value of a name such as SPRITE_HERO or MAP_LEVEL.
typedef uint16_t Asset;

#define FLIP_X 0x40  ///< Mirrors a sprite left to right.
#define FLIP_Y 0x20  ///< Turns it upside down.

/// Loads the palettes. Call it first.
void load_assets(void);
/// Loads the palettes of a SCENE_.
void load_scene(Asset scene);

/// Shows an IMAGE_ or a MAP_ from its top left, in place of all that the layer had.
void show_bg(Asset picture);
void show_fg(Asset picture);
/// Puts a point of the shown picture at the screen's top left. One of up to 256 x 256 pixels wraps round;
/// a larger one stops at its edges, and is redrawn on each call.
void scroll_bg(Asset picture, int16_t x, int16_t y);
void scroll_fg(Asset picture, int16_t x, int16_t y);
/// Empties the layer and resets its scrolling.
void clear_bg(void);
void clear_fg(void);

/// Gives the layer the patterns of TILES_ or a FONT_.
void use_tiles_bg(Asset tiles);
void use_tiles_fg(Asset tiles);
/// Gives the layer the patterns of a FONT_, and writes a line of text.
void print_bg(Asset font, uint8_t column, uint8_t row, const char *text);
void print_fg(Asset font, uint8_t column, uint8_t row, const char *text);

/// Shows a frame of a SPRITE_. Slot 0 is in front of the other 255. `flip` is 0, FLIP_X, FLIP_Y or their sum.
void draw_sprite(uint8_t slot, Asset sprite, uint8_t frame, int16_t x, int16_t y, uint8_t flip);
void hide_sprite(uint8_t slot);
/// The frame of an ANIM_ that is due after so many sixtieths of a second.
uint8_t frame_at(Asset animation, uint16_t ticks);

/// The tile at a pixel of a LAYER_: its ID in Tiled plus 1, or 0 if the cell is empty or outside the map.
uint16_t tile_at(Asset layer, int16_t x, int16_t y);
struct MapObject;
/// Reads one of a map's OBJECTS_, counted from 0.
void read_object(Asset objects, uint16_t index, struct MapObject *object);
/// Copies part of some DATA_ to RAM.
void read_data(Asset data, uint16_t offset, uint16_t size, void *to);

#endif
