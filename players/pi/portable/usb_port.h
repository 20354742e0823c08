// The USB controller's start-up, and its one port.
#ifndef ZILCH_PLAYERS_PI_USB_PORT_H
#define ZILCH_PLAYERS_PI_USB_PORT_H

#include "players/pi/portable/usb_channel.h"

// Microseconds that a device gets after it is plugged in, and after a reset. USB 2.0 asks for 100 and 10 ms,
// which some devices find short.
enum { USB_SETTLING_TIME = 150000, USB_RECOVERY_TIME = 50000 };

typedef enum UsbPortState {
    USB_PORT_EMPTY,
    USB_PORT_RESETTING,
    USB_PORT_READY,  // a device is there, and was at address 0 when this state began
} UsbPortState;

void usb_port_init(void);

// Never waits. Whenever the port stops being ready, every transaction must be cancelled.
UsbPortState usb_port_poll(void);

UsbSpeed usb_port_speed(void);

// False while the Pi's port runs at full speed, as it does for a USB 1.1 hub. One low-speed packet would then
// stop it, for every device.
bool usb_port_carries_low_speed(void);

// Sends a ready port's device back to address 0.
void usb_port_reset(void);

#endif
