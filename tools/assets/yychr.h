// Reads the files of the tile editor YY-CHR, as gameBadge games use them: docs/badge.md, "Art".
#ifndef ZILCH_TOOLS_ASSETS_YYCHR_H
#define ZILCH_TOOLS_ASSETS_YYCHR_H

#include "base/diagnostics.h"

enum {
    YYCHR_MAX_FILE_SIZE = 16 << 20,
    YYCHR_COLOURS = 64,  // master colours
    YYCHR_PALETTE_SIZE = 4,
    YYCHR_ENTRIES = 16 * YYCHR_PALETTE_SIZE,  // of all the palettes
};

// Appends the console's patterns, whose pixels are 0 to 3. The file is NES tiles, bare or in an iNES ROM, or
// else a picture.
bool yychr_append_patterns(Buffer *patterns, const char *path, ZilchBytes file, Diagnostics *diag);

// Reads a .pal file, into the console's form of colours.
bool yychr_read_colours(uint16_t colours[YYCHR_COLOURS], const char *path, ZilchBytes file,
                        Diagnostics *diag);

// Reads a .dat file: for each entry, the number of a master colour.
bool yychr_read_palettes(uint8_t entries[YYCHR_ENTRIES], const char *path, ZilchBytes file,
                         Diagnostics *diag);

// Appends a bank of colours as `zilch bmp2chr` writes it, in which each palette has the first four of 16.
void yychr_append_palette_bank(Buffer *bank, const uint16_t colours[YYCHR_COLOURS],
                               const uint8_t entries[YYCHR_ENTRIES]);

#endif
