// Pad scripts: docs/headless.md.
#include "players/common/pad_script.h"
#include "tests/support/test.h"

// The buttons of the first six frames in hexadecimal, or the messages.
static const char *outcome(const char *text)
{
    test_write_text("pad.txt", text);
    PadScript script = {0};
    Diagnostics diag = {0};
    Buffer frames = {0};
    bool ok = pad_script_read(&script, "pad.txt", &diag);
    for (uint32_t frame = 1; frame <= 6; frame++) {
        buffer_printf(&frames, "%02x ", pad_script_buttons(&script, frame));
    }
    pad_script_free(&script);
    test_keep(frames.data);
    test_keep(diag.text.data);
    return buffer_text(ok ? &frames : &diag.text);
}

TEST(buttons_stay_down_until_the_next_line)
{
    assert_string_equal(outcome(""), "00 00 00 00 00 00 ");
    assert_string_equal(outcome("1 up down\n2 left right\n3 start\n4 select\n5 a\n6 b"),
                        "c0 30 08 04 02 01 ");
    assert_string_equal(outcome("0 a\n3 up\n3 b b\n4294967295 up"), "02 02 01 01 01 01 ");
}

TEST(every_way_of_typing_a_script_gives_the_same_buttons)
{
    const char *const forms[] = {
        "2 left a\n4\n5 start\n",
        "\357\273\277# a walk\r\n\r\n  2\tLEFT  A # go\r\n4#stop\r\n005 Start",
        "2,left,a\r4,,\r5,start,\r,,\r",
        "\"2\";\"left+a\"\n\"4\";\"\"\n\"5\";\"start\"\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_string_equal(outcome(forms[i]), "00 22 22 00 08 08 ");
    }
}

TEST(every_mistake_is_shown_in_its_place)
{
    const char *messages = outcome("10 strat\n5 a\nleft 20\n30 jump\n4294967296\n-1 a\n");
    assert_contains(messages, "pad.txt:1:4: error: there is no button called \"strat\"");
    assert_contains(messages, "did you mean \"start\"?");
    assert_contains(messages, "pad.txt:2:1: error: frame 5 comes after frame 10");
    assert_contains(messages, "pad.txt:3:1: error: a line starts with a frame number");
    assert_contains(messages, "the buttons are up, down");
    assert_contains(messages, "pad.txt:5:1: error");
    assert_contains(messages, "pad.txt:6:1: error");
}

TEST(every_set_of_buttons_is_written_as_it_is_read)
{
    Buffer text = {0};
    for (unsigned buttons = 0; buttons < 256; buttons++) {
        pad_script_format(&text, (PadChange){buttons + 1, buttons});
    }
    PadScript script = {0};
    Source source = source_from_bytes("recorded", buffer_bytes(&text));
    assert_true(pad_script_parse(&script, &source, &(Diagnostics){0}));
    for (unsigned buttons = 0; buttons < 256; buttons++) {
        assert_int_equal(pad_script_buttons(&script, buttons + 1), buttons);
    }
    pad_script_free(&script);
    buffer_free(&text);
}
