#include "tests/pi/usb_model_devices.h"

const UsbShape shape_fast_hub = {0x12090020, USB_HIGH_SPEED, 64, 1, {{.code = 0x090000}}, false, NULL};
const UsbShape shape_slow_hub = {0x12090021, USB_FULL_SPEED, 8, 1, {{.code = 0x090000}}, false, NULL};

void model_port_reset(ModelPort *port, uint64_t begins, uint64_t ends)
{
    ModelDevice *device = port->device;
    port->is_enabled = device != NULL;
    port->reset_ends = ends;
    if (device) {
        // It must have had time to settle, unless it came too late for the host to know.
        assert_true(begins >= port->changed_at + 100000 || begins < port->changed_at + 10000);
        device->address = 0;
        device->is_configured = false;
        device->resets++;
        for (unsigned i = 0; i < MODEL_HUB_PORTS; i++) {
            device->ports[i].is_powered = device->ports[i].is_enabled = false;
        }
    }
}

void usb_model_hold(ModelDevice *device, uint8_t buttons)
{
    device->report_size = device->shape->report(buttons, device->report);
    device->report_at = 0;
}

static uint32_t port_status(const ModelDevice *hub, const ModelPort *port)
{
    if (!port->is_powered) {
        return 0;
    }
    uint32_t status = 0x100 | (port->has_changed ? 0x10000 : 0) | (port->device ? 1 : 0);
    if (board_microseconds() < port->reset_ends) {
        return status | 0x10;
    }
    if (port->device && port->is_enabled) {
        UsbSpeed speed = port->device->shape->speed;
        bool is_high = speed == USB_HIGH_SPEED && hub->shape->speed == USB_HIGH_SPEED;
        status |= 2 | (is_high ? 0x400 : speed == USB_LOW_SPEED ? 0x200 : 0);
    }
    return status;
}

static int answer_port_request(ModelDevice *hub)
{
    assert_true(hub->is_configured);
    assert_in_range(hub->request[4], 1, MODEL_HUB_PORTS);
    ModelPort *port = &hub->ports[hub->request[4] - 1];
    switch (hub->request[1] << 8 | hub->request[2]) {
    case 0x0000: write_le32(hub->answer, port_status(hub, port)); return 4;
    case 0x0101: port->is_enabled = false; return 0;
    case 0x0110: port->has_changed = false; return 0;
    case 0x0114: return 0;
    case 0x0304: model_port_reset(port, board_microseconds(), board_microseconds() + 30000); return 0;
    case 0x0308:
        port->is_powered = true;
        port->has_changed = port->device != NULL;
        port->changed_at = board_microseconds();
        return 0;
    default: return SHAPE_STALL;
    }
}

static int answer_request(ModelDevice *device)
{
    if ((device->request[0] & 0x7F) == 0x23) {
        return answer_port_request(device);
    }
    if (device->request[0] == 0xA0) {
        memcpy(device->answer, (uint8_t[]){9, 0x29, MODEL_HUB_PORTS, 0, 0, 50, 0, 0, 0xFF}, 9);
        return 9;
    }
    return shape_answer(device->shape, device->request, device->answer);
}

static void end_request(ModelDevice *device)
{
    unsigned code = device->request[0] << 8 | device->request[1];
    if (code == 0x0005) {
        device->address = device->request[2];
    } else if (code == 0x0009) {
        device->is_configured = device->request[2] == 1;
        memset(device->toggles, 0, sizeof device->toggles);
    } else if (code == 0x0201) {
        device->is_halted = false;
        device->toggles[device->request[4] >> 7][device->request[4] & 0x7F] = false;
    }
}

static void give(Packet *packet, const uint8_t *data, size_t left, size_t max, bool *toggle)
{
    packet->size = left < max ? left : max;
    memcpy(packet->data, data, packet->size);
    packet->pid = *toggle ? USB_DATA1 : USB_DATA0;
    *toggle = !*toggle;
}

static UsbResult control(ModelDevice *device, Packet *packet)
{
    if (packet->pid == USB_SETUP) {
        assert_true(packet->size == 8 && !packet->is_in);
        memcpy(device->request, packet->data, 8);
        device->answer_size = answer_request(device);
        device->answer_at = 0;
        device->toggles[1][0] = true;
        return USB_DONE;
    }
    if (device->puts_off || device->answer_size == SHAPE_STALL) {
        return device->puts_off ? USB_NAK : USB_STALL;
    }
    bool has_data = read_le16(device->request + 6) > 0;
    if (packet->is_in && has_data) {
        give(packet, device->answer + device->answer_at, (size_t)(device->answer_size - device->answer_at),
             device->shape->control_packet, &device->toggles[1][0]);
        device->answer_at += (int)packet->size;
        return USB_DONE;
    }
    assert_true(packet->is_in != has_data && packet->pid == USB_DATA1 && packet->size == 0);
    assert_int_equal(device->answer_at, device->answer_size);
    end_request(device);
    return USB_DONE;
}

static UsbResult interrupt(ModelDevice *device, Packet *packet)
{
    assert_true(device->is_configured);
    // No shape has anything of use but its last interface.
    assert_int_equal(packet->endpoint, shape_interface_count(device->shape));
    bool *toggle = &device->toggles[packet->is_in][packet->endpoint];
    if (!packet->is_in) {
        assert_int_equal(packet->pid, *toggle ? USB_DATA1 : USB_DATA0);
        *toggle = !*toggle;
        assert_true(device->received_size + packet->size <= sizeof device->received);
        memcpy(device->received + device->received_size, packet->data, packet->size);
        device->received_size += packet->size;
        return USB_DONE;
    }
    if (device->is_halted || device->report_at == device->report_size) {
        return device->is_halted ? USB_STALL : USB_NAK;
    }
    give(packet, device->report + device->report_at, device->report_size - device->report_at,
         device->shape->packet, toggle);
    device->report_at += packet->size;
    return USB_DONE;
}

UsbResult model_device_transact(ModelDevice *device, Packet *packet)
{
    assert_true(board_microseconds() >= device->port->reset_ends + 10000);
    if (device->is_deaf || device->dropouts > 0) {
        device->dropouts -= device->dropouts > 0;
        return USB_ERROR;
    }
    return packet->endpoint == 0 ? control(device, packet) : interrupt(device, packet);
}
