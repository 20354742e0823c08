// Finds USB devices as they are plugged in, directly or behind hubs, and hands their pads and keyboards to
// usb_input.h.
#ifndef ZILCH_PLAYERS_PI_USB_HOST_H
#define ZILCH_PLAYERS_PI_USB_HOST_H

#include "players/pi/portable/usb_input.h"

enum { USB_MAX_DEVICES = 16, USB_MAX_HUB_PORTS = 15 };  // hubs count as devices

void usb_host_init(UsbListener *listener);

// Takes no longer than usb_inputs_poll.
void usb_host_poll(void);

#endif
