// Finds the controls of pads and keyboards in a HID report descriptor.
#include "players/pi/portable/hid.h"

#include "core/bytes.h"

// An item's first byte, without the two bits that give its size.
enum {
    ITEM_INPUT = 0x80,
    ITEM_COLLECTION = 0xA0,
    ITEM_END_COLLECTION = 0xC0,
    ITEM_USAGE_PAGE = 0x04,
    ITEM_LOGICAL_MIN = 0x14,
    ITEM_LOGICAL_MAX = 0x24,
    ITEM_REPORT_SIZE = 0x74,
    ITEM_REPORT_ID = 0x84,
    ITEM_REPORT_COUNT = 0x94,
    ITEM_PUSH = 0xA4,
    ITEM_POP = 0xB4,
    ITEM_USAGE = 0x08,
    ITEM_USAGE_MIN = 0x18,
    ITEM_USAGE_MAX = 0x28,
    ITEM_DELIMITER = 0xA8,

    ITEM_TYPE_MASK = 0x0C,  // 0 for a main item
    ITEM_LONG = 0xFE,
    INPUT_CONSTANT = 0x01,
    INPUT_VARIABLE = 0x02,
};

// A usage has its page in the high 16 bits.
enum {
    PAGE_BUTTON = 0x09,
    USAGE_JOYSTICK = 0x10004,
    USAGE_GAME_PAD = 0x10005,
    USAGE_KEYBOARD = 0x10006,
    USAGE_KEYPAD = 0x10007,
    USAGE_MULTI_AXIS = 0x10008,
    USAGE_X = 0x10030,
    USAGE_Y = 0x10031,
    USAGE_SLIDER = 0x10036,
    USAGE_HAT = 0x10039,
};

// The controls that their usage gives a meaning. The keys are the desktop player's.
static const struct {
    uint32_t usage;
    HidControlKind kind;
    uint8_t key;
} meanings[] = {
    {0x10090, HID_DIRECTION, ZILCH_BUTTON_UP},
    {0x10091, HID_DIRECTION, ZILCH_BUTTON_DOWN},
    {0x10092, HID_DIRECTION, ZILCH_BUTTON_RIGHT},
    {0x10093, HID_DIRECTION, ZILCH_BUTTON_LEFT},
    {0x1003D, HID_NAMED, ZILCH_BUTTON_START},
    {0x1003E, HID_NAMED, ZILCH_BUTTON_SELECT},
    {0x70001, HID_ROLLOVER, 0},
    {0x7001B, HID_KEY, ZILCH_BUTTON_A},       // X
    {0x7001D, HID_KEY, ZILCH_BUTTON_B},       // Z
    {0x70029, HID_KEY, ZILCH_BUTTON_SELECT},  // Escape
    {0x7002C, HID_KEY, ZILCH_BUTTON_START},   // Space
    {0x7004F, HID_KEY, ZILCH_BUTTON_RIGHT},
    {0x70050, HID_KEY, ZILCH_BUTTON_LEFT},
    {0x70051, HID_KEY, ZILCH_BUTTON_DOWN},
    {0x70052, HID_KEY, ZILCH_BUTTON_UP},
};

enum { MAX_PUSHES = 8, MAX_RANGES = 128, MAX_CODES = 256, MAX_REPORT_BITS = 8 * (HID_MAX_REPORT_SIZE - 1) };

typedef struct Item {
    uint8_t tag, size;
    uint32_t value;
} Item;

typedef struct Globals {
    uint32_t page, report_size, report_count;
    uint8_t report_id;
    Item min, max;
} Globals;

typedef struct UsageRange {
    uint32_t page;
    uint16_t first, last;
    bool is_extended;  // it came with its own page
} UsageRange;

typedef struct Locals {
    UsageRange ranges[MAX_RANGES];
    unsigned range_count;
    uint32_t usage_min;
    bool in_set, set_has_usage;  // delimiters enclose other names for one control
} Locals;

typedef enum Application { APPLICATION_OTHER, APPLICATION_PAD, APPLICATION_KEYBOARD } Application;

typedef struct Parser {
    Hid *hid;
    Globals globals, pushed[MAX_PUSHES];
    unsigned push_count;
    Locals locals;
    unsigned depth;
    Application application;
    unsigned application_depth;
    bool has_cross;  // the current pad's separate directions have been given the hat `cross`
    uint8_t cross;
} Parser;

static int64_t signed_value(Item item)
{
    int64_t sign = item.size ? INT64_C(1) << (8 * item.size - 1) : 0;
    return (item.value ^ sign) - sign;
}

static void add_usages(Parser *parser, uint32_t first, Item last)
{
    Locals *locals = &parser->locals;
    bool is_alias = locals->in_set && locals->set_has_usage;
    if (!is_alias && locals->range_count < MAX_RANGES && (uint16_t)first <= (uint16_t)last.value) {
        uint32_t page = (first >> 16) ? first >> 16 : last.value >> 16;
        locals->ranges[locals->range_count++] = (UsageRange){
            page ? page : parser->globals.page, (uint16_t)first, (uint16_t)last.value, page != 0};
    }
    locals->set_has_usage = true;
}

// Devices mix pages within one item, but may also name a page only after the usages that it is for.
static void settle_pages(Parser *parser)
{
    for (unsigned i = parser->locals.range_count; i-- > 0;) {
        UsageRange *range = &parser->locals.ranges[i];
        if (!range->is_extended) {
            if (range->page == parser->globals.page) {
                return;
            }
            range->page = parser->globals.page;
        }
    }
}

// Returns false past the end of the list, with the last usage, which stands for any further fields.
static bool usage_at(const Parser *parser, uint32_t position, uint32_t *usage)
{
    *usage = parser->globals.page << 16;
    for (unsigned i = 0; i < parser->locals.range_count; i++) {
        UsageRange range = parser->locals.ranges[i];
        uint32_t length = range.last - range.first + 1U;
        if (position < length) {
            *usage = range.page << 16 | (range.first + position);
            return true;
        }
        position -= length;
        *usage = range.page << 16 | range.last;
    }
    return false;
}

// A control with the current size and range. Cheap devices state ranges that their fields cannot hold, or
// none, and write 255 as if it were -1.
static HidControl blank_control(const Parser *parser, uint32_t first_bit)
{
    const Globals *globals = &parser->globals;
    int64_t min = signed_value(globals->min);
    int64_t max = min < 0 ? signed_value(globals->max) : globals->max.value;
    int64_t span = INT64_C(1) << globals->report_size;
    int64_t lowest = min < 0 ? -span / 2 : 0, highest = lowest + span - 1;
    min = min < lowest ? lowest : min;
    max = max > highest ? highest : max;
    return (HidControl){
        .report_id = globals->report_id,
        .size = (uint8_t)globals->report_size,
        .first_bit = first_bit,
        .min = min < max ? min : lowest,
        .max = min < max ? max : highest,
    };
}

// Gives a control the next of a pad's numbers, unless they have run out.
static bool number_control(HidControl *control, HidControlKind kind, unsigned *count, unsigned limit)
{
    if (*count == limit) {
        return false;
    }
    control->kind = kind;
    control->index = (uint8_t)(*count)++;
    return true;
}

static bool add_axis(Pad *pad, HidControl *control, uint32_t usage)
{
    if (!number_control(control, HID_AXIS, &pad->axis_count, PAD_MAX_AXES)) {
        return false;
    }
    PadAxisRole role = usage == USAGE_X ? PAD_AXIS_X : usage == USAGE_Y ? PAD_AXIS_Y : PAD_AXIS_OTHER;
    pad->axes[control->index] = (PadAxis){.role = role, .min = control->min, .max = control->max};
    return true;
}

static bool find_meaning(HidControl *control, uint32_t usage)
{
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (meanings[i].usage == usage) {
            control->kind = meanings[i].kind;
            control->key = meanings[i].key;
            return true;
        }
    }
    return false;
}

static bool add_to_pad(Parser *parser, HidControl *control, uint32_t usage, bool among_axes)
{
    control->pad = (uint8_t)(parser->hid->pad_count - 1);
    Pad *pad = &parser->hid->pads[control->pad];
    if (usage >> 16 == PAGE_BUTTON) {
        // In an array, button 0 means none.
        return ((uint16_t)usage != 0 || (control->size == 1 && !control->slots)) &&
               number_control(control, HID_BUTTON, &pad->button_count, PAD_MAX_BUTTONS);
    }
    if (usage == USAGE_HAT && !control->slots) {
        return number_control(control, HID_HAT, &pad->hat_count, PAD_MAX_HATS);
    }
    if (!find_meaning(control, usage)) {
        return among_axes && add_axis(pad, control, usage);
    }
    if (control->kind != HID_DIRECTION) {
        return control->kind == HID_NAMED;
    }
    if (!parser->has_cross && number_control(control, HID_DIRECTION, &pad->hat_count, PAD_MAX_HATS)) {
        parser->has_cross = true;
        parser->cross = control->index;
    }
    control->index = parser->cross;
    return parser->has_cross;
}

static void add_control(Parser *parser, HidControl control, uint32_t usage, bool among_axes)
{
    Hid *hid = parser->hid;
    if (hid->control_count == HID_MAX_CONTROLS) {
        return;
    }
    if (find_meaning(&control, usage) && (control.kind == HID_KEY || control.kind == HID_ROLLOVER)) {
        hid->has_keyboard = true;
    } else if (parser->application != APPLICATION_PAD || !add_to_pad(parser, &control, usage, among_axes)) {
        return;
    }
    hid->controls[hid->control_count++] = control;
}

// As in the original, every field of an item that names an axis gets an axis's number.
static bool names_an_axis(const Locals *locals)
{
    for (unsigned i = 0; i < locals->range_count; i++) {
        UsageRange range = locals->ranges[i];
        if ((range.page << 16 | range.first) <= USAGE_SLIDER && (range.page << 16 | range.last) >= USAGE_X) {
            return true;
        }
    }
    return false;
}

static void add_variables(Parser *parser, uint32_t first_bit, uint32_t count)
{
    bool among_axes = names_an_axis(&parser->locals);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t usage;
        usage_at(parser, i, &usage);
        add_control(parser, blank_control(parser, first_bit + i * parser->globals.report_size), usage,
                    among_axes);
    }
}

static void add_array(Parser *parser, uint32_t first_bit, uint32_t count)
{
    HidControl control = blank_control(parser, first_bit);
    control.slots = count;
    uint32_t usage;
    for (uint32_t i = 0; i < MAX_CODES && control.min + i <= control.max && usage_at(parser, i, &usage);
         i++) {
        control.code = control.min + i;
        add_control(parser, control, usage, false);
    }
}

static void read_input(Parser *parser, uint32_t flags)
{
    const Globals *globals = &parser->globals;
    uint32_t *bits = &parser->hid->report_bits[globals->report_id];
    uint32_t first_bit = *bits, size = globals->report_size;
    uint64_t end = first_bit + (uint64_t)size * globals->report_count;
    *bits = end < MAX_REPORT_BITS ? (uint32_t)end : MAX_REPORT_BITS;
    if (parser->application == APPLICATION_OTHER || flags & INPUT_CONSTANT || size == 0 || size > 32) {
        return;
    }
    uint32_t count = (*bits - first_bit) / size;
    if (flags & INPUT_VARIABLE) {
        add_variables(parser, first_bit, count);
    } else if (count > 0) {
        add_array(parser, first_bit, count);
    }
}

static void end_application(Parser *parser)
{
    Hid *hid = parser->hid;
    if (parser->application == APPLICATION_PAD) {
        const Pad *pad = &hid->pads[hid->pad_count - 1];
        bool has_controls = hid->control_count > 0 && hid->controls[hid->control_count - 1].kind == HID_NAMED;
        hid->pad_count -= !has_controls && pad->button_count + pad->axis_count + pad->hat_count == 0;
    }
    parser->application = APPLICATION_OTHER;
}

static void begin_collection(Parser *parser)
{
    uint32_t usage;
    usage_at(parser, 0, &usage);
    parser->depth++;
    if (parser->application != APPLICATION_OTHER) {
        return;
    }
    parser->application_depth = parser->depth;
    if (usage == USAGE_KEYBOARD || usage == USAGE_KEYPAD) {
        parser->application = APPLICATION_KEYBOARD;
    } else if ((usage == USAGE_JOYSTICK || usage == USAGE_GAME_PAD || usage == USAGE_MULTI_AXIS) &&
               parser->hid->pad_count < HID_MAX_PADS) {
        parser->application = APPLICATION_PAD;
        parser->hid->pad_count++;
        parser->has_cross = false;
    }
}

static void read_main_item(Parser *parser, Item item)
{
    settle_pages(parser);
    if (item.tag == ITEM_INPUT) {
        read_input(parser, item.value);
    } else if (item.tag == ITEM_COLLECTION) {
        begin_collection(parser);
    } else if (item.tag == ITEM_END_COLLECTION && parser->depth > 0 &&
               parser->depth-- == parser->application_depth) {
        end_application(parser);
    }
    parser->locals.range_count = 0;
    parser->locals.usage_min = 0;
    parser->locals.in_set = false;
}

// Returns false if what follows cannot be trusted.
static bool read_item(Parser *parser, Item item)
{
    Globals *globals = &parser->globals;
    switch (item.tag) {
    case ITEM_USAGE_PAGE: globals->page = (uint16_t)item.value; break;
    case ITEM_LOGICAL_MIN: globals->min = item; break;
    case ITEM_LOGICAL_MAX: globals->max = item; break;
    case ITEM_REPORT_SIZE: globals->report_size = item.value; break;
    case ITEM_REPORT_COUNT: globals->report_count = item.value; break;
    case ITEM_REPORT_ID:
        globals->report_id = (uint8_t)item.value;
        parser->hid->has_report_ids = true;
        break;
    case ITEM_PUSH:
        if (parser->push_count == MAX_PUSHES) {
            return false;
        }
        parser->pushed[parser->push_count++] = *globals;
        break;
    case ITEM_POP:
        if (parser->push_count == 0) {
            return false;
        }
        *globals = parser->pushed[--parser->push_count];
        break;
    case ITEM_USAGE: add_usages(parser, item.value, item); break;
    case ITEM_USAGE_MIN: parser->locals.usage_min = item.value; break;
    case ITEM_USAGE_MAX: add_usages(parser, parser->locals.usage_min, item); break;
    case ITEM_DELIMITER:
        parser->locals.in_set = item.value != 0;
        parser->locals.set_has_usage = false;
        break;
    default:
        if ((item.tag & ITEM_TYPE_MASK) == 0) {
            read_main_item(parser, item);
        }
    }
    return true;
}

bool hid_parse(Hid *hid, ZilchBytes descriptor)
{
    memset(hid, 0, sizeof *hid);
    Parser parser = {.hid = hid};
    for (size_t at = 0; at < descriptor.size;) {
        uint8_t prefix = descriptor.data[at++];
        if (prefix == ITEM_LONG) {
            at += at < descriptor.size ? 2U + descriptor.data[at] : 0;
            continue;
        }
        Item item = {.tag = prefix & 0xFC, .size = (prefix & 3) == 3 ? 4 : prefix & 3};
        if (item.size > descriptor.size - at) {
            break;
        }
        for (unsigned i = 0; i < item.size; i++) {
            item.value |= (uint32_t)descriptor.data[at++] << 8 * i;
        }
        if (!read_item(&parser, item)) {
            break;
        }
    }
    end_application(&parser);
    return hid->pad_count > 0 || hid->has_keyboard;
}

ZilchBytes hid_boot_keyboard(void)
{
    static const uint8_t descriptor[] = {
        0x05, 0x01, 0x09, 0x06, 0xA1, 0x01,                    // a keyboard:
        0x75, 0x08, 0x95, 0x02, 0x81, 0x01,                    // two bytes that are of no use here,
        0x05, 0x07, 0x19, 0x00, 0x29, 0xFF, 0x26, 0xFF, 0x00,  // then keys 0 to 255
        0x95, 0x06, 0x81, 0x00, 0xC0,                          // in an array of six
    };
    return (ZilchBytes){descriptor, sizeof descriptor};
}
