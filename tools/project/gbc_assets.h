// A Game Boy Color project's assets, in the forms that sdk/gbc/c/gb_runtime.h declares.
#ifndef ZILCH_PROJECT_GBC_ASSETS_H
#define ZILCH_PROJECT_GBC_ASSETS_H

#include "tools/project/asset.h"
#include "tools/project/names.h"
#include "tools/world/gbc_rom.h"

enum { GBC_MAP_PALETTES = 7 };  // the last is the text box's

typedef struct GbcAssets {
    GbcRom rom;
    Constants constants;
    Diagnostics *diag;
    Buffer sprite_palettes;  // the different ones so far
    json_t
        *sprites;  // by name: the animation that its actors start with, and half their box's width and height
    json_t *types, *properties;  // each identifier's number, counted from 1
    json_t *text_offsets;
    Buffer texts;
    size_t sprite_count, world_count;
    int peak_palettes;
} GbcAssets;

// ---- gbc_convert.c

// Converts the maps, or takes them from the cache, and marks them and their tilesets as ignored, so that
// assets_convert leaves them alone. A refused map's marked picture goes to `faults_folder`.
bool gbc_convert_worlds(Assets *assets, const char *cache_folder, const char *faults_folder,
                        const char *stamp);

// A view of what it has kept in an asset's first part.
World gbc_kept_world(const Part *part);

// ---- gbc_worlds.c

// The texts come first of all, as entry 0; and the worlds last, as their objects refer to animations.
bool gbc_place_texts(GbcAssets *placed, const Assets *assets);
bool gbc_place_worlds(GbcAssets *placed, const Assets *assets);

// ---- gbc_sprites.c

bool gbc_place_sprite(GbcAssets *placed, const Asset *asset);

// ---- machine_gbc.c

// Defines KIND, the asset's name and the author's `words` (which may be NULL), and SUFFIX as one name.
bool gbc_define(GbcAssets *placed, const Asset *asset, const char *kind, const Buffer *words,
                const char *suffix, long value);

// Adds bytes, which are records that cross no bank's end, and their entry. Returns that.
uint16_t gbc_place_table(GbcAssets *placed, ZilchBytes bytes, size_t record_size);

#endif
