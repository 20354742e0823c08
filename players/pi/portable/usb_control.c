#include "players/pi/portable/usb_control.h"

#include "core/bytes.h"

enum { MAX_ERRORS = 3 };  // in a row

static void begin_packet(UsbControl *control, UsbStage stage)
{
    UsbTransaction *transaction = &control->transaction;
    control->stage = stage;
    control->errors = 0;
    control->deadline = board_microseconds() + USB_PATIENCE;
    transaction->data = control->answer + control->size;
    if (stage == USB_STAGE_SETUP) {
        transaction->is_in = false;
        transaction->pid = USB_SETUP;
        transaction->data = control->setup;
        transaction->size = sizeof control->setup;
    } else if (stage == USB_STAGE_DATA) {
        transaction->is_in = true;
        transaction->size = control->wanted - control->size;
    } else {
        transaction->is_in = control->wanted == 0;
        transaction->pid = USB_DATA1;
        transaction->size = 0;
    }
}

void usb_control_start(UsbControl *control, UsbRoute route, uint16_t max_packet, UsbRequest request)
{
    control->transaction = (UsbTransaction){.route = route, .max_packet = max_packet};
    control->size = 0;
    control->wanted = request.length < USB_MAX_ANSWER ? request.length : USB_MAX_ANSWER;
    control->setup[0] = (uint8_t)(request.code >> 8);
    control->setup[1] = (uint8_t)request.code;
    write_le16(control->setup + 2, request.value);
    write_le16(control->setup + 4, request.index);
    write_le16(control->setup + 6, (uint16_t)control->wanted);
    begin_packet(control, USB_STAGE_SETUP);
}

UsbResult usb_control_poll(UsbControl *control)
{
    UsbTransaction *transaction = &control->transaction;
    UsbResult result = usb_transact(transaction);
    if (result == USB_BUSY || result == USB_STALL ||
        (result == USB_DONE && control->stage == USB_STAGE_STATUS)) {
        return result;
    }
    if (result == USB_DONE) {
        bool is_data = control->stage == USB_STAGE_DATA;
        control->size += is_data ? transaction->size : 0;
        bool has_more =
            control->size < control->wanted && !(is_data && transaction->size < transaction->max_packet);
        begin_packet(control, has_more ? USB_STAGE_DATA : USB_STAGE_STATUS);
    } else if ((result == USB_ERROR && ++control->errors == MAX_ERRORS) ||
               board_microseconds() > control->deadline) {
        return USB_ERROR;
    }
    usb_transact(transaction);  // which only starts it
    return USB_BUSY;
}
