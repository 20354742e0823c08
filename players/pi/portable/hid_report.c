// Reads HID input reports, by the controls that hid_descriptor.c found.
#include "players/pi/portable/hid.h"

size_t hid_report_size(const Hid *hid, uint8_t first_byte)
{
    return hid->has_report_ids + (hid->report_bits[hid->has_report_ids ? first_byte : 0] + 7) / 8;
}

// Returns false if the report ends before the field does.
static bool read_field(const HidControl *control, uint32_t slot, ZilchBytes report, int64_t *value)
{
    uint32_t first = control->first_bit + slot * control->size, last_byte = (first + control->size - 1) / 8;
    if (last_byte >= report.size) {
        return false;
    }
    uint64_t bits = 0;
    for (uint32_t at = last_byte + 1; at-- > first / 8;) {
        bits = bits << 8 | report.data[at];
    }
    int64_t span = INT64_C(1) << control->size;
    *value = (int64_t)(bits >> first % 8) & (span - 1);
    if (control->min < 0 && *value >= span / 2) {
        *value -= span;
    }
    return true;
}

// An array's control reads as 1 or 0.
static bool read_control(const HidControl *control, ZilchBytes report, int64_t *value)
{
    if (!read_field(control, 0, report, value)) {
        return false;
    }
    if (control->slots > 0) {
        int64_t code;
        *value = 0;
        for (uint32_t slot = 0; slot < control->slots && read_field(control, slot, report, &code); slot++) {
            *value |= code == control->code;
        }
    }
    return true;
}

// A hat counts clockwise from up, and any other value is its centre. Many state a range that includes that.
static uint8_t hat_directions(const HidControl *hat, int64_t value)
{
    enum { U = ZILCH_BUTTON_UP, D = ZILCH_BUTTON_DOWN, L = ZILCH_BUTTON_LEFT, R = ZILCH_BUTTON_RIGHT };
    static const uint8_t compass[] = {U, U | R, R, D | R, D, D | L, L, U | L};
    int64_t point = (value - hat->min) * (hat->max - hat->min == 3 ? 2 : 1);
    return point >= 0 && point < 8 && value <= hat->max ? compass[point] : 0;
}

static void set_bits(uint8_t *bits, uint8_t mask, bool is_on)
{
    *bits = (uint8_t)(is_on ? *bits | mask : *bits & ~mask);
}

static void apply(Hid *hid, HidControl *control, int64_t value)
{
    Pad *pad = &hid->pads[control->pad];
    switch (control->kind) {
    case HID_BUTTON:
        pad->buttons = (pad->buttons & ~(1U << control->index)) | (uint32_t)(value != 0) << control->index;
        break;
    case HID_AXIS:
        pad->axes[control->index].value = value;
        pad->axes[control->index].has_value = true;
        break;
    case HID_HAT: pad->hats[control->index] = hat_directions(control, value); break;
    case HID_DIRECTION: set_bits(&pad->hats[control->index], control->key, value != 0); break;
    case HID_NAMED: set_bits(&pad->named, control->key, value != 0); break;
    case HID_KEY: control->is_on = value != 0; break;
    case HID_ROLLOVER: break;
    }
}

static bool shows_rollover(const Hid *hid, uint8_t id, ZilchBytes report)
{
    for (unsigned i = 0; i < hid->control_count; i++) {
        const HidControl *control = &hid->controls[i];
        int64_t value;
        if (control->kind == HID_ROLLOVER && control->report_id == id && control->slots > 0 &&
            read_control(control, report, &value) && value) {
            return true;
        }
    }
    return false;
}

void hid_read_report(Hid *hid, ZilchBytes report)
{
    uint8_t id = 0;
    if (hid->has_report_ids && report.size > 0) {
        id = report.data[0];
        report = (ZilchBytes){report.data + 1, report.size - 1};
    }
    if (shows_rollover(hid, id, report)) {
        return;
    }
    hid->keys = 0;  // a key may be in several reports
    for (unsigned i = 0; i < hid->control_count; i++) {
        HidControl *control = &hid->controls[i];
        int64_t value;
        if (control->report_id == id && read_control(control, report, &value)) {
            apply(hid, control, value);
        }
        hid->keys |= control->is_on ? control->key : 0;
    }
}

void hid_release(Hid *hid)
{
    for (unsigned i = 0; i < hid->control_count; i++) {
        hid->controls[i].is_on = false;
    }
    for (unsigned i = 0; i < hid->pad_count; i++) {
        pad_release(&hid->pads[i]);
    }
    hid->keys = 0;
}
