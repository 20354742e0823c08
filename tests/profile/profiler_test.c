// `zilch profile`, against T-states that are worked out from the Z80's manual.
#include <stdio.h>

#include "base/file.h"
#include "tests/support/test.h"

enum { BUDGET = 279620 };

#define WAIT "wait: ld a, ($9F07)\n rla\n jr nc, wait\n ret\n"

static void build(const char *source)
{
    assert_succeeded(ZILCH("vgsasm", "-b", "65536", "-o", "game.rom", "--symbols", "game.sym", source));
    assert_succeeded(ZILCH("makepkg", "-o", "game.pkg", "-r", "game.rom"));
}

static const char *profile_source(const char *source, const char *frames)
{
    test_write_text("game.asm", source);
    build("game.asm");
    Run run = ZILCH("profile", "game.pkg", "--frames", frames, "--flame", "stacks.txt", "--frame-times",
                    "frames.csv");
    assert_succeeded(run);
    return run.out;
}

// The weight of one line of the collapsed stacks, or of them all.
static unsigned long weight_of(const char *chain)
{
    unsigned long sum = 0;
    for (const char *line = test_read_text("stacks.txt"); *line;) {
        const char *end = strchr(line, '\n'), *space = end;
        while (*space != ' ') {
            space--;
        }
        char *after;
        unsigned long weight = strtoul(space, &after, 10);
        assert_ptr_equal(after, end);
        sum += !chain || strcmp(test_format("%.*s", (int)(space - line), line), chain) == 0 ? weight : 0;
        line = end + 1;
    }
    return sum;
}

TEST(functions_and_lines_get_their_exact_time)
{
    build(test_source_path("tests/data/profile/fireflies.asm"));
    test_write_text("pad.txt", "5 a\n6\n");
    Run run = ZILCH("profile", "game.pkg", "--frames", "10", "--input", "pad.txt", "--flame", "stacks.txt",
                    "--graph", "graph.png");
    assert_succeeded(run);
    enum {
        DJNZ = 40 * (255 * 13 + 8),
        DARKEN = 7 + 40 * (10 + 7 + 256 * (10 + 6) + 4) + DJNZ + 39 * 12 + 7 + 10
    };
    assert_int_equal(weight_of("main;darken"), DARKEN);
    assert_int_equal(weight_of("main;make_palettes"), 3 * 10 + 95 * 21 + 16 + 10);
    assert_in_range(weight_of(NULL), 10 * BUDGET, 10 * BUDGET + 30);
    assert_contains(run.out, test_format("%d     29809", DARKEN));
    assert_contains(run.out, "  1  darken\n");
    assert_contains(run.out, test_format("Line\n      %d", DJNZ));
    assert_contains(run.out, "fireflies.asm:123, in darken\n");
    assert_contains(run.out, "Late frames  1, at 6\n");
    assert_contains(run.out, "6 bytes, down to $EFFA, in frame 1: main > move_fireflies > wander\n");
    assert_memory_equal(test_read("graph.png").data, "\x89PNG", 4);
}

TEST(profiling_changes_nothing_that_the_game_does)
{
    const char *game = test_source_path("tests/data/probes/raster-im2.pkg");
    assert_succeeded(ZILCH("run", game, "--headless", "--frames", "8", "--screenshot", "plain.png"));
    assert_succeeded(
        ZILCH("profile", game, "--frames", "8", "--screenshot", "profiled.png", "--flame", "stacks.txt"));
    ZilchBytes plain = test_read("plain.png"), profiled = test_read("profiled.png");
    assert_int_equal(plain.size, profiled.size);
    assert_memory_equal(plain.data, profiled.data, plain.size);
    // With no symbols, a function goes by its address.
    assert_true(weight_of("(interrupt);0:$0038") > 0);
}

// Each frame has the same work, 20.2% of it, and then one way to wait.
static void check_wait(const char *wait)
{
    const char *table = profile_source(
        test_format("main: ld sp, $F000\n ld a, 200\n ld ($9F06), a\n im 1\n ei\n"
                    "@loop call work\n call wait\n jr @loop\n"
                    "work: ld bc, 2172\n@next dec bc\n ld a, b\n or c\n jr nz, @next\n ret\n"
                    "org $38\nhandler: push af\n ld a, 1\n ld ($C000), a\n pop af\n ei\n reti\n%s",
                    wait),
        "4");
    assert_contains(table, "Late frames  0\n");
    char *percent = strchr(strstr(test_read_text("frames.csv"), "\n3,") + 3, ',') + 1;
    assert_in_range(10 * strtod(percent, NULL), 202, 209);
}

TEST(every_way_of_waiting_is_told_from_work)
{
    check_wait(WAIT);
    check_wait("wait: halt\n ret\n");
    // A flag that the handler sets, read in place and through a call.
    check_wait("wait: xor a\n ld ($C000), a\n@poll ld a, ($C000)\n or a\n jr z, @poll\n ret\n");
    check_wait("flag: push hl\n ld a, ($C000)\n pop hl\n ret\nwait: xor a\n ld ($C000), a\n@poll call flag\n "
               "or a\n jp z, @poll\n ret\n");
    // A line, and a blank with a counter that stirs a random seed meanwhile.
    check_wait("wait: ld a, ($9F00)\n cp 199\n jr nz, wait\n ret\n");
    check_wait("wait: ld hl, $C001\n inc (hl)\n ld a, ($9F07)\n rla\n jr nc, wait\n ret\n");
}

TEST(a_game_that_never_waits_is_always_late)
{
    const char *table = profile_source("main: ld hl, $C000\n@loop inc (hl)\n jr @loop\n", "5");
    assert_contains(table, "100.0% of a frame on average");
    assert_contains(table, "Late frames  5, at 1-5\n");
    assert_contains(table, "Stack        not used\n");
}

TEST(work_that_runs_over_is_late_though_every_frame_has_some_waiting)
{
    // 1.2 frames of work, from line 100 of every second frame.
    const char *table = profile_source("main: ld a, ($9F00)\n cp 100\n jr nz, main\n ld bc, 12900\n"
                                       "@next dec bc\n ld a, b\n or c\n jr nz, @next\n"
                                       "@leave ld a, ($9F00)\n inc a\n jr nz, @leave\n jr main\n",
                                       "6");
    assert_contains(table, "Late frames  3, at ");
}

TEST(recursion_counts_once_and_has_no_limit)
{
    const char *table = profile_source("main: ld sp, 0\n ld bc, 1000\n call dive\n@stop jr @stop\n"
                                       "dive: dec bc\n ld a, b\n or c\n call nz, dive\n ret\n",
                                       "1");
    assert_contains(table, "2000 bytes, down to $F830");
    assert_contains(table, test_format("%d     40993", 1000 * (6 + 4 + 4 + 17 + 10) - 7));
    assert_contains(table, "  99.9%       99.9%      1000  dive\n");
}

TEST(a_stack_pointer_that_fills_memory_is_no_depth)
{
    const char *table =
        profile_source("main: ld sp, $F000\n call clear\n@stop jr @stop\n"
                       "clear: ld ($C000), sp\n ld sp, $8400\n push hl\n push hl\n ld sp, ($C000)\n ret\n",
                       "1");
    assert_contains(table, " 2 bytes, down to $EFFE");
}

TEST(banks_and_tail_calls_keep_their_functions_apart)
{
    profile_source(
        "main: ld a, bank(First)\n out ($B1), a\n call one\n ld a, bank(Second)\n out ($B1), a\n call two\n"
        "@stop jr @stop\nlast: ret\n"
        "#bank First, $2000\n#section Ones, First\none: nop\n ret\n#endsection\n"
        "#bank Second, $2000\n#section Twos, Second\ntwo: nop\n nop\n jp last\n#endsection\n",
        "1");
    assert_int_equal(weight_of("main;one"), 4 + 10);
    assert_int_equal(weight_of("main;two"), 4 + 4 + 10);
    assert_int_equal(weight_of("main;last"), 10);
}

TEST(a_profile_starts_from_a_state_and_goes_through_a_reset)
{
    build(test_source_path("tests/data/profile/fireflies.asm"));
    assert_succeeded(ZILCH("run", "game.pkg", "--headless", "--frames", "20", "--save-state", "at20"));
    test_write_text("pad.txt", "22 start select a b\n23\n");
    Run run = ZILCH("profile", "game.pkg", "--load-state", "at20", "--frames", "4", "--input", "pad.txt",
                    "--frame-times", "-", "-o", "table.txt");
    assert_succeeded(run);
    assert_contains(run.out, "frame,work,percent,late\n21,");
    assert_contains(run.out, "\n24,");
    assert_contains(test_read_text("table.txt"), "  1  make_fireflies\n");
}

TEST(a_project_in_c_is_built_and_profiled_by_its_own_names)
{
    test_need_program("sdcc");
    test_write_text("my game/zilch.json", "{\"format\": 1}");
    test_write_text("my game/src/main.c", "#include \"vgs0lib.h\"\n"
                                          "volatile uint16_t total;\n"
                                          "static void think(void) {\n"
                                          "    volatile uint8_t scratch[100];\n"
                                          "    for (uint8_t i = 0; i < 50; i++)\n"
                                          "        scratch[i] = total / 3 + total;\n"
                                          "}\n"
                                          "void main(void) { for (;;) { vgs0_wait_vsync(); think(); } }\n");
    Run run = ZILCH("profile", "my game", "--frames", "6", "--flame", "stacks.txt");
    assert_succeeded(run);
    assert_contains(run.out, "Late frames  0\n");
    assert_contains(run.out, "main.c:6, in think\n");
    assert_contains(run.out, "no source, in _divuint\n");
    assert_contains(test_read_text("stacks.txt"), "main;think;_divuint ");
    assert_in_range(strtoul(strstr(run.out, "Stack") + 5, NULL, 10), 106, 130);
}

TEST(outputs_that_would_do_harm_are_refused)
{
    build(test_source_path("tests/data/profile/fireflies.asm"));
    assert_refused(ZILCH("profile", "game.pkg", "--flame", "game.sym"), "game.sym");
    assert_refused(ZILCH("profile", "game.pkg", "--flame", "game.pkg"), "game.pkg");
    assert_refused(ZILCH("profile", "game.pkg", "--flame", "-"), "--table");
    assert_refused(ZILCH("profile", "game.pkg", "--rows", "0", "--flame", "stacks.txt"), "--rows");
    assert_false(file_exists("stacks.txt"));
}
