// Runs every function of the C library on the console: in a project, and as a Makefile builds it.
#include <ctype.h>
#include <stdlib.h>

#include "base/file.h"
#include "core/console/debug.h"
#include "core/console/maths/noise.h"
#include "tests/code/project.h"
#include "tests/code/store_runs.h"
#include "tests/support/games.h"

enum { FRAMES = 12, BUTTONS = ZILCH_BUTTON_LEFT | ZILCH_BUTTON_A };

static const char *library_program(void)
{
    return test_read_text(test_source_path("tests/data/code/library.c"));
}

static void note_music(void *context, const Access *access)
{
    if (access->kind == ACCESS_OUT && (access->start.address & 0xF0) == 0xE0) {
        buffer_printf(context, "%02X=%u ", access->start.address & 0xFF, access->value);
    }
}

static void check_library(ZilchBytes rom)
{
    RandomTables *tables = test_keep(memory_new(1, sizeof *tables));
    random_init(tables);
    Noise noise = {.x_scale = 33, .y_scale = 301};
    noise_seed(&noise, 777);
    ZilchBytes file = test_package(rom, (ZilchBytes){0}, test_effects(1000, 1));
    assert_string_equal(run_package(file, FRAMES, BUTTONS),
                        test_format("rand8 %05u\nrand16 %05u\nnoise %05u\noctaves %05u\ndone\n",
                                    random8_at(tables, 101), random16_at(tables, 1001),
                                    noise_sample(&noise, tables, 1000, 2000, 1),
                                    noise_sample(&noise, tables, 1000, 2000, 3)));

    ZilchPackage package;
    Buffer music = {0};
    zilch_package_parse(&package, file);
    Stepper stepper = {.console =
                           zilch_console_init(test_keep(memory_new(1, zilch_console_size())), &package, NULL),
                       .watch = note_music,
                       .context = &music};
    for (unsigned frames = 0; frames < FRAMES;) {
        frames += stepper_step(&stepper, BUTTONS).ended_frame;
    }
    test_keep(music.data);
    assert_string_equal(buffer_text(&music), "E0=7 E1=0 E1=1 E1=2 ");
}

TEST(the_program_calls_every_function_of_the_header)
{
    const char *program = library_program();
    unsigned count = 0;
    Span line;
    for (Span rest = span_of(test_read_text(test_source_path("sdk/c/vgs0lib.h")));
         span_take_line(&rest, &line);) {
        const char *name = strstr(test_format("%.*s", SPAN_ARGS(span_before(line, '('))), " vgs0_");
        if (name && islower((unsigned char)line.start[0])) {
            assert_contains(program, test_format("%s(", name + 1));
            count++;
        }
    }
    assert_true(count >= 60);
}

TEST(every_function_works_in_a_project)
{
    test_write_text("src/main.c", library_program());
    Built built = build_c();
    assert_string_equal(built.messages, "");
    check_library(built.rom);
}

TEST(a_line_interrupt_changes_the_picture_from_its_row_down)
{
    Built built = build_main("static void blue(void) { VGS0_ADDR_PALETTE[0] = VGS0_RGB(0, 0, 31); }\n"
                             "void main(void) {\n"
                             "    vgs0_line_interrupt(8 + 50, blue);\n"
                             "    for (;;) { vgs0_wait_vsync(); vgs0_palette_set(0, 0, 31, 0, 0); }\n"
                             "}\n");
    run_log(built, 4);
    assert_int_equal(last_pixel(0, 49), 0x7C00);
    assert_int_equal(last_pixel(0, 50), 0x001F);
}

// ---- Makefiles

// Builds as the original's Makefiles do, in a folder two below the kit.
static Run make(const char *source, const char *sdcc, const char *flags)
{
    test_need_program("sdcc");
    assert_succeeded(ZILCH("kit", "the kit"));
    test_write_text("the kit/example/game/program.c", source);
    test_write_text(
        "make.sh",
        test_format("cd 'the kit/example/game' && PATH=\"$PWD/../../bin:$PATH\" || exit\n"
                    "%s -mz80 --opt-code-size --code-loc 0x100 --xram-loc 0xC000 --xram-size 0x4000 "
                    "--no-std-crt0 -Wl../../lib/sdcc/vgs0.lib -I../../lib/sdcc %s program.c &&\n"
                    "makebin -s 16384 *.ihx program.bin && rm *.ihx &&\n"
                    "../../tools/makerom/makerom ../../../game.rom program.bin\n",
                    sdcc, flags));
    return test_run(WORDS("sh", "make.sh"));
}

static const char *run_made(void)
{
    return run_package(test_package(test_read("game.rom"), (ZilchBytes){0}, (ZilchBytes){0}), 30, 0);
}

TEST(every_function_works_through_a_makefile)
{
    Run run = make(library_program(), "sdcc", "");
    assert_succeeded(run);
    assert_string_equal(run.err, "");
    Buffer rom = {0};
    ZilchBytes made = test_read("game.rom");
    buffer_append(&rom, made.data, made.size);
    while (rom.size / ZILCH_BANK_SIZE < 8) {
        buffer_fill(&rom, (uint8_t)(rom.size / ZILCH_BANK_SIZE), ZILCH_BANK_SIZE);
    }
    test_keep(rom.data);
    check_library(buffer_bytes(&rom));
}

TEST(the_kits_sdcc_loses_no_stores)
{
    StoreRuns runs = store_runs(1);
    assert_succeeded(make(runs.source, "sdcc", "--no-peep-comments -o other.ihx"));
    assert_string_equal(run_made(), runs.log);

    // The same program does catch the fault.
    if (!strstr(test_run(WORDS("sdcc", "--version")).out, " 4.2.0 ")) {
        test_skip("only SDCC 4.2.0 is known to lose stores");
    }
    Run run = make(runs.source, "PATH=\"${PATH#*:}\" sdcc", "");
    assert_succeeded(run);
    assert_contains(run.err, "SDCC 4.2 can lose stores");
    assert_string_not_equal(run_made(), runs.log);
}

TEST(a_makefile_that_moves_the_variables_is_told_so)
{
    assert_succeeded(make("char x; void main(void) { x++; }", "sdcc", "--data-loc 0xC000"));
    assert_contains(run_made(), "link without --data-loc");
    assert_refused(make("void main(void) { x++; }", "sdcc", ""), "Undefined identifier");
}

TEST(the_kit_replaces_nothing_but_itself)
{
    test_write_text("original/lib/sdcc/vgs0.lib", "theirs");
    assert_refused(ZILCH("kit", "original"), "original/lib: error: this is not Zilch's");
    assert_string_equal(test_read_text("original/lib/sdcc/vgs0.lib"), "theirs");
    assert_false(file_exists("original/bin"));
}
