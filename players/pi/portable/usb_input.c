#include "players/pi/portable/usb_input.h"

#include <string.h>

#include "players/pi/portable/serial.h"

enum {
    // Microseconds between two polls. A device names the longest that suits it, so shorter ones do no harm.
    MIN_INTERVAL = 1000,
    MIN_SPLIT_INTERVAL = 4000,
    MAX_INTERVAL = 8000,
    MAX_ERRORS = 8,  // in a row, after which nothing counts as held
};

static UsbInput inputs[USB_MAX_INPUTS];
static UsbListener *tell;
static unsigned first_turn;

void usb_inputs_init(UsbListener *listener)
{
    memset(inputs, 0, sizeof inputs);
    tell = listener;
}

UsbInput *usb_input_at(unsigned index)
{
    return &inputs[index];
}

static const char *noun(const UsbInput *input)
{
    return input->hid.pad_count > 0 ? "pad" : "keyboard";
}

static uint32_t poll_interval(UsbRoute route, uint8_t stated)
{
    uint32_t interval =
        route.speed == USB_HIGH_SPEED ? 125U << (stated < 8 ? stated : 8) >> 1 : stated * 1000U;
    uint32_t min = route.hub_address ? MIN_SPLIT_INTERVAL : MIN_INTERVAL;
    return interval < min ? min : interval > MAX_INTERVAL ? MAX_INTERVAL : interval;
}

static UsbPipe new_pipe(UsbRoute route, UsbEndpoint endpoint, bool is_in)
{
    return (UsbPipe){
        .transaction = {
            .route = route, .endpoint = endpoint.number, .max_packet = endpoint.max_packet, .is_in = is_in}};
}

bool usb_input_open(UsbRoute route, uint32_t id, const UsbInterface *interface, ZilchBytes report_descriptor)
{
    UsbInput *input = inputs;
    while (input->is_open) {
        if (++input == inputs + USB_MAX_INPUTS) {
            return false;
        }
    }
    memset(input, 0, sizeof *input);
    if (interface->kind != USB_INTERFACE_HID) {
        xinput_init(&input->hid.pads[input->hid.pad_count++]);
        input->out = new_pipe(route, interface->out, false);
    } else if (!hid_parse(&input->hid, report_descriptor)) {
        return false;
    }
    input->is_open = true;
    input->kind = interface->kind;
    input->id = id;
    input->in = new_pipe(route, interface->in, true);
    input->interval = poll_interval(route, interface->in.interval);
    serial_log("USB %s %04x:%04x is plugged in", noun(input), (unsigned)(id >> 16), (unsigned)(id & 0xFFFF));
    tell(input);
    return true;
}

void usb_inputs_close(uint8_t address)
{
    for (UsbInput *input = inputs; input < inputs + USB_MAX_INPUTS; input++) {
        if (input->is_open && input->in.transaction.route.address == address) {
            usb_cancel(&input->in.transaction);
            usb_cancel(&input->out.transaction);
            hid_release(&input->hid);
            input->is_open = false;
            serial_log("USB %s %04x:%04x is unplugged", noun(input), (unsigned)(input->id >> 16),
                       (unsigned)(input->id & 0xFFFF));
            tell(input);
        }
    }
}

static XinputKind xinput_kind(const UsbInput *input)
{
    return input->kind == USB_INTERFACE_XBOX_ONE ? XINPUT_ONE : XINPUT_360;
}

// A report ends with a short packet, or when it has its full size.
static void take_packet(UsbInput *input, size_t size)
{
    ZilchBytes report = {input->report, input->report_size += size};
    if (input->kind != USB_INTERFACE_HID) {
        xinput_read_report(&input->hid.pads[0], xinput_kind(input), report);
        if (xinput_is_announcement(xinput_kind(input), report)) {
            input->greeting = 0;
        } else if (input->message_size == 0) {
            input->message_size = xinput_receipt(xinput_kind(input), report, input->message);
        }
    } else if (size < input->in.transaction.max_packet ||
               report.size >= hid_report_size(&input->hid, report.data[0])) {
        hid_read_report(&input->hid, report);
    } else {
        input->in.due = 0;
        return;
    }
    input->report_size = 0;
    tell(input);
}

static bool is_due(const UsbPipe *pipe)
{
    return !pipe->transaction.channel && !pipe->is_halted && board_microseconds() >= pipe->due;
}

static UsbResult run_pipe(const UsbInput *input, UsbPipe *pipe)
{
    if (!pipe->transaction.channel) {
        pipe->due = board_microseconds() + input->interval;
    }
    UsbResult result = usb_transact(&pipe->transaction);
    if (result != USB_BUSY) {
        pipe->errors = result == USB_ERROR || result == USB_STALL ? pipe->errors + 1 : 0;
        pipe->is_halted = result == USB_STALL;
    }
    return result;
}

static void receive(UsbInput *input)
{
    UsbTransaction *transaction = &input->in.transaction;
    transaction->data = input->report + input->report_size;
    transaction->size = transaction->max_packet;
    UsbResult result = run_pipe(input, &input->in);
    if (result == USB_DONE) {
        take_packet(input, transaction->size);
    } else if (result != USB_BUSY && input->in.errors == MAX_ERRORS) {
        input->report_size = 0;
        hid_release(&input->hid);
        tell(input);
    }
}

static bool has_message(UsbInput *input)
{
    const UsbTransaction *transaction = &input->out.transaction;
    if (!transaction->endpoint || input->out.errors >= MAX_ERRORS) {
        return false;
    }
    if (input->message_size == 0) {
        input->message_size = xinput_greeting(xinput_kind(input), input->id, input->greeting,
                                              (uint8_t)(input->sequence % UINT8_MAX + 1), input->message);
        input->greeting += input->message_size > 0;
        input->sequence = (uint8_t)(input->sequence + (input->message_size > 0));
    }
    return input->message_size > 0 && input->message_size <= transaction->max_packet;
}

static void send(UsbInput *input)
{
    input->out.transaction.data = input->message;
    input->out.transaction.size = input->message_size;
    if (run_pipe(input, &input->out) == USB_DONE) {
        input->message_size = 0;
    }
}

// Returns whether it ran a split, which takes time.
static bool poll_input(UsbInput *input, bool may_split)
{
    if (input->in.transaction.channel) {
        receive(input);
    }
    if (input->out.transaction.channel) {
        send(input);
    }
    bool splits = input->in.transaction.route.hub_address != 0;
    if (splits && !may_split) {
        return false;
    }
    if (is_due(&input->out) && input->out.due < input->in.due && has_message(input)) {
        send(input);
    } else if (is_due(&input->in)) {
        receive(input);
    } else {
        return false;
    }
    return splits;
}

void usb_inputs_poll(void)
{
    bool has_split = false;
    for (unsigned i = 0, first = first_turn; i < USB_MAX_INPUTS; i++) {
        unsigned turn = (first + i) % USB_MAX_INPUTS;
        if (inputs[turn].is_open && poll_input(&inputs[turn], !has_split)) {
            has_split = true;
            first_turn = turn + 1;
        }
    }
}
