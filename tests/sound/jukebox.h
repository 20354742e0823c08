// A song of each kind, with every voice that the kind has, and effects: as files, and as a game's .dat files.
#ifndef ZILCH_TESTS_SOUND_JUKEBOX_H
#define ZILCH_TESTS_SOUND_JUKEBOX_H

#include "tests/sound/hearing.h"

enum { VGS_SONG, NSF_SONG, VGM_SONG, SONG_KINDS, UNPLAYABLE_SONG = SONG_KINDS, SHORT_SONG, SONGS };
enum { RAMP_EFFECT, LOUD_EFFECT, NEGATIVE_EFFECT, EMPTY_EFFECT, ODD_EFFECT, EFFECTS };
enum { RAMP_SAMPLES = 2 * FRAME + 10, LOUD_SAMPLES = 20 * FRAME, LOUD = 30000 };

ZilchBytes jukebox_song(unsigned song);
ZilchBytes jukebox_songs(void);
ZilchBytes jukebox_effects(void);

ZilchBytes dat_of(const char signature[8], const ZilchBytes *entries, size_t count);

#endif
