#include "players/pi/portable/pad_tester.h"

#include <ctype.h>

#include "players/common/buttons.h"

enum { BUTTONS_A_ROW = 4, MAX_BUTTONS_SHOWN = 2 * BUTTONS_A_ROW, AXES_A_ROW = 2 };

static void print_keys(PadText *text, uint8_t keys)
{
    for (unsigned i = 0; i < BUTTON_COUNT; i++) {
        for (const char *name = button_names[i].name, *at = name; keys & button_names[i].bit && *at; at++) {
            pad_text_print(text, "%s%c", at == name ? " " : "", toupper((unsigned char)*at));
        }
    }
    pad_text_print(text, "\n");
}

// Always in two rows, so that what follows stays in its place.
static void print_buttons(PadText *text, const Pad *pad)
{
    unsigned shown = 0;
    for (unsigned i = 0; i < pad->button_count && shown < MAX_BUTTONS_SHOWN; i++) {
        if (pad->buttons >> i & 1) {
            pad_text_print(text, "BUTTON_%u%c", i, ++shown == BUTTONS_A_ROW ? '\n' : ' ');
        }
    }
    pad_text_print(text, "%s", shown < BUTTONS_A_ROW ? "\n\n" : "\n");
}

static void print_axes(PadText *text, const Pad *pad)
{
    for (unsigned i = 0; i < pad->axis_count; i++) {
        const PadAxis *axis = &pad->axes[i];
        pad_text_print(text, "AXIS_%u ", i);
        if (axis->has_value) {
            pad_text_print(text, "%ld", (long)axis->value);
        } else {
            pad_text_print(text, "?");
        }
        bool ends_row = (i + 1) % AXES_A_ROW == 0 || i + 1 == pad->axis_count;
        pad_text_print(text, "%s", ends_row ? "\n" : "    ");
    }
}

void pad_tester_describe(PadText *text, const Pad *pad, uint32_t id, uint8_t buttons)
{
    *text = (PadText){0};
    pad_text_print(text, "Pad tester\nThe game gets:");
    print_keys(text, buttons);
    if (!pad) {
        pad_text_print(text, "\nThere is no USB pad, so the GPIO pins\nare read. A keyboard works too.\n");
        return;
    }
    pad_text_print(text, "\nUSB pad %04x:%04x, with %u buttons\n", (unsigned)(id >> 16),
                   (unsigned)(id & 0xFFFF), pad->button_count);
    print_buttons(text, pad);
    for (unsigned i = 0; i < pad->hat_count; i++) {
        pad_text_print(text, "HAT_%u", i);
        print_keys(text, pad->hats[i]);
    }
    print_axes(text, pad);
}
