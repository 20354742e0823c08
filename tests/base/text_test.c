// Text and diagnostics.
#include "base/diagnostics.h"
#include "base/file.h"
#include "tests/support/test.h"

static const char *joined_lines(const char *path)
{
    Buffer content = {0}, joined = {0};
    Source source;
    Diagnostics diag = {0};
    assert_true(file_read_text(path, 100, &content, &source, &diag));
    for (Span line; span_take_line(&source.text, &line);) {
        buffer_printf(&joined, "[%.*s]", SPAN_ARGS(line));
    }
    buffer_free(&content);
    return test_keep(joined.data);
}

TEST(every_way_of_saving_text_gives_the_same_lines)
{
    const char *forms[] = {"a\n\nb\n", "a\r\n\r\nb", "a\r\rb\r", "\357\273\277a\n\nb\n\032"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        test_write_text("file", forms[i]);
        assert_string_equal(joined_lines("file"), "[a][][b]");
    }
    test_write("file", "\377\376a\0\n\0\n\0b\0", 10);
    assert_string_equal(joined_lines("file"), "[a][][b]");
}

TEST(numbers_stop_at_their_limit)
{
    uint64_t value;
    assert_true(span_to_number(span_of("18446744073709551615"), 10, UINT64_MAX, &value));
    assert_true(value == UINT64_MAX);
    assert_false(span_to_number(span_of("18446744073709551616"), 10, UINT64_MAX, &value));
    assert_false(span_to_number(span_of("7"), 10, 5, &value));
    assert_false(span_to_number(span_of("1a"), 10, 99, &value));
    assert_false(span_to_number(span_of(""), 10, 99, &value));
}

TEST(a_message_shows_its_place_and_the_likely_fix)
{
    Source source = {"play.txt", span_of("1 a\r\n\t\xC3\xA9 strat\033\n")};
    Suggestion suggestion = {.word = {source.text.start + 9, 5}};
    suggestion_offer(&suggestion, span_of("select"));
    suggestion_offer(&suggestion, span_of("start"));
    Diagnostics diag = {0};
    diag_error(&diag, place_in(&source, suggestion.word), "no such %s", "button");
    diag_suggest(&diag, &suggestion);
    assert_string_equal(buffer_text(&diag.text), "play.txt:2:4: error: no such button\n"
                                                 "    2 | \t\xC3\xA9 strat?\n"
                                                 "      | \t  ^~~~~\n"
                                                 "  help: did you mean \"start\"?\n");
    diag_free(&diag);
}

TEST(a_flood_of_errors_is_cut_short)
{
    Diagnostics diag = {0};
    for (int i = 1; i <= 1000; i++) {
        diag_error(&diag, NOWHERE, "number %d.", i);
        diag_help(&diag, "remedy %d.", i);
    }
    assert_contains(buffer_text(&diag.text), "remedy 50.\nzilch: note: only the first 50 errors are shown\n");
    assert_null(strstr(buffer_text(&diag.text), "51."));
    assert_int_equal(diag.errors, 1000);
    diag_free(&diag);
}

TEST(text_stays_text_in_markup)
{
    Buffer page = {0};
    // Then a lone byte, an overlong "<", a surrogate, U+FFFF and a character that is cut off.
    buffer_append_markup(
        &page, span_of("<a href='x'>\"&\n\xC3\xA9 \xE9 \xC0\xBC \xED\xA0\x80 \xEF\xBF\xBF \xE2\x82"));
    assert_string_equal(buffer_text(&page), "&#60;a href=&#39;x&#39;&#62;&#34;&#38; \xC3\xA9 ? ?? ??? ? ??");
    buffer_free(&page);
}
