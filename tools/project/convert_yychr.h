// The assets of the badge library: patterns, master colours and palettes. See docs/badge.md, "Art".
#ifndef ZILCH_PROJECT_CONVERT_YYCHR_H
#define ZILCH_PROJECT_CONVERT_YYCHR_H

#include "tools/project/asset.h"
#include "tools/project/rom.h"

// Settles what depends on a project's other files: which .pal and .dat files are YY-CHR's, and their names.
void yychr_settle_assets(Assets *assets, Diagnostics *diag);

// Adds a PART_YYCHR, whose `count` is its number of patterns, colours or entries.
bool convert_yychr(Asset *asset);

// Puts that part in the ROM, and returns its entry, which sdk/lib/badge/badge.c reads.
Entry yychr_place(Rom *rom, const Asset *asset, const Part *part);

#endif
