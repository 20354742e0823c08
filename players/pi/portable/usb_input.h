// The interfaces of USB devices that hold pads or keyboards, and the polling of their reports.
#ifndef ZILCH_PLAYERS_PI_USB_INPUT_H
#define ZILCH_PLAYERS_PI_USB_INPUT_H

#include "players/pi/portable/hid.h"
#include "players/pi/portable/usb_channel.h"
#include "players/pi/portable/usb_descriptors.h"
#include "players/pi/portable/xinput.h"

enum { USB_MAX_INPUTS = 8 };

typedef struct UsbPipe {
    UsbTransaction transaction;
    uint64_t due;
    unsigned errors;  // in a row
    bool is_halted;   // it has stalled, and the host has yet to clear that
} UsbPipe;

typedef struct UsbInput {
    bool is_open;
    UsbInterfaceKind kind;
    uint32_t id;  // the vendor's number, above the product's
    Hid hid;      // an Xbox pad has only its first pad

    UsbPipe in, out;
    uint32_t interval;  // microseconds
    uint8_t report[HID_MAX_REPORT_SIZE + USB_MAX_PACKET];
    size_t report_size;

    unsigned greeting;  // the next to send
    uint8_t sequence;
    uint8_t message[XINPUT_MAX_MESSAGE];
    size_t message_size;  // 0 once it has been sent
} UsbInput;

// It is called whenever an input's controls may have changed, its opening and closing included.
typedef void UsbListener(const UsbInput *input);

void usb_inputs_init(UsbListener *listener);

UsbInput *usb_input_at(unsigned index);

// Takes on an interface of a configured device. Returns false if it has no pad or keyboard, or there is no
// room.
bool usb_input_open(UsbRoute route, uint32_t id, const UsbInterface *interface, ZilchBytes report_descriptor);

void usb_inputs_close(uint8_t address);

// Takes 1.2 ms at most, and far less unless a high-speed hub is on the way.
void usb_inputs_poll(void);

#endif
