// Pads and keyboards of USB's class for human interface devices (HID 1.11). Such a device sends a descriptor
// that says where each control lies in its reports.
#ifndef ZILCH_PLAYERS_PI_HID_H
#define ZILCH_PLAYERS_PI_HID_H

#include "players/pi/portable/pad.h"

enum {
    HID_MAX_PADS = 4,  // an adapter has one for each socket
    HID_MAX_CONTROLS = 256,
    HID_MAX_REPORT_SIZE = 1024,  // bytes; controls past that are not read
    HID_REPORT_IDS = 256,
};

typedef enum HidControlKind {
    HID_BUTTON,     // `index` is its number
    HID_AXIS,       // likewise
    HID_HAT,        // likewise
    HID_DIRECTION,  // one arm of a cross: `key` in the hat `index`
    HID_NAMED,      // a pad's Start or Select: `key`
    HID_KEY,        // a keyboard's key: `key`
    HID_ROLLOVER,   // a keyboard's sign that it cannot tell which keys are down
} HidControlKind;

typedef struct HidControl {
    HidControlKind kind;
    uint8_t pad, index, key;
    uint8_t report_id, size;  // the size is in bits, up to 32
    uint32_t first_bit;       // after any report ID
    int64_t min, max;
    // In an array, the control is on when any of `slots` fields holds `code`. Otherwise `slots` is 0.
    uint32_t slots;
    int64_t code;
    bool is_on;
} HidControl;

// One interface of a device.
typedef struct Hid {
    HidControl controls[HID_MAX_CONTROLS];
    unsigned control_count;
    bool has_report_ids;
    uint32_t report_bits[HID_REPORT_IDS];

    Pad pads[HID_MAX_PADS];
    unsigned pad_count;
    bool has_keyboard;
    uint8_t keys;  // the ZILCH_BUTTON_ bits that the keyboard holds
} Hid;

// Returns whether there is a pad or a keyboard. A descriptor that breaks off counts as far as it goes.
bool hid_parse(Hid *hid, ZilchBytes descriptor);

// The descriptor that goes with the reports of any keyboard in its boot protocol.
ZilchBytes hid_boot_keyboard(void);

// The bytes in the whole of a report that begins with `first_byte`.
size_t hid_report_size(const Hid *hid, uint8_t first_byte);

// Updates the pads and the keys. Controls that the report lacks stay as they are.
void hid_read_report(Hid *hid, ZilchBytes report);

void hid_release(Hid *hid);

#endif
