// Shares out the pattern bank in RAM while a game runs: shared sheets, which keep every frame of a sprite
// loaded, and pools, whose objects keep one. docs/layouts.md, "While the game runs", is the guide.
//
// The bank is the selected extra RAM bank, and *VGS0_ADDR_SPRITE_DPM must be 0. No call is for a line
// interrupt. SPDX-License-Identifier: MIT-0
#ifndef ZILCH_PATTERNS_H
#define ZILCH_PATTERNS_H

#include <stdbool.h>

#include "asset_helpers.h"

/// A run of patterns: an _AREA of layout.h, or PATTERN_AREA(first, last).
typedef uint16_t PatternArea;
#define PATTERN_AREA(first, last) ((PatternArea)((first) | (uint16_t)(last) << 8))

/// A rectangle of patterns that has been given out. Every call ignores NO_PLACE.
typedef uint16_t PatternPlace;
#define NO_PLACE 0
/// The place's top left pattern, for writing OAM or patterns yourself.
#define PLACE_PATTERN(place) ((uint8_t)(place))

/// Frees every place, and forgets every sheet. Call it when a scene ends.
void free_all_places(void);

/// Takes the first free rectangle of the area that has 1 to 16 columns and rows, or returns NO_PLACE.
PatternPlace pool_take(PatternArea area, uint8_t columns, uint8_t rows);
/// Takes one for a frame of a SPRITE_, or returns NO_PLACE.
PatternPlace pool_take_for(PatternArea area, Asset sprite);
/// Gives a place back, unless it is a sheet's frame, and sets the variable to NO_PLACE.
void pool_free(PatternPlace *place);
/// Copies a frame of a SPRITE_ into a place, unless it is there already. Returns false, and copies nothing,
/// if the frame is larger than the place, or the place is no pool's.
bool pool_load(PatternPlace place, Asset sprite, uint8_t frame);

/// Loads a sprite's first frames as the sheet with this number, unless there is one. Returns false, and takes
/// nothing, if they do not all fit or 32 sheets are loaded.
bool sheet_load(PatternArea area, uint8_t number, Asset sprite, uint16_t frames);
/// Loads a scene's sheets from an array that holds an _IN_ list of layout.h. Returns whether all were loaded.
bool sheets_load(const uint16_t *list);
/// Where a frame of a sheet is, or NO_PLACE if it is not loaded.
PatternPlace sheet_frame(uint8_t number, uint8_t frame);

/// Shows what is loaded in a place, as draw_sprite does. If nothing is, it hides the slot.
void draw_place(uint8_t slot, PatternPlace place, int16_t x, int16_t y, uint8_t flip);

#endif
