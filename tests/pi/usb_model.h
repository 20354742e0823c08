// A model of the Pi's USB controller and of devices on it, with what QEMU lacks: high-speed hubs and their
// split transactions, frames, data toggles, and devices that misbehave. A driver that breaks a rule of the
// bus fails the test. It follows the same documents as the driver, so it is no proof against real hardware.
#ifndef ZILCH_TESTS_PI_USB_MODEL_H
#define ZILCH_TESTS_PI_USB_MODEL_H

#include "tests/pi/usb_shapes.h"

enum { MODEL_HUB_PORTS = 7 };

typedef struct ModelDevice ModelDevice;

typedef struct ModelPort {
    ModelDevice *device;
    bool is_powered, is_enabled, has_changed;
    uint64_t changed_at, reset_ends;
} ModelPort;

struct ModelDevice {
    const UsbShape *shape;
    ModelPort *port;
    ModelPort ports[MODEL_HUB_PORTS];

    // A test may set these.
    bool is_deaf;       // it answers nothing
    bool puts_off;      // it answers control requests with NAK
    bool is_halted;     // it stalls reports, until that is cleared
    unsigned dropouts;  // transactions that will be lost

    uint8_t address;
    bool is_configured;
    unsigned resets;
    uint8_t request[8], answer[SHAPE_MAX_ANSWER];
    int answer_size, answer_at;
    bool toggles[2][SHAPE_MAX_INTERFACES + 1];  // OUT and IN
    uint8_t report[SHAPE_MAX_REPORT];
    size_t report_size, report_at;
    uint8_t received[64];  // on interrupt endpoints
    size_t received_size;
};

extern const UsbShape shape_fast_hub, shape_slow_hub;

typedef struct UsbModel {
    uint32_t gpio_levels;
    bool is_dead;  // the controller's registers read 0
    unsigned splits;
} UsbModel;

// Powers a new board on.
UsbModel *usb_model_start(void);

// Into a port of a hub, from 1, or with NULL into the Pi. The device lasts as long as the test.
ModelDevice *usb_model_plug(ModelDevice *hub, unsigned port, const UsbShape *shape);
void usb_model_unplug(ModelDevice *device);

// The device reports this once.
void usb_model_hold(ModelDevice *device, uint8_t buttons);

#endif
