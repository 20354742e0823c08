// Joins USB pads, keyboards and the GPIO pad into the console's one pad.
#include "players/pi/input.h"

#include <string.h>

#include "players/common/button_latch.h"
#include "players/pi/portable/config.h"
#include "players/pi/portable/gpio_pad.h"
#include "players/pi/portable/pad_tester.h"
#include "players/pi/portable/usb_host.h"

// What a pad held at its last report.
typedef struct Held {
    uint32_t buttons;
    uint8_t keys;
} Held;

static struct {
    Config config;
    Held held[USB_MAX_INPUTS][HID_MAX_PADS];
    // The pad on which something was last pressed. Only one counts, since an adapter's empty socket or a
    // pedal may seem to hold a direction for ever.
    const UsbInput *owner;
    unsigned pad;
    ButtonLatch usb;
    uint8_t gpio, buttons;
    PadText tester;
} input;

static void follow_presses(const UsbInput *source)
{
    Held *held = input.held[source - usb_input_at(0)];
    for (unsigned i = 0; i < source->hid.pad_count; i++) {
        const Pad *pad = &source->hid.pads[i];
        Held now = {pad->buttons, config_apply(&input.config, pad)};
        if (now.buttons & ~held[i].buttons || now.keys & ~held[i].keys) {
            input.owner = source;
            input.pad = i;
        }
        held[i] = now;
    }
}

static void usb_changed(const UsbInput *source)
{
    follow_presses(source);
    if (input.owner == source && !source->is_open) {
        input.owner = NULL;
    }
    uint8_t keys = 0;
    for (unsigned i = 0; i < USB_MAX_INPUTS; i++) {
        const UsbInput *each = usb_input_at(i);
        if (!input.owner && each->is_open && each->hid.pad_count > 0) {
            input.owner = each;
            input.pad = 0;
        }
        keys |= each->hid.keys | (each == input.owner ? input.held[i][input.pad].keys : 0);
    }
    button_latch_set(&input.usb, keys);
}

void input_init(ZilchBytes config_sys)
{
    memset(&input, 0, sizeof input);
    config_parse(&input.config, config_sys);
    gpio_pad_init();
    usb_host_init(usb_changed);
}

const char *input_config_mistakes(void)
{
    return input.config.mistake_count > 0 ? input.config.mistakes.text : NULL;
}

void input_poll(void)
{
    usb_host_poll();
}

uint8_t input_take_buttons(void)
{
    input_poll();
    input.gpio = input.owner ? 0 : gpio_pad_read(input.gpio);
    input.buttons = button_latch_take(&input.usb) | input.gpio;
    return input.buttons;
}

bool input_wants_tester(void)
{
    return input.config.wants_tester;
}

const char *input_tester_text(void)
{
    const UsbInput *owner = input.owner;
    pad_tester_describe(&input.tester, owner ? &owner->hid.pads[input.pad] : NULL, owner ? owner->id : 0,
                        input.buttons);
    return input.tester.text;
}
