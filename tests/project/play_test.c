// zilch test, zilch run and zilch watch, on a project's folder.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "tests/project/rig.h"
#include "tests/support/folders.h"

// Counts the frames in which A is down, and adds STEP to a saved total at each. B logs; START sounds.
static void write_counter(int step)
{
    project_write("src/main.asm",
                  test_format("#include \"stdio.asm\"\n#include \"assets.inc\"\n"
                              "struct Game $C000 {\ntotal ds.b 1\ncount ds.b 1\nminus ds.w 1\n}\n"
                              "main: data_load(Game.total, 1)\nld hl, -2\nld (Game.minus), hl\n"
                              "@frame\nwait_vblank()\nin a, (IO.joypad)\nld e, a\n"
                              "bit PAD.a, e\njr nz, @b\ninc (Game.count)\nadd (Game.total), %d\n"
                              "data_save(Game.total, 1)\nld a, (Game.count)\nld (VRAM.palette), a\n"
                              "@b\nbit PAD.b, e\njr nz, @start\nld hl, greeting\nld bc, 6 * 256\notir\n"
                              "@start\nbit PAD.start, e\njr nz, @frame\nbgm_play(SONG_A)\njr @frame\n"
                              "greeting: db \"hi #1\", 0\n",
                              step));
}

static void begin_counter(void)
{
    project_begin("");
    project_write("assets/a.mml", "Ch0 c1\n");
    write_counter(1);
}

static Run try_test(const char *text)
{
    project_write("tests/one.test", text);
    return ZILCH("test", PROJECT);
}

TEST(expectations_hold)
{
    begin_counter();
    assert_succeeded(
        try_test("\xEF\xBB\xBF# A comment\r\n1 a\r\n3 expect byte Game.count == 3 # so far\r\n6\r\n\r\n"
                 "9\tEXPECT Byte game.COUNT>=5\n9 expect byte $C001 < 6\n9 expect byte Game + 1 != 0x4\n"
                 "9 expect word Game.minus == -2\n9 expect word Game.minus > 65000\n"
                 "9 expect word Game.minus < -1\n9 expect bytes greeting == \"hi #\", $31 0\n"
                 "9 expect no log \"hi\"\n9 expect no sound\n10 b start\n12\n"
                 "20 expect log \"hi #1\"\n20 expect log \"hi\"\n20 expect sound\n"));
    assert_false(file_exists(IN_PROJECT("game.saves")));
}

TEST(each_failure_and_mistake_says_where_and_why)
{
    static const char *const cases[][2] = {
        {"1 a\n3 expect byte Game.count == 4", "one.test:2:1: error: Game.count is 3"},
        {"3 expect word Game.minus >= -1", "Game.minus is -2"},
        {"3 expect bytes Game == 0 0 1", "Game holds $00 $00 $FE"},
        {"3 b\n4\n9 expect log \"hi\"\n9 expect log \"hi\"", "4:1: error: the log has no further \"hi\""},
        {"3 b\n9 expect no log \"hi\"", "the log has \"hi #1\""},
        {"3 expect sound", "this frame is silent"},
        {"3 start\n4\n20 expect no sound", "this frame has sound"},
        {"3 expect byte Game.cont == 0", "did you mean \"count\"?"},
        {"3 expect byte Gane == 0", "did you mean \"Game\"?"},
        {"3 expect byte Game == 256", "1:23: error: a number from -128 to 255"},
        {"3 expect byte Game", "one of =="},
        {"3 expect byte Game*2 == 0", "no place in memory"},
        {"3 expect pictrue", "did you mean \"picture\"?"},
        {"3 expcet picture", "did you mean \"expect\"?"},
        {"3 expect picture ../a", "a name with no folder"},
        {"3 expect sound now", "should end here"},
        {"expect sound", "a frame's number"},
        {"0 expect no sound", "frames are 1 to"},
        {"5 a\n3 expect sound", "frame 3 comes after frame 5"},
        {"3 strat\n4 expect no sound", "1:3: error: there is no button"},
        {"3 a", "expects nothing"},
    };
    begin_counter();
    assert_refused(ZILCH("test", PROJECT), "has no tests");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = try_test(cases[i][0]);
        assert_refused(run, cases[i][1]);
        assert_contains(run.out, "FAILED one");
    }
    project_write("tests/more/two.test", "1 expect no sound");
    assert_succeeded(ZILCH("test", PROJECT, "more/two"));
    assert_contains(ZILCH("test", PROJECT).out, "1 of 2 tests passed");
    assert_refused(ZILCH("test", PROJECT, "onr"), "did you mean \"one\"?");
}

TEST(a_picture_that_differs_is_shown_and_can_be_accepted)
{
    begin_counter();
    assert_refused(try_test("1 a\n5 expect picture blue"), "there is no picture");
    assert_contains(ZILCH("test", PROJECT, "--update").out, "1 picture updated");
    assert_succeeded(ZILCH("test", PROJECT));
    art_write("tests/one.blue.png", art_new(240, 192, 4));
    assert_succeeded(ZILCH("test", PROJECT));

    Art spotted = art_new(240, 192, 4);
    spotted.pixels[7 * 240 + 3] = 5;
    art_write("tests/one.blue.png", spotted);
    assert_refused(ZILCH("test", PROJECT), "in 1 pixel, the first at x=3, y=7");
    assert_int_equal(test_count_entries(IN_PROJECT("build/tests")), 3);
    assert_int_equal(rename(IN_PROJECT("build/tests/one.blue.actual.png"), IN_PROJECT("tests/one.blue.png")),
                     0);
    assert_succeeded(ZILCH("test", PROJECT));
    assert_int_equal(test_count_entries(IN_PROJECT("build/tests")), 0);

    project_write("tests/one.test", "1 a\n5 expect picture blue\n6 expect picture blue");
    assert_refused(ZILCH("test", PROJECT, "--update"), "3:1: error: the screen differs");
}

TEST(a_test_sees_the_variables_of_c)
{
    test_need_program("sdcc");
    project_write("zilch.json", "{\"format\": 1}");
    project_write("src/main.c", "struct { char a; int b; } all[3] = {[2] = {1, -5}};\n"
                                "static char hidden = 7;\nvoid main(void) { hidden++; }\n");
    assert_succeeded(try_test("5 expect word all[2].b == -5\n5 expect byte hidden == 8"));
}

// ---- In a window, by SDL's drivers that show and sound nothing

static void use_no_devices(void)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
}

static int saved_total(void)
{
    const char *path = IN_PROJECT("game.saves/save.dat");
    return file_exists(path) ? test_read(path).data[0] : -1;
}

#define WAIT_UNTIL(condition)                           \
    for (int polls = 0; !(condition); polls++) {        \
        if (polls == 3000) {                            \
            fail_msg("it never came that " #condition); \
        }                                               \
        test_pause_microseconds(20000);                 \
    }

static pid_t start_watching(const char *options)
{
    test_write_text("messages", "");
    const char *command = test_format("exec \"$0\" watch \"$1\" %s 2>messages", options);
    return test_start(WORDS("sh", "-c", command, ZILCH_PROGRAM, PROJECT));
}

static void stop_watching(pid_t watch)
{
    kill(watch, SIGINT);
    assert_succeeded(test_finish(watch));
}

static bool has_said(const char *text)
{
    return strstr(test_read_text("messages"), text);
}

TEST(run_builds_first_and_saves_beside_the_manifest)
{
    use_no_devices();
    begin_counter();
    test_write_text("pad", "2 a\n4\n");
    assert_succeeded(ZILCH("run", PROJECT, "--input", "pad", "--frames", "6"));
    assert_int_equal(saved_total(), 2);
    assert_refused(
        ZILCH("run", PROJECT, "--headless", "--frames", "1", "--record", IN_PROJECT("src/main.asm")),
        "input");
    project_write("src/main.asm", "nonsense");
    assert_refused(ZILCH("run", PROJECT, "--headless", "--frames", "1"), "main.asm:1:1");
}

TEST(watch_reloads_and_outlasts_a_failed_build)
{
    use_no_devices();
    begin_counter();
    test_write_text("pad", "2 a\n4\n");
    pid_t watch = start_watching("--input pad");
    WAIT_UNTIL(saved_total() == 2);
    project_write("assets/new/b.mml", "Ch0 x");
    WAIT_UNTIL(has_said("b.mml:1:5: error") && has_said("the game stays as it was"));
    write_counter(10);
    assert_int_equal(remove(IN_PROJECT("assets/new/b.mml")), 0);
    WAIT_UNTIL(saved_total() == 22);
    stop_watching(watch);
}

TEST(a_replay_comes_back_to_the_spot_and_touches_no_save)
{
    use_no_devices();
    begin_counter();
    test_write(IN_PROJECT("game.saves/save.dat"), "\x05", 1);
    test_write_text("pad", "2 a\n4\n5 b\n6\n");
    pid_t watch = start_watching("--input pad --replay --save-state end.state");
    WAIT_UNTIL(has_said("log: hi"));
    write_counter(10);
    WAIT_UNTIL(has_said("reloaded"));
    stop_watching(watch);
    assert_int_equal(saved_total(), 5 + 2);

    // The new game has counted its own way from the first save, so one more press makes 5 + 3 * 10.
    test_write_text("pad", "1 a\n");
    assert_succeeded(ZILCH("run", PROJECT, "--headless", "--load-state", "end.state", "--input", "pad",
                           "--frames", "1", "--save-dir", IN_PROJECT("game.saves")));
    assert_int_equal(saved_total(), 35);
}

TEST(watch_waits_for_a_first_good_build)
{
    begin_counter();
    project_write("zilch.json", "{");
    pid_t watch = start_watching("--headless --frames 2 --screenshot shot.png");
    WAIT_UNTIL(has_said("waiting for the next save"));
    project_write("zilch.json", "{\"format\": 1}");
    WAIT_UNTIL(file_exists("shot.png"));
    stop_watching(watch);
}
