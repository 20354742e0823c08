// `zilch run` in a real window, driven by xdotool.
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/file.h"
#include "tests/desktop/screen.h"

// X's codes for keys by their place: those of X, Z and Q on a US keyboard.
#define PLACE_X "53"
#define PLACE_Z "52"
#define PLACE_Q "24"

#define SETTINGS "config/zilch/settings.json"

#define XDOTOOL(...) assert_succeeded(test_run(WORDS("xdotool", __VA_ARGS__)))
#define START(...) wait_for_window(test_start(WORDS(ZILCH_PROGRAM, "run", GAME, __VA_ARGS__)))
#define START_RECORDING() START("-g", "None", "--record", "pad.txt")

static const char *window;

static void prepare(void)
{
    test_need_program("xdotool");
    screen_start();
}

static void focus_window(void)
{
    Run search = test_run(WORDS("xdotool", "search", "--onlyvisible", "--name", "^dots - Zilch$"));
    assert_succeeded(search);
    window = test_format("%.*s", (int)strcspn(search.out, "\n"), search.out);
    XDOTOOL("windowfocus", "--sync", window);
}

static pid_t wait_for_window(pid_t player)
{
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, 0));
    focus_window();
    return player;
}

static Run stop(pid_t player, int signal_number)
{
    kill(player, signal_number);
    Run run = test_finish(player);
    assert_succeeded(run);
    return run;
}

static void hold(const char *key, uint8_t buttons)
{
    XDOTOOL("keydown", key);
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, buttons));
}

static void let_go(const char *key, uint8_t buttons)
{
    XDOTOOL("keyup", key);
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, buttons));
}

// For a message that a starved test could miss.
static bool press_and_see(const char *key, const char *text)
{
    XDOTOOL("key", key);
    for (unsigned polls = 0; polls < 100; screen_rest(polls++)) {
        if (screen_shows_text(FIRST_VIEW, text)) {
            return true;
        }
    }
    return false;
}

static void press_until_seen(const char *key, const char *text)
{
    for (int tries = 0; !press_and_see(key, text); tries++) {
        assert_in_range(tries, 0, 30);
    }
}

TEST(each_key_reaches_the_game_and_the_recording)
{
    const struct {
        const char *key;
        uint8_t button;
    } keys[] = {
        {"Up", ZILCH_BUTTON_UP},       {"Down", ZILCH_BUTTON_DOWN},   {"Left", ZILCH_BUTTON_LEFT},
        {"Right", ZILCH_BUTTON_RIGHT}, {"space", ZILCH_BUTTON_START}, {"Escape", ZILCH_BUTTON_SELECT},
        {"x", ZILCH_BUTTON_A},         {"z", ZILCH_BUTTON_B},
    };
    prepare();
    pid_t player = START_RECORDING();
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        hold(keys[i].key, keys[i].button);
        let_go(keys[i].key, 0);
    }
    hold("Up", ZILCH_BUTTON_UP);
    hold("x", ZILCH_BUTTON_UP | ZILCH_BUTTON_A);
    stop(player, SIGINT);
    assert_string_equal(recorded_buttons("pad.txt"),
                        "up, -, down, -, left, -, right, -, start, -, select, -, a, -, b, -, up, up a");
}

TEST(keys_go_by_their_place_and_are_listed_by_their_marks)
{
    const struct {
        const char *layout, *variant, *quit;
    } layouts[] = {{"fr", "", "Ctrl+A"}, {"us", "dvorak", "Ctrl+'"}, {"ru", "", "Ctrl+Q"}};
    test_need_program("setxkbmap");
    prepare();
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        assert_succeeded(
            test_run(WORDS("setxkbmap", "-layout", layouts[i].layout, "-variant", layouts[i].variant)));
        pid_t player = START_RECORDING();
        hold(PLACE_X, ZILCH_BUTTON_A);
        let_go(PLACE_X, 0);
        hold(PLACE_Z, ZILCH_BUTTON_B);
        let_go(PLACE_Z, 0);
        XDOTOOL("key", "F1");
        WAIT_UNTIL(screen_shows_text(FIRST_VIEW, layouts[i].quit));
        XDOTOOL("keydown", "Control_L", "key", PLACE_Q, "keyup", "Control_L");
        WAIT_UNTIL(screen_pixel(FIRST_VIEW.left, FIRST_VIEW.top) == 0);
        assert_succeeded(test_finish(player));
        assert_string_equal(recorded_buttons("pad.txt"), "a, -, b, -");
    }
}

TEST(a_tap_between_two_frames_is_not_lost_and_no_key_sticks)
{
    prepare();
    pid_t player = START_RECORDING();
    hold("Left", ZILCH_BUTTON_LEFT);
    kill(player, SIGSTOP);
    XDOTOOL("key", "x");
    kill(player, SIGCONT);
    // The tap is over by the time that two later changes have shown.
    hold("z", ZILCH_BUTTON_LEFT | ZILCH_BUTTON_B);
    let_go("z", ZILCH_BUTTON_LEFT);

    // The pointer goes too, because keys follow it when the root window has the focus.
    Run root = test_run(WORDS("xdotool", "search", "--maxdepth", "0", "--name", ""));
    XDOTOOL("mousemove", "0", "0", "windowfocus", test_format("%d", atoi(root.out)));
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, 0));
    stop(player, SIGTERM);
    assert_contains(recorded_buttons("pad.txt"), "left, left a");
    assert_contains(recorded_buttons("pad.txt"), "left b, left, -");
}

TEST(the_game_sees_nothing_while_paused_or_behind_the_list)
{
    prepare();
    pid_t player = START_RECORDING();
    XDOTOOL("key", "p");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "PAUSED"));
    XDOTOOL("key", "x", "key", "p");
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, 0));
    XDOTOOL("key", "F1");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "Fast-forward"));
    hold("Escape", 0);
    XDOTOOL("keyup", "Escape", "keydown", "Tab");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, ">> 4x"));
    let_go("Tab", 0);
    hold("z", ZILCH_BUTTON_B);
    stop(player, SIGTERM);
    assert_string_equal(recorded_buttons("pad.txt"), "b");
}

TEST(a_screenshot_takes_a_free_name_and_leaves_out_the_overlay)
{
    prepare();
    test_write_text("dots-001.png", "an older one");
    pid_t player = START("-g", "None", "--screenshot", "last.png");
    press_until_seen("F12", "Saved");
    Run run = stop(player, SIGTERM);
    assert_contains(run.err, "/dots-002.png");
    assert_string_equal(test_read_text("dots-001.png"), "an older one");
    ZilchBytes taken = test_read("dots-002.png"), last = test_read("last.png");
    assert_int_equal(taken.size, last.size);
    assert_memory_equal(taken.data, last.data, last.size);
}

TEST(a_slot_is_saved_and_loaded_and_the_recording_follows)
{
    prepare();
    test_write_text("dots.saves/slot9.state", "something else");
    pid_t player = START_RECORDING();
    press_until_seen("F6", "Slot 1 is empty");
    hold("Up", ZILCH_BUTTON_UP);
    let_go("Up", 0);
    press_until_seen("F5", "Slot 1 saved");
    hold("Down", ZILCH_BUTTON_DOWN);
    let_go("Down", 0);
    XDOTOOL("key", "F6");
    hold("Left", ZILCH_BUTTON_LEFT);
    let_go("Left", 0);
    XDOTOOL("key", "F6", "key", "shift+F6", "key", "F3");
    press_until_seen("F6", "Slot 9 was not loaded");
    assert_contains(stop(player, SIGTERM).err, "slot9.state: error: not a Zilch state");
    assert_string_equal(recorded_buttons("pad.txt"), "up, -, left, -");
    assert_succeeded(
        ZILCH("run", GAME, "--headless", "--frames", "1", "--load-state", "dots.saves/slot1.state"));
}

TEST(rewind_goes_back_to_the_start_and_an_animation_is_kept_on_quitting)
{
    prepare();
    pid_t player = START_RECORDING();
    XDOTOOL("key", "shift+F12");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "REC"));
    XDOTOOL("key", "x", "key", "p", "key", "period", "keydown", "BackSpace");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "|<"));
    XDOTOOL("keyup", "BackSpace", "key", "period", "key", "period", "key", "period", "key", "comma");
    assert_contains(stop(player, SIGTERM).err, "saved an animation");
    assert_string_equal(test_read_text("pad.txt"), "# 2 frames\n");
    assert_memory_equal(test_read("dots-001.png").data + 37, "acTL", 4);
}

static bool has_viewers(void)
{
    return test_run(WORDS("xdotool", "search", "--onlyvisible", "--name", "Zilch viewers")).status == 0;
}

TEST(the_graph_and_the_viewers_come_and_go)
{
    prepare();
    pid_t player = START("-g", "None");
    XDOTOOL("key", "shift+F2");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "top"));
    XDOTOOL("key", "shift+F2");
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, 0));
    XDOTOOL("key", "shift+F1");
    // They cover this small screen, and BG's panel takes the colour that tells the buttons.
    WAIT_UNTIL(has_viewers() && screen_pixel(50, 100) == game_pixel(1, 1, 0));
    XDOTOOL("keydown", "Up");
    WAIT_UNTIL(screen_pixel(50, 100) == game_pixel(1, 1, ZILCH_BUTTON_UP));
    XDOTOOL("keyup", "Up", "key", "shift+F1");
    WAIT_UNTIL(!has_viewers());
    stop(player, SIGTERM);
}

static bool shows_scanlines(void)
{
    uint32_t line = screen_pixel(FIRST_VIEW.left, FIRST_VIEW.top);
    uint32_t shadow = screen_pixel(FIRST_VIEW.left, FIRST_VIEW.top + 1);
    return line == 0xFFFFFF && shadow > 0x404040 && shadow < 0xC0C0C0;
}

TEST(volumes_and_scanlines_are_remembered)
{
    prepare();
    pid_t player = START_RECORDING();
    press_until_seen("F7", "Music");
    press_until_seen("F9", "Effects");
    XDOTOOL("key", "F2");
    WAIT_UNTIL(shows_scanlines());
    stop(player, SIGTERM);
    assert_null(strstr(test_read_text(SETTINGS), "_volume\": 100"));

    WAIT_UNTIL(!shows_scanlines());
    player = test_start(WORDS(ZILCH_PROGRAM, "run", GAME, "-g", "None"));
    WAIT_UNTIL(shows_scanlines());
    stop(player, SIGTERM);
}

static int first_frame_loudness(const char *settings)
{
    test_write_text(SETTINGS, settings);
    assert_succeeded(ZILCH("run", GAME, "-g", "None", "--frames", "1", "--wav", "sound.wav"));
    ZilchBytes wav = test_read("sound.wav");
    return (int16_t)read_le16(wav.data + wav.size - 2);
}

TEST(each_volume_reaches_its_own_part_of_the_sound)
{
    prepare();
    int full = first_frame_loudness("{}");
    assert_true(full > 1000);
    assert_int_equal(first_frame_loudness("{\"music_volume\": 0}"), full);
    assert_in_range(first_frame_loudness("{\"effects_volume\": 50}"), 1, full * 3 / 4);
    assert_int_equal(first_frame_loudness("{\"effects_volume\": 0}"), 0);
}

TEST(a_failed_save_shows_in_the_window_and_a_later_one_succeeds)
{
    prepare();
    test_write_text("dots.saves", "a file in the folder's way");
    pid_t player = START_RECORDING();
    XDOTOOL("keydown", "Escape", "keydown", "z");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "could not be saved"));
    assert_int_equal(remove("dots.saves"), 0);
    WAIT_UNTIL(file_exists("dots.saves/save.dat"));
    assert_contains(stop(player, SIGTERM).err, "the game was not saved");
}

TEST(a_user_with_no_home_can_play)
{
    prepare();
    unsetenv("HOME");
    unsetenv("XDG_CONFIG_HOME");
    pid_t player = START_RECORDING();
    XDOTOOL("key", "F7", "key", "F1");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "--settings"));
    assert_contains(stop(player, SIGTERM).err, "not kept, because HOME is not set");
    assert_false(file_exists(".config"));
}

TEST(a_settings_file_remaps_keys_despite_a_mistake)
{
    prepare();
    test_write_text("mine.json", "{\"keys\": {\"a\": [\"Left Shift\"], \"strat\": \"C\"}}");
    pid_t player = START("-g", "None", "--settings", "mine.json", "--record", "pad.txt");
    XDOTOOL("key", "x");
    hold("Shift_L", ZILCH_BUTTON_A);
    XDOTOOL("key", "F1");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "Left Shift"));
    assert_contains(stop(player, SIGTERM).err, "mine.json:1:32: warning:");
    assert_string_equal(recorded_buttons("pad.txt"), "a");
    assert_false(file_exists(SETTINGS));
}

// Whether the 240 pixels across, at the given scale, hold 30 dots that each have a core of pure white and at
// most a blended pixel on either side.
static bool shows_sharp_dots(int top, int width)
{
    int dots = 0, blended = 0;
    for (int x = 0; x < width; x++) {
        uint32_t pixel = screen_pixel(x, top);
        dots += pixel == 0xFFFFFF && (x == 0 || screen_pixel(x - 1, top) != 0xFFFFFF);
        blended += pixel != 0xFFFFFF && pixel != game_pixel(1, 1, 0);
    }
    return dots == 30 && blended <= 2 * dots;
}

TEST(the_picture_fits_any_window_with_sharp_pixels)
{
    prepare();
    const char *const choices[] = {"None", "Vulkan"};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        // Vulkan falls back to OpenGL, and Mesa's driver leaks a few blocks as it is unloaded.
        const char *leaks = i == 0 ? "LSAN_OPTIONS=" : "LSAN_OPTIONS=detect_leaks=0";
        pid_t player =
            wait_for_window(test_start(WORDS("env", leaks, ZILCH_PROGRAM, "run", GAME, "-g", choices[i])));
        XDOTOOL("windowmove", window, "0", "0", "windowsize", window, "800", "576");
        WAIT_UNTIL(screen_shows_game((View){40, 0, 3}, 0) && screen_pixel(39, 0) == 0);
        XDOTOOL("windowsize", window, "650", "560");
        WAIT_UNTIL(shows_sharp_dots(20, 650) && screen_pixel(0, 19) == 0);
        Run run = stop(player, SIGTERM);
        assert_int_equal(strstr(run.err, "Vulkan is not available") != NULL, i == 1);
    }
}

TEST(full_screen_fills_the_screen_and_gives_the_window_back)
{
    const View full = {(SCREEN_WIDTH - 3 * ZILCH_SCREEN_WIDTH) / 2,
                       (SCREEN_HEIGHT - 3 * ZILCH_SCREEN_HEIGHT) / 2, 3};
    prepare();
    test_write_text(SETTINGS, "{\"whole_pixels\": true}");
    pid_t player = test_start(WORDS(ZILCH_PROGRAM, "vgs0", GAME, "-f", "-g", "None"));
    WAIT_UNTIL(screen_shows_game(full, 0));
    focus_window();
    XDOTOOL("key", "F11");
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, 0));
    XDOTOOL("key", "alt+Return");
    WAIT_UNTIL(screen_shows_game(full, 0));
    stop(player, SIGTERM);
    assert_contains(test_read_text(SETTINGS), "\"full_screen\": true");
}

TEST(with_no_display_it_points_to_headless_runs)
{
    prepare();
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    assert_refused(ZILCH("run", GAME, "--frames", "2"), "--headless");
    assert_false(file_exists(SETTINGS));
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_succeeded(ZILCH("run", GAME, "--frames", "2"));
}

TEST(it_plays_on_with_no_sound_device)
{
    prepare();
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "no/such/folder", 1);
    pid_t player = wait_for_window(test_start(
        WORDS("sh", "-c", "exec \"$@\" 2>messages.txt", "sh", ZILCH_PROGRAM, "run", GAME, "-g", "None")));
    WAIT_UNTIL(strstr(test_read_text("messages.txt"), "playing without sound"));
    hold("x", ZILCH_BUTTON_A);
    let_go("x", 0);
    stop(player, SIGTERM);
}

TEST(a_failing_sound_device_is_opened_again)
{
    prepare();
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "device", 1);
    // The device is a pipe, whose reader leaves after the first samples.
    assert_int_equal(mkfifo("device", 0600), 0);
    pid_t listener = test_start(WORDS("sh", "-c", "exec 3<device; rm device; head -c 1 <&3"));
    pid_t player = START_RECORDING();
    assert_succeeded(test_finish(listener));
    WAIT_UNTIL(file_exists("device") && test_read("device").size > 0);
    hold("x", ZILCH_BUTTON_A);
    stop(player, SIGTERM);
}

TEST(a_stuck_sound_device_stops_neither_the_game_nor_its_end)
{
    prepare();
    assert_int_equal(mkfifo("unread", 0600), 0);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "unread", 1);
    pid_t player = START_RECORDING();
    hold("x", ZILCH_BUTTON_A);
    stop(player, SIGTERM);
    assert_string_equal(recorded_buttons("pad.txt"), "a");
}
