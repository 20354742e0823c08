// The game with music that tests/cross replays is a committed package, since other systems have only the
// core. This makes it again from its source.
#include "tests/sound/jukebox.h"
#include "tests/support/games.h"

TEST(the_concert_is_what_its_source_makes)
{
    assert_succeeded(ZILCH("vgsasm", "-o", "concert.bin", test_source_path("tests/data/cross/concert.asm")));
    assert_succeeded(ZILCH("makerom", "concert.rom", "concert.bin"));
    ZilchBytes made = test_package(test_read("concert.rom"), jukebox_songs(), jukebox_effects());
    test_write(TEST_BUILD_DIR "/concert.pkg", made.data, made.size);
    ZilchBytes kept = test_read(test_source_path("tests/data/cross/concert.pkg"));
    if (made.size != kept.size || memcmp(made.data, kept.data, made.size) != 0) {
        fail_msg("to accept the change, copy %s/concert.pkg to tests/data/cross/", TEST_BUILD_DIR);
    }
}
