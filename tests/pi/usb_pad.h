// A scripted USB device in QEMU, which has no pad of its own: the test is the far end of a usb-redir socket.
#ifndef ZILCH_TESTS_PI_USB_PAD_H
#define ZILCH_TESTS_PI_USB_PAD_H

#include "tests/pi/qemu.h"
#include "tests/pi/usb_shapes.h"

typedef enum UsbPadPlace { USB_PAD_DIRECT, USB_PAD_BEHIND_HUB } UsbPadPlace;

typedef struct UsbPad {
    const UsbShape *shape;
    const char *name;
    int socket;
} UsbPad;

// Plugs it into a running machine, and returns once the kernel polls it. &shape_plain is an ordinary pad.
UsbPad usb_pad_plug(Qemu *qemu, const UsbShape *shape, UsbPadPlace place);

// Holds these ZILCH_BUTTON_ bits, and lets go of the rest.
void usb_pad_hold(UsbPad *pad, uint8_t buttons);

void usb_pad_unplug(Qemu *qemu, UsbPad *pad);

#endif
