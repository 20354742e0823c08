// The monitor on a terminal: editing, completion, history, Enter to repeat, and Ctrl-C.
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "tests/support/games.h"

static int terminal;

static void type_and_expect(const char *keys, const char *expected)
{
    assert_int_equal(write(terminal, keys, strlen(keys)), strlen(keys));
    char shown[8192] = {0};
    for (size_t size = 0; !strstr(shown, expected);) {
        bool is_ready = poll(&(struct pollfd){terminal, POLLIN, 0}, 1, 60000) > 0;
        ssize_t count = is_ready ? read(terminal, shown + size, sizeof shown - 1 - size) : 0;
        if (count <= 0) {
            fail_msg("expected \"%s\" in: %s", expected, shown);
        }
        size += (size_t)count;
    }
}

TEST(the_prompt_edits_repeats_and_interrupts)
{
    test_write_game("game.pkg", CODE(INC_A, LD_BC(0), LD_A('!'), OUT_A(0), LD_A(0), OUT_A(0), 0x18, 0xFE));
    terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int other_end = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    setenv("TERM", "dumb", true);
    pid_t debugger =
        test_start(WORDS("sh", "-c", "exec \"$0\" debug game.pkg --headless <\"$1\" >\"$1\" 2>&1",
                         ZILCH_PROGRAM, ptsname(terminal)));
    type_and_expect("", "(zilch) ");
    type_and_expect("stepi\n", "ld bc, $0000\r\n(zilch) ");
    type_and_expect("\n", "ld a, $21\r\n(zilch) ");
    type_and_expect("pri\t7\b8\n", "8 = 8\r\n(zilch) ");
    type_and_expect("\x10-1\n", "8-1 = 7\r\n(zilch) ");  // Ctrl-P
    type_and_expect("continue\n", "log: !");
    kill(debugger, SIGINT);
    type_and_expect("", "; $000C\r\n(zilch) ");
    type_and_expect("quit\n", "quit");
    assert_succeeded(test_finish(debugger));
    close(other_end);
    close(terminal);
}
