// A shipped game's window, on Linux and under Wine.
#include "tests/bundle/shipping.h"
#include "tests/desktop/screen.h"

#define XDOTOOL(...) assert_succeeded(test_run(WORDS("xdotool", __VA_ARGS__)))
#define TITLE "Ночной 船"

// The default icon's blue, as xprop prints it.
#define ICON_COLOUR "4280299600"

static void bundle(const char *target, const char *program)
{
    test_need_program("xdotool");
    test_need_program("xprop");
    screen_start();
    assert_succeeded(ZILCH("bundle", GAME, "--target", target, "--title", TITLE, "-o", program));
}

static void play(const char *const *words)
{
    pid_t player = test_start(words);
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, 0));
    Run search = test_run(WORDS("xdotool", "search", "--onlyvisible", "--name", "."));
    const char *window = test_format("%d", atoi(search.out));
    Run properties = test_run(WORDS("env", "LC_ALL=C.UTF-8", "xprop", "-id", window, "-f", "_NET_WM_ICON",
                                    "32c", "_NET_WM_NAME", "_NET_WM_ICON"));
    assert_contains(properties.out, "\"" TITLE "\"");
    assert_contains(properties.out, ICON_COLOUR);
    XDOTOOL("windowfocus", "--sync", window);

    // These would rewind, step, save a state and write pictures.
    XDOTOOL("keydown", "BackSpace", "key", "period", "F5", "F12", "shift+F12", "keydown", "x");
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, ZILCH_BUTTON_A));
    XDOTOOL("keyup", "BackSpace", "keyup", "x", "key", "F1");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "F1 goes back"));
    assert_true(screen_shows_text(FIRST_VIEW, "Full screen"));
    assert_false(screen_shows_text(FIRST_VIEW, "Fast-forward"));
    XDOTOOL("key", "F1");
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, 0));
    XDOTOOL("key", "ctrl+q");
    assert_succeeded(test_finish(player));
    assert_string_equal(test_run(WORDS("find", ".", "-name", "*.png", "-o", "-name", "saves")).out, "");
}

TEST(on_linux_it_has_its_title_and_icon_and_no_tools)
{
    test_need_program(LINUX_PLAYER);
    bundle("linux", "game");
    play(WORDS("./game", "-g", "None", "--save-dir", "saves"));
}

TEST(under_wine_it_has_its_title_and_icon_and_no_tools)
{
    need_windows_player();
    test_need_program("wine");
    // A new prefix can take longer than the wait for a window.
    assert_succeeded(test_run(WORDS(UNDER_WINE, "cmd", "/c", "exit")));
    bundle("windows", "game.exe");
    unsetenv("SDL_VIDEODRIVER");
    play(WORDS(UNDER_WINE, "game.exe", "-g", "None", "--save-dir", "saves", "--settings", "settings.json"));
}
