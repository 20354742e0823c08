// VGM songs, as they play.
// Seeds: examples/shared/music/*.vgm
#include "tests/fuzz/song.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    (void)diag;
    fuzz_song(input, ZILCH_MUSIC_VGM);
}
