// An installed Zilch, moved from where it was installed: its players, and examples/embedding against its
// library.
#include <signal.h>
#include <stdio.h>
#include <time.h>

#include "tests/bundle/shipping.h"

static void install(void)
{
    PLAIN_BUILD_ONLY();
    assert_succeeded(test_run(WORDS("cmake", "--install", TEST_BUILD_DIR, "--prefix", "first")));
    assert_int_equal(rename("first", "moved"), 0);
}

// Plays until the game has saved and unlocked something, and returns what.
static const char *play_example(void)
{
    enum { MOST_POLLS = 6000 };
    test_write_text("unlocked", "");
    pid_t host = test_start(WORDS("sh", "-c", "exec embedding/host >unlocked"));
    for (int polls = 0; polls < MOST_POLLS && !strchr(test_read_text("unlocked"), '\n'); polls++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    kill(host, SIGTERM);
    assert_succeeded(test_finish(host));
    return test_read_text("unlocked");
}

TEST(it_finds_its_players)
{
    test_need_program(LINUX_PLAYER);
    install();
    write_counting_game("a.pkg");
    assert_succeeded(test_run(WORDS("moved/bin/zilch", "bundle", "a.pkg", "--target", "linux", "-o", "a")));
    assert_succeeded(test_run(WORDS("./a", "--headless", "--frames", "1")));
}

TEST(the_embedding_example_builds_and_hears_of_achievements)
{
    install();
    test_need_program("make");
    assert_succeeded(test_run(WORDS("cp", "-R", test_source_path("examples/embedding"), ".")));
    assert_succeeded(test_run(
        WORDS("sh", "-c",
              "PATH=$PWD/moved/bin:$PATH PKG_CONFIG_PATH=$(find \"$PWD/moved\" -name pkgconfig) "
              "make -B -C embedding CFLAGS='-std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror'")));
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);
    signal(SIGTERM, SIG_DFL);
    assert_string_equal(play_example(), "Unlocked FIRST_VISIT\n");
    assert_string_equal(play_example(), "Unlocked WELCOME_BACK\n");
}
