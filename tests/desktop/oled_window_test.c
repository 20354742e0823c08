// The OLED board in a real window, under `zilch watch`.
#include <signal.h>

#include "tests/desktop/screen.h"

// The picture is 256 pixels wide, and text lies in the middle 240.
static const View view = {(SCREEN_WIDTH - 2 * ZILCH_SCREEN_WIDTH) / 2,
                          (SCREEN_HEIGHT - 2 * ZILCH_SCREEN_HEIGHT) / 2, 2};

// The program's first byte, 1, lights the top left pixel, which is 4 x 4 on the screen.
static bool shows_first_byte(void)
{
    int left = view.left - 16;
    return screen_pixel(left, view.top) == 0xFFFFFF && screen_pixel(left + 3, view.top + 3) == 0xFFFFFF &&
           screen_pixel(left + 4, view.top) == 0 && screen_pixel(left, view.top + 4) == 0;
}

TEST(a_blank_display_is_explained_until_it_is_mended)
{
    test_need_program("xdotool");
    screen_start();
    const char *right = test_read_text(test_source_path("tests/data/oled/counter.asm"));
    char *wrong = test_keep(string_format("%s", right));
    strstr(wrong, "$8D, $14")[7] = '0';
    test_write_text("p/zilch.json", "{\"format\": 1, \"machine\": \"oled\"}");
    test_write_text("p/src/main.asm", wrong);
    pid_t player =
        test_start(WORDS(ZILCH_PROGRAM, "watch", "p", "--replay", "-g", "None", "--record", "pad.txt"));
    WAIT_UNTIL(screen_shows_text(view, "its charge pump is off"));

    test_write_text("p/src/main.asm", right);
    WAIT_UNTIL(shows_first_byte());
    assert_succeeded(
        test_run(WORDS("xdotool", "search", "--onlyvisible", "--name", "Zilch$", "windowfocus", "--sync")));
    assert_succeeded(test_run(WORDS("xdotool", "keydown", "space", "sleep", "0.3", "key", "F1")));
    WAIT_UNTIL(screen_shows_text(view, "KEYS"));
    assert_succeeded(test_run(WORDS("xdotool", "keyup", "space")));
    kill(player, SIGTERM);
    Run run = test_finish(player);
    assert_succeeded(run);
    assert_null(strstr(run.err, "blank"));
    assert_contains(recorded_buttons("pad.txt"), "a");
}
