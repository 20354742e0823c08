// USB transactions, of one packet each, on the controller's channels.
#ifndef ZILCH_PLAYERS_PI_USB_CHANNEL_H
#define ZILCH_PLAYERS_PI_USB_CHANNEL_H

#include "players/pi/board.h"

// Both are numbered as the controller numbers them.
typedef enum UsbSpeed { USB_HIGH_SPEED, USB_FULL_SPEED, USB_LOW_SPEED } UsbSpeed;
typedef enum UsbPid { USB_DATA0 = 0, USB_DATA1 = 2, USB_SETUP = 3 } UsbPid;

// The way to a device.
typedef struct UsbRoute {
    uint8_t address;
    UsbSpeed speed;
    // The high-speed hub that translates for a slower device, and the port of it that leads there; or 0.
    uint8_t hub_address, hub_port;
} UsbRoute;

typedef enum UsbResult {
    USB_BUSY,
    USB_DONE,
    USB_NAK,    // nothing yet: try again
    USB_STALL,  // the device refuses
    USB_ERROR,
} UsbResult;

typedef struct UsbTransaction {
    UsbRoute route;
    uint8_t endpoint;  // 0 is for control transfers; any other is an interrupt endpoint
    uint16_t max_packet;
    bool is_in;
    UsbPid pid;
    uint8_t *data;
    size_t size;  // to send; or the room for what comes, and once it is done, what came

    // All zero between transactions.
    struct UsbChannel *channel;
    bool is_completing;  // the hub has taken the first half of a split
    uint64_t deadline;
} UsbTransaction;

// Microseconds for which a device may put off a packet. USB 2.0 allows it half a second.
enum { USB_PATIENCE = 2000000 };

void usb_channels_init(void);

// Starts a transaction or carries it on: call it until it is no longer busy. Success moves `pid` on to the
// next packet's. It does not wait, except for a split to an interrupt endpoint, which takes 1.2 ms at most.
UsbResult usb_transact(UsbTransaction *transaction);

void usb_cancel(UsbTransaction *transaction);

#endif
