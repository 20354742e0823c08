#include "players/pi/portable/usb_descriptors.h"

#include "core/bytes.h"

enum {
    TYPE_CONFIGURATION = 2,
    TYPE_INTERFACE = 4,
    TYPE_ENDPOINT = 5,
    TYPE_HID = 0x21,
    TYPE_REPORT = 0x22,

    // Class, subclass and protocol.
    CLASS_HID = 0x03,
    BOOT_KEYBOARD = 0x030101,
    XBOX_360 = 0xFF5D01,
    XBOX_ONE = 0xFF47D0,

    ENDPOINT_IN = 0x80,
    ENDPOINT_INTERRUPT = 3,
};

static UsbInterface read_interface(const uint8_t *descriptor)
{
    UsbInterface interface = {.number = descriptor[2]};
    uint32_t code = (uint32_t)descriptor[5] << 16 | (uint32_t)descriptor[6] << 8 | descriptor[7];
    if (descriptor[3] != 0) {
        return interface;  // an alternative setting
    }
    if (code >> 16 == CLASS_HID) {
        interface.kind = USB_INTERFACE_HID;
        interface.is_boot_keyboard = code == BOOT_KEYBOARD;
    } else if (code == XBOX_360) {
        interface.kind = USB_INTERFACE_XBOX_360;
    } else if (code == XBOX_ONE && interface.number == 0) {  // the others are for a headset
        interface.kind = USB_INTERFACE_XBOX_ONE;
    }
    return interface;
}

static void read_endpoint(UsbInterface *interface, const uint8_t *descriptor)
{
    UsbEndpoint *endpoint = descriptor[2] & ENDPOINT_IN ? &interface->in : &interface->out;
    uint16_t max_packet = read_le16(descriptor + 4) & 0x7FF;
    if ((descriptor[3] & 3) == ENDPOINT_INTERRUPT && endpoint->number == 0 && max_packet > 0 &&
        max_packet <= USB_MAX_PACKET) {
        *endpoint = (UsbEndpoint){descriptor[2] & 0x0F, descriptor[6], max_packet};
    }
}

static void keep_if_useful(UsbConfiguration *configuration, const UsbInterface *interface)
{
    if (interface->kind != USB_INTERFACE_OTHER && interface->in.number != 0 &&
        configuration->interface_count < USB_MAX_INTERFACES) {
        configuration->interfaces[configuration->interface_count++] = *interface;
    }
}

bool usb_parse_configuration(UsbConfiguration *configuration, ZilchBytes descriptor)
{
    if (descriptor.size < 9 || descriptor.data[1] != TYPE_CONFIGURATION) {
        return false;
    }
    *configuration = (UsbConfiguration){.value = descriptor.data[5]};
    UsbInterface interface = {0};
    const uint8_t *at = descriptor.data, *end = at + descriptor.size;
    for (; end - at >= 2 && at[0] >= 2 && at[0] <= end - at; at += at[0]) {
        uint8_t size = at[0], type = at[1];
        if (type == TYPE_INTERFACE && size >= 9) {
            keep_if_useful(configuration, &interface);
            interface = read_interface(at);
        } else if (type == TYPE_ENDPOINT && size >= 7) {
            read_endpoint(&interface, at);
        } else if (type == TYPE_HID && size >= 9 && at[6] == TYPE_REPORT) {
            interface.report_descriptor_size = read_le16(at + 7);
        }
    }
    keep_if_useful(configuration, &interface);
    return true;
}
