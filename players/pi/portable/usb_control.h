// USB control transfers: a request, any data from the device, and a status.
#ifndef ZILCH_PLAYERS_PI_USB_CONTROL_H
#define ZILCH_PLAYERS_PI_USB_CONTROL_H

#include "players/pi/portable/usb_channel.h"

enum { USB_MAX_ANSWER = 4096 };

typedef struct UsbRequest {
    uint16_t code;  // bmRequestType, above bRequest
    uint16_t value, index;
    uint16_t length;  // of the answer, up to USB_MAX_ANSWER
} UsbRequest;

typedef enum UsbStage { USB_STAGE_SETUP, USB_STAGE_DATA, USB_STAGE_STATUS } UsbStage;

typedef struct UsbControl {
    UsbTransaction transaction;
    UsbStage stage;
    uint8_t setup[8];
    unsigned errors;
    uint64_t deadline;
    uint8_t answer[USB_MAX_ANSWER];
    size_t size, wanted;
} UsbControl;

void usb_control_start(UsbControl *control, UsbRoute route, uint16_t max_packet, UsbRequest request);

// Never waits, and never gives USB_NAK.
UsbResult usb_control_poll(UsbControl *control);

#endif
