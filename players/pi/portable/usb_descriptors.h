// Finds the interfaces that are of use in a USB device's configuration descriptor.
#ifndef ZILCH_PLAYERS_PI_USB_DESCRIPTORS_H
#define ZILCH_PLAYERS_PI_USB_DESCRIPTORS_H

#include "zilch.h"

enum { USB_MAX_INTERFACES = 8, USB_MAX_PACKET = 1024 };

typedef enum UsbInterfaceKind {
    USB_INTERFACE_OTHER,
    USB_INTERFACE_HID,
    USB_INTERFACE_XBOX_360,
    USB_INTERFACE_XBOX_ONE,
} UsbInterfaceKind;

// An interrupt endpoint. Its number is 0 if there is none.
typedef struct UsbEndpoint {
    uint8_t number, interval;
    uint16_t max_packet;
} UsbEndpoint;

typedef struct UsbInterface {
    UsbInterfaceKind kind;
    uint8_t number;
    bool is_boot_keyboard;
    uint16_t report_descriptor_size;  // or 0, if it does not say
    UsbEndpoint in, out;
} UsbInterface;

typedef struct UsbConfiguration {
    uint8_t value;
    UsbInterface interfaces[USB_MAX_INTERFACES];  // each has an IN endpoint
    unsigned interface_count;
} UsbConfiguration;

// Returns false if it is no configuration descriptor. One that breaks off counts as far as it goes.
bool usb_parse_configuration(UsbConfiguration *configuration, ZilchBytes descriptor);

#endif
