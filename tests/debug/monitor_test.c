// The monitor on a program in assembly, and on packages with no symbols.
#include "tests/debug/debugging.h"
#include "tests/support/games.h"

#define SOURCE "assembly/src/main.asm"

static const char *debug_assembly(const char *commands)
{
    copy_project("assembly");
    return debug("assembly", commands);
}

TEST(a_breakpoint_keeps_to_its_bank)
{
    copy_project("assembly");
    const char *commands = test_format("break main.asm:%u\nc\nprint b\nbt\nc\nprint Game.ticks\ndelete\n"
                                       "break $6000\nc\nc\n",
                                       line_of(SOURCE, "in the cave"));
    const char *out = debug("assembly", commands);
    assert_in_order(out, "; in the cave", "b = 1\n", "#1 main at", "; in the cave", "Game.ticks = 1\n",
                    "Breakpoint 2\n", "; in the forest", "Breakpoint 2\n", "; in the cave");
    const char *address = strstr(out, ":6000)") - 2;
    assert_in_order(debug("assembly", test_format("break %.7s\nc\nc\nprint frame\n", address)),
                    "; in the cave", "; in the cave", "frame = 1\n");
}

TEST(a_line_within_a_macro_stops_each_of_its_uses)
{
    copy_project("assembly");
    assert_in_order(
        debug("assembly", test_format("b main.asm:%u\nc\nc\n", line_of(SOURCE, "within the macro"))),
        "and 1 more", "; to the forest", "call ", "; to the cave", "call ");
}

TEST(steps_pass_over_repeats_sleep_and_interrupts_both_ways)
{
    assert_in_order(
        debug_assembly("until loop@main\nstep\nfinish\nnext 4\nnext\nnext 2\nnext\nprint Game.beats\n"
                       "back\nback 2\nback\nprint Game.copy\nback next 4\nback step\nback finish\n"),
        "; to the forest", "; in the forest", "; to the cave", "; copy", "; pad", "; sleep", "; wake",
        "Game.beats = 1\n", "; sleep", "; pad", "; copy", "Game.copy = {0, 0, 0, 0}", "; to the cave",
        "forest at", "; to the forest");
}

TEST(the_call_stack_shows_an_interrupt)
{
    assert_in_order(debug_assembly("break on_line\nc\nbt\nfinish\n"), "scanline 100", "#0 on_line",
                    ", interrupting", "#1 main", "; wake");
}

TEST(conditions_choose_among_hits)
{
    assert_in_order(
        debug_assembly("break cave if Game.ticks == 7 && b == 1\nc\nprint Game.ticks\ndisable 1\n"
                       "watch Game.ticks if Game.ticks > old && value == 20\nc\nenable\nback c\nback c\n"
                       "print Game.ticks\nback c\n"),
        "Game.ticks = 7\n", "<Game.ticks> written, 19 ($0013) -> 20 ($0014), by main", "; count",
        "Breakpoint 1\n", "Game.ticks = 7\n", "nothing further back");
}

TEST(watchpoints_see_dma_loads_reads_and_ports)
{
    assert_in_order(
        debug_assembly("watch Game.copy[2] if value == $EE\nc\ndelete\nlast Game.loaded if old == value\n"
                       "rwatch forest_name+1\nc\ndelete\nrwatch port IO.joypad\nc\ndelete\n"
                       "watch port $B3\nc\n"),
        "written through a port, 101 ($65) -> 238 ($EE), by keep", "through a port, 0 -> 0", "; load",
        "<forest_name+1> read, 114 ($72)", "$FF read from port $A0", "written to port $B3");
}

TEST(a_read_watchpoint_ignores_fetches_and_a_fruitless_search_goes_nowhere)
{
    assert_in_order(debug_assembly("rwatch main, 40\nframe 3\nstepi 5\nprint hl\nlast $D000\nprint frame\n"),
                    "Frame 4, scanline 0", "has not happened", "frame = 4\n");
}

TEST(moves_reach_scanlines_and_frames_and_stop_at_the_last)
{
    copy_project("assembly");
    assert_in_order(
        debug("assembly --frames 30",
              "scanline 150\nscanline 150\nframe 18\nback scanline 7\nback frame 2\nc\nc\nback frame\n"),
        "Frame 1, scanline 150", "Frame 2, scanline 150", "Frame 20, scanline 0", "Frame 19, scanline 7",
        "Frame 18, scanline 0", "had its 30 frames", "had its 30 frames", "Frame 30, scanline 0");
}

TEST(a_replay_repeats_no_save_or_log_and_loads_what_it_first_did)
{
    copy_project("assembly");
    test_write("saves/save.dat", (uint8_t[]){41}, 1);
    Run run =
        run_with_input("debug assembly --headless --save-dir saves",
                       "frame 20\nback c\nframe 20\nprint Game.loaded\nlast Game.loaded\nback c\nframe 30\n");
    assert_in_order(run.out, "Game.loaded = 42 ", "41 ($29) -> 42 ($2A)");
    assert_int_equal(count_of(run.err, "log: !"), 1);
    assert_int_equal(test_read("saves/save.dat").data[0], 42);
}

TEST(a_change_in_the_past_makes_a_new_future_and_is_replayed)
{
    assert_in_order(
        debug_assembly(
            "frame 40\nback frame 20\nscanline 50\nset Game.ticks = 1000\nset de' = $1234\nframe 10\n"
            "print Game.ticks\nback c\nframe 30\nprint Game.ticks\nprint de'\n"),
        "is forgotten", "Game.ticks = 1010 ", "nothing further back", "Game.ticks = 1010 ", "de' = 4660 ");
}

TEST(the_pad_script_is_followed_and_recorded)
{
    copy_project("assembly");
    test_write_text("pad.txt", "5 up a\n9\n");
    assert_in_order(debug("assembly --input pad.txt",
                          "watch Game.pad if value != $FF\nc\ndelete\nframe 8\nrecord my pad.txt\n"),
                    "-> 125 ($7D)", "Frame 5,");
    assert_string_equal(test_read_text("my pad.txt"), "5 up a\n9\n# 12 frames\n");
}

TEST(views_show_the_machine)
{
    assert_in_order(
        debug_assembly("until keep\nregisters\nx Game.copy\nx forest_name 4\ndis keep, 2\nlist\ntrace 2\n"
                       "trace on\nstepi\ntrace off\nglobals\n"),
        "af  0542", "hl  0005", "flags -Z----N-", "C005: 74 72 65 65", "tree", "tree",
        "keep:", "ld bc, Game.loaded", "| keep:", "cp $05", "call z, keep", "ld bc, Game.loaded",
        "Game = {ticks = 5, pad = 255, beats = 5");
}

TEST(expressions_are_those_of_c)
{
    assert_in_order(
        debug_assembly(
            "p 1+2*3<<1\np -7/2\np %101 | 0b1000 ^ 'A'\np !0 && (2 >= 3 || 1)\np 0 && 1/0\n"
            "p (int8_t)200\nset [$C000] = -2\np *(uint16_t *)$C000\np ((struct Game *)$BFFE)->pad\n"
            "p &OAM[2].x\np forest_name[3]\np GAME.TICKS\np PAD.up\np @pc\n"),
        "= 14 ", "= -3\n", "= 77 ", "= 1\n", "= 0\n", "= -56\n", "= 254 ", "= 254 ", "= $9011", "= 101 ",
        "= 254 ", "= 7\n", "= 0\n");
}

TEST(habits_from_gdb_work)
{
    copy_project("assembly");
    const char *commands = test_format(
        "b %u\ncondition 1 Game.ticks == 2\ni b\nrun\nwhere\nup 9\ndown\np/x Game.ticks\nx/2i $pc\n"
        "x /2xh Game.copy\nset var Game.pad = true\np Game.pad + sizeof(Game.copy) * sizeof(char)\nd 1\nb "
        "*main\nrc\n"
        "list 6\nlist\nexit\nnot reached\n",
        line_of(SOURCE, "in the cave"));
    assert_in_order(debug("assembly --frames 9", commands), "Breakpoint 1: cave", "if Game.ticks == 2",
                    "if Game.ticks == 2", "; in the cave", "#1 main", "#1 main", "#0 cave",
                    "Game.ticks = 2\n", "ld b, $02", "ret", "C005: 74 72 65 65  ", " = 5\n",
                    "Breakpoint 2: main", "Frame 1,", " 1 | ", " 11 | ", " 12 | ", " 22 | ");
}

TEST(each_mistake_gets_an_error_and_debugging_goes_on)
{
    static const char *const mistakes[][2] = {
        {"contineu", "did you mean \"continue\""},
        {"break mian", "did you mean \"main\""},
        {"break main.asm:9999", "no code at line 9999"},
        {"break nothing.asm:1", "no source called"},
        {"break main if", "must follow"},
        {"break main if a = 1", "== compares"},
        {"break Game.pad", "is data"},
        {"watch", "needs DATA"},
        {"watch port 256", "from 0 to 255"},
        {"watch $10000", "is not one"},
        {"delete 7", "no breakpoint \"7\""},
        {"scanline 262", "from 0 to 261"},
        {"step 0", "from 1 to"},
        {"finish", "no call is in progress"},
        {"back print", "no backwards"},
        {"continue 2", "nothing can follow"},
        {"print (1", "expected \")\""},
        {"print (uint8_t)nowhere", "nothing here is called"},
        {"print sizeof *&-$zz", "not a number"},
        {"print [(int)@zz].x", "nothing here is called"},
        {"print 1/0", "divides by zero"},
        {"print C000", "written $C000"},
        {"print Game.tick", "did you mean \"ticks\""},
        {"print Game + 1", "not a struct"},
        {"print 99999999999999999999", "not a number"},
        {"set a = 256", "does not fit in 8 bits"},
        {"set *main = 0", "in ROM"},
        {"set 3 = 4", "cannot be changed"},
        {"set a", "equals sign"},
        {"up", "outermost"},
        {"print $hl", "with no $"},
        {"set $a = 1", "memory as [$C000]"},
        {"tbreak main", "until PLACE"},
        {"condition 4", "no breakpoint \"4\""},
        {"list 9999", "past the end"},
        {"print main::none", "no static"},
        {"record notes.inc", "would be overwritten"},
        {"screenshot " SOURCE, "main.asm"},
        {"\x1B[2J\xFF", "no command \"?[2J"},
    };
    copy_project("assembly");
    test_write_text("notes.inc", "work");
    Buffer commands = {0};
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
            buffer_printf(&commands, "%s\n", mistakes[i][0]);
        }
    }
    buffer_printf(&commands, "print ");
    buffer_fill(&commands, '(', 100000);
    buffer_printf(&commands, "\nprint 6 * 7");
    Run run = run_with_input("debug assembly --headless", test_keep(commands.data));
    assert_succeeded(run);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_contains(run.err, mistakes[i][1]);
    }
    assert_int_equal(count_of(run.err, "error: "), 2 * COUNT_OF(mistakes) + 1);
    assert_contains(run.out, "6 * 7 = 42");
    assert_string_equal(test_read_text(SOURCE), test_read_text(test_source_path("tests/data/debug/" SOURCE)));
}

TEST(a_script_may_be_saved_as_windows_does)
{
    assert_in_order(debug_assembly("\xEF\xBB\xBF"
                                   "BREAK Cave\r\n\r\n# a comment\r\n  Continue \r\nquit\r\nnot reached"),
                    "; in the cave");
}

TEST(a_game_with_no_symbols_steps_by_instruction)
{
    test_write_game("game.pkg", CODE(LD_A(7), 0xCD, LE16(6), HALT, INC_A, 0xC9));
    assert_in_order(debug("game.pkg", "step\nnext\nprint a\nback step\nc\nc\nnext\n"), "call $0006", "halt",
                    "a = 8\n", "ret", "halted with interrupts off", "halted with interrupts off",
                    "halted with interrupts off");
}

TEST(a_watchpoint_in_extra_ram_keeps_to_its_bank)
{
    test_write_game("game.pkg",
                    CODE(LD_A(1), STORE_A(0xA000), OUT_A(0xB4), INC_A, STORE_A(0xA000), OUT_A(0xB5), HALT));
    assert_in_order(debug("game.pkg", "watch 01:A000\nwatch 02:A000\nc\nc\n"),
                    "Watchpoint 1: 01:A000 written, 0 -> 2",
                    "Watchpoint 2: 02:A000 written through a port, 0 -> 2");
}

TEST(damaged_symbols_are_refused)
{
    test_write_game("game.pkg", CODE(HALT));
    test_write_text("game.sym", "zilch-symbols 2\n");
    assert_refused(ZILCH("debug", "game.pkg", "--headless"), "version 2");
    test_write_text("game.sym", "zilch-symbols 1\nnews of later versions\nlabel 00:0000 0:1 main\n");
    assert_refused(ZILCH("debug", "game.pkg", "--headless"), "game.sym:3:1: error: this record is damaged");
    test_write_text("game.sym", "zilch-symbols 1\n");
    test_write_text("game.cdb", "M:main\nS:G$x$0_0$0({2}DA");
    assert_refused(ZILCH("debug", "game.pkg", "--headless"), "game.cdb:2:1");
}

TEST(many_sources_of_one_name_are_told_apart_by_as_few_folders_as_will_do)
{
    Buffer symbols = {0};
    buffer_printf(&symbols,
                  "zilch-symbols 1\nfile 0 top/one/src/a.asm\nfile 1 top/xa.asm\nfile 2 top/two/src/a.asm\n");
    for (int i = 3; i < 5000; i++) {
        buffer_printf(&symbols, "file %d top/%d/a.asm\n", i, i);
    }
    buffer_printf(&symbols, "code 00:0000 1 0:1 0\ncode 00:0001 1 1:1 0\ncode 00:0002 1 4999:1 0\n");
    test_write_game("game.pkg", CODE(0, 0, HALT));
    test_write_text("game.sym", test_keep(symbols.data));
    assert_in_order(debug("game.pkg", "stepi\nstepi\n"), " one/src/a.asm:1", " xa.asm:1", " 4999/a.asm:1");
}

TEST(no_part_of_a_line_that_is_too_long_is_run)
{
    test_write_game("game.pkg", CODE(HALT));
    Run run = run_with_input("debug game.pkg --headless", test_format("#%*sprint 6 * 7\n", 3 << 19, ""));
    assert_refused(run, "over 1 MiB");
    assert_null(strstr(run.out, "42"));
}

TEST(a_doubt_over_which_source_is_meant_is_told)
{
    test_write_game("game.pkg", CODE(HALT));
    test_write_text("game.cdb", "M:main\nL:C$main.c$1$0_0$0:0\n");
    test_write_text("old/main.c", "old\n");
    test_write_text("src/main.c", "new\n");
    assert_in_order(run_with_input("debug game.pkg --headless", "").err, "old/main.c: warning", "src/main.c");
    test_write_text("main.c", "beside the package\n");
    assert_string_equal(run_with_input("debug game.pkg --headless", "").err, "");
}

TEST(vgs0_stops_at_nops_with_the_originals_commands)
{
    test_write_game("game.pkg", CODE(LD_A('H'), STORE_A(0xC001), 0x00, INC_A, 0x00, 0x00, HALT));
    Run run = run_with_input("vgs0 -d --headless --frames 2 --frame-log log.txt",
                             "m\nMC001 3\nmzz\n?\nd\n\nD\ngo\n");
    assert_succeeded(run);
    assert_in_order(run.out, "NOP at 0x0005\nA :0x48 F :0x00, B :0x00,", "PC:0x0005, SP:0xFFFF",
                    "ROM BANK: 0x00, 0x01", "Dump from 0xC000 (256 bytes)",
                    "C000: 00 48 00 00 00 00 00 00 - 00", ".H..", "C0F0:", "Dump from 0xC001 (3 bytes)",
                    "resumes", "inc a", "NOP at 0x0007\nA :0x49", "NOP at 0x0008");
    assert_contains(run.err, "M takes a hexadecimal address");
    assert_string_equal(test_read_text("log.txt"),
                        ZILCH("vgs0", "--headless", "--frames", "2", "--frame-log", "-").out);

    run = run_with_input("vgs0 -d --headless --frames 2 --save-state end.state", "e\n");
    assert_succeeded(run);
    assert_int_equal(count_of(run.out, "NOP at"), 1);
    assert_succeeded(ZILCH("vgs0", "--headless", "--frames", "1", "--load-state", "end.state"));
}
