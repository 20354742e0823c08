// A usbredir packet is three words (its type, its body's size and an id that the answer repeats) and a body.
#include "tests/pi/usb_pad.h"

#include <stdio.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    HELLO = 0,
    CONNECT = 1,
    INTERFACES = 4,
    ENDPOINTS = 5,
    SET_CONFIGURATION = 6,
    CONFIGURATION_STATUS = 8,
    START_POLLING = 15,
    POLLING_STATUS = 17,
    CONTROL = 100,
    INTERRUPT = 103,

    CAN_GIVE_PACKET_SIZES = 16,
    STATUS_STALL = 4,
    CONTROL_HEAD = 10,
    WAIT_SECONDS = 60,
};

static void send_packet(const UsbPad *pad, uint32_t type, uint32_t id, ZilchBytes body)
{
    uint8_t packet[12 + CONTROL_HEAD + SHAPE_MAX_ANSWER];
    write_le32(packet, type);
    write_le32(packet + 4, (uint32_t)body.size);
    write_le32(packet + 8, id);
    memcpy(packet + 12, body.data, body.size);
    assert_int_equal(send(pad->socket, packet, 12 + body.size, MSG_NOSIGNAL), 12 + body.size);
}

static void receive(const UsbPad *pad, uint8_t *bytes, size_t size)
{
    if (size > 0 && recv(pad->socket, bytes, size, MSG_WAITALL) != (ssize_t)size) {
        fail_msg("the kernel does not poll the pad, after:\n%s", qemu_log());
    }
}

static void introduce(const UsbPad *pad)
{
    const UsbShape *shape = pad->shape;
    uint8_t interfaces[4 + 4 * 32] = {(uint8_t)shape_interface_count(shape)}, endpoints[5 * 32] = {0};
    memset(endpoints, 0xFF, 32);
    endpoints[0] = endpoints[16] = 0;
    for (unsigned i = 0; i < interfaces[0]; i++) {
        interfaces[4 + i] = (uint8_t)i;
        for (unsigned part = 1; part < 4; part++) {
            interfaces[4 + 32 * part + i] = (uint8_t)(shape->interfaces[i].code >> (24 - 8 * part));
        }
        for (unsigned slot = 1 + i; slot < 32; slot += 16) {  // OUT, then IN
            endpoints[slot] = 3;
            endpoints[32 + slot] = 4;
            endpoints[64 + slot] = (uint8_t)i;
            endpoints[96 + 2 * slot] = shape->packet;
        }
    }
    send_packet(pad, INTERFACES, 0, (ZilchBytes){interfaces, sizeof interfaces});
    send_packet(pad, ENDPOINTS, 0, (ZilchBytes){endpoints, sizeof endpoints});
    uint8_t device[8] = {(uint8_t)(USB_LOW_SPEED - shape->speed)};
    write_le32(device + 4, shape->id << 16 | shape->id >> 16);
    send_packet(pad, CONNECT, 0, (ZilchBytes){device, sizeof device});
}

// The body has the endpoint, the request, its type, a status, and then the value, index and length.
static void answer_control(const UsbPad *pad, uint32_t id, uint8_t *body)
{
    uint8_t request[8] = {body[2], body[1]};
    memcpy(request + 2, body + 4, 6);
    int size = shape_answer(pad->shape, request, body + CONTROL_HEAD);
    body[3] = size == SHAPE_STALL ? STATUS_STALL : 0;
    size = size == SHAPE_STALL ? 0 : size;
    write_le16(body + 8, (uint16_t)size);
    send_packet(pad, CONTROL, id, (ZilchBytes){body, CONTROL_HEAD + (size_t)size});
}

static uint8_t report_endpoint(const UsbPad *pad)
{
    return (uint8_t)(0x80 + shape_interface_count(pad->shape));
}

static void serve_until_polled(const UsbPad *pad)
{
    for (bool is_polled = false; !is_polled;) {
        uint8_t head[12], body[CONTROL_HEAD + SHAPE_MAX_ANSWER] = {0};
        receive(pad, head, sizeof head);
        uint32_t type = read_le32(head), size = read_le32(head + 4), id = read_le32(head + 8);
        assert_true(size <= sizeof body);
        receive(pad, body, size);
        if (type == HELLO) {
            introduce(pad);
        } else if (type == CONTROL) {
            answer_control(pad, id, body);
        } else if (type == SET_CONFIGURATION) {
            send_packet(pad, CONFIGURATION_STATUS, id, BYTES_OF(0, body[0]));
        } else if (type == START_POLLING) {
            send_packet(pad, POLLING_STATUS, id, BYTES_OF(0, body[0]));
            is_polled = body[0] == report_endpoint(pad);
        }
    }
}

UsbPad usb_pad_plug(Qemu *qemu, const UsbShape *shape, UsbPadPlace place)
{
    static unsigned count;
    UsbPad pad = {shape, test_format("pad%u", count++), -1};
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", pad.name);
    int listener = socket(AF_UNIX, SOCK_STREAM, 0);
    assert_true(bind(listener, (struct sockaddr *)&address, sizeof address) == 0 && listen(listener, 1) == 0);
    qemu_command(qemu, "chardev-add",
                 test_format("{\"id\":\"%s\",\"backend\":{\"type\":\"socket\",\"data\":{\"server\":false,"
                             "\"addr\":{\"type\":\"unix\",\"data\":{\"path\":\"%s\"}}}}}",
                             pad.name, pad.name));
    pad.socket = accept(listener, NULL, NULL);
    close(listener);
    setsockopt(pad.socket, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = WAIT_SECONDS},
               sizeof(struct timeval));
    // Where no port is named, QEMU puts a hub in.
    qemu_command(qemu, "device_add",
                 test_format("{\"driver\":\"usb-redir\",\"id\":\"%s\",\"chardev\":\"%s\"%s}", pad.name,
                             pad.name, place == USB_PAD_DIRECT ? ",\"port\":\"1\"" : ""));
    uint8_t hello[68] = {[64] = CAN_GIVE_PACKET_SIZES};
    send_packet(&pad, HELLO, 0, (ZilchBytes){hello, sizeof hello});
    serve_until_polled(&pad);
    return pad;
}

void usb_pad_hold(UsbPad *pad, uint8_t buttons)
{
    uint8_t report[SHAPE_MAX_REPORT];
    size_t size = pad->shape->report(buttons, report);
    for (size_t at = 0; at < size; at += pad->shape->packet) {
        size_t part = size - at < pad->shape->packet ? size - at : pad->shape->packet;
        uint8_t body[4 + UINT8_MAX] = {report_endpoint(pad), 0, (uint8_t)part};
        memcpy(body + 4, report + at, part);
        send_packet(pad, INTERRUPT, 0, (ZilchBytes){body, 4 + part});
    }
}

void usb_pad_unplug(Qemu *qemu, UsbPad *pad)
{
    qemu_command(qemu, "device_del", test_format("{\"id\":\"%s\"}", pad->name));
    close(pad->socket);
}
