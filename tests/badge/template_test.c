// The badge template, and the guide's first program, as a new user meets them.
#include "tests/support/test.h"

TEST(the_template_passes_its_test_and_serves_the_guide)
{
    test_need_program("sdcc");
    assert_succeeded(ZILCH("new", "my game", "--template", "badge"));
    Run run = ZILCH("test", "my game");
    assert_succeeded(run);
    assert_null(strstr(run.err, "warning"));

    const char *start =
        strstr(test_read_text(test_source_path("docs/badge.md")), "```c\n") + strlen("```c\n");
    test_write("my game/src/main.c", start, (size_t)(strstr(start, "```") - start));
    ZilchBytes picture = test_read(test_source_path("docs/images/badge-first.png"));
    test_write("my game/tests/guide.first.png", picture.data, picture.size);
    test_write_text("my game/tests/guide.test", "20 expect picture first\n");
    assert_succeeded(ZILCH("test", "my game", "guide"));

    test_write_text("my game/src/main.c", "#include \"badge.h\"\nvoid main(void) { badgeShow(); }\n");
    run = ZILCH("run", "my game", "--headless", "--frames", "5");
    assert_contains(test_format("%s%s", run.out, run.err), "call badgeBegin first");
}
