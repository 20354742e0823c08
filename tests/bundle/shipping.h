// What the tests of shipped games share.
#ifndef ZILCH_TESTS_BUNDLE_SHIPPING_H
#define ZILCH_TESTS_BUNDLE_SHIPPING_H

#include "tests/support/games.h"

// Every way to go wrong at once: spaces, other scripts, a character beyond 16 bits, and a printf format.
#define HARD_TITLE "Ночной 船 🎮 100%s"

#define LINUX_PLAYER (TEST_BUILD_DIR "/players/linux")
#define WINDOWS_PLAYER (TEST_BUILD_DIR "/players/windows.exe")
#define UNDER_WINE TEST_SOURCE_DIR "/tests/cross/under-wine", TEST_BUILD_DIR "/windows/wine"

// For a test of files that a sanitizer does not see, or that it would change. It does nothing in that build.
#ifdef __SANITIZE_ADDRESS__
#define PLAIN_BUILD_ONLY() skip()
#else
#define PLAIN_BUILD_ONLY() (void)0
#endif

static inline void need_windows_player(void)
{
    PLAIN_BUILD_ONLY();
    test_need_program(WINDOWS_PLAYER);
}

// It counts its runs in save.dat, and saves bank 7 too.
static inline void write_counting_game(const char *path)
{
    test_write_game(path, CODE(LD_BC(0xC000), LD_HL(1), IN_A(0xDA), LOAD_A(0xC000), INC_A, STORE_A(0xC000),
                               OUT_A(0xDA), LD_A(7), OUT_A(0xDB), HALT));
}

#endif
