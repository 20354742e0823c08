// USB devices of several shapes, for the model of the controller and for QEMU alike.
#ifndef ZILCH_TESTS_PI_USB_SHAPES_H
#define ZILCH_TESTS_PI_USB_SHAPES_H

#include "players/pi/portable/usb_channel.h"
#include "tests/support/test.h"

#define BYTES_OF(...) ((ZilchBytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

enum { SHAPE_MAX_INTERFACES = 3, SHAPE_MAX_REPORT = 256, SHAPE_MAX_ANSWER = 1024, SHAPE_STALL = -1 };

// Interface n has the interrupt endpoint n + 1.
typedef struct ShapeInterface {
    uint32_t code;  // class, subclass and protocol; 0 after the last interface
    ZilchBytes report_descriptor;
    bool has_out;
} ShapeInterface;

typedef struct UsbShape {
    uint32_t id;  // the vendor's number, above the product's
    UsbSpeed speed;
    uint8_t control_packet, packet;  // the largest on endpoint 0, and on the others
    ShapeInterface interfaces[SHAPE_MAX_INTERFACES];
    bool stalls_optional_requests;
    // Writes the last interface's report for these ZILCH_BUTTON_ bits, and returns its size.
    size_t (*report)(uint8_t buttons, uint8_t *report);
} UsbShape;

extern const UsbShape shape_plain,  // two axes of a byte, and ten buttons
    shape_cheap,                    // low speed; lists X four times; stalls what it may
    shape_hat,                      // a report ID, a hat from 1 to 8, and signed 16-bit sticks
    shape_long,                     // after a mouse's interface; 10-bit axes in a report of three packets
    shape_fast,                     // high speed; a cross of four usages, and buttons in an array
    shape_xbox_360, shape_xbox_one, shape_keyboard,
    shape_mute_keyboard,  // gives no report descriptor
    shape_mouse, shape_disk;

// Those that can hold any buttons, up to a NULL.
extern const UsbShape *const shapes_that_play[];

unsigned shape_interface_count(const UsbShape *shape);

// Answers the 8 bytes of a request. Returns the answer's size, or SHAPE_STALL.
int shape_answer(const UsbShape *shape, const uint8_t *request, uint8_t *answer);

#endif
