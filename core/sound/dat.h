// The index of a bgm.dat or se.dat.
#ifndef ZILCH_CORE_SOUND_DAT_H
#define ZILCH_CORE_SOUND_DAT_H

#include "zilch_music.h"

typedef struct Dat {
    unsigned count;
    ZilchBytes entries[ZILCH_MAX_DAT_ENTRIES];
} Dat;

// A file with a wrong signature or count has no entries, and those that reach past its end are absent.
void dat_open(Dat *dat, ZilchBytes file, const char signature[8]);

#endif
