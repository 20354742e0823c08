// The SSD1306, from the wires to the glass, against docs/oled.md.
#include "tests/oled/wires.h"

static ZilchOled *board;

static void switch_on(const char *words)
{
    board = wires_board((ZilchBytes){(const uint8_t *)"\x76", 1}, (ZilchOledConfig){0});
    wires_send(board, words);
}

static void command(const char *bytes)
{
    wires_send(board, test_format("S 78 00 %s P", bytes));
}

static void data(const char *bytes)
{
    wires_send(board, test_format("S 78 40 %s P", bytes));
}

static void run_frames(int count)
{
    while (count-- > 0) {
        zilch_oled_run_frame(board, false);
    }
}

// The lit pixels as "x,y", row by row; of many, only their number.
static const char *lit(void)
{
    const uint16_t *picture = zilch_oled_picture(board);
    const char *list = "";
    int count = 0;
    for (int y = 0; y < ZILCH_OLED_HEIGHT; y++) {
        for (int x = 0; x < ZILCH_OLED_WIDTH; x++) {
            uint16_t pixel = picture[y * ZILCH_PICTURE_PITCH + x];
            assert_true(pixel == 0 || pixel == 0x7FFF);
            if (pixel && count++ < 10) {
                list = test_format("%s%s%d,%d", list, *list ? " " : "", x, y);
            }
        }
    }
    return count > 10 ? test_format("%d", count) : list;
}

#define assert_lit(expected) assert_string_equal(lit(), expected)

// ---- The wires

TEST(only_its_own_address_is_heard)
{
    switch_on(SET_UP "S 7A 40 01 P S 79 40 01 P S 3C 78 40 01 P 78 40 01 P");
    assert_lit("");
    wires_send(board, "S 7A 40 01 S 78 40 02 P");
    assert_lit("0,1");

    board = wires_board((ZilchBytes){0}, (ZilchOledConfig){.address_strap = true});
    wires_send(board, "S 7A 00 A1 C8 8D 14 AF P S 78 40 01 P S 7A 40 04 P");
    assert_lit("0,2");
}

TEST(a_start_or_a_stop_drops_part_of_a_byte)
{
    switch_on(SET_UP "S 78 40 01 :1111111 P S 78 40 :111 S 78 40 02 P");
    assert_lit("0,0 1,1");
}

TEST(with_co_set_one_byte_follows_each_control_byte)
{
    switch_on(SET_UP "S 78 C0 01 80 B2 C0 01 80 21 80 09 80 7F 40 80 C0 P");
    assert_lit("0,0 1,16 10,22 9,23 10,23");
}

TEST(a_half_received_command_outlasts_a_stop)
{
    switch_on(SET_UP "S 78 00 21 P S 78 00 05 P S 78 80 06 P S 78 00 22 03 S 78 00 03 P");
    data("01 01 02");
    assert_lit("6,24 5,25");
}

TEST(moving_both_lines_is_a_clock_edge_with_the_new_sda)
{
    switch_on(SET_UP "S 78 40 =03 =21 =03 =0 :00000 :1 P");
    assert_lit("0,5 0,7");
}

// ---- Addressing

TEST(horizontal_mode_wraps_in_its_window)
{
    switch_on(SET_UP);
    command("21 0A 0B 22 02 03");
    data("01 01 01 01 02");
    assert_lit("11,16 10,17 10,24 11,24");
}

TEST(vertical_mode_wraps_in_its_window)
{
    switch_on(SET_UP);
    command("20 01 21 0A 0B 22 02 03");
    data("01 02 04 08 10");
    assert_lit("11,18 10,20 10,25 11,27");
}

TEST(page_mode_is_the_first_and_wraps_to_its_start_column)
{
    switch_on("S 78 00 A1 C8 8D 14 AF B5 0E 17 P");
    data("01 01 02");
    assert_lit("127,40 126,41");
    command("20 03");
    data("00 04");
    assert_lit("126,42");
}

TEST(pointer_commands_act_in_every_mode)
{
    switch_on(SET_UP);
    command("B1 0F 17");
    data("01 01");
    command("20 02 21 04 05 22 06 06");
    data("01");
    assert_lit("127,8 0,16 4,48");
}

// ---- From RAM to glass

TEST(the_glass_is_dark_without_both_the_display_and_the_pump)
{
    switch_on("S 78 40 01 P S 78 00 A5 AF P");
    assert_lit("");
    command("AE 8D 14");
    assert_lit("");
    command("A4 AF");
    assert_lit("127,63");
    command("8D 10");
    assert_lit("");
}

TEST(the_remap_acts_on_writing_and_the_scan_at_once)
{
    switch_on(SET_UP "S 78 40 01 P");
    command("A0");
    data("02");
    assert_lit("0,0 126,1");
    command("C0");
    assert_lit("126,62 0,63");
}

TEST(start_line_offset_and_multiplex_move_the_rows)
{
    static const char *const cases[][2] = {
        {"43", "0,5"},        {"4A", "0,62"},    {"D3 03", "0,5"},     {"D3 03 42", "0,3"},
        {"C0 D3 03", "0,58"}, {"A8 1F", "0,40"}, {"A8 1F C0", "0,55"}, {"A8 1F D3 04", "0,36"},
        {"A8 0F 4A", ""},     {"A8 0E", "0,8"},  {"DA 02", "0,16"},    {"DA 02 A8 1F", "0,17"},
        {"DA 32", "0,9"},     {"DA 22", "0,17"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        switch_on(SET_UP "S 78 00 B1 P S 78 40 01 P");
        command(cases[i][0]);
        assert_string_equal(test_format("%s: %s", cases[i][0], lit()),
                            test_format("%s: %s", cases[i][0], cases[i][1]));
    }
}

TEST(lighting_all_overrides_inversion_but_not_the_multiplex)
{
    switch_on(SET_UP "S 78 40 01 P");
    command("A7");
    assert_lit("8191");
    command("A5");
    assert_lit("8192");
    command("A8 0F");
    assert_lit("2048");
    command("A4 A6 A8 3F");
    assert_lit("0,0");
}

TEST(every_command_takes_its_arguments)
{
    static const char *const commands[] = {
        "23 A7", "D6 A7",   "81 A7",   "D5 A7",   "D9 A7",   "DB A7",   "A3 A7 A7", "E3",
        "FF",    "26 A7*6", "27 A7*6", "29 A7*5", "2A A7*5", "2C A7*6", "2D A7*6",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        switch_on(SET_UP);
        command(test_format("%s B1", commands[i]));
        data("01");
        assert_lit("0,8");
    }
}

TEST(noise_is_the_same_each_time)
{
    uint32_t checksums[2];
    for (int i = 0; i < 2; i++) {
        board = wires_board((ZilchBytes){0}, (ZilchOledConfig){.noise = true});
        wires_send(board, SET_UP);
        assert_in_range(strtol(lit(), NULL, 10), 3800, 4400);
        checksums[i] = test_crc32(zilch_oled_picture(board), ZILCH_OLED_HEIGHT * ZILCH_PICTURE_PITCH * 2);
    }
    assert_int_equal(checksums[0], checksums[1]);
}

// ---- Scrolling. Ten seconds hold 1,070 refreshes at first: 370,000 / (54 * 64) a second.

TEST(each_interval_scrolls_at_its_rate)
{
    static const int refreshes[] = {5, 64, 128, 256, 3, 4, 25, 2};
    for (int code = 0; code < 8; code++) {
        switch_on(SET_UP "S 78 40 01 P");
        command(test_format("26 00 00 %02X 00 00 FF 2F", code));
        run_frames(600);
        assert_lit(test_format("%d,0", 1070 / refreshes[code] % 128));
    }
}

TEST(the_divider_the_phases_and_the_rows_set_the_rate)
{
    switch_on(SET_UP "S 78 40 01 P");
    command("D5 81 D9 F1 A8 1F 26 00 00 00 00 00 FF 2F");
    run_frames(60);
    assert_lit(test_format("%d,32", 370000 / (2 * 66 * 32) / 5));
}

TEST(a_scroll_rotates_its_pages_in_ram)
{
    switch_on(SET_UP "S 78 40 01 P S 78 00 B1 00 P S 78 40 01 P");
    command("26 00 00 07 07 00 FF 27 00 01 06 01 00 FF");
    run_frames(60);
    assert_lit("0,0 0,8");
    command("2F");
    run_frames(60);
    command("2E");
    run_frames(60);
    assert_lit("0,0 124,8");
}

TEST(right_is_toward_higher_columns_without_the_remap_too)
{
    switch_on("S 78 00 8D 14 AF P S 78 40 01 P");
    command("26 00 00 06 00 00 FF 2F");
    run_frames(60);
    assert_lit("123,63");
}

TEST(a_vertical_scroll_wraps_within_its_area)
{
    switch_on(SET_UP "S 78 40 01 P S 78 00 B1 00 P S 78 40 04 P S 78 00 B7 00 P S 78 40 01 P");
    command("A3 08 10 29 00 01 06 01 03 2F");
    run_frames(60);
    assert_lit("0,0 4,14 0,56");
    command("2E");
    assert_lit("0,0 4,10 0,56");
}
