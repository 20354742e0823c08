// A shipped game on Linux. tests/desktop/shipped_test.c looks at its window.
#include <unistd.h>

#include "base/file.h"
#include "tests/bundle/shipping.h"

static void bundle(const char *game, const char *title, const char *program)
{
    test_need_program(LINUX_PLAYER);
    assert_succeeded(ZILCH("bundle", game, "--target", "linux", "--title", title, "-o", program));
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);
}

TEST(it_gives_the_games_frames)
{
    bundle(test_source_path("tests/data/probes/scene-dpm.pkg"), "Scene", "scene");
    Run run = test_run(WORDS("./scene", "--headless", "--frames", "150", "--frame-log", "-"));
    assert_succeeded(run);
    assert_refused(test_run(WORDS("./scene", "--frames", "1", "--screenshot", "scene")), "overwrite");
    assert_string_equal(run.out, test_read_text(test_source_path("tests/data/probes/scene-dpm.frames")));
}

TEST(saves_go_by_the_title_and_outlast_a_new_version)
{
    write_counting_game("a.pkg");
    bundle("a.pkg", HARD_TITLE, "first");
    bundle("a.pkg", HARD_TITLE, "второй раз");
    bundle("a.pkg", "Another", "another");
    assert_int_equal(unlink("a.pkg"), 0);
    assert_succeeded(test_run(WORDS("./first", "--frames", "2")));
    assert_succeeded(test_run(WORDS("./второй раз", "--frames", "2", "-steam", "--launcher=x")));
    assert_succeeded(test_run(WORDS("./another", "--frames", "2")));
    assert_succeeded(test_run(WORDS("./another", "--frames", "2", "--headless")));
    assert_string_equal(test_read_text("data/zilch/games/" HARD_TITLE "/save.dat"), "\2");
    assert_int_equal(test_read("data/zilch/games/" HARD_TITLE "/save007.dat").size, ZILCH_BANK_SIZE);
    assert_string_equal(test_read_text("data/zilch/games/Another/save.dat"), "\1");

    const char *settings = test_read_text("config/zilch/games/Another/settings.json");
    assert_contains(settings, "\"pause\"");
    assert_null(strstr(settings, "rewind"));
    assert_null(strstr(settings, "fast_forward"));
    assert_false(file_exists("config/zilch/settings.json"));
}

TEST(it_will_not_play_where_it_would_lose_saves)
{
    write_counting_game("a.pkg");
    bundle("a.pkg", "A", "a");
    assert_refused(test_run(WORDS("env", "-u", "HOME", "-u", "XDG_DATA_HOME", "./a", "--frames", "2")),
                   "--save-dir");
    assert_succeeded(test_run(WORDS("./a", "--frames", "2", "--save-dir", "usb stick/saves")));
    assert_string_equal(test_read_text("usb stick/saves/save.dat"), "\1");
}

TEST(a_damaged_download_says_so)
{
    write_counting_game("a.pkg");
    bundle("a.pkg", "A", "a");
    ZilchBytes program = test_read("a");
    uint8_t *changed = memcpy(test_keep(malloc(program.size)), program.data, program.size);
    changed[program.size - 100] ^= 1;
    test_write("a", changed, program.size);
    assert_refused(test_run(WORDS("./a", "--frames", "1")), "missing or damaged");
    test_write("a", program.data, program.size - 1);
    assert_refused(test_run(WORDS("./a", "--frames", "1")), "missing or damaged");
}

TEST(it_needs_only_sdl_and_carries_the_notices_of_the_rest)
{
    PLAIN_BUILD_ONLY();
    write_counting_game("a.pkg");
    bundle("a.pkg", "A", "a");
    Run needed = test_run(
        WORDS("sh", "-c", "objdump -p a | awk '$1 == \"NEEDED\" && $2 !~ /^(lib[cm]\\.|ld-)/ { print $2 }'"));
    assert_string_equal(needed.out, "libSDL2-2.0.so.0\n");
    const char *notices = test_run(WORDS("./a", "--notices")).out;
    assert_contains(notices, test_read_text(test_source_path("LICENSE")));
    assert_contains(notices, "Petri Lehtinen");
    assert_contains(notices, "Mark Adler");
    assert_contains(notices, "PNG Reference Library");
}
