// The OLED board's template and library, and what `zilch build` makes of such a project.
#include <stdlib.h>

#include "tests/support/test.h"
#include "tools/assets/rom_image.h"

// The game's variables.
enum {
    CACTUS_X = 0x8400,
    JUMPING,
    TIMER,
    OVER,
    FRAMES,
    SPEED,
    SCORE = 0x840B,
    BEST = 0x840D,
    CANVAS = 0x9000
};
enum { ORIGINAL_FRAME_CYCLES = 255925 };

static ZilchOled *switch_on(const char *path, ZilchOledConfig config)
{
    return zilch_oled_init(test_keep(malloc(zilch_oled_size())), test_read(path), config);
}

static ZilchOled *start_game(void)
{
    assert_succeeded(ZILCH("new", "dino", "--template", "oled"));
    assert_succeeded(ZILCH("build", "dino"));
    return switch_on("dino/build/game.bin", (ZilchOledConfig){.noise = true});
}

static void run_frames(ZilchOled *board, int count, bool button)
{
    while (count-- > 0) {
        zilch_oled_run_frame(board, button);
    }
}

static void assert_shows_canvas(ZilchOled *board)
{
    const uint16_t *picture = zilch_oled_picture(board);
    for (int y = 0; y < ZILCH_OLED_HEIGHT; y++) {
        for (int x = 0; x < ZILCH_OLED_WIDTH; x++) {
            bool is_lit = zilch_oled_peek(board, (uint16_t)(CANVAS + y / 8 * 256 + x)) >> y % 8 & 1;
            if (is_lit != (picture[y * ZILCH_PICTURE_PITCH + x] != 0)) {
                fail_msg("the display differs from the canvas at %d, %d", x, y);
            }
        }
    }
}

static bool wants_to_jump(const ZilchOled *board)
{
    unsigned x = zilch_oled_peek(board, CACTUS_X);
    return x > 30 && x < 28 + 7u * zilch_oled_peek(board, SPEED);
}

TEST(the_template_passes_its_own_test_whatever_ram_holds_at_first)
{
    assert_succeeded(ZILCH("new", "dino", "--template", "oled"));
    assert_contains(ZILCH("test", "dino").out, "1 of 1 test passed");
    assert_contains(ZILCH("test", "dino", "--noise").out, "1 of 1 test passed");
}

TEST(a_good_player_scores_at_an_even_pace_and_can_start_again)
{
    enum { SECONDS = 70 };
    ZilchOled *board = start_game();
    run_frames(board, ZILCH_FRAME_RATE, false);
    for (int second = 0; second < SECONDS; second++) {
        uint8_t before = zilch_oled_peek(board, FRAMES);
        for (int frame = 0; frame < ZILCH_FRAME_RATE; frame++) {
            zilch_oled_run_frame(board, wants_to_jump(board));
        }
        uint8_t drawn = zilch_oled_peek(board, FRAMES) - before;
        assert_in_range(drawn, 4 * ZILCH_OLED_CLOCK_RATE / ORIGINAL_FRAME_CYCLES + 2, 27);
    }
    assert_false(zilch_oled_peek(board, OVER));
    assert_int_equal(zilch_oled_peek(board, SPEED), 6);

    // Nothing is left behind on the display, though only rectangles were sent.
    run_frames(board, 4 * ZILCH_FRAME_RATE, false);
    assert_true(zilch_oled_peek(board, OVER));
    assert_shows_canvas(board);
    uint8_t score = zilch_oled_peek(board, SCORE);
    assert_in_range(score, 0x40, 0x59);

    run_frames(board, 1, true);
    run_frames(board, 40, false);
    assert_false(zilch_oled_peek(board, OVER));
    assert_int_equal(zilch_oled_peek(board, SCORE), 0);
    assert_int_equal(zilch_oled_peek(board, BEST), score);
}

TEST(a_button_that_is_held_neither_stops_the_game_nor_starts_another)
{
    ZilchOled *board = start_game();
    run_frames(board, ZILCH_FRAME_RATE, true);
    uint8_t x = zilch_oled_peek(board, CACTUS_X);
    run_frames(board, 6, true);
    assert_in_range(zilch_oled_peek(board, CACTUS_X), x - 9, x - 6);
    for (int i = 0; i < 60 && !zilch_oled_peek(board, OVER); i++) {
        run_frames(board, 30, true);
    }
    run_frames(board, 2 * ZILCH_FRAME_RATE, true);
    assert_true(zilch_oled_peek(board, OVER));
    assert_shows_canvas(board);
}

static void hear_data(void *heard, const ZilchOledEvent *event)
{
    if (event->kind == ZILCH_OLED_DATA || event->kind == ZILCH_OLED_STOP) {
        buffer_append_u8(heard, event->value);
    }
}

TEST(the_library_sends_every_byte_and_never_moves_both_lines)
{
    test_write_text(
        "all.asm",
        "#define OLED_ADDRESS $3D\n    ld sp, 0\n    i2c_init()\n    ld a, $40\n    oled_begin()\n"
        "    ld b, 0\nnext:\n    ld a, b\n    i2c_write()\n    djnz next\n    i2c_stop()\n    halt\n"
        "#include \"oled.asm\"\n");
    assert_succeeded(ZILCH("vgsasm", "all.asm"));
    ZilchOled *board = switch_on("all.bin", (ZilchOledConfig){.address_strap = true});
    Buffer heard = {0};
    zilch_oled_listen(board, (ZilchOledListener){hear_data, &heard});
    run_frames(board, 10, false);
    assert_int_equal(heard.size, 256 + 1);  // and a STOP, which drops no bit
    for (size_t i = 0; i < heard.size; i++) {
        assert_int_equal(heard.data[i], -i & 0xFF);
    }
    ZilchOledFindings findings;
    zilch_oled_examine(board, &findings);
    assert_int_equal(findings.clues[ZILCH_CLUE_BOTH_MOVED].count, 0);
    buffer_free(&heard);
}

static void assert_holds(const char *path, ZilchBytes image)
{
    Buffer read = {0};
    Diagnostics diag = {0};
    assert_true(rom_image_read(path, &read, &diag));
    assert_int_equal(read.size, image.size);
    assert_memory_equal(read.data, image.data, image.size);
    buffer_free(&read);
}

TEST(a_build_gives_every_form_and_refuses_what_the_board_cannot_hold)
{
    start_game();
    ZilchBytes image = test_read("dino/build/game.bin");
    test_write_text("dino/src/more.asm", "org $400\n    nop\n");
    assert_refused(ZILCH("build", "dino"), "more.asm:2:");
    assert_refused(ZILCH("build", "dino"), "1 byte too big");
    assert_holds("dino/build/game.bin", image);
    assert_holds("dino/build/game.ihx", image);
    assert_holds("dino/build/z80_rom.h", image);
    assert_holds("dino/build/nano_rom/z80_rom.h", image);

    test_write_text("dino/zilch.json", "{\"format\": 1, \"machine\": \"oled-32k\"}");
    test_write_text("dino/src/more.asm", "org $7FFF\n    db 7\n");
    assert_contains(ZILCH("build", "dino").out, "32768 of 32768 bytes");
    assert_int_equal(test_read("dino/build/game.bin").data[0x7FFF], 7);
    test_write_text("dino/src/more.asm", "#section Far\n    nop\n#endsection\n");
    assert_refused(ZILCH("build", "dino"), "no banks");
    test_write_text("dino/src/more.c", "");
    assert_refused(ZILCH("build", "dino"), "written in assembly");
}
