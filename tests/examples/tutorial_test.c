// Follows docs/tutorial.md as a reader does. Its `sh` blocks are run, and a block that comes after a line
// such as
// "`src/main.c`:" is written to that file. What that leaves must be examples/tutorial.
#include "base/text.h"
#include "tests/examples/examples.h"
#include "tests/support/test.h"

// The script's arguments are the program and the source tree. A command that would open a window runs
// headless.
static const char preamble[] = "program=$1 ZILCH=$2\n"
                               "zilch() {\n"
                               "    case $1 in\n"
                               "    run | watch) \"$program\" run \"$2\" --headless --frames 10 ;;\n"
                               "    *) \"$program\" \"$@\" ;;\n"
                               "    esac\n"
                               "}\n";

// Copies a fenced block's lines, and takes its closing fence.
static void copy_block(Span *page, Buffer *script)
{
    Span line;
    while (span_take_line(page, &line) && !span_is(line, "```")) {
        buffer_printf(script, "%.*s\n", SPAN_ARGS(line));
    }
}

static bool names_a_file(Span line)
{
    return line.length > 3 && line.start[0] == '`' && memcmp(line.start + line.length - 2, "`:", 2) == 0;
}

static const char *script_of(Span page)
{
    Buffer script = {0};
    buffer_printf(&script, "%s", preamble);
    Span line, above = {0};
    while (span_take_line(&page, &line)) {
        if (span_is(line, "```sh")) {
            copy_block(&page, &script);
        } else if (span_is(line, "```c") || span_is(line, "```text")) {
            assert_true(names_a_file(above));
            buffer_printf(&script, "cat >%.*s <<'END'\n", (int)above.length - 3, above.start + 1);
            copy_block(&page, &script);
            buffer_printf(&script, "END\n");
        }
        if (line.length > 0) {
            above = line;
        }
    }
    return test_keep(script.data);
}

TEST(following_the_page_gives_the_finished_project)
{
    test_need_program("sdcc");
    test_write_text("page.sh", script_of(span_of(test_read_text(test_source_path("docs/tutorial.md")))));
    Run run = test_run(WORDS("sh", "-eu", "page.sh", ZILCH_PROGRAM, TEST_SOURCE_DIR));
    assert_succeeded(run);
    assert_null(strstr(run.err, "warning"));

    assert_succeeded(
        test_run(WORDS("diff", "-ru", "catcher/src", test_source_path("examples/tutorial/src"))));
    assert_string_equal(test_read_text("catcher/tests/round.test"),
                        test_read_text(test_source_path("examples/tutorial/tests/round.test")));
}

TEST(the_finished_project_passes_its_test)
{
    test_need_program("sdcc");
    assert_int_equal(test_examples("tutorial"), 1);
}
