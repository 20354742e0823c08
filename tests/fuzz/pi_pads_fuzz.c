// What the Pi reads about its pads: config.sys, USB's descriptors, and reports.
// Seeds: tests/fuzz/seeds/config.sys
// Words: players/pi/portable/config.c players/common/buttons.c
#include "players/pi/portable/config.h"
#include "players/pi/portable/hid.h"
#include "players/pi/portable/pad_tester.h"
#include "players/pi/portable/usb_descriptors.h"
#include "players/pi/portable/xinput.h"
#include "tests/fuzz/fuzz.h"

static void use_pad(const Config *config, const Pad *pad)
{
    PadText text;
    pad_tester_describe(&text, pad, 0, config_apply(config, pad));
    REQUIRE(text.rows <= INPUT_TEXT_ROWS);
}

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    (void)diag;
    Config config;
    config_parse(&config, input);
    REQUIRE((config.mistake_count > 0) == (config.mistakes.length > 0));

    UsbConfiguration configuration;
    usb_parse_configuration(&configuration, input);

    Pad pad;
    xinput_init(&pad);
    xinput_read_report(&pad, XINPUT_360, input);
    xinput_read_report(&pad, XINPUT_ONE, input);
    use_pad(&config, &pad);

    // The input goes on from the start of a pad's descriptor, and is also its own report.
    static Hid hid;
    Buffer descriptor = {0};
    buffer_append(&descriptor, "\x05\x01\x09\x05\xA1\x01\x75\x08\x95\x02", 10);
    buffer_append(&descriptor, input.data, input.size);
    hid_parse(&hid, buffer_bytes(&descriptor));
    buffer_free(&descriptor);
    REQUIRE(hid_report_size(&hid, input.size > 0 ? input.data[0] : 0) <= HID_MAX_REPORT_SIZE);
    hid_read_report(&hid, input);
    for (unsigned i = 0; i < hid.pad_count; i++) {
        use_pad(&config, &hid.pads[i]);
    }
}
