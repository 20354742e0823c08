// Each way to a blank display gets its own cause, and a correct program gets no word at all.
#include "tests/oled/wires.h"

static const char *complaints(ZilchBytes image, const char *frames)
{
    test_write("rom.bin", image.data, image.size);
    Run run = ZILCH("run", "rom.bin", "--machine", "oled-32k", "--headless", "--frames", frames);
    assert_succeeded(run);
    return run.err;
}

static const char *complaints_of(const char *words)
{
    return complaints(wires_program(wires_of(words)), "30");
}

static void assert_one_warning(const char *text, const char *cause, const char *remedy)
{
    assert_contains(text, cause);
    assert_contains(strstr(text, "help: "), remedy);
    if (strstr(strstr(text, "warning: ") + 1, "warning: ")) {
        fail_msg("more than one warning:\n%s", text);
    }
}

#define DRAW "S 78 40 FF P "

TEST(a_correct_program_gets_no_warning)
{
    static const char *const programs[] = {
        SET_UP DRAW,
        "=023 :111111111 P " SET_UP DRAW,  // frees the bus first
        "S 76 P S 7A P " SET_UP DRAW,      // looks for other devices
        "S 78 80 8D 80 14 80 AF S 78 00 23 00 D6 00 P " DRAW,
        SET_UP DRAW "S 78 00 E3*40 21 00 7F P S 78 40 00 P",  // clears what it has shown
        SET_UP "S 78 00 A5 P",
        SET_UP DRAW "S 78 00 2E A3 00 40 29 00 00 00 07 01 2F P",
    };
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        assert_string_equal(complaints_of(programs[i]), "");
    }
}

TEST(a_blank_display_gets_its_one_cause)
{
    static const char *const cases[][3] = {
        {"S 3C 00 8D 14 AF P S 3C 40 FF P", "wrong address", "7-bit address, sent unshifted"},
        {"S 7A 00 8D 14 AF P", "the byte $7A", "--display-address 0x3D"},
        {"S 79 00 8D 14 AF P", "the byte $79", "asks to read"},
        {"S 1E 00 B1 28 F5 P", "the byte $1E", "high bit"},
        {"S F0 00 8D 14 AF P", "the byte $F0", "already shifted"},
        {"S 00 8D 14 AF P", "the byte $00", "send $78 as the first byte"},
        {SET_UP "S 3C 40 FF P", "wrong address", "unshifted"},
        {"=32 78 00 8D 14 AF P", "$78 was sent with no START", "$03, $01, $00"},
        {SET_UP "=2 78 40 FF P", "$78 was sent with no START", "$03, $01, $00"},
        {"S 78 00 8D 14 AF 78 40 FF P", "taken as commands", "STOP"},
        {"S 78 00 8D 14 AF =010 78 40 FF P", "taken as commands", "STOP"},
        {"S 78 00 8D 14 AF =320 78 00 E3 P", "taken as commands", "STOP"},
        {"S 78 00 AF P " DRAW, "charge pump was never switched on", "$8D, $14"},
        {"S 78 00 8D 10 AF P " DRAW, "charge pump is off", "$8D, $14"},
        {"S 78 00 8D 14 P " DRAW, "never switched on", "$AF"},
        {"S 78 00 AE 8D 14 P " DRAW, "was switched off", "$AF"},
        {"S 78 00 8D 14 81 AF P " DRAW, "an argument of $81", "its 1 argument"},
        {"S 78 8D 14 AF P", "$8D came where a control byte belongs", "$00 before commands"},
        {"S 78 40 8D 14 AF P", "data but no command", "control byte $00"},
        {"S :01111000 :00000000 :10001101 :00010100 :10101111 P", "40 clocks, not nine to a byte",
         "ninth clock"},
        {"S :011 =01310 P", "SDA moved while SCL was high", "while SCL is low"},
        {SET_UP, "nothing was written", "$40"},
        {SET_UP "S 78 40 00*9 P", "every byte of data so far is 0", "eight pixels"},
        {"S 78 00 8D 14 P S 78 40 FF 00*128 P S 78 00 AF P", "written over", "wraps"},
        {SET_UP "S 78 00 A8 1F B7 P " DRAW, "outside the 32 rows", "$A8, $3F"},
        {"", "no OUT", "out ($FF),a"},
        {"=0404040", "no OUT has moved either line", "bit 0"},
        {"=0101010", "no OUT has moved SDA", "bit 1"},
        {"=303030303", "both lines at once", "one line with each OUT"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = complaints_of(cases[i][0]);
        assert_contains(text, "rom.bin: warning: the display is blank: ");
        assert_one_warning(text, cases[i][1], cases[i][2]);
        assert_true(strstr(text, WIRES_OUT ", called from " WIRES_CALL) ||
                    strstr(text, "interrupts off, at $0006"));
    }
}

TEST(swapped_lines_are_recognised)
{
    ZilchBytes right = wires_of(SET_UP DRAW);
    uint8_t *swapped = test_keep(memory_new(right.size, 1));
    for (size_t i = 0; i < right.size; i++) {
        swapped[i] = (right.data[i] << 1 | right.data[i] >> 1) & 3;
    }
    assert_one_warning(complaints(wires_program((ZilchBytes){swapped, right.size}), "9"), "lines are swapped",
                       "bit 0 is SCL");
}

TEST(a_start_made_with_one_out_is_put_right)
{
    assert_contains(complaints_of("=30 78 00 8D 14 AF P"), "$03, $01, $00, which is a START");
}

TEST(a_display_of_nothing_but_noise_is_explained_as_a_blank_one_is)
{
    static const char *const cases[][2] = {
        {SET_UP "S 3C 40 FF P", "the display shows only noise: wrong address"},
        {SET_UP, "the display shows only noise: it is on, but nothing was written"},
        {SET_UP DRAW, ""},
        {SET_UP "S 78 00 A5 P", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ZilchBytes image = wires_program(wires_of(cases[i][0]));
        test_write("rom.bin", image.data, image.size);
        Run run = ZILCH("run", "rom.bin", "--machine", "oled", "--headless", "--frames", "9", "--noise");
        assert_contains(run.err, cases[i][1]);
        assert_int_equal(*run.err != '\0', *cases[i][1] != '\0');
    }
}

TEST(a_hazard_is_told_though_the_picture_shows)
{
    static const char *const cases[][3] = {
        {"S 78 40 =030 :1111111 :1 P", "both lines at once, SCL and SDA, from $00 to $03", "$00, $02, $03"},
        {"S 78 00 AD P", "no command $AD", "SH1106"},
        {"S 78 00 20 03 P", "$20 cannot take $03", "0, 1 or 2"},
        {"S 78 00 D6 01 P", "only on later chips", "leave it out"},
        {"S 78 00 26 00 00 00 07 00 FF 2F P " DRAW, "data was written while", "$2E"},
        {"S 78 00 2F 26 00 00 00 07 00 FF P", "a scroll was set up while", "$2E"},
        {"S 78 00 26 00 05 00 02 00 FF 2F P", "first page, 5, is after its last, 2", "first page, interval"},
        {"S 78 00 A3 20 40 29 00 00 00 07 01 2F P", "does not fit its area", "$A3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *text = complaints_of(test_format(SET_UP DRAW "%s", cases[i][0]));
        assert_one_warning(text, cases[i][1], cases[i][2]);
        assert_null(strstr(text, "blank"));
    }
}

TEST(a_program_that_goes_astray_is_told_where)
{
    // ld sp, $1000; push af; in a, ($FF); jp $0200
    const char *text =
        complaints((ZilchBytes){(const uint8_t *)"\x31\x00\x10\xF5\xDB\xFF\xC3\x00\x02", 9}, "1");
    assert_contains(text, "wrote to $0FFF, which is ROM");
    assert_contains(text, "the board has no input");
    assert_contains(text, "ran on to $0200, past the end of its 9 bytes\nzilch: note: ");
    assert_contains(text, "first at $0006");
}

TEST(a_short_run_may_only_need_more_frames)
{
    ZilchBytes slow = wires_program(wires_of("S 78 00 E3*100 8D 14 AF P " DRAW));
    assert_contains(complaints(slow, "2"), "may only need more frames");
    assert_string_equal(complaints(slow, "20"), "");
}
