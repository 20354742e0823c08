// Puts converted assets together: it gives them palettes, banks and numbers, and a name to each of those.
#ifndef ZILCH_PROJECT_ASSET_ROM_H
#define ZILCH_PROJECT_ASSET_ROM_H

#include "tools/assets/pack.h"
#include "tools/project/asset.h"
#include "tools/project/names.h"
#include "tools/project/rom.h"

typedef struct AssetRom {
    Rom rom;
    DatEntries music, effects;
    size_t song_count, sound_count, palette_count, property_count;
    Constants constants;
} AssetRom;

// Free the result even after a failure. It points into the assets.
bool asset_rom_make(AssetRom *result, Assets *assets, uint16_t background, Diagnostics *diag);
void asset_rom_free(AssetRom *result);

#endif
