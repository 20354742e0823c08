// The overlay, its font, and the button latch.
#include "players/common/overlay.h"

#include "base/font.h"
#include "players/common/button_latch.h"
#include "tests/support/test.h"

enum { PIXELS = ZILCH_PICTURE_PITCH * ZILCH_SCREEN_HEIGHT };

static uint16_t *new_picture(void)
{
    return test_keep(memory_new(PIXELS, sizeof(uint16_t)));
}

static uint32_t draw_messages(Overlay *overlay, double now)
{
    uint16_t *picture = new_picture();
    overlay_draw_messages(overlay, picture, now);
    return test_crc32(picture, PIXELS * sizeof *picture);
}

TEST(no_two_characters_look_alike)
{
    uint32_t looks[0x80];
    for (int code = ' '; code < 0x80; code++) {
        uint16_t *picture = new_picture();
        font_draw(canvas_of_picture(picture), 0, 0, &(char){(char)code}, 1, 1);
        looks[code] = test_crc32(picture, FONT_HEIGHT * ZILCH_PICTURE_PITCH * sizeof *picture);
        for (int other = ' '; other < code; other++) {
            assert_int_not_equal(looks[code], looks[other]);
        }
    }
    assert_int_equal(font_width("\346\227\245", 3), font_width("\177", 1));
}

TEST(a_warning_outlasts_news_and_is_not_crowded_out)
{
    Overlay overlay = {0}, warning = {0}, empty = {0};
    overlay_say(&warning, OVERLAY_WARNING, "Not saved", 0);
    overlay_say(&overlay, OVERLAY_WARNING, "Not saved", 0);
    for (unsigned i = 0; i < 10; i++) {
        overlay_say(&overlay, OVERLAY_NEWS, test_format("News %u", i), 0);
        overlay_show_meter(&overlay, "Music", i * 10, 0);
    }
    assert_int_not_equal(draw_messages(&overlay, 1), draw_messages(&warning, 1));
    assert_int_equal(draw_messages(&overlay, 5), draw_messages(&warning, 5));
    assert_int_not_equal(draw_messages(&overlay, 5), draw_messages(&empty, 5));
    assert_int_equal(draw_messages(&overlay, 9), draw_messages(&empty, 9));
}

TEST(any_text_stays_within_the_picture)
{
    uint64_t seed = 1;
    uint16_t *picture = new_picture();
    Overlay overlay = {0};
    for (int round = 0; round < 60; round++) {
        char text[400] = {0};
        for (uint32_t i = 0, length = random_below(&seed, sizeof text); i < length; i++) {
            text[i] = (char)(round % 2 ? 'W' : 1 + random_below(&seed, 255));
        }
        OverlayRow rows[8] = {0};
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            rows[i].label = text;
            memcpy(rows[i].keys, text, sizeof rows[i].keys - 1);
        }
        overlay_say(&overlay, OVERLAY_NEWS, text, 0);
        overlay_draw_messages(&overlay, picture, 0);
        overlay_draw_badge(picture, text);
        overlay_draw_sheet(picture, &(OverlaySheet){text, text, rows, 8, rows, 8, text, text});
    }
    for (int i = 0; i < PIXELS; i++) {
        int x = i % ZILCH_PICTURE_PITCH, y = i / ZILCH_PICTURE_PITCH;
        bool is_edge = x == 0 || y == 0 || x >= ZILCH_SCREEN_WIDTH - 1 || y == ZILCH_SCREEN_HEIGHT - 1;
        assert_false(is_edge && picture[i]);
    }
}

TEST(the_game_sees_taps_and_releases_shorter_than_a_frame)
{
    enum { A = ZILCH_BUTTON_A, UP = ZILCH_BUTTON_UP };
    ButtonLatch latch = {0};
    button_latch_set(&latch, UP);
    assert_int_equal(button_latch_take(&latch), UP);
    // Up is let go and pressed again, and A is tapped twice.
    const uint8_t changes[] = {0, UP, UP | A, UP, UP | A, UP}, frames[] = {A, UP, UP | A, UP, UP};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        button_latch_set(&latch, changes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        assert_int_equal(button_latch_take(&latch), frames[i]);
    }
}

TEST(the_latch_soon_catches_up_with_any_number_of_changes)
{
    ButtonLatch latch = {0};
    for (int i = 1; i <= 1001; i++) {
        button_latch_set(&latch, (uint8_t)i);
    }
    for (int frame = 1; frame < 10; frame++) {
        uint8_t buttons = button_latch_take(&latch);
        assert_true(frame < 4 || buttons == (uint8_t)1001);
    }
}
