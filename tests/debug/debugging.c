#include "tests/debug/debugging.h"

#include "base/text.h"

void copy_project(const char *name)
{
    if (strcmp(name, "assembly") != 0) {
        test_need_program("sdcc");
    }
    assert_succeeded(
        test_run(WORDS("cp", "-R", test_source_path(test_format("tests/data/debug/%s", name)), name)));
}

Run run_with_input(const char *words, const char *input)
{
    test_write_text("commands.txt", input);
    return test_run(
        WORDS("sh", "-c", test_format("exec timeout 120 \"$0\" %s < commands.txt", words), ZILCH_PROGRAM));
}

const char *debug(const char *words, const char *commands)
{
    Run run = run_with_input(test_format("debug --headless %s", words), commands);
    assert_succeeded(run);
    if (strstr(run.err, "error")) {
        fail_msg("%s", run.err);
    }
    return run.out;
}

unsigned line_of(const char *path, const char *comment)
{
    Span text = span_of(test_read_text(path)), line;
    size_t length = strlen(comment);
    for (unsigned number = 1; span_take_line(&text, &line); number++) {
        if (line.length > length + 2 && memcmp(line.start + line.length - length, comment, length) == 0 &&
            strchr(";/", line.start[line.length - length - 2])) {
            return number;
        }
    }
    fail_msg("%s has no comment \"%s\"", path, comment);
    return 0;
}

void check_order(const char *text, const char *const *parts, const char *file, int line)
{
    for (; *parts; parts++) {
        test_assert_contains(text, *parts, file, line);
        text = strstr(text, *parts) + strlen(*parts);
    }
}

size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}
