// The MML compiler: the language, its messages, and files as people save them.
#include "tools/mml/mml.h"

#include "base/file.h"
#include "core/sound/bgm_format.h"
#include "tests/support/test.h"

enum { OPENING_SIZE = 2 + 8 };  // the events that come before channel 0's own

static const char *messages;

static ZilchBytes try_to_compile(const char *mml)
{
    Buffer bgm = {0};
    Diagnostics diag = {0};
    bool compiled = mml_compile(&(Source){"song.mml", span_of(mml)}, &bgm, &diag);
    assert_int_equal(compiled, diag.errors == 0);
    assert_int_equal(compiled, bgm.size != 0);
    messages = test_format("%s", buffer_text(&diag.text));
    diag_free(&diag);
    return (ZilchBytes){test_keep(bgm.data), bgm.size};
}

// The song's events in hexadecimal, without the settings that every song opens with.
static const char *events_of(const char *mml)
{
    ZilchBytes bgm = try_to_compile(mml);
    if (!bgm.size) {
        fail_msg("%s", messages);
    }
    Buffer text = {0};
    for (size_t at = BGM_HEADER_SIZE + OPENING_SIZE, size; at < bgm.size; at += size) {
        size = 8;
        if (bgm.size - at < size || memcmp(bgm.data + at, bgm.data + BGM_HEADER_SIZE + 2, size) != 0) {
            size = 1 + bgm_operand_size((BgmEvent)(bgm.data[at] & 0xF0));
            for (size_t i = 0; i < size; i++) {
                buffer_printf(&text, "%s%02X", text.size && !i ? " " : "", bgm.data[at + i]);
            }
        }
    }
    test_keep(text.data);
    return buffer_text(&text);
}

TEST(commands_give_their_events)
{
    static const char *const cases[][2] = {
        {"Ch0 a", "500030 C07422 60 C09D08"},
        {"Ch0 %100 c+-+8.^16", "500028 C00F2B 60 B001"},
        {"Ch0 l16. @2 o5 k+++- b^", "500240 C0D619 60 C07606"},
        {"Ch0 o0 c256 o9 c256", "500000 B089 60 B023 500054 B089 60 B023"},
        {"Ch0 v- v+++ v300 m257", "30FF 3002 302C 4001"},
        {"Ch3 \\s70000 \\e1 p-200 p-0", "137011 230100 83C800 830000"},
        {"Ch0 t1 r1", "D0E0BF5000"},
        {"Ch1 t60 r4\nCh0 r4 t120 r4", "C02256 C0112B"},  // a tempo holds for the text that follows it
        {"Ch0 r4 |r4\nCh1 |r8", "A0 C08815 C08915 A0 C0112B 9012000000"},
        {"Ch0 t1 %99 a1^1^1^1^1", "500030 D0C8B58F01 60 D098090400"},  // length times gate passes 31 bits
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(events_of(cases[i][0]), cases[i][1]);
    }
}

TEST(spaces_case_and_macros_are_only_text)
{
    static const char *const spellings[] = {
        "cH0C16E8",
        "\tCh0 c 1\t6 # d\n\nCh0 e8",
        "$b (a) 6 e\n$a c1\nCh0 (b) 8",
        "$a d\n$A c16\nCh0 (A)e8",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        assert_string_equal(events_of(spellings[i]), events_of("Ch0 c16 e8"));
    }
}

TEST(each_error_has_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"Ch0 c0", "1:6: error: the length must be from 1"},
        {"Ch0 c4^0", "1:8: error: the length must be from 1"},
        {"Ch0 %1 c512", "1:8: error: this is too short"},
        {"Ch0 r99999", "1:5: error: this is too short"},
        {"Ch0 c99999", "1:5: error: this is too short"},
        {"Ch0 v2147483648", "1:6: error: the volume must be from 0 to 2147483647"},
        {"Ch0 o99999999999999999999999", "1:6: error: the octave must be"},
        {"$a r1r1r1r1r1r1r1r1r1r1\n$b (a)(a)(a)(a)(a)(a)(a)(a)(a)(a)\nCh0 t1 (b)(b)(b)(b)(b)(b)(b)(b)(b)",
         "54 hours"},
        {"Ch0 c\nCh0 |", "2:5: error: no note or rest follows this loop mark"},
        {"$a c(b)\n$b (a)\nCh0 (a)", "2:4: error: macro \"a\" uses itself"},
        {"Ch0 (a)\n$a c", "1:5: error: no macro called \"a\""},
        {"$riff c\nCh0 (rif)", "did you mean \"riff\"?"},
        {"$a c\n$a d", "2:2: error: macro \"a\" is defined twice"},
        {"$a", "1:3: error: this macro has no text"},
        {"$a_b c", "1:3: error: a macro's name"},
        {"Ch0 (a", "1:5: error: this \"(\" has no \")\""},
        {"Ch6 c", "1:1: error: there is no such channel"},
        {"cde", "1:1: error: a line must start with a channel"},
        {"Ch0 c.", "1:6: error: \".\" does not start a command"},
        {"Ch0 c4..", "1:8: error"},
        {"Ch0 r4^4", "only a note takes a tie"},
        {"Ch0 %101", "the gate must be from 1 to 100"},
        {"Ch0 t", "a number is missing here, for the tempo"},
        {"Ch0 k2", "\"k\" must be followed by"},
        {"Ch0 p+2", "\"p\" must be followed by"},
        {"Ch0 \\s0", "the attack must be from 1"},
        {"Ch0 c\343\200\200d", "only printable ASCII"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(try_to_compile(cases[i][0]).size, 0);
        assert_contains(messages, cases[i][1]);
    }
}

TEST(an_error_in_a_macro_shows_the_trail_and_each_line_is_reported)
{
    try_to_compile("$in c x\n$out e (in)\nCh0 (out)\nCh1 y\n");
    assert_contains(messages, "song.mml:1:7: error: \"x\" does not start a command\n"
                              "    1 | $in c x\n"
                              "      |       ^\n"
                              "song.mml:2:8: note: in macro \"in\", used here\n"
                              "    2 | $out e (in)\n"
                              "      |        ^~~~\n"
                              "song.mml:3:5: note: in macro \"out\", used here\n");
    assert_contains(messages, "song.mml:4:5: error");
}

TEST(a_channel_with_no_volume_gets_a_warning)
{
    assert_true(try_to_compile("Ch0 c\nCh1 e").size > 0);
    assert_contains(messages, "song.mml:2:1: warning: this channel is silent");
    try_to_compile("Ch0 c\nCh1 v5 e");
    assert_string_equal(messages, "");
}

TEST(a_hash_that_looks_like_a_sharp_gets_a_warning)
{
    assert_string_equal(events_of("Ch0 C#4 d"), events_of("Ch0 c"));
    try_to_compile("$riff e F#8\nCh0 (riff)");
    assert_contains(messages, "song.mml:1:10: warning: \"#\" starts a comment");
    assert_contains(messages, "written f+");
    try_to_compile("Ch0 c #4\nCh0 c4# bar 2\n#c#\nCh0 c");
    assert_string_equal(messages, "");
}

TEST(a_line_that_starts_wrongly_is_told_why)
{
    try_to_compile("Ch10 c");
    assert_contains(messages, "no such channel");
    try_to_compile("// title");
    assert_contains(messages, "a comment starts with");
}

TEST(macros_that_multiply_meet_the_limit_and_deep_ones_do_not)
{
    Buffer doubling = {0}, deep = {0};
    buffer_printf(&doubling, "$m0 >\n");
    buffer_printf(&deep, "$m0 a\n");
    for (int i = 1; i <= 20000; i++) {
        buffer_printf(&doubling, "$m%d (m%d)(m%d)\n", i, i - 1, i - 1);
        buffer_printf(&deep, "$m%d (m%d)\n", i, i - 1);
    }
    buffer_printf(&doubling, "Ch0 (m60)\n");
    buffer_printf(&deep, "Ch0 (m20000)\n");
    try_to_compile(test_keep(doubling.data));
    assert_contains(messages, "passes the limit");
    assert_string_equal(events_of(test_keep(deep.data)), events_of("Ch0 a"));
}

TEST(random_text_compiles_or_gets_an_error)
{
    static const char *const pieces[] = {"\nCh0 ", "\nCh5 ", "\n$b ", "c",  "g+",  "r",   "4",  "16.",
                                         "^",      "(a)",    "(b)",   "(",  ")",   "l8",  "t9", "|",
                                         "v",      "-",      "k",     "%5", "\\e", "p-1", "#",  " "};
    unsigned compiled = 0, rounds = 2000;
    for (uint64_t round = 0; round < rounds; round++) {
        uint64_t seed = round;
        Buffer text = {0};
        buffer_printf(&text, "$a e\nCh0 ");
        for (uint32_t count = random_below(&seed, 12); count > 0; count--) {
            buffer_printf(&text, "%s", pieces[random_below(&seed, COUNT_OF(pieces))]);
        }
        compiled += try_to_compile(test_keep(text.data)).size != 0;
    }
    assert_in_range(compiled, 100, rounds - 100);
}

// ---- The command

TEST(every_way_of_saving_a_song_gives_the_same_bytes)
{
    static const char *const forms[] = {
        "Ch0 c\r\nCh0 d\r\n", "Ch0 c\rCh0 d\r", "\357\273\277Ch0 c\nCh0 d\n\032",
        "Ch0 c # \225\134\216\246\nCh0 d # \350\241\250",  // Shift-JIS and UTF-8
    };
    ZilchBytes wanted = try_to_compile("Ch0 c d");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        test_write_text("my song.mml", forms[i]);
        assert_succeeded(ZILCH("vgsmml", "my song.mml", "out.bgm"));
        ZilchBytes bgm = test_read("out.bgm");
        assert_int_equal(bgm.size, wanted.size);
        assert_memory_equal(bgm.data, wanted.data, bgm.size);
    }
}

TEST(a_refusal_leaves_the_output_as_it_was)
{
    test_write_text("good.mml", "Ch0 c");
    test_write_text("bad.mml", "Ch0 c\nCh0 h");
    test_write_text("old.bgm", "old");
    assert_refused(ZILCH("vgsmml", "bad.mml", "old.bgm"), "bad.mml:2:5: error");
    assert_string_equal(test_read_text("old.bgm"), "old");
    assert_refused(ZILCH("vgsmml", "good.mml", "good.mml"), "overwrite an input");
    assert_succeeded(test_run(WORDS(TEST_BUILD_DIR "/vgsmml", "good.mml", "good.bgm")));
    assert_refused(ZILCH("vgsmml", "good.bgm", "again.bgm"), "a finished music file");
    assert_false(file_exists("again.bgm"));
    test_write("zero.mml", "# \0\nCh0 c\0", 10);
    assert_refused(ZILCH("vgsmml", "zero.mml", "zero.bgm"), "zero.mml:2:6: error");
}
