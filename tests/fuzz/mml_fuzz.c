// MML. What compiles must be a song that the console plays.
// Seeds: tests/data/music/*.mml examples/shared/music/*.mml
// Words: tools/mml/*.c
#include "tests/fuzz/fuzz.h"
#include "tools/mml/mml.h"
#include "zilch_music.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    Buffer song = {0};
    if (fuzz_explained(mml_compile(fuzz_text("input.mml", input), &song, diag), diag)) {
        REQUIRE(zilch_music_check(buffer_bytes(&song)) == ZILCH_MUSIC_OK);
    }
    buffer_free(&song);
}
