// config.sys.
#include "players/pi/portable/config.h"
#include "tests/support/test.h"

#define PLAIN "# Mine\nA BUTTON_2\n\nUP AXIS_3 < 10\nDOWN AXIS_15 > 200\nB HAT_1 LEFT\n"

static Config config;

static void parse(const char *text)
{
    config_parse(&config, (ZilchBytes){(const uint8_t *)text, strlen(text)});
}

static void assert_like_plain(ZilchBytes file)
{
    Config other;
    parse(PLAIN);
    config_parse(&other, file);
    assert_string_equal(other.mistakes.text, "");
    assert_memory_equal(other.rules, config.rules, sizeof config.rules);
}

static Pad centred_pad(void)
{
    Pad pad = {.button_count = 12, .axis_count = PAD_MAX_AXES, .hat_count = 2};
    for (unsigned i = 0; i < PAD_MAX_AXES; i++) {
        pad.axes[i] = (PadAxis){i == 0   ? PAD_AXIS_X
                                : i == 1 ? PAD_AXIS_Y
                                         : PAD_AXIS_OTHER,
                                0, 255, 128, true};
    }
    return pad;
}

TEST(a_rule_replaces_only_its_own_default)
{
    parse(PLAIN);
    Pad pad = centred_pad();
    pad.buttons = 0x203;
    pad.axes[0].value = pad.axes[1].value = 0;
    pad.axes[3].value = 10;
    pad.axes[15].value = 200;
    assert_int_equal(config_apply(&config, &pad), ZILCH_BUTTON_START | ZILCH_BUTTON_LEFT);
    pad = centred_pad();
    pad.buttons = 4;
    pad.axes[3].value = 9;
    pad.axes[15].value = 201;
    pad.hats[1] = ZILCH_BUTTON_LEFT;
    assert_int_equal(config_apply(&config, &pad), ZILCH_BUTTON_A | ZILCH_BUTTON_B | ZILCH_BUTTON_UP |
                                                      ZILCH_BUTTON_DOWN | ZILCH_BUTTON_LEFT);
}

TEST(the_originals_defaults_spelt_out_leave_the_hat_steering)
{
    static const char stock[] = "UP AXIS_1 < 64\nDOWN AXIS_1 > 192\nLEFT AXIS_0 < 64\nRIGHT AXIS_0 > 192\n";
    Pad pad = centred_pad();
    pad.hats[0] = PAD_DIRECTIONS;
    parse(stock);
    assert_int_equal(config_apply(&config, &pad), PAD_DIRECTIONS);
    parse(test_format("%sUP AXIS_1 > 192\nLEFT AXIS_2 < 64\nRIGHT AXIS_0 > 200", stock));
    assert_int_equal(config_apply(&config, &pad), ZILCH_BUTTON_DOWN);
    parse(test_format("%sA HAT_0 UP", stock));
    assert_int_equal(config_apply(&config, &pad), ZILCH_BUTTON_A);
}

TEST(values_are_the_pads_own)
{
    parse("LEFT AXIS_0 < 64\nRIGHT AXIS_0 > 192\nUP AXIS_1 < -1000\nDOWN AXIS_9 < 64\nSTART BUTTON_31\nA "
          "BUTTON_4");
    Pad pad = {.button_count = 6, .axis_count = 2, .buttons = 1 << 4};
    pad.axes[0] = (PadAxis){PAD_AXIS_X, 0, 1023, 193, true};
    pad.axes[1] = (PadAxis){PAD_AXIS_Y, -32768, 32767, -1001, true};
    assert_int_equal(config_apply(&config, &pad), ZILCH_BUTTON_RIGHT | ZILCH_BUTTON_UP | ZILCH_BUTTON_A);
}

TEST(it_is_read_however_it_was_typed)
{
    static const char *const texts[] = {
        "\xEF\xBB\xBF"
        "A BUTTON_2\r\nUP AXIS_3 < 10\r\nDOWN AXIS_15 > 200\r\nB HAT_1 LEFT\x1A",
        "a button_2\rUp Axis_3<10\r \t down\t\taxis_15 >200 \rb hat_1 left\r",
        "A BUTTON_7\nA BUTTON_02 # jump\nUP AXIS_3 < 10, or so\nDOWN AXIS_15 > 200\nB HAT_1 LEFT ; fire",
        "; one\n// two\nrem three\n  #A BUTTON_9\n#\x82\xA0\xE3\n" PLAIN,
        "Ａ　ＢＵＴＴＯＮ＿２\nUP\xC2\xA0"
        "AXIS_3 ＜ 10\nDOWN AXIS_15 > 200\nB HAT_1 LEFT",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_like_plain((ZilchBytes){(const uint8_t *)texts[i], strlen(texts[i])});
    }
    const char *wide = test_format("#%500s\n%500s", "A BUTTON_9", PLAIN);
    assert_like_plain((ZilchBytes){(const uint8_t *)wide, strlen(wide)});

    for (size_t high = 0; high < 2; high++) {
        uint8_t utf16[2 * sizeof PLAIN] = {0};
        utf16[high] = 0xFE;
        utf16[!high] = 0xFF;
        for (size_t i = 0; PLAIN[i]; i++) {
            utf16[2 + 2 * i + !high] = (uint8_t)PLAIN[i];
        }
        assert_like_plain((ZilchBytes){utf16, sizeof utf16});
        assert_like_plain((ZilchBytes){utf16 + 2, sizeof utf16 - 2});
    }
}

TEST(a_line_that_cannot_be_read_is_shown_and_skipped)
{
    static const char *const cases[][2] = {
        {"JUMP BUTTON_1", "not A, B, START"},
        {"AB BUTTON_1", "not A, B, START"},
        {"A", "expected BUTTON_n"},
        {"A = BUTTON_1", "expected BUTTON_n"},
        {"A BUTTON_32", "BUTTON_0 to"},
        {"A BUTTON_-1", "BUTTON_0 to"},
        {"A BUTTON_", "BUTTON_0 to"},
        {"UP AXIS_16 < 1", "AXIS_0 to"},
        {"UP AXIS_1", "< or > and a number"},
        {"UP AXIS_1 <= 64", "< or > and a number"},
        {"UP HAT_4 UP", "HAT_0 to"},
        {"UP AXIS_1 < 99999999999999999999", "a number"},
        {"A HAT_0", "UP, DOWN, LEFT or RIGHT"},
        {"UP HAT_0 NORTH", "UP, DOWN, LEFT or RIGHT"},
        {"TESTER off", "stands alone"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        parse(test_format("# one\r\n\r\n%s\r\nB BUTTON_5", cases[i][0]));
        assert_contains(config.mistakes.text, test_format("line 3 is skipped:\n  %s\n", cases[i][0]));
        assert_contains(config.mistakes.text, cases[i][1]);
        assert_int_equal(config.mistake_count, 1);
        assert_false(config.wants_tester);
        Pad pad = centred_pad();
        pad.buttons = 1 << 5 | 1 << 1;
        assert_int_equal(config_apply(&config, &pad), ZILCH_BUTTON_A | ZILCH_BUTTON_B);
    }
    parse("1\n2\n3\n4\n5\n6\n7\n");
    assert_contains(config.mistakes.text, "line 5 is skipped");
    assert_contains(config.mistakes.text, "and 2 more\n");
    parse(test_format("%*s", INPUT_MAX_CONFIG_SIZE + 1, ""));
    assert_contains(config.mistakes.text, "over 64 KiB");
}
