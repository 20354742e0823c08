// What the files that put assets into the ROM share: asset_rom.c and asset_world.c.
#ifndef ZILCH_PROJECT_PLACER_H
#define ZILCH_PROJECT_PLACER_H

#include "tools/project/asset_rom.h"
#include "tools/project/palette_groups.h"

typedef struct Placer {
    AssetRom *result;
    Rom *rom;
    Diagnostics *diag;
    const Assets *assets;
    const PaletteGroups *groups;
    json_t *types, *properties;  // each identifier's number
    uint16_t *sprites;           // for each asset that is one, its handle
    RomPlace counted_palettes;   // in bank 0 until a world has placed them
    const Asset *asset;          // that is being placed
    const PaletteGroup *group;   // its own
} Placer;

typedef struct Definition {
    const char *suffix;
    long value;
} Definition;

// Defines the names of a part.
void placer_define(const Placer *placer, const char *kind, const Part *part, const Definition *definitions);

#define DEFINE(placer, kind, part, ...) \
    placer_define(placer, kind, part, (const Definition[]){__VA_ARGS__, {0}})

// The number that a table has for the author's words, or 0.
json_int_t placer_number(const json_t *table, const Buffer *words);

// It comes after the animations, which its objects refer to.
void place_world(Placer *placer, const Part *world);

// The usual box of an actor is a little narrower than its sprite, and takes in only the feet.
static inline int actor_half_width(const PartFacts *sprite)
{
    return (sprite->width * 3 + 7) / 8;
}

static inline int actor_half_height(const PartFacts *sprite)
{
    return sprite->height < 8 ? (sprite->height + 1) / 2 : 4;
}

#endif
