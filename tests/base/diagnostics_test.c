// The form of messages at awkward places. text_test.c has the ordinary ones.
#include "base/diagnostics.h"
#include "tests/support/test.h"

static const char *message_at(const char *text, size_t offset, size_t length)
{
    Source source = {"f", span_of(text)};
    Diagnostics diag = {0};
    diag_error(&diag, place_in(&source, (Span){text + offset, length}), "bad");
    return test_keep(diag.text.data);
}

TEST(a_place_may_be_an_end_or_run_over_one)
{
    assert_string_equal(message_at("", 0, 0), "f:1:1: error: bad\n    1 | \n      | ^\n");
    assert_string_equal(message_at("a\r\nbc", 5, 0), "f:2:3: error: bad\n    2 | bc\n      |   ^\n");
    assert_string_equal(message_at("abc\ndef", 1, 5), "f:1:2: error: bad\n    1 | abc\n      |  ^~\n");
}

TEST(long_lines_and_long_messages_are_cut)
{
    const char *line = test_format("%5000s%5000s", "x", "");
    assert_contains(message_at(line, 4999, 1), "f:1:5000: error");
    assert_true(strlen(message_at(line, 4999, 1)) < 400);
    Diagnostics diag = {0};
    diag_warning(&diag, NOWHERE, "%s", line);
    assert_true(diag.text.size < 1100 && diag.warnings == 1 && diag.errors == 0);
    diag_free(&diag);
}

TEST(no_name_can_command_the_terminal)
{
    Diagnostics diag = {0};
    diag_error(&diag, place_file("a\033[2J\n"), "%s", "\302\233b\a");
    assert_string_equal(buffer_text(&diag.text), "a?[2J?: error: ?b?\n");
    diag_free(&diag);
}

static Buffer delivered;

static void receive(const char *message)
{
    buffer_printf(&delivered, "<%s>", message);
}

TEST(messages_are_delivered_one_by_one)
{
    Diagnostics diag = {.deliver = receive};
    diag_warning(&diag, place_file("f"), "one");
    diag_note(&diag, place_file("g"), "two");
    diag_info(&diag, "three");
    assert_string_equal(buffer_text(&delivered), "<f: warning: one\n><g: note: two\n><zilch: three\n>");
    assert_int_equal(diag.text.size, 0);
    buffer_free(&delivered);
}
