#include "players/pi/portable/xinput.h"

#include "core/bytes.h"

enum {
    BUTTON_COUNT = 12,
    LEFT_TRIGGER_BUTTON = 6,
    STICK_AXES = 4,
    TRIGGERS = 2,
    TRIGGER_PRESSED = 64,
    NO_BIT = 16,
    ONE_ANNOUNCEMENT = 0x02,
    ONE_LOGO_BUTTON = 0x07,
    ONE_WANTS_RECEIPT = 0x10,
    ONE_SEQUENCE_AT = 2,
};

// Offsets in a report, and bit numbers in its word of buttons.
typedef struct Format {
    uint8_t type, size;
    uint8_t buttons_at, triggers_at, sticks_at;
    bool has_wide_triggers;  // of 10 bits in a word
    uint8_t cross_bit;       // up; then down, left and right
    // X, A, B, Y, the bumpers, the triggers, Back, Start, the sticks.
    uint8_t button_bits[BUTTON_COUNT];
} Format;

static const Format formats[] = {
    [XINPUT_360] = {0x00, 14, 2, 4, 6, false, 0, {14, 12, 13, 15, 8, 9, NO_BIT, NO_BIT, 5, 4, 6, 7}},
    [XINPUT_ONE] = {0x20, 18, 4, 6, 10, true, 8, {6, 4, 5, 7, 12, 13, NO_BIT, NO_BIT, 3, 2, 14, 15}},
};

static const struct {
    XinputKind kind;
    uint32_t only_for;  // or 0
    uint8_t size, bytes[XINPUT_MAX_MESSAGE];
} greetings[] = {
    {XINPUT_360, 0, 3, {0x01, 0x03, 0x02}},                          // light the first player's quarter
    {XINPUT_ONE, 0, 5, {0x05, 0x20, 0x00, 0x01, 0x00}},              // start
    {XINPUT_ONE, 0x045E02EA, 5, {0x05, 0x20, 0x00, 0x0F, 0x06}},     // leave Bluetooth: the One S
    {XINPUT_ONE, 0x045E0B00, 5, {0x05, 0x20, 0x00, 0x0F, 0x06}},     // and the Elite 2
    {XINPUT_ONE, 0, 7, {0x0A, 0x20, 0x00, 0x03, 0x00, 0x01, 0x14}},  // light the logo
    {XINPUT_ONE, 0, 6, {0x06, 0x20, 0x00, 0x02, 0x01, 0x00}},        // the host has no more to ask
};

void xinput_init(Pad *pad)
{
    *pad = (Pad){
        .button_count = BUTTON_COUNT, .axis_count = STICK_AXES + TRIGGERS, .hat_count = 1, .is_xbox = true};
    for (unsigned i = 0; i < pad->axis_count; i++) {
        pad->axes[i].max = UINT8_MAX;
    }
    pad->axes[0].role = PAD_AXIS_X;
    pad->axes[1].role = PAD_AXIS_Y;
}

static void set_axis(PadAxis *axis, unsigned value)
{
    axis->value = value;
    axis->has_value = true;
}

void xinput_read_report(Pad *pad, XinputKind kind, ZilchBytes report)
{
    const Format *format = &formats[kind];
    if (report.size < format->size || report.data[0] != format->type) {
        return;
    }
    uint32_t bits = read_le16(report.data + format->buttons_at);
    pad->buttons = 0;
    for (unsigned i = 0; i < BUTTON_COUNT; i++) {
        pad->buttons |= (bits >> format->button_bits[i] & 1) << i;
    }
    pad->hats[0] = 0;
    for (unsigned i = 0; i < 4; i++) {
        pad->hats[0] |= (uint8_t)(bits >> (format->cross_bit + i) & 1 ? ZILCH_BUTTON_UP >> i : 0);
    }
    for (unsigned i = 0; i < STICK_AXES; i++) {
        // The high byte of a signed word. Y, which is every second one, grows upwards.
        set_axis(&pad->axes[i], report.data[format->sticks_at + 2 * i + 1] ^ (i % 2 ? 0x7FU : 0x80U));
    }
    const uint8_t *triggers = report.data + format->triggers_at;
    for (unsigned i = 0; i < TRIGGERS; i++) {
        unsigned depth = format->has_wide_triggers ? read_le16(triggers + 2 * i) >> 2 & 0xFF : triggers[i];
        set_axis(&pad->axes[STICK_AXES + i], depth);
        pad->buttons |= (uint32_t)(depth >= TRIGGER_PRESSED) << (LEFT_TRIGGER_BUTTON + i);
    }
}

bool xinput_is_announcement(XinputKind kind, ZilchBytes report)
{
    return kind == XINPUT_ONE && report.size > 0 && report.data[0] == ONE_ANNOUNCEMENT;
}

size_t xinput_receipt(XinputKind kind, ZilchBytes report, uint8_t *message)
{
    static const uint8_t receipt[XINPUT_MAX_MESSAGE] = {0x01, 0x20, 0, 0x09, 0x00, ONE_LOGO_BUTTON,
                                                        0x20, 0x02};
    if (kind != XINPUT_ONE || report.size <= ONE_SEQUENCE_AT || report.data[0] != ONE_LOGO_BUTTON ||
        !(report.data[1] & ONE_WANTS_RECEIPT)) {
        return 0;
    }
    memcpy(message, receipt, sizeof receipt);
    message[ONE_SEQUENCE_AT] = report.data[ONE_SEQUENCE_AT];
    return sizeof receipt;
}

size_t xinput_greeting(XinputKind kind, uint32_t id, unsigned index, uint8_t sequence, uint8_t *message)
{
    for (size_t i = 0; i < COUNT_OF(greetings); i++) {
        if (greetings[i].kind == kind && (!greetings[i].only_for || greetings[i].only_for == id) &&
            index-- == 0) {
            memcpy(message, greetings[i].bytes, greetings[i].size);
            if (kind == XINPUT_ONE) {
                message[ONE_SEQUENCE_AT] = sequence;
            }
            return greetings[i].size;
        }
    }
    return 0;
}
