// Video memory read as tiles and sprites, for the viewers: docs/hardware.md, "Picture".
#ifndef ZILCH_DEBUG_SCENE_H
#define ZILCH_DEBUG_SCENE_H

#include "core/console/memory.h"

typedef enum Layer { LAYER_BG, LAYER_FG, LAYER_SPRITES, LAYER_COUNT } Layer;

// Banks of patterns are numbered as ROM's are, and extra RAM's follow.
enum { SCENE_RAM_BANKS = ZILCH_MAX_BANKS, SCENE_BANK_COUNT = SCENE_RAM_BANKS + EXTRA_RAM_BANKS };
enum { BANK_PATTERNS = 256, SHEET_PATTERNS = 16 };  // a bank is drawn as a sheet this many wide

typedef struct SceneTile {
    unsigned bank, pattern;
    uint8_t attribute;
} SceneTile;

typedef struct SceneSprite {
    const uint8_t *oam;
    bool is_wide;  // its place is in OAM16, and does not wrap at 256
    int x, y, width, height;
} SceneSprite;

// The bank from which a layer's patterns start.
unsigned scene_first_bank(const Memory *memory, Layer layer);

SceneTile scene_map_tile(const Memory *memory, Layer layer, int column, int row);
SceneSprite scene_sprite(const Memory *memory, int number);

// The tile that shows at a column and row of the sprite, once it is mirrored.
SceneTile scene_sprite_tile(const Memory *memory, const SceneSprite *sprite, int column, int row);

// The number of the colour that shows at a place in the tile, once it is mirrored.
unsigned scene_tile_pixel(const Memory *memory, SceneTile tile, int x, int y);

// The colour of a number in the palette that an attribute names.
uint16_t scene_colour(const Memory *memory, unsigned attribute, unsigned number);

#endif
