// Aseprite's own files, as its docs/ase-file-specs.md describes them: layers, frames, cels, tags and
// tilesets.
#ifndef ZILCH_TOOLS_ASSETS_ASEPRITE_H
#define ZILCH_TOOLS_ASSETS_ASEPRITE_H

#include "tools/assets/blend.h"

enum { ASEPRITE_MAX_NESTING = 32, ASEPRITE_MAX_TILESETS = 1024 };

// The values are the bytes of a pixel.
typedef enum AsepriteDepth { ASEPRITE_INDEXED = 1, ASEPRITE_GREY = 2, ASEPRITE_RGBA = 4 } AsepriteDepth;

typedef struct AsepriteLayer {
    Span name;
    unsigned level;  // how many groups hold it
    bool shown;      // it and its groups are visible, and it is no reference layer
    bool is_group, is_background;
    BlendMode mode;
    uint8_t opacity;
    uint32_t tileset;  // of a tilemap layer
} AsepriteLayer;

typedef enum CelKind { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP } CelKind;

// What one layer shows in one frame. A linked cel has been given the content of the one that it names.
typedef struct AsepriteCel {
    uint16_t layer;
    int16_t x, y, z;
    uint8_t opacity;
    CelKind kind;
    uint16_t width, height;  // in pixels, or tiles
    uint32_t tile_mask, mirror_mask, upside_down_mask, diagonal_mask;
    ZilchBytes data;
} AsepriteCel;

typedef struct AsepriteFrame {
    size_t first_cel, cel_count;  // in order of layer
    size_t colour_changes;        // how many of the sprite's have been made by this frame
    uint32_t colour_count;
    uint16_t milliseconds;
} AsepriteFrame;

typedef enum TagDirection { TAG_FORWARD, TAG_REVERSE, TAG_PING_PONG, TAG_REVERSE_PING_PONG } TagDirection;

// A named animation. Its frames, `first` to `last` inclusive, exist.
typedef struct AsepriteTag {
    Span name;
    uint16_t first, last;
    TagDirection direction;
    uint16_t repeats;  // 0 is for ever
} AsepriteTag;

typedef struct AsepriteTileset {
    uint32_t id, tile_count;
    uint16_t tile_width, tile_height;
    bool zero_is_empty;
    ZilchBytes data;  // compressed, one tile under another; empty if the tiles are in another file
} AsepriteTileset;

typedef struct ColourChange {
    uint8_t index;
    Colour colour;
} ColourChange;

// It points into the file's bytes, which must outlive it.
typedef struct Aseprite {
    const char *path;
    uint16_t width, height;
    AsepriteDepth depth;
    uint8_t transparent_index;
    bool groups_are_composed;  // a group is drawn by itself first, and has an opacity and a mode
    AsepriteLayer *layers;     // bottom first, each group before what it holds
    AsepriteFrame *frames;
    AsepriteCel *cels;
    AsepriteTag *tags;
    AsepriteTileset *tilesets;
    ColourChange *colour_changes;
    size_t layer_count, frame_count, cel_count, tag_count, tileset_count, colour_change_count;
} Aseprite;

// Reads the structure of a file, and unpacks no pixels. Free the sprite even after a failure.
bool aseprite_parse(Aseprite *sprite, const char *path, ZilchBytes file, Diagnostics *diag);

// What a layer shows in a frame, or NULL.
const AsepriteCel *aseprite_cel(const Aseprite *sprite, const AsepriteFrame *frame, size_t layer);

// Flattens the visible layers of a frame. Free the picture even after a failure.
bool aseprite_draw(const Aseprite *sprite, size_t frame, Image *image, Diagnostics *diag);

void aseprite_free(Aseprite *sprite);

#endif
