// A high-speed hub runs a slower device's transactions itself: the host hands one over with a start split,
// and asks for the outcome with complete splits. USB 2.0 describes them in sections 11.17 to 11.20.
#include "players/pi/portable/usb_channel.h"

#include "players/pi/portable/usb_descriptors.h"
#include "players/pi/portable/usb_registers.h"

enum {
    MICROFRAME = 125,  // microseconds
    NO_START_SPLIT_MICROFRAME = 6,
    // Microframes after a periodic start split. The hub then forgets the outcome.
    FIRST_COMPLETE_SPLIT = 2,
    LAST_COMPLETE_SPLIT = 4,
    START_SPLIT_LIMIT = 4 * MICROFRAME,
    INTERRUPT_LIMIT = 100000,
    FAILURES = HCINT_BUS_ERROR | HCINT_NO_ANSWER | HCINT_BABBLE,
};

// Each has memory of its own, so that one which is slow to halt can spoil nothing.
typedef struct UsbChannel {
    uint32_t offset;  // of its registers
    volatile uint8_t *packet;
    bool is_taken;
} UsbChannel;

static UsbChannel channels[USB_CHANNELS];

void usb_channels_init(void)
{
    for (uint32_t i = 0; i < USB_CHANNELS; i++) {
        channels[i] = (UsbChannel){i * USB_CHANNEL_STRIDE, board_uncached(USB_MAX_PACKET), false};
    }
}

static UsbChannel *take_channel(void)
{
    for (UsbChannel *channel = channels; channel < channels + USB_CHANNELS; channel++) {
        if (!channel->is_taken && !(board_read(HCCHAR + channel->offset) & HCCHAR_ENABLE)) {
            channel->is_taken = true;
            return channel;
        }
    }
    return NULL;
}

void usb_cancel(UsbTransaction *transaction)
{
    UsbChannel *channel = transaction->channel;
    if (channel) {
        uint32_t character = board_read(HCCHAR + channel->offset);
        if (character & HCCHAR_ENABLE) {
            board_write(HCCHAR + channel->offset, character | HCCHAR_DISABLE);
        }
        channel->is_taken = false;
    }
    transaction->channel = NULL;
    transaction->is_completing = false;
}

static uint32_t frame_number(void)
{
    return board_read(HFNUM) & HFNUM_MASK;
}

// An interrupt transaction goes out in the next frame or microframe that is odd or even as `frame` is.
static void launch(const UsbTransaction *transaction, uint32_t frame)
{
    const UsbRoute *route = &transaction->route;
    uint32_t offset = transaction->channel->offset, split = 0;
    if (route->hub_address) {
        split = HCSPLT_ENABLE | HCSPLT_WHOLE | (uint32_t)route->hub_address << HCSPLT_HUB_SHIFT |
                route->hub_port | (transaction->is_completing ? HCSPLT_COMPLETE : 0);
    }
    uint32_t size = transaction->is_in           ? transaction->max_packet
                    : transaction->is_completing ? 0
                                                 : (uint32_t)transaction->size;
    uint32_t character = HCCHAR_ENABLE | transaction->max_packet |
                         (uint32_t)transaction->endpoint << HCCHAR_ENDPOINT_SHIFT |
                         (uint32_t)route->address << HCCHAR_ADDRESS_SHIFT |
                         (split && transaction->endpoint ? 3U : 1U) << HCCHAR_COUNT_SHIFT;
    character |= transaction->is_in ? HCCHAR_IN : 0;
    character |= route->speed == USB_LOW_SPEED ? HCCHAR_LOW_SPEED : 0;
    character |= transaction->endpoint ? HCCHAR_INTERRUPT | (frame % 2 ? HCCHAR_ODD_FRAME : 0) : 0;

    board_write(HCINT + offset, HCINT_ALL);
    board_write(HCSPLT + offset, split);
    board_write(HCTSIZ + offset, size | HCTSIZ_ONE_PACKET | (uint32_t)transaction->pid << HCTSIZ_PID_SHIFT);
    board_write(HCDMA + offset, board_bus_address(transaction->channel->packet));
    board_write(HCCHAR + offset, character);
}

// Why the channel has halted, or 0 if it has not.
static uint32_t halt_reason(const UsbTransaction *transaction)
{
    uint32_t reason = board_read(HCINT + transaction->channel->offset);
    return reason & HCINT_HALTED ? reason : 0;
}

// Whether a halt is only a stop on a split's way, after which the hub must be asked.
static bool split_goes_on(const UsbTransaction *transaction, uint32_t reason)
{
    if (!transaction->route.hub_address || reason & (FAILURES | HCINT_STALL | HCINT_NAK)) {
        return false;
    }
    return transaction->is_completing ? (reason & (HCINT_NYET | HCINT_DONE)) == HCINT_NYET
                                      : reason & HCINT_ACK;
}

static void take_packet(UsbTransaction *transaction)
{
    const UsbChannel *channel = transaction->channel;
    size_t left = board_read(HCTSIZ + channel->offset) & HCTSIZ_BYTES;
    size_t size = left < transaction->max_packet ? transaction->max_packet - left : 0;
    transaction->size = size < transaction->size ? size : transaction->size;
    for (size_t i = 0; i < transaction->size; i++) {
        transaction->data[i] = channel->packet[i];
    }
}

static UsbResult finish(UsbTransaction *transaction, uint32_t reason)
{
    UsbResult result = USB_ERROR;
    if (reason & HCINT_DONE) {
        result = USB_DONE;
        transaction->pid = transaction->pid == USB_DATA1 ? USB_DATA0 : USB_DATA1;
        if (transaction->is_in) {
            take_packet(transaction);
        }
    } else if (reason & HCINT_STALL) {
        result = USB_STALL;
    } else if (!(reason & FAILURES) && reason & (HCINT_NAK | HCINT_OVERRUN | HCINT_WRONG_TOGGLE)) {
        result = USB_NAK;  // a wrong toggle is a packet sent again, which has now been acknowledged
    }
    usb_cancel(transaction);
    return result;
}

// Runs one half of a periodic split in the given microframe, or in the next one if that has begun. Returns
// why the channel halted, or 0 at the deadline.
static uint32_t run_in_microframe(const UsbTransaction *transaction, uint32_t microframe)
{
    uint32_t now;
    while ((((now = frame_number()) + 1 - microframe) & HFNUM_MASK) > HFNUM_MASK / 2) {
        if (board_microseconds() > transaction->deadline) {
            return 0;
        }
    }
    launch(transaction, now + 1);
    uint32_t reason = 0;
    for (bool is_late = false; !reason && !is_late;) {
        is_late = board_microseconds() > transaction->deadline;
        reason = halt_reason(transaction);
    }
    return reason;
}

// The hub acknowledges a report at once, and keeps it only for microframes. A pad that reports only changes
// would not send it again, so this cannot be left until the next poll.
static UsbResult run_periodic_split(UsbTransaction *transaction)
{
    transaction->deadline = board_microseconds() + START_SPLIT_LIMIT;
    uint32_t start = frame_number() + 2;  // the next may be too near to catch
    start += start % 8 == NO_START_SPLIT_MICROFRAME;
    uint32_t reason = run_in_microframe(transaction, start);
    transaction->deadline = board_microseconds() + (LAST_COMPLETE_SPLIT + 1) * MICROFRAME;
    for (uint32_t i = FIRST_COMPLETE_SPLIT; i <= LAST_COMPLETE_SPLIT && split_goes_on(transaction, reason);
         i++) {
        transaction->is_completing = true;
        reason = run_in_microframe(transaction, start + i);
    }
    return finish(transaction, reason);
}

static UsbResult begin(UsbTransaction *transaction)
{
    transaction->channel = take_channel();
    if (!transaction->channel) {
        return USB_NAK;
    }
    for (size_t i = 0; !transaction->is_in && i < transaction->size; i++) {
        transaction->channel->packet[i] = transaction->data[i];
    }
    if (transaction->endpoint && transaction->route.hub_address) {
        return run_periodic_split(transaction);
    }
    transaction->deadline = board_microseconds() + (transaction->endpoint ? INTERRUPT_LIMIT : USB_PATIENCE);
    launch(transaction, frame_number() + 1);
    return USB_BUSY;
}

UsbResult usb_transact(UsbTransaction *transaction)
{
    if (!transaction->channel) {
        return begin(transaction);
    }
    bool is_late = board_microseconds() > transaction->deadline;
    uint32_t reason = halt_reason(transaction);
    if (split_goes_on(transaction, reason) && !(is_late && transaction->is_completing)) {
        transaction->is_completing = true;
        launch(transaction, 0);
        return USB_BUSY;
    }
    return reason || is_late ? finish(transaction, reason) : USB_BUSY;
}
