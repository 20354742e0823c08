// Turns a pad's controls into the console's buttons, by config.sys's rules or else by the defaults.
#include "players/pi/portable/config.h"

#include "players/pi/portable/xinput.h"

// The original's defaults, with axes from 0 to 255.
enum { DEFAULT_B = 0, DEFAULT_A = 1, DEFAULT_SELECT = 8, DEFAULT_START = 9, LOW = 64, HIGH = 192 };

static bool rule_holds(const Rule *rule, const Pad *pad)
{
    switch (rule->kind) {
    case RULE_BUTTON: return pad->buttons >> rule->index & 1;
    case RULE_AXIS_BELOW:
        return pad->axes[rule->index].has_value && pad->axes[rule->index].value < rule->value;
    case RULE_AXIS_ABOVE:
        return pad->axes[rule->index].has_value && pad->axes[rule->index].value > rule->value;
    case RULE_HAT: return pad->hats[rule->index] & rule->value;
    default: return false;
    }
}

// The first axis with the role. Where cheap pads list X several times in a row, only the last one moves; a
// Y that repeats is that of a list which ran out of names.
static const PadAxis *find_axis(const Pad *pad, PadAxisRole role)
{
    for (unsigned i = 0; i < pad->axis_count; i++) {
        bool repeats = role == PAD_AXIS_X && i + 1 < pad->axis_count && pad->axes[i + 1].role == role;
        if (pad->axes[i].role == role && !repeats) {
            return &pad->axes[i];
        }
    }
    return NULL;
}

static uint8_t steer(const PadAxis *axis, uint8_t low, uint8_t high)
{
    if (!axis->has_value) {
        return 0;
    }
    int64_t scaled = (axis->value - axis->min) * UINT8_MAX / (axis->max - axis->min);
    return scaled < LOW ? low : scaled > HIGH ? high : 0;
}

static uint8_t hat_directions(const Pad *pad)
{
    uint8_t held = 0;
    for (unsigned i = 0; i < pad->hat_count; i++) {
        held |= pad->hats[i];
    }
    return held;
}

static uint8_t default_directions(const Pad *pad)
{
    uint8_t held = hat_directions(pad);
    const PadAxis *x = find_axis(pad, PAD_AXIS_X), *y = find_axis(pad, PAD_AXIS_Y);
    if (!x && !y && pad->hat_count == 0) {
        x = &pad->axes[0];
        y = &pad->axes[1];
    }
    held |= x ? steer(x, ZILCH_BUTTON_LEFT, ZILCH_BUTTON_RIGHT) : 0;
    held |= y ? steer(y, ZILCH_BUTTON_UP, ZILCH_BUTTON_DOWN) : 0;
    return held;
}

static uint8_t if_down(uint32_t buttons, unsigned index, uint8_t key)
{
    return buttons >> index & 1 ? key : 0;
}

// `spare` has the buttons that are down and that no rule names.
static uint8_t default_buttons(const Pad *pad, uint32_t spare)
{
    uint8_t held = pad->named;
    held |= if_down(pad->buttons, DEFAULT_A, ZILCH_BUTTON_A);
    held |= if_down(pad->buttons, DEFAULT_B, ZILCH_BUTTON_B);
    held |= if_down(pad->buttons, DEFAULT_SELECT, ZILCH_BUTTON_SELECT);
    held |= if_down(pad->buttons, DEFAULT_START, ZILCH_BUTTON_START);
    if (pad->is_xbox) {
        held |= if_down(spare, XINPUT_Y, ZILCH_BUTTON_A);
        held |= if_down(spare, XINPUT_B, ZILCH_BUTTON_B);
    } else if (pad->button_count >= 4 && pad->button_count <= DEFAULT_SELECT) {
        held |= if_down(spare, pad->button_count - 2, ZILCH_BUTTON_SELECT);
        held |= if_down(spare, pad->button_count - 1, ZILCH_BUTTON_START);
    }
    return held;
}

// The original's cards come with a config.sys that spells its defaults out. That is nobody's wish to do
// without the hat.
static bool restates_direction(const Rule *rule, uint8_t key)
{
    bool is_low = key & (ZILCH_BUTTON_UP | ZILCH_BUTTON_LEFT);
    bool is_vertical = key & (ZILCH_BUTTON_UP | ZILCH_BUTTON_DOWN);
    return key & PAD_DIRECTIONS && rule->kind == (is_low ? RULE_AXIS_BELOW : RULE_AXIS_ABOVE) &&
           rule->index == (is_vertical ? 1 : 0) && rule->value == (is_low ? LOW : HIGH);
}

uint8_t config_apply(const Config *config, const Pad *pad)
{
    uint8_t held = 0, ruled = 0, restated = 0;
    bool names_a_hat = false;
    uint32_t spare = pad->buttons;
    for (unsigned key = 0; key < BUTTON_COUNT; key++) {
        const Rule *rule = &config->rules[key];
        held |= rule_holds(rule, pad) ? button_names[key].bit : 0;
        ruled |= rule->kind != RULE_DEFAULT ? button_names[key].bit : 0;
        spare &= rule->kind == RULE_BUTTON ? ~(1U << rule->index) : ~0U;
        restated |= restates_direction(rule, button_names[key].bit) ? button_names[key].bit : 0;
        names_a_hat |= rule->kind == RULE_HAT;
    }
    held |= names_a_hat ? 0 : hat_directions(pad) & restated;
    return (uint8_t)(held | ((default_directions(pad) | default_buttons(pad, spare)) & ~ruled));
}
