// Pace and page flips against a model of the firmware that has a vertical sync, which QEMU's has not.
#include "players/pi/model/board_model.h"
#include "players/pi/portable/display.h"
#include "players/pi/portable/frame_loop.h"
#include "players/pi/portable/mailbox.h"
#include "tests/support/test.h"

enum { PITCH = 1088, PAGE_SIZE = PITCH * 384, SECONDS = 20 };

static struct Television {
    double hertz;  // 0 for no sync
    uint8_t *buffer;
    uint32_t row_on_show;
    uint64_t latest_refresh;
    unsigned flips, uneven_flips;  // that did not come one refresh after the last
} tv;
static unsigned frames;
static uint16_t picture[ZILCH_PICTURE_PITCH * ZILCH_SCREEN_HEIGHT];

static bool answer(void *context, uint32_t tag, uint32_t *values)
{
    (void)context;
    uint64_t refresh = (uint64_t)((double)board_microseconds() * tv.hertz / 1e6) + 1;
    if (tag == 0x40001) {
        tv.buffer = board_uncached(3 * PAGE_SIZE);
        values[0] = board_bus_address(tv.buffer);
        values[1] = 3 * PAGE_SIZE;
    } else if (tag == 0x40008) {
        values[0] = PITCH;
    } else if (tag == 0x48009 && tv.buffer) {
        assert_int_not_equal(values[1], tv.row_on_show);
        tv.row_on_show = values[1];
        tv.flips++;
        tv.uneven_flips += refresh != tv.latest_refresh + 1;
        tv.latest_refresh = refresh;
    } else if (tag == 0x4800E && tv.hertz > 0) {
        board_model_answer_at((uint64_t)((double)refresh * 1e6 / tv.hertz) + 1);
    }
    return true;
}

static void switch_on(double hertz)
{
    tv = (struct Television){.hertz = hertz};
    board_model_start((BoardModel){.answer = answer});
    assert_true(display_start());
}

static const uint16_t *run_frame(void)
{
    board_delay(2000 + frames++ % 7 * 1000);
    return picture;
}

static void play(double hertz)
{
    switch_on(hertz);
    frames = 0;
    FrameLoop loop = {.run_frame = run_frame};
    for (uint64_t start; (start = board_microseconds()) < SECONDS * 1000000ULL; board_delay(500)) {
        frame_loop_step(&loop);
        assert_in_range(board_microseconds() - start, 0, 8100);
    }
    assert_in_range(frames, SECONDS * 60 - 3, SECONDS * 60 + 3);
}

TEST(a_television_gets_one_new_frame_at_each_refresh)
{
    play(59.94);
    assert_in_range(tv.uneven_flips, 0, 1);
    assert_int_equal(tv.flips, frames);
}

TEST(the_game_keeps_its_speed_on_any_other_display)
{
    play(0);
    assert_int_equal(tv.flips, frames);
    play(75);
    play(50);
    assert_true(tv.flips >= SECONDS * 49);
    play(24);
    assert_contains(board_model_serial(), "the timer sets the pace");
}

TEST(a_pixel_is_four_dots_at_the_firmwares_pitch)
{
    switch_on(60);
    picture[191 * ZILCH_PICTURE_PITCH + 239] = 0x7FFF;
    display_show(picture);
    const uint8_t *dot = tv.buffer + (tv.row_on_show + 382) * PITCH + 2 * 478;
    assert_int_equal(read_le32(dot), 0xE71CFFDF);
    assert_int_equal(read_le32(dot + PITCH), 0x84109CD3);
}

TEST(a_firmware_that_is_silent_or_refuses_does_not_stop_the_kernel)
{
    board_model_start((BoardModel){0});
    assert_false(display_start());
    display_show(picture);
    board_model_answer_at(UINT64_MAX);
    assert_int_equal(mailbox_clock_rate(MAILBOX_CLOCK_ARM), 0);
    assert_in_range(board_microseconds(), 2000000, 5000000);
}
