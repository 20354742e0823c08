// The host does one job at a time, as a chain of steps: each starts a request or a pause, and names the step
// that follows it. Between jobs it asks the hubs about their ports. Chapters 9 and 11 of USB 2.0 describe
// the requests.
#include "players/pi/portable/usb_host.h"

#include "core/bytes.h"
#include "players/pi/portable/message.h"
#include "players/pi/portable/serial.h"
#include "players/pi/portable/usb_control.h"
#include "players/pi/portable/usb_port.h"

enum {
    CLEAR_ENDPOINT_HALT = 0x0201,
    SET_ADDRESS = 0x0005,
    SET_CONFIGURATION = 0x0009,
    GET_DESCRIPTOR = 0x8006,
    GET_INTERFACE_DESCRIPTOR = 0x8106,
    HID_SET_IDLE = 0x210A,
    HID_SET_PROTOCOL = 0x210B,
    XBOX_GET_CAPABILITIES = 0xC101,
    HUB_GET_DESCRIPTOR = 0xA006,
    PORT_GET_STATUS = 0xA300,
    PORT_CLEAR_FEATURE = 0x2301,
    PORT_SET_FEATURE = 0x2303,

    DEVICE_DESCRIPTOR = 0x0100,
    CONFIGURATION_DESCRIPTOR = 0x0200,
    REPORT_DESCRIPTOR = 0x2200,
    HUB_DESCRIPTOR = 0x2900,
    CLASS_HUB = 9,
};

// A port's features, which are also the numbers of their bits in its status.
enum {
    PORT_CONNECTION = 0,
    PORT_ENABLE = 1,
    PORT_RESET = 4,
    PORT_POWER = 8,
    PORT_LOW_SPEED = 9,
    PORT_HIGH_SPEED = 10,
    PORT_CONNECTION_CHANGED = 16,
    PORT_RESET_ENDED = 20,
};

enum {
    MAX_ATTEMPTS = 4,  // at a device, until it is plugged in anew
    MAX_HUB_FAILURES = 3,
    MAX_RESET_CHECKS = 25,

    // Microseconds.
    ROUND_PAUSE = 50000,
    RESET_CHECK_PAUSE = 20000,
    COMMAND_PAUSE = 20000,  // after a new address or configuration
    RETRY_PAUSE = 500000,
};

typedef struct Device Device;

typedef struct Port {
    Device *hub;  // NULL for the Pi's own
    uint8_t number;
    Device *device;
    unsigned attempts;
    uint64_t not_before;
} Port;

struct Device {
    Port *port;  // NULL if this one is unused
    UsbRoute route;
    uint16_t max_packet;
    uint32_t id;
    bool is_hub;
    unsigned port_count, failures;
    Port ports[USB_MAX_HUB_PORTS];
};

typedef void Step(void);

static struct {
    Device devices[USB_MAX_DEVICES];
    Port root;
    bool root_is_fresh;  // it has been reset since it last had a device

    Step *next;
    uint64_t not_before;
    bool is_requesting, succeeded;
    UsbControl control;

    // What the job is about.
    unsigned place;  // in the round of the hubs' ports, and then of the inputs
    Port *port;
    Device *device;
    UsbPipe *pipe;
    unsigned count;  // of checks made, ports powered or interfaces tried
    UsbSpeed speed;
    UsbConfiguration configuration;
    bool has_input;
} host;

static Step choose_job, halt_cleared, got_port_status, check_reset, got_reset_status, begin_device,
    got_packet_size, address_set, ask_device, got_device, got_configuration_size, got_configuration,
    configured, ask_hub, got_hub, power_port, next_interface, idle_set, got_report_descriptor,
    boot_protocol_set, open_xbox;

// ---- Steps

static void pause_then(uint32_t microseconds, Step *next)
{
    host.not_before = board_microseconds() + microseconds;
    host.next = next;
}

static void request_then(const Device *device, UsbRequest request, Step *next)
{
    usb_control_start(&host.control, device->route, device->max_packet, request);
    host.is_requesting = true;
    host.next = next;
}

static void port_request_then(uint16_t code, uint16_t feature, Step *next)
{
    UsbRequest request = {code, feature, host.port->number, code == PORT_GET_STATUS ? 4 : 0};
    request_then(host.port->hub, request, next);
}

static bool answered(size_t size)
{
    return host.succeeded && host.control.size >= size;
}

static ZilchBytes answer(void)
{
    return (ZilchBytes){host.control.answer, host.succeeded ? host.control.size : 0};
}

static bool port_has(unsigned feature)
{
    return read_le32(host.control.answer) >> feature & 1;
}

// ---- Devices that go

static void empty_port(Port *port)
{
    Device *device = port->device;
    if (device) {
        for (unsigned i = 0; i < device->port_count; i++) {
            empty_port(&device->ports[i]);
        }
        usb_inputs_close(device->route.address);
        *device = (Device){0};
        port->device = NULL;
    }
}

// The port is disabled, or its device might answer at an address that another gets.
static void give_up(Port *port, const char *trouble)
{
    serial_log("USB: a device %s (attempt %u of %d)", trouble, port->attempts, MAX_ATTEMPTS);
    empty_port(port);
    port->not_before = board_microseconds() + RETRY_PAUSE;
    host.port = port;
    host.next = choose_job;
    if (port->hub) {
        port_request_then(PORT_CLEAR_FEATURE, PORT_ENABLE, choose_job);
    }
}

// Gives up on the device at hand unless its answer has this size.
static bool insist(size_t size, const char *trouble)
{
    if (!answered(size)) {
        give_up(host.port, trouble);
        return false;
    }
    return true;
}

// ---- The round

static bool wants_attempt(const Port *port)
{
    return !port->device && port->attempts < MAX_ATTEMPTS && board_microseconds() >= port->not_before;
}

static bool clear_any_halt(UsbInput *input)
{
    host.pipe = input->in.is_halted ? &input->in : &input->out;
    if (!input->is_open || !host.pipe->is_halted) {
        return false;
    }
    const UsbTransaction *transaction = &host.pipe->transaction;
    uint16_t endpoint = transaction->endpoint | (transaction->is_in ? 0x80 : 0);
    request_then(&host.devices[transaction->route.address - 1],
                 (UsbRequest){CLEAR_ENDPOINT_HALT, 0, endpoint, 0}, halt_cleared);
    return true;
}

static void halt_cleared(void)
{
    host.pipe->is_halted = false;
    if (host.succeeded) {
        host.pipe->transaction.pid = USB_DATA0;
    }
    choose_job();
}

static void choose_job(void)
{
    enum { PORT_PLACES = USB_MAX_DEVICES * USB_MAX_HUB_PORTS };
    host.next = choose_job;
    if (wants_attempt(&host.root)) {
        if (host.root_is_fresh) {
            host.root_is_fresh = false;
            host.port = &host.root;
            host.root.attempts++;
            begin_device();
        } else {
            usb_port_reset();
        }
        return;
    }
    while (host.place < PORT_PLACES) {
        Device *hub = &host.devices[host.place / USB_MAX_HUB_PORTS];
        unsigned index = host.place++ % USB_MAX_HUB_PORTS;
        if (index < hub->port_count) {
            host.port = &hub->ports[index];
            port_request_then(PORT_GET_STATUS, 0, got_port_status);
            return;
        }
    }
    while (host.place < PORT_PLACES + USB_MAX_INPUTS) {
        if (clear_any_halt(usb_input_at(host.place++ - PORT_PLACES))) {
            return;
        }
    }
    host.place = 0;
    pause_then(ROUND_PAUSE, choose_job);
}

static void got_port_status(void)
{
    Port *port = host.port;
    host.next = choose_job;
    if (!answered(4)) {
        if (++port->hub->failures == MAX_HUB_FAILURES) {
            give_up(port->hub->port, "has stopped working as a hub");
        }
        return;
    }
    port->hub->failures = 0;
    if (port_has(PORT_CONNECTION_CHANGED) || !port_has(PORT_CONNECTION) || !port_has(PORT_ENABLE)) {
        empty_port(port);
    }
    if (port_has(PORT_CONNECTION_CHANGED)) {
        port->attempts = 0;
        port->not_before = board_microseconds() + USB_SETTLING_TIME;
        port_request_then(PORT_CLEAR_FEATURE, PORT_CONNECTION_CHANGED, choose_job);
    } else if (port_has(PORT_CONNECTION) && wants_attempt(port)) {
        port->attempts++;
        host.count = 0;
        port_request_then(PORT_SET_FEATURE, PORT_RESET, got_reset_status);
    } else if (!port_has(PORT_POWER) && wants_attempt(port)) {  // too much current was drawn
        port->not_before = board_microseconds() + RETRY_PAUSE;
        port_request_then(PORT_SET_FEATURE, PORT_POWER, choose_job);
    }
}

// ---- A new device

static void check_reset(void)
{
    port_request_then(PORT_GET_STATUS, 0, got_reset_status);
}

static void got_reset_status(void)
{
    if (answered(4) && port_has(PORT_ENABLE) && !port_has(PORT_RESET)) {
        host.speed = port_has(PORT_LOW_SPEED)    ? USB_LOW_SPEED
                     : port_has(PORT_HIGH_SPEED) ? USB_HIGH_SPEED
                                                 : USB_FULL_SPEED;
        port_request_then(PORT_CLEAR_FEATURE, PORT_RESET_ENDED, begin_device);
    } else if (!host.succeeded || host.count++ == MAX_RESET_CHECKS) {
        give_up(host.port, "cannot be reset");
    } else {
        pause_then(RESET_CHECK_PAUSE, check_reset);
    }
}

static UsbRoute route_through(const Port *port, UsbSpeed speed)
{
    const UsbRoute *hub = &port->hub->route;
    if (hub->speed == USB_HIGH_SPEED && speed != USB_HIGH_SPEED) {
        return (UsbRoute){0, speed, hub->address, port->number};
    }
    return (UsbRoute){0, speed, hub->hub_address, hub->hub_port};
}

static void ask_packet_size(void)
{
    request_then(host.device, (UsbRequest){GET_DESCRIPTOR, DEVICE_DESCRIPTOR, 0, 8}, got_packet_size);
}

static void begin_device(void)
{
    if (host.port->hub && host.speed == USB_LOW_SPEED && !usb_port_carries_low_speed()) {
        message_show("A low-speed device cannot work on this USB 1.1 hub. Plug it in directly, or into a "
                     "USB 2.0 hub.");
        host.port->attempts = MAX_ATTEMPTS;
        port_request_then(PORT_CLEAR_FEATURE, PORT_ENABLE, choose_job);
        return;
    }
    Device *device = host.devices;
    while (device->port) {
        if (++device == host.devices + USB_MAX_DEVICES) {
            give_up(host.port, "is one too many");
            return;
        }
    }
    Port *port = device->port = host.port;
    host.device = port->device = device;
    device->route = port->hub ? route_through(port, host.speed) : (UsbRoute){.speed = usb_port_speed()};
    device->max_packet = device->route.speed == USB_LOW_SPEED ? 8 : 64;
    pause_then(port->hub ? USB_RECOVERY_TIME : 0, ask_packet_size);
}

static uint8_t address_of(const Device *device)
{
    return (uint8_t)(device - host.devices + 1);
}

static void got_packet_size(void)
{
    if (insist(8, "does not answer")) {
        uint8_t size = host.control.answer[7];
        host.device->max_packet = size == 16 || size == 32 || size == 64 ? size : 8;
        request_then(host.device, (UsbRequest){SET_ADDRESS, address_of(host.device), 0, 0}, address_set);
    }
}

static void address_set(void)
{
    if (insist(0, "takes no address")) {
        host.device->route.address = address_of(host.device);
        pause_then(COMMAND_PAUSE, ask_device);
    }
}

static void ask_device(void)
{
    request_then(host.device, (UsbRequest){GET_DESCRIPTOR, DEVICE_DESCRIPTOR, 0, 18}, got_device);
}

static void got_device(void)
{
    if (insist(12, "does not describe itself")) {
        const uint8_t *descriptor = host.control.answer;
        host.device->is_hub = descriptor[4] == CLASS_HUB;
        host.device->id = (uint32_t)read_le16(descriptor + 8) << 16 | read_le16(descriptor + 10);
        request_then(host.device, (UsbRequest){GET_DESCRIPTOR, CONFIGURATION_DESCRIPTOR, 0, 9},
                     got_configuration_size);
    }
}

static void got_configuration_size(void)
{
    if (insist(4, "has no configuration")) {
        uint16_t size = read_le16(host.control.answer + 2);
        request_then(host.device, (UsbRequest){GET_DESCRIPTOR, CONFIGURATION_DESCRIPTOR, 0, size},
                     got_configuration);
    }
}

static void finish_device(void)
{
    const Device *device = host.device;
    if (!device->is_hub && !host.has_input) {
        serial_log("USB device %04x:%04x is no pad or keyboard", (unsigned)(device->id >> 16),
                   (unsigned)(device->id & 0xFFFF));
    }
    host.port->attempts = 0;
    host.next = choose_job;
}

static void got_configuration(void)
{
    host.has_input = false;
    if (!usb_parse_configuration(&host.configuration, answer())) {
        give_up(host.port, "has no configuration");
    } else if (host.device->is_hub || host.configuration.interface_count > 0) {
        request_then(host.device, (UsbRequest){SET_CONFIGURATION, host.configuration.value, 0, 0},
                     configured);
    } else {
        finish_device();
    }
}

static void configured(void)
{
    if (insist(0, "refuses its configuration")) {
        host.count = 0;
        pause_then(COMMAND_PAUSE, host.device->is_hub ? ask_hub : next_interface);
    }
}

// ---- A new hub

static void ask_hub(void)
{
    request_then(host.device, (UsbRequest){HUB_GET_DESCRIPTOR, HUB_DESCRIPTOR, 0, 9}, got_hub);
}

static void got_hub(void)
{
    if (insist(6, "does not describe its ports")) {
        Device *hub = host.device;
        const uint8_t *descriptor = host.control.answer;
        uint64_t powered = board_microseconds() + descriptor[5] * 2000U + USB_SETTLING_TIME;
        hub->port_count = descriptor[2] < USB_MAX_HUB_PORTS ? descriptor[2] : USB_MAX_HUB_PORTS;
        for (unsigned i = 0; i < hub->port_count; i++) {
            hub->ports[i] = (Port){.hub = hub, .number = (uint8_t)(i + 1), .not_before = powered};
        }
        power_port();
    }
}

static void power_port(void)
{
    if (host.count < host.device->port_count) {
        request_then(host.device, (UsbRequest){PORT_SET_FEATURE, PORT_POWER, (uint16_t)++host.count, 0},
                     power_port);
    } else {
        finish_device();
    }
}

// ---- A new device's interfaces

static const UsbInterface *interface(void)
{
    return &host.configuration.interfaces[host.count];
}

static void interface_request_then(uint16_t code, uint16_t value, uint16_t length, Step *next)
{
    request_then(host.device, (UsbRequest){code, value, interface()->number, length}, next);
}

static bool open_interface(ZilchBytes report_descriptor)
{
    bool is_open = usb_input_open(host.device->route, host.device->id, interface(), report_descriptor);
    host.has_input |= is_open;
    return is_open;
}

static void leave_interface(void)
{
    host.count++;
    host.next = next_interface;
}

// A device may refuse the first request of either kind.
static void next_interface(void)
{
    if (host.count == host.configuration.interface_count) {
        finish_device();
    } else if (interface()->kind == USB_INTERFACE_HID) {
        interface_request_then(HID_SET_IDLE, 0, 0, idle_set);  // report only changes
    } else if (interface()->kind == USB_INTERFACE_XBOX_360) {
        interface_request_then(XBOX_GET_CAPABILITIES, 0x0100, 20, open_xbox);  // clones wait for this
    } else {
        open_xbox();
    }
}

static void open_xbox(void)
{
    open_interface((ZilchBytes){0});
    leave_interface();
}

static void idle_set(void)
{
    uint16_t size = interface()->report_descriptor_size;
    interface_request_then(GET_INTERFACE_DESCRIPTOR, REPORT_DESCRIPTOR, size ? size : USB_MAX_ANSWER,
                           got_report_descriptor);
}

static void got_report_descriptor(void)
{
    if (!open_interface(answer()) && interface()->is_boot_keyboard) {
        interface_request_then(HID_SET_PROTOCOL, 0, 0, boot_protocol_set);
    } else if (!host.succeeded && !host.has_input && host.port->attempts < MAX_ATTEMPTS) {
        give_up(host.port, "does not describe its reports");
    } else {
        leave_interface();
    }
}

static void boot_protocol_set(void)
{
    open_interface(hid_boot_keyboard());
    leave_interface();
}

// ---- Polling

void usb_host_init(UsbListener *listener)
{
    memset(&host, 0, sizeof host);
    usb_channels_init();
    usb_inputs_init(listener);
    usb_port_init();
}

static void lose_everything(UsbPortState state)
{
    usb_cancel(&host.control.transaction);
    empty_port(&host.root);
    host.root.attempts = state == USB_PORT_EMPTY ? 0 : host.root.attempts;
    host.root_is_fresh = true;
    host.is_requesting = false;
    pause_then(0, choose_job);
}

void usb_host_poll(void)
{
    UsbPortState state = usb_port_poll();
    if (state != USB_PORT_READY) {
        lose_everything(state);
        return;
    }
    if (host.is_requesting) {
        UsbResult result = usb_control_poll(&host.control);
        host.is_requesting = result == USB_BUSY;
        host.succeeded = result == USB_DONE;
    }
    if (!host.is_requesting && board_microseconds() >= host.not_before) {
        host.next();
    }
    usb_inputs_poll();
}
