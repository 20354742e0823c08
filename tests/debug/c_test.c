// The monitor on programs in C.
#include "tests/debug/debugging.h"
#include "tests/support/games.h"
#include "tools/debug/symbols.h"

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

// SDCC's own linker, with its __banked calls and a module in its assembly, and no project.
TEST(a_game_from_a_makefile_is_debugged_too)
{
    test_need_program("sdcc");
    test_write_text("start.s",
                    ".globl _main\n.area _HEADER (ABS)\n.org 0\n ld sp,#0\n call _main\n halt\n.area _CODE\n"
                    "get_bank:: in a,(#0xB3)\n ret\nset_bank:: out (#0xB3),a\n ret\n");
    test_write_text(
        "my-main.c",
        "int twice(int) __banked;\nvolatile int out;\nvoid main(void)\n{\n    out = twice(21);\n}\n");
    test_write_text("far.c",
                    "#pragma bank 5\nint twice(int number) __banked\n{\n    return number * 2;\n}\n");
    assert_succeeded(test_run(
        WORDS("sh", "-c",
              "sdasz80 -o start.s && sdcc -mz80 --debug -c my-main.c && sdcc -mz80 --debug -c far.c && "
              "sdcc -mz80 --debug --no-std-crt0 --data-loc 0xC000 -Wl-b_CODE_5=0x56000 "
              "my-main.rel far.rel start.rel -o program.ihx")));
    static uint8_t rom[6 * ZILCH_BANK_SIZE];
    Span hex = span_of(test_read_text("program.ihx")), record;
    for (uint64_t bank = 0, size, address, kind, byte; span_take_line(&hex, &record);) {
        span_to_number((Span){record.start + 1, 2}, 16, 0xFF, &size);
        span_to_number((Span){record.start + 3, 4}, 16, 0xFFFF, &address);
        span_to_number((Span){record.start + 7, 2}, 16, 0xFF, &kind);
        for (size_t i = 0; i < size && span_to_number((Span){record.start + 9 + 2 * i, 2}, 16, 0xFF, &byte);
             i++) {
            if (kind == 0) {
                rom[bank * ZILCH_BANK_SIZE + (address + i) % ZILCH_BANK_SIZE] = (uint8_t)byte;
            } else {
                bank = byte;
            }
        }
    }
    ZilchBytes package = test_package((ZilchBytes){rom, sizeof rom}, (ZilchBytes){0}, (ZilchBytes){0});
    test_write("game.pkg", package.data, package.size);
    assert_in_order(debug("game.pkg --symbols program.cdb",
                          "until my-main.c:5\nstep\nprint number\nbt\nfinish\nc\nprint out\n"),
                    "twice at far.c:4 (05:60", "number = 21 ", "__sdcc_bcall_ehl", "main at my-main.c:5",
                    "main at my-main.c:5", "out = 42 ");
    assert_refused(ZILCH("debug", "game.pkg", "--headless", "--symbols", "none.cdb"), "none.cdb");
}

// Whatever is left of a file must be refused or be safe to use.
TEST(symbol_files_may_be_damaged_anywhere)
{
    copy_project("banked");
    assert_succeeded(ZILCH("build", "banked"));
    static const char *const paths[] = {"banked/build/game.cdb", "banked/build/game.sym"};
    const ZilchBytes wholes[] = {test_read(paths[0]), test_read(paths[1])};
    unsigned refusals = 0;
    for (size_t round = 0; round < 300; round++) {
        ZilchBytes whole = wholes[round % 2];
        uint8_t *bytes = memcpy(test_keep(memory_new(whole.size, 1)), whole.data, whole.size);
        bytes[round * 7919 % whole.size] = (uint8_t) "09F$:(\n,"[round / 2 % 8];
        test_write(paths[round % 2], bytes, round % 7 ? whole.size : round * 7919 % whole.size);
        Symbols symbols = {0};
        Diagnostics diag = {0};
        Buffer text = {0};
        bool ok = symbols_read_beside(&symbols, "banked/build/game.pkg", &diag);
        assert_int_equal(diag.errors, !ok);
        refusals += !ok;
        for (size_t i = 0; i < symbols.variables.count; i++) {
            type_format(symbols.variables.items[i].type, "x", &text);
            symbols_describe(&symbols, symbols.variables.items[i].address, &text);
        }
        buffer_free(&text);
        diag_free(&diag);
        symbols_free(&symbols);
        test_write(paths[round % 2], whole.data, whole.size);
    }
    assert_in_range(refusals, 30, 270);
}
