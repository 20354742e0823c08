// `zilch debug` beside a real window: the game can be played, and its past has the buttons that were pressed.
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/desktop/screen.h"

#define XDOTOOL(...) assert_succeeded(test_run(WORDS("xdotool", __VA_ARGS__)))

TEST(a_game_is_played_while_it_is_debugged)
{
    test_need_program("xdotool");
    screen_start();
    setenv("LSAN_OPTIONS", "detect_leaks=0", true);  // Mesa's driver leaks a few blocks as it is unloaded
    assert_int_equal(mkfifo("commands", 0600), 0);
    pid_t debugger = test_start(WORDS("sh", "-c", "exec \"$0\" debug " GAME " < commands", ZILCH_PROGRAM));
    int commands = open("commands", O_WRONLY | O_CLOEXEC);
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "STOPPED"));
    XDOTOOL("search", "--onlyvisible", "--name", "^dots - Zilch$", "windowfocus", "--sync");

    dprintf(commands, "rwatch port $A0 if value != $FF\ncontinue\n");
    WAIT_UNTIL(screen_shows_game(FIRST_VIEW, 0));
    XDOTOOL("keydown", "Up");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "STOPPED"));
    XDOTOOL("keyup", "Up", "key", "F6");
    WAIT_UNTIL(screen_shows_text(FIRST_VIEW, "Not while debugging"));

    dprintf(commands, "back frame 2\ncontinue\nrecord pad.txt\n");
    close(commands);
    Run run = test_finish(debugger);
    assert_succeeded(run);
    assert_contains(run.out, "$7F read from port $A0");
    assert_contains(strstr(run.out, "$7F read") + 1, "$7F read from port $A0");
    assert_string_equal(recorded_buttons("pad.txt"), "up");
}
