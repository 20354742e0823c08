// Puts files together as a ROM, a bgm.dat or se.dat, and a package: docs/assets.md, "Packing".
#ifndef ZILCH_TOOLS_ASSETS_PACK_H
#define ZILCH_TOOLS_ASSETS_PACK_H

#include "base/diagnostics.h"
#include "zilch_music.h"

// Appends a part to a ROM, padded to whole banks. Messages call the part `path`.
bool pack_rom_part(Buffer *rom, ZilchBytes part, const char *path, Diagnostics *diag);

// The songs of a bgm.dat, or the effects of an se.dat. A zeroed one is empty.
typedef struct DatEntries {
    Buffer sizes, contents;
} DatEntries;

bool pack_dat_entry(DatEntries *entries, ZilchBytes entry, const char *path, Diagnostics *diag);
void pack_dat(Buffer *dat, const char *signature, const DatEntries *entries);
void dat_entries_free(DatEntries *entries);

// Messages call the package `path`.
bool pack_package(Buffer *file, const ZilchPackage *package, const char *path, Diagnostics *diag);

#endif
