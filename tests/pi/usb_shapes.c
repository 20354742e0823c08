#include "tests/pi/usb_shapes.h"

#define DESCRIPTOR(bytes) .report_descriptor = {bytes, sizeof(bytes)}

enum {
    UP = ZILCH_BUTTON_UP,
    DOWN = ZILCH_BUTTON_DOWN,
    LEFT = ZILCH_BUTTON_LEFT,
    RIGHT = ZILCH_BUTTON_RIGHT,
    HID = 0x030000,
};

static unsigned bit_if(uint8_t buttons, uint8_t button, unsigned bit)
{
    return buttons & button ? 1U << bit : 0;
}

static unsigned usual_buttons(uint8_t held)
{
    return bit_if(held, ZILCH_BUTTON_B, 0) | bit_if(held, ZILCH_BUTTON_A, 1) |
           bit_if(held, ZILCH_BUTTON_SELECT, 8) | bit_if(held, ZILCH_BUTTON_START, 9);
}

// From 0 to `max`.
static unsigned axis(uint8_t held, uint8_t low, uint8_t high, unsigned max)
{
    return held & low ? 0 : held & high ? max : max / 2;
}

// clang-format off
static const uint8_t plain[] = {
    0x05, 0x01, 0x09, 0x05, 0xA1, 0x01,
    0x09, 0x30, 0x09, 0x31, 0x15, 0x00, 0x26, 0xFF, 0x00, 0x75, 0x08, 0x95, 0x02, 0x81, 0x02,  // X, Y
    0x05, 0x09, 0x19, 0x01, 0x29, 0x0A, 0x25, 0x01, 0x75, 0x01, 0x95, 0x0A, 0x81, 0x02,        // buttons
    0x95, 0x06, 0x81, 0x01, 0xC0};

static const uint8_t cheap[] = {
    0x05, 0x01, 0x09, 0x04, 0xA1, 0x01, 0xA1, 0x02, 0x75, 0x08, 0x95, 0x05, 0x15, 0x00, 0x25, 0xFF,
    0x09, 0x30, 0x09, 0x30, 0x09, 0x30, 0x09, 0x30, 0x09, 0x31, 0x81, 0x02,              // X, X, X, X, Y
    0x75, 0x04, 0x95, 0x01, 0x25, 0x07, 0x09, 0x00, 0x81, 0x42,                          // a nameless nibble
    0x75, 0x01, 0x95, 0x0A, 0x25, 0x01, 0x05, 0x09, 0x19, 0x01, 0x29, 0x0A, 0x81, 0x02,  // buttons
    0x06, 0x00, 0xFF, 0x09, 0x01, 0x81, 0x02, 0xC0,                                      // the vendor's
    0xA1, 0x02, 0x75, 0x08, 0x95, 0x04, 0x09, 0x02, 0x91, 0x02, 0xC0, 0xC0};             // an output

static const uint8_t hat[] = {
    0x05, 0x01, 0x09, 0x05, 0xA1, 0x01, 0x85, 0x03,
    0x05, 0x09, 0x19, 0x01, 0x29, 0x0C, 0x15, 0x00, 0x25, 0x01, 0x75, 0x01, 0x95, 0x0C, 0x81, 0x02,  // buttons
    0x05, 0x01, 0x09, 0x39, 0x15, 0x01, 0x25, 0x08, 0x75, 0x04, 0x95, 0x01, 0x81, 0x42,              // the hat
    0x19, 0x30, 0x29, 0x31, 0x16, 0x00, 0x80, 0x26, 0xFF, 0x7F, 0x75, 0x10, 0x95, 0x02, 0x81, 0x02,  // X, Y
    0x85, 0x04, 0x06, 0x00, 0xFF, 0x09, 0x01, 0x81, 0x02, 0xC0};                      // the vendor's report

static const uint8_t long_pad[] = {
    0x05, 0x01, 0x09, 0x04, 0xA1, 0x01, 0x75, 0x08, 0x95, 0x13, 0x81, 0x03,                    // 19 bytes
    0x09, 0x30, 0x09, 0x31, 0x15, 0x00, 0x26, 0xFF, 0x03, 0x75, 0x0A, 0x95, 0x02, 0x81, 0x02,  // X, Y
    0x05, 0x09, 0x19, 0x01, 0x29, 0x14, 0x25, 0x01, 0x75, 0x01, 0x95, 0x14, 0x81, 0x02, 0xC0};

static const uint8_t fast[] = {
    0x05, 0x01, 0x09, 0x05, 0xA1, 0x01, 0x15, 0x00, 0x25, 0x01, 0x75, 0x01, 0x95, 0x06,
    0x19, 0x90, 0x29, 0x93, 0x09, 0x3D, 0x09, 0x3E, 0x81, 0x02, 0x95, 0x02, 0x81, 0x01,  // cross, Start, Select
    0x05, 0x09, 0x19, 0x00, 0x29, 0x03, 0x25, 0x03, 0x75, 0x04, 0x95, 0x02, 0x81, 0x00, 0xC0};

static const uint8_t keyboard[] = {
    0x05, 0x01, 0x09, 0x06, 0xA1, 0x01, 0x05, 0x07, 0x19, 0xE0, 0x29, 0xE7, 0x15, 0x00, 0x25, 0x01,
    0x75, 0x01, 0x95, 0x08, 0x81, 0x02, 0x75, 0x08, 0x95, 0x01, 0x81, 0x01,              // modifiers, a gap
    0x05, 0x08, 0x19, 0x01, 0x29, 0x08, 0x75, 0x01, 0x95, 0x08, 0x91, 0x02,              // lamps
    0x19, 0x00, 0x29, 0x65, 0x05, 0x07, 0x25, 0x65, 0x75, 0x08, 0x95, 0x06, 0x81, 0x00, 0xC0};

static const uint8_t mouse[] = {
    0x05, 0x01, 0x09, 0x02, 0xA1, 0x01, 0x09, 0x01, 0xA1, 0x00,
    0x05, 0x09, 0x19, 0x01, 0x29, 0x08, 0x15, 0x00, 0x25, 0x01, 0x75, 0x01, 0x95, 0x08, 0x81, 0x02,
    0x05, 0x01, 0x09, 0x30, 0x09, 0x31, 0x15, 0x81, 0x25, 0x7F, 0x75, 0x08, 0x95, 0x02, 0x81, 0x06, 0xC0, 0xC0};
// clang-format on

static size_t plain_report(uint8_t held, uint8_t *report)
{
    write_le32(report,
               axis(held, LEFT, RIGHT, 255) | axis(held, UP, DOWN, 255) << 8 | usual_buttons(held) << 16);
    return 4;
}

static size_t cheap_report(uint8_t held, uint8_t *report)
{
    write_le32(report, 0x7F7F01 | axis(held, LEFT, RIGHT, 255) << 24);
    write_le32(report + 4, axis(held, UP, DOWN, 255) | 0xF00 | usual_buttons(held) << 12);
    return 8;
}

static size_t hat_report(uint8_t held, uint8_t *report)
{
    static const uint8_t points[3][3] = {{8, 1, 2}, {7, 0, 3}, {6, 5, 4}};
    unsigned point = points[axis(held, UP, DOWN, 2)][axis(held, LEFT, RIGHT, 2)];
    report[0] = 3;
    write_le16(report + 1, (uint16_t)(usual_buttons(held) | point << 12));
    write_le32(report + 3, 0xFE000300);  // a stick that rests a little off its centre
    return 7;
}

static size_t long_report(uint8_t held, uint8_t *report)
{
    memset(report, 0xFF, 19);
    write_le64(report + 19,
               axis(held, LEFT, RIGHT, 1023) | axis(held, UP, DOWN, 1023) << 10 | usual_buttons(held) << 20);
    return 24;
}

static size_t fast_report(uint8_t held, uint8_t *report)
{
    report[0] = (uint8_t)(bit_if(held, UP, 0) | bit_if(held, DOWN, 1) | bit_if(held, RIGHT, 2) |
                          bit_if(held, LEFT, 3) | bit_if(held, ZILCH_BUTTON_START, 4) |
                          bit_if(held, ZILCH_BUTTON_SELECT, 5));
    report[1] = (held & ZILCH_BUTTON_A ? 0x02 : 0) | (held & ZILCH_BUTTON_B ? 0x10 : 0);
    return 2;
}

// It steers up and down with the stick, and sideways with the cross.
static size_t xbox_360_report(uint8_t held, uint8_t *report)
{
    memset(report, 0, 20);
    report[1] = 20;
    report[2] = (uint8_t)(bit_if(held, LEFT, 2) | bit_if(held, RIGHT, 3) |
                          bit_if(held, ZILCH_BUTTON_START, 4) | bit_if(held, ZILCH_BUTTON_SELECT, 5));
    report[3] = (uint8_t)(bit_if(held, ZILCH_BUTTON_A, 4) | bit_if(held, ZILCH_BUTTON_B, 5));
    write_le16(report + 8, (uint16_t)(axis(held, DOWN, UP, 0xFFFF) ^ 0x8000));
    return 20;
}

// This one, the other way round.
static size_t xbox_one_report(uint8_t held, uint8_t *report)
{
    memset(report, 0, 18);
    write_le32(report, 0x0E010020);
    report[4] = (uint8_t)(bit_if(held, ZILCH_BUTTON_START, 2) | bit_if(held, ZILCH_BUTTON_SELECT, 3) |
                          bit_if(held, ZILCH_BUTTON_A, 4) | bit_if(held, ZILCH_BUTTON_B, 6));
    report[5] = (uint8_t)(bit_if(held, UP, 0) | bit_if(held, DOWN, 1));
    write_le16(report + 10, (uint16_t)(axis(held, LEFT, RIGHT, 0xFFFF) ^ 0x8000));
    return 18;
}

static size_t keyboard_report(uint8_t held, uint8_t *report)
{
    static const uint8_t keys[8] = {0x1D, 0x1B, 0x29, 0x2C, 0x4F, 0x50, 0x51, 0x52};
    memset(report, 0, 8);
    for (unsigned i = 0, slot = 2; i < 8; i++) {
        if (held >> i & 1) {
            report[slot++] = keys[i];
        }
    }
    return 8;
}

// clang-format off
const UsbShape shape_plain = {0x12090001, USB_FULL_SPEED, 64, 8, {{HID, DESCRIPTOR(plain)}}, false, plain_report};
const UsbShape shape_cheap = {0x12090002, USB_LOW_SPEED, 8, 8, {{HID, DESCRIPTOR(cheap)}}, true, cheap_report};
const UsbShape shape_hat = {0x12090003, USB_FULL_SPEED, 16, 64, {{HID, DESCRIPTOR(hat)}}, false, hat_report};
const UsbShape shape_long = {0x12090004, USB_FULL_SPEED, 8, 8,
    {{.code = 0x010100}, {0x030102, DESCRIPTOR(mouse)}, {HID, DESCRIPTOR(long_pad)}}, false, long_report};
const UsbShape shape_fast = {0x12090005, USB_HIGH_SPEED, 64, 64, {{HID, DESCRIPTOR(fast)}}, false, fast_report};
const UsbShape shape_xbox_360 = {0x12090006, USB_FULL_SPEED, 8, 32,
    {{0xFF5D01, .has_out = true}}, true, xbox_360_report};
const UsbShape shape_xbox_one = {0x12090007, USB_FULL_SPEED, 64, 64,
    {{0xFF47D0, .has_out = true}}, false, xbox_one_report};
const UsbShape shape_keyboard = {0x12090008, USB_LOW_SPEED, 8, 8,
    {{0x030101, DESCRIPTOR(keyboard)}}, false, keyboard_report};
const UsbShape shape_mute_keyboard = {0x12090009, USB_FULL_SPEED, 8, 8, {{.code = 0x030101}}, false, keyboard_report};
const UsbShape shape_mouse = {0x1209000A, USB_LOW_SPEED, 8, 8, {{0x030102, DESCRIPTOR(mouse)}}, false, NULL};
const UsbShape shape_disk = {0x1209000B, USB_HIGH_SPEED, 64, 64, {{.code = 0x080650}}, false, NULL};
// clang-format on

const UsbShape *const shapes_that_play[] = {
    &shape_plain,    &shape_cheap,    &shape_hat,      &shape_long,          &shape_fast,
    &shape_xbox_360, &shape_xbox_one, &shape_keyboard, &shape_mute_keyboard, NULL};

unsigned shape_interface_count(const UsbShape *shape)
{
    unsigned count = 0;
    while (count < SHAPE_MAX_INTERFACES && shape->interfaces[count].code) {
        count++;
    }
    return count;
}

static size_t put(uint8_t *answer, size_t at, ZilchBytes bytes)
{
    memcpy(answer + at, bytes.data, bytes.size);
    return at + bytes.size;
}

static size_t describe_device(const UsbShape *shape, uint8_t *answer)
{
    uint8_t class = shape->interfaces[0].code == 0x090000 ? 9 : 0;
    put(answer, 0, BYTES_OF(18, 1, 0, 2, class, 0, 0, shape->control_packet, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1));
    write_le16(answer + 8, (uint16_t)(shape->id >> 16));
    write_le16(answer + 10, (uint16_t)shape->id);
    return 18;
}

static size_t describe_configuration(const UsbShape *shape, uint8_t *answer)
{
    uint8_t count = (uint8_t)shape_interface_count(shape);
    size_t size = put(answer, 0, BYTES_OF(9, 2, 0, 0, count, 1, 0, 0x80, 50));
    for (uint8_t i = 0; i < count; i++) {
        const ShapeInterface *each = &shape->interfaces[i];
        uint8_t class = (uint8_t)(each->code >> 16), subclass = (uint8_t)(each->code >> 8);
        size = put(answer, size,
                   BYTES_OF(9, 4, i, 0, 1 + each->has_out, class, subclass, (uint8_t)each->code, 0));
        if (class == 3) {
            size = put(answer, size,
                       BYTES_OF(9, 0x21, 0x11, 1, 0, 1, 0x22, (uint8_t)each->report_descriptor.size, 0));
        }
        if (each->has_out) {
            size = put(answer, size, BYTES_OF(7, 5, 1 + i, 3, shape->packet, 0, 4));
        }
        size = put(answer, size, BYTES_OF(7, 5, 0x81 + i, 3, shape->packet, 0, 4));
    }
    write_le16(answer + 2, (uint16_t)size);
    return size;
}

int shape_answer(const UsbShape *shape, const uint8_t *request, uint8_t *answer)
{
    unsigned code = request[0] << 8 | request[1], value = read_le16(request + 2);
    size_t size = 0, wanted = read_le16(request + 6);
    ZilchBytes reports = shape->interfaces[request[4] % SHAPE_MAX_INTERFACES].report_descriptor;
    if (code == 0x8006 && value == 0x0100) {
        size = describe_device(shape, answer);
    } else if (code == 0x8006 && value == 0x0200) {
        size = describe_configuration(shape, answer);
    } else if (code == 0x8106 && value == 0x2200 && reports.size > 0) {
        size = put(answer, 0, reports);
    } else if (code == 0xC101 && !shape->stalls_optional_requests) {
        memset(answer, 0, size = 20);
    } else if (request[0] & 0x80 || (code == 0x210A && shape->stalls_optional_requests)) {
        return SHAPE_STALL;
    }
    return (int)(size < wanted ? size : wanted);
}
