// Pads as the game gets them, through the USB driver and a model of the controller.
#include "players/pi/input.h"
#include "players/pi/model/board_model.h"
#include "players/pi/portable/serial.h"
#include "tests/pi/usb_model.h"

enum {
    ONE_WAY = ZILCH_BUTTON_UP | ZILCH_BUTTON_RIGHT | ZILCH_BUTTON_A | ZILCH_BUTTON_SELECT,
    OTHER_WAY = ZILCH_BUTTON_DOWN | ZILCH_BUTTON_LEFT | ZILCH_BUTTON_B | ZILCH_BUTTON_START,
    SECOND = ZILCH_FRAME_RATE,
    FRAME_TIME = 1000000 / ZILCH_FRAME_RATE,
    LONGEST_POLL = 1200,
};

static UsbModel *model;
static bool has_no_idle_time;

static void start(const char *config_sys)
{
    model = usb_model_start();
    has_no_idle_time = false;
    input_init((ZilchBytes){(const uint8_t *)config_sys, strlen(config_sys)});
}

// As the kernel does it, where the game takes 5 ms of a frame. Returns the last frame's buttons.
static uint8_t run(unsigned frames)
{
    uint8_t buttons = 0;
    for (unsigned i = 0; i < frames; i++) {
        uint64_t begun = board_microseconds();
        buttons = input_take_buttons();
        assert_in_range(board_microseconds() - begun, 0, LONGEST_POLL);
        board_delay(has_no_idle_time ? FRAME_TIME : 5000);
        for (uint64_t now; (now = board_microseconds()) < begun + FRAME_TIME; board_delay(125)) {
            input_poll();
            assert_in_range(board_microseconds() - now, 0, LONGEST_POLL);
        }
        serial_pump();
    }
    return buttons;
}

static void assert_plays(ModelDevice *device)
{
    static const uint8_t turns[] = {ONE_WAY, 0, OTHER_WAY, ZILCH_BUTTON_UP | ZILCH_BUTTON_LEFT, 0};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        usb_model_hold(device, turns[i]);
        assert_int_equal(run(has_no_idle_time ? 6 : 3), turns[i]);
    }
}

static void plug_play_unplug(ModelDevice *hub, unsigned port, const UsbShape *shape)
{
    ModelDevice *device = usb_model_plug(hub, port, shape);
    assert_int_equal(run(has_no_idle_time ? 15 * SECOND : 2 * SECOND), 0);
    assert_plays(device);
    assert_int_equal(device->resets, 1);
    usb_model_hold(device, ONE_WAY);
    assert_int_equal(run(6), ONE_WAY);
    usb_model_unplug(device);
    assert_int_equal(run(12), 0);
}

TEST(every_shape_plays_directly_and_behind_hubs)
{
    for (const UsbShape *const *shape = shapes_that_play; *shape; shape++) {
        start("");
        plug_play_unplug(NULL, 0, *shape);
        assert_int_equal(model->splits, 0);
        ModelDevice *hub = usb_model_plug(NULL, 0, &shape_fast_hub);
        plug_play_unplug(hub, 3, *shape);
        assert_int_equal(model->splits > 0, (*shape)->speed != USB_HIGH_SPEED);
        plug_play_unplug(usb_model_plug(hub, 7, &shape_fast_hub), 2, *shape);
        if ((*shape)->speed != USB_HIGH_SPEED) {
            plug_play_unplug(usb_model_plug(hub, 5, &shape_slow_hub), 1, *shape);
        }
        if ((*shape)->speed == USB_FULL_SPEED) {
            usb_model_unplug(hub);
            plug_play_unplug(usb_model_plug(NULL, 0, &shape_slow_hub), 4, *shape);
        }
    }
}

TEST(a_low_speed_device_on_a_full_speed_port_is_explained_and_spoils_nothing)
{
    start("");
    ModelDevice *hub = usb_model_plug(NULL, 0, &shape_slow_hub);
    ModelDevice *slow = usb_model_plug(hub, 1, &shape_cheap), *pad = usb_model_plug(hub, 2, &shape_hat);
    run(5 * SECOND);
    assert_contains(board_model_serial(), "cannot work on this USB 1.1 hub");
    assert_int_equal(slow->resets, 1);
    assert_plays(pad);
    usb_model_unplug(pad);
    plug_play_unplug(hub, 1, &shape_plain);
}

TEST(one_poll_a_frame_is_enough)
{
    start("");
    has_no_idle_time = true;
    plug_play_unplug(NULL, 0, &shape_long);
    plug_play_unplug(usb_model_plug(NULL, 0, &shape_fast_hub), 1, &shape_cheap);
}

TEST(a_full_hub_has_its_pads_found_among_the_rest)
{
    start("");
    ModelDevice *hub = usb_model_plug(NULL, 0, &shape_fast_hub);
    usb_model_plug(hub, 1, &shape_plain)->is_deaf = true;
    usb_model_plug(hub, 2, &shape_mouse);
    ModelDevice *disk = usb_model_plug(hub, 3, &shape_disk), *first = usb_model_plug(hub, 4, &shape_hat);
    ModelDevice *second = usb_model_plug(hub, 5, &shape_xbox_360),
                *keys = usb_model_plug(hub, 6, &shape_keyboard);
    ModelDevice *dawdler = usb_model_plug(hub, 7, &shape_fast);
    dawdler->puts_off = true;
    run(3 * SECOND);
    assert_plays(first);
    assert_plays(second);
    assert_false(disk->is_configured);
    assert_contains(board_model_serial(), "USB device 1209:000a is no pad or keyboard");

    // The last pad to be pressed is the one that counts, and the keyboard adds to it.
    usb_model_hold(second, ZILCH_BUTTON_LEFT);
    usb_model_hold(keys, ZILCH_BUTTON_START);
    assert_int_equal(run(3), ZILCH_BUTTON_LEFT | ZILCH_BUTTON_START);
    usb_model_hold(first, ZILCH_BUTTON_A);
    assert_int_equal(run(3), ZILCH_BUTTON_A | ZILCH_BUTTON_START);

    run(12 * SECOND);
    assert_int_equal(dawdler->resets, 4);
    usb_model_unplug(hub);
    assert_int_equal(run(3), 0);
}

TEST(a_device_may_be_pulled_out_at_any_moment)
{
    for (int place = 0; place < 2; place++) {
        start("");
        ModelDevice *hub = place ? usb_model_plug(NULL, 0, &shape_fast_hub) : NULL;
        for (unsigned frames = 0; frames < 45; frames++) {
            ModelDevice *device = usb_model_plug(hub, 1, &shape_cheap);
            run(frames);
            usb_model_unplug(device);
            run(frames % 3);
            device = usb_model_plug(hub, 1, &shape_hat);
            run(2 * SECOND);
            assert_plays(device);
            usb_model_unplug(device);
        }
    }
}

TEST(a_pad_gets_over_stalls_and_lost_packets)
{
    for (int place = 0; place < 2; place++) {
        start("");
        ModelDevice *pad =
            usb_model_plug(place ? usb_model_plug(NULL, 0, &shape_fast_hub) : NULL, 1, &shape_plain);
        pad->dropouts = 4;  // more than one request can bear
        run(3 * SECOND);
        assert_int_equal(pad->resets, 2);
        assert_plays(pad);
        pad->is_halted = true;
        run(10);
        assert_plays(pad);

        usb_model_hold(pad, ONE_WAY);
        run(3);
        pad->dropouts = 3;
        assert_int_equal(run(10), ONE_WAY);
        pad->is_deaf = true;
        assert_int_equal(run(10), 0);
        pad->is_deaf = false;
        assert_plays(pad);
    }
}

TEST(xbox_pads_are_greeted)
{
    static const uint8_t greeting[] = {5, 0x20, 1, 1, 0, 10, 0x20, 2, 3, 0, 1, 0x14, 6, 0x20, 3, 2, 1, 0};
    start("");
    ModelDevice *hub = usb_model_plug(NULL, 0, &shape_fast_hub);
    ModelDevice *old = usb_model_plug(hub, 1, &shape_xbox_360),
                *new = usb_model_plug(hub, 2, &shape_xbox_one);
    run(2 * SECOND);
    assert_int_equal(old->received_size, 3);
    assert_memory_equal(old->received, "\x01\x03\x02", 3);
    assert_int_equal(new->received_size, sizeof greeting);
    assert_memory_equal(new->received, greeting, sizeof greeting);

    usb_model_hold(new, ONE_WAY);
    new->report[0] = 0x02;  // it announces itself
    assert_int_equal(run(10), 0);
    assert_int_equal(new->received_size, 2 * sizeof greeting);

    usb_model_hold(new, 0);
    memcpy(new->report, (uint8_t[]){0x07, 0x30, 42}, 3);  // its logo is pressed
    run(3);
    assert_int_equal(new->received_size, 2 * sizeof greeting + 13);
    assert_memory_equal(new->received + 2 * sizeof greeting, "\x01\x20\x2A\x09\x00\x07\x20\x02", 8);
}

TEST(a_tap_between_two_frames_reaches_the_game)
{
    start("");
    ModelDevice *pad = usb_model_plug(NULL, 0, &shape_plain);
    run(SECOND);
    for (int i = 0; i < 100; i++, board_delay(125)) {
        if (i % 50 == 0) {
            usb_model_hold(pad, i == 0 ? ZILCH_BUTTON_A : 0);
        }
        input_poll();
    }
    assert_int_equal(run(1), ZILCH_BUTTON_A);
    assert_int_equal(run(1), 0);
}

TEST(the_gpio_pad_counts_while_there_is_no_usb_pad)
{
    static const int pins[8] = {25, 24, 23, 4, 6, 26, 5, 22};  // from ZILCH_BUTTON_B up
    start("");
    model->gpio_levels = 0;
    assert_int_equal(run(1), 0);
    for (int i = 0; i < 8; i++) {
        model->gpio_levels = ~(1U << pins[i]);
        assert_int_equal(run(1), 1 << i);
    }
    model->gpio_levels = ~(1U << 6 | 1U << 26 | 1U << 24);
    assert_int_equal(run(1), ZILCH_BUTTON_UP);

    model->gpio_levels = ~(1U << 24);
    ModelDevice *pad = usb_model_plug(NULL, 0, &shape_plain);
    assert_int_equal(run(SECOND), 0);
    usb_model_unplug(pad);
    assert_int_equal(run(1), ZILCH_BUTTON_A);
}

TEST(a_controller_that_does_not_answer_holds_nothing_up)
{
    start("");
    model->is_dead = true;
    ModelDevice *pad = usb_model_plug(NULL, 0, &shape_plain);
    run(SECOND);
    assert_contains(board_model_serial(), "the controller does not answer");
    model->is_dead = false;
    run(6 * SECOND);
    assert_plays(pad);
}

TEST(the_tester_names_what_is_held)
{
    start("tester\nB HAT_0 LEFT");
    assert_true(input_wants_tester());
    assert_null(input_config_mistakes());
    assert_contains(input_tester_text(), "There is no USB pad");
    ModelDevice *pad = usb_model_plug(NULL, 0, &shape_hat);
    run(SECOND);
    assert_contains(input_tester_text(), "AXIS_0 ?");
    usb_model_hold(pad, ZILCH_BUTTON_DOWN | ZILCH_BUTTON_LEFT | ZILCH_BUTTON_A | ZILCH_BUTTON_START);
    run(3);
    assert_string_equal(input_tester_text(), "Pad tester\n"
                                             "The game gets: DOWN LEFT START A B\n\n"
                                             "USB pad 1209:0003, with 12 buttons\n"
                                             "BUTTON_1 BUTTON_9 \n\n"
                                             "HAT_0 DOWN LEFT\n"
                                             "AXIS_0 768    AXIS_1 -512\n");
}
