// Between the model's controller and its devices.
#ifndef ZILCH_TESTS_PI_USB_MODEL_DEVICES_H
#define ZILCH_TESTS_PI_USB_MODEL_DEVICES_H

#include "tests/pi/usb_model.h"

typedef struct Packet {
    unsigned endpoint;
    bool is_in;
    UsbPid pid;
    uint8_t data[SHAPE_MAX_REPORT];
    size_t size;
} Packet;

// Sets an IN packet's `pid`, `data` and `size`.
UsbResult model_device_transact(ModelDevice *device, Packet *packet);

void model_port_reset(ModelPort *port, uint64_t begins, uint64_t ends);

#endif
