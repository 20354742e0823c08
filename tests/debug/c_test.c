// The monitor on programs in C.
#include "tests/debug/debugging.h"

#define NEAR "banked/src/main.c"
#define FAR "banked/src/far/main.c"

// These share one build, which is most of their time.
static void check_stepping_across_banks(void)
{
    const char *out =
        debug("banked", test_format("break src/main.c:%u\nc\ndelete\nstep\nbt\nnext\nfinish\nnext\nback\n"
                                    "next\nback step\nback finish\nbreak pad_e\nback c\n",
                                    line_of(NEAR, "call")));
    assert_in_order(out, "// call", "// enter", "#0 hurt at", "#1 main at", "// hit", ": main at", "// add",
                    "// call", "// add", "hurt at", "// call", "PADDING(pad_e)");
    assert_non_null(strstr(strstr(out, "#0 hurt at"), ":60"));
}

static void check_locals_of_each_level(void)
{
    assert_in_order(
        debug("banked",
              test_format(
                  "break factorial\nc\nprint n\ndelete\nuntil src/main.c:%u\nprint mine\nup\nlocals\nup\n"
                  "set mine = 10\nuntil src/main.c:%u\nback\nback\nprint sum\n",
                  line_of(NEAR, "deepest"), line_of(NEAR, "wait"))),
        "n = 4", "mine = 1\n", "uint8_t n = <not kept> [passed as 2]", "uint8_t mine = 2\n", "sum = 80 ");
}

static void check_types(void)
{
    assert_in_order(
        debug("banked",
              test_format(
                  "until far/main.c:%u\nlocals\nprint count\nprint enemies[2].hp\nup\nprint count\n"
                  "set enemies[1].is_alive = 1\nprint enemies[1]\nprint enemies[1].next->at.x\nglobals\n",
                  line_of(FAR, "leave"))),
        "uint8_t damage = 3\n", "struct Point push = {x = -1, y = 2}", "count = 7\n", "hp = 2\n",
        "count = 1\n", "is_alive = 1, kind = -2, next = $", "<enemies[2]>}", "->at.x = -1\n",
        "int32_t total = -5\n", "float ratio = 1.5\n", "bool is_ready = true\n",
        "uint8_t grid[2][3] = {{1, 2, 3}, {4, 5, 6}}\n", "uint8_t *title = $", " \"hello\"\n");
}

static void check_last_write_by_dma(void)
{
    assert_in_order(debug("banked", "frame 25\nlast grid[1][1]\nbt\nback finish\n"), "through a port, 5 -> 9",
                    "#0 vgs0_memset", "// wipe");
}

TEST(banked_c_is_debugged_by_its_source)
{
    copy_project("banked");
    check_stepping_across_banks();
    check_locals_of_each_level();
    check_types();
    check_last_write_by_dma();
    Run run = run_with_input(
        "debug banked --headless",
        test_format("break main.c:10\nbreak beat if push.x\nuntil far/main.c:%u\nprint *enemy\n",
                    line_of(FAR, "leave")));
    assert_in_order(run.err, "could be", "give its folder too", "of that name within hurt",
                    "enemy may have been reused");
}

TEST(parameters_in_registers_and_blocks_of_one_name_are_told_apart)
{
    copy_project("parameters");
    assert_in_order(
        debug("parameters",
              "b bytes\nb mixed\nb loops\nb fast\nc\np first\np second\nc\np first\np second\n"
              "c\np first\np second\np third\nuntil main.c:23\np i\nuntil main.c:26\np i\nc\np only\n"),
        "first = 1", "second = 2", "first = 3", "400", "first = 500", "second = 600", "third = 2", "i = 0",
        "i = 700", "only = 7");
}

// docs/debugging.md shows this very session.
TEST(the_guide_finds_its_bug)
{
    copy_project("coins");
    assert_in_order(debug("coins", "frame 450\nprint lives\nlast lives if lives > old\nlocals\nprint coins\n"
                                   "print &coins[4]\nback finish\n"),
                    "add_coin at main.c:20", "slot = 4", "<lives>", "play_frame at");
}
