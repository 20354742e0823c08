// HID report descriptors in their many shapes, and how pads steer with no config.sys.
#include "players/pi/portable/config.h"
#include "players/pi/portable/hid.h"
#include "players/pi/portable/xinput.h"
#include "tests/pi/usb_shapes.h"

#define PAD 0x05, 0x01, 0x09, 0x05, 0xA1, 0x01
#define KEYBOARD 0x05, 0x01, 0x09, 0x06, 0xA1, 0x01, 0x05, 0x07
#define END 0xC0
#define X 0x09, 0x30
#define Y 0x09, 0x31
#define HAT 0x09, 0x39
#define RANGE(min, max) 0x15, (uint8_t)(min), 0x25, max
#define FIELDS(count, size) 0x95, count, 0x75, size, 0x81, 0x02
#define ARRAY(count, size) 0x95, count, 0x75, size, 0x81, 0x00
#define PADDING(size) 0x95, 1, 0x75, size, 0x81, 0x03
#define BUTTONS(count) 0x05, 0x09, 0x19, 1, 0x29, count, RANGE(0, 1), FIELDS(count, 1)

#define PARSE(...) assert_true(hid_parse(&hid, BYTES_OF(__VA_ARGS__)))
#define HELD(...) held_after(BYTES_OF(__VA_ARGS__))

enum { U = ZILCH_BUTTON_UP, D = ZILCH_BUTTON_DOWN, L = ZILCH_BUTTON_LEFT, R = ZILCH_BUTTON_RIGHT };
enum { A = ZILCH_BUTTON_A, B = ZILCH_BUTTON_B, START = ZILCH_BUTTON_START, SELECT = ZILCH_BUTTON_SELECT };

static Hid hid;
static const Config defaults;

static uint8_t held_after(ZilchBytes report)
{
    hid_read_report(&hid, report);
    return config_apply(&defaults, &hid.pads[0]) | hid.keys;
}

TEST(axes_of_any_size_and_sign_steer_at_a_quarter_of_their_range)
{
    for (unsigned size = 2; size <= 32; size++) {
        for (int is_signed = 0; is_signed < 2; is_signed++) {
            int64_t span = INT64_C(1) << size, min = is_signed ? -span / 2 : 0, max = min + span - 1;
            uint8_t descriptor[] = {PAD, 0x17, 0, 0, 0, 0, 0x27, 0, 0, 0, 0, PADDING(3), Y, FIELDS(1, size),
                                    END};
            write_le32(descriptor + 7, (uint32_t)min);
            write_le32(descriptor + 12, (uint32_t)max);
            assert_true(hid_parse(&hid, (ZilchBytes){descriptor, sizeof descriptor}));
            const int64_t values[] = {min, min + span / 5, min + span / 3, min + span / 2, max - span / 5,
                                      max};
            const uint8_t expected[] = {U, U, 0, 0, D, D};
            for (size_t i = 0; i < COUNT_OF(values); i++) {
                uint8_t report[8];
                write_le64(report, (uint64_t)values[i] << 3 | 5);
                assert_int_equal(held_after((ZilchBytes){report, sizeof report}), expected[i]);
                assert_true(hid.pads[0].axes[0].value == values[i]);
            }
        }
    }
}

TEST(a_byte_steers_as_in_the_original_however_its_range_is_stated)
{
    const ZilchBytes descriptors[] = {
        BYTES_OF(PAD, X, Y, 0x26, 0xFF, 0x00, FIELDS(2, 8), END),
        BYTES_OF(PAD, X, Y, RANGE(0, 0xFF), FIELDS(2, 8), END),
        BYTES_OF(PAD, X, Y, 0x26, 0xFF, 0x03, FIELDS(2, 8), END),
        BYTES_OF(PAD, X, Y, FIELDS(2, 8)),
        BYTES_OF(PAD, 0x09, 0x33, 0x09, 0x34, FIELDS(2, 8), END),  // neither X nor Y
    };
    for (size_t i = 0; i < COUNT_OF(descriptors); i++) {
        assert_true(hid_parse(&hid, descriptors[i]));
        assert_int_equal(config_apply(&defaults, &hid.pads[0]), 0);
        assert_int_equal(HELD(63, 193), L | D);
        assert_int_equal(HELD(64, 192), 0);
    }
    PARSE(PAD, X, Y, RANGE(-1, 1), FIELDS(2, 2), END);
    assert_int_equal(HELD(0x0D), R | U);
    assert_int_equal(HELD(0), 0);
}

TEST(x_and_y_are_found_among_other_axes)
{
    PARSE(PAD, 0x09, 0x32, 0x09, 0x35, Y, X, FIELDS(4, 8), END);
    assert_int_equal(HELD(0, 0, 128, 255), R);
    PARSE(PAD, X, X, X, Y, FIELDS(5, 8), END);
    assert_int_equal(HELD(1, 128, 255, 255, 0), R | D);
    assert_int_equal(hid.pads[0].axis_count, 5);
    // A throttle alone does not steer a pad that has a hat.
    PARSE(PAD, 0x09, 0x36, FIELDS(1, 8), HAT, RANGE(0, 7), FIELDS(1, 8), END);
    assert_int_equal(HELD(0, 4), D);
}

TEST(hats_have_eight_points_or_four_and_a_centre)
{
    static const uint8_t compass[] = {U, U | R, R, D | R, D, D | L, L, U | L};
    static const uint8_t ranges[][2] = {{0, 7}, {1, 8}, {0, 8}, {0, 15}, {0, 3}, {1, 4}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        int min = ranges[i][0], step = ranges[i][1] < 7 ? 2 : 1;
        PARSE(PAD, PADDING(4), HAT, RANGE(min, ranges[i][1]), FIELDS(1, 4), END);
        for (int value = 0; value < 16; value++) {
            int point = (value - min) * step;
            assert_int_equal(HELD((uint8_t)(value << 4 | 2)), point >= 0 && point < 8 ? compass[point] : 0);
        }
    }
}

TEST(state_is_pushed_and_popped_and_usages_bring_their_own_pages)
{
    PARSE(PAD, RANGE(-127, 127), 0x95, 1, 0x75, 8, 0xA4, BUTTONS(8), 0xB4, X, 0x81, 0x02,  // pushed state
          0x06, 0x00, 0xFF, 0x0B, 0x31, 0x00, 0x01, 0x00, 0x81, 0x02,  // Y, on a vendor's page
          0xFE, 2, 0x10, 0x81, 0x02,                                   // a long item
          0x1B, 9, 0, 9, 0, 0x2B, 10, 0, 9, 0, FIELDS(2, 1), END);     // two more buttons
    assert_int_equal(HELD(0x02, 0x81, 0x7F, 0x02), A | L | D | START);
    // Of the names between delimiters only the first counts; and one item may mix pages.
    PARSE(PAD, 0xA9, 1, X, 0x09, 0x33, 0xA9, 0, Y, 0x05, 0x02, 0x09, 0xBB, FIELDS(3, 8), END);
    assert_int_equal(HELD(255, 0, 128), R | U);
}

TEST(each_report_changes_only_what_it_holds)
{
    PARSE(PAD, 0x85, 1, X, Y, FIELDS(2, 8), 0x85, 2, BUTTONS(10), 0xB1, 0x02, 0x85, 1, BUTTONS(2), END);
    assert_int_equal(hid_report_size(&hid, 1), 4);
    assert_int_equal(hid_report_size(&hid, 2), 3);
    assert_int_equal(HELD(1, 0, 128, 2), L);
    assert_int_equal(HELD(2, 1, 1), L | B | SELECT);
    assert_int_equal(hid.pads[0].buttons, 0x901);
    assert_int_equal(HELD(9, 255, 255), L | B | SELECT);
    assert_int_equal(HELD(1, 128), B | SELECT);
}

TEST(an_adapter_has_a_pad_for_each_socket)
{
    PARSE(PAD, 0x85, 1, BUTTONS(8), END, 0x05, 0x0C, 0x09, 0x01, 0xA1, 0x01, 0x85, 3, BUTTONS(8), END, PAD,
          END, PAD, 0x85, 2, BUTTONS(8), END);
    assert_int_equal(hid.pad_count, 2);
    assert_int_equal(HELD(2, 0x03), 0);
    assert_int_equal(hid.pads[1].buttons, 3);
    // With no tenth button, the last two are Select and Start.
    assert_int_equal(HELD(1, 0x80), START);
    assert_int_equal(HELD(1, 0x40), SELECT);
}

TEST(keyboards_list_their_keys_or_give_a_bit_to_each)
{
    PARSE(KEYBOARD, 0x85, 1, 0x19, 0, 0x2A, 0xFF, 0, RANGE(0, 0xFF), ARRAY(3, 8),  // a list
          0x85, 2, 0x19, 0x18, 0x29, 0x2F, RANGE(0, 1), FIELDS(24, 1), END);       // bits
    assert_int_equal(hid.pad_count, 0);
    assert_int_equal(HELD(1, 0x04, 0x52, 0x1B), U | A);
    assert_int_equal(HELD(1, 1, 1, 1), U | A);  // too many are down to tell
    assert_int_equal(HELD(2, 0x20, 0, 0x10), U | A | B | START);
    assert_int_equal(HELD(1, 0, 0, 0), B | START);
    hid_release(&hid);
    assert_int_equal(HELD(1, 0x29, 0, 0), SELECT);
}

TEST(other_devices_and_broken_descriptors_do_no_harm)
{
    assert_false(hid_parse(&hid, shape_mouse.interfaces[0].report_descriptor));
    assert_false(hid_parse(&hid, BYTES_OF(PAD, 0xB4, BUTTONS(8), END)));
    PARSE(PAD, BUTTONS(200), 0x05, 0x01, X, 0x97, 0xFF, 0xFF, 0xFF, 0xFF, 0x75, 32, 0x81, 0x02, 0x27, 1);
    assert_int_equal(hid.pads[0].button_count, PAD_MAX_BUTTONS);
    assert_int_equal(hid.pads[0].axis_count, PAD_MAX_AXES);
    assert_in_range(hid_report_size(&hid, 0), 1, HID_MAX_REPORT_SIZE);
    assert_int_equal(HELD(2), A);
}

TEST(an_xbox_pad_has_bytes_for_axes_and_triggers_for_buttons)
{
    Pad pad;
    xinput_init(&pad);
    xinput_read_report(&pad, XINPUT_360,
                       BYTES_OF(0, 20, 0, 0x80, 255, 9, 0, 0x80, 0xFF, 0x7F, 0, 0, 0, 0x80));
    xinput_read_report(&pad, XINPUT_360, BYTES_OF(1, 3, 2));
    const int64_t expected[] = {0, 0, 128, 255, 255, 9};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(pad.axes[i].value, expected[i]);
    }
    assert_int_equal(pad.buttons, 1 << 3 | 1 << 6);
    assert_int_equal(config_apply(&defaults, &pad), U | L | A);
    xinput_read_report(&pad, XINPUT_ONE,
                       BYTES_OF(0x20, 0, 1, 14, 0, 0x14, 0, 0, 0xFF, 3, 0, 0, 0, 0, 0, 0, 0, 0));
    assert_int_equal(pad.buttons, 1 << 4 | 1 << 7);
    assert_int_equal(config_apply(&defaults, &pad), L);
}
