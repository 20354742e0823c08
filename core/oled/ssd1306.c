#include "core/oled/ssd1306.h"

#include "core/bytes.h"

enum {
    SET_LOW_COLUMN = 0x00,
    SET_HIGH_COLUMN = 0x10,
    SET_ADDRESSING = 0x20,
    SET_COLUMNS = 0x21,
    SET_PAGES = 0x22,
    SET_FADE = 0x23,
    SCROLL_RIGHT = 0x26,
    SCROLL_LEFT = 0x27,
    SCROLL_UP_RIGHT = 0x29,
    SCROLL_UP_LEFT = 0x2A,
    NUDGE_RIGHT = 0x2C,
    NUDGE_LEFT = 0x2D,
    STOP_SCROLLING = 0x2E,
    START_SCROLLING = 0x2F,
    SET_START_LINE = 0x40,
    SET_CONTRAST = 0x81,
    SET_CHARGE_PUMP = 0x8D,
    REMAP_OFF = 0xA0,
    REMAP_ON = 0xA1,
    SET_SCROLL_AREA = 0xA3,
    SHOW_RAM = 0xA4,
    LIGHT_ALL = 0xA5,
    SHOW_NORMAL = 0xA6,
    SHOW_INVERSE = 0xA7,
    SET_MULTIPLEX = 0xA8,
    DISPLAY_OFF = 0xAE,
    DISPLAY_ON = 0xAF,
    SET_PAGE = 0xB0,
    SCAN_UPWARD = 0xC0,
    SCAN_DOWNWARD = 0xC8,
    SET_OFFSET = 0xD3,
    SET_CLOCK = 0xD5,
    SET_ZOOM = 0xD6,
    SET_PRECHARGE = 0xD9,
    SET_COM_PINS = 0xDA,
    SET_VCOMH = 0xDB,
    NO_OPERATION = 0xE3,
};

enum { PUMP_ON = 0x04, FADE_ON = 0x20, ZOOM_ON = 0x01, COM_ALTERNATING = 0x10, COM_SWAPPED = 0x20 };
enum { LAST_COLUMN = SSD1306_COLUMNS - 1, LAST_PAGE = SSD1306_PAGES - 1, LAST_ROW = SSD1306_ROWS - 1 };
enum { FEWEST_ROWS = 16, SCROLL_INTERVALS = 8, LONGEST_INTERVAL = 256, WHITE = 0x7FFF };
// The data sheet gives the oscillator only at its reset setting, and says that it rises with the setting.
enum { RESET_SETTING = 8, RESET_KHZ = 370, KHZ_PER_SETTING = 24, DRIVE_CLOCKS = 50 };
enum { CPU_KHZ = ZILCH_OLED_CLOCK_RATE / 1000 };
enum { LONGEST_REFRESH = CPU_KHZ * 16 * (15 + 15 + DRIVE_CLOCKS) * SSD1306_ROWS };

static void note(const Ssd1306 *chip, ZilchOledClueKind kind, unsigned value)
{
    chip->clues.note(chip->clues.context, kind, value);
}

void ssd1306_init(Ssd1306 *chip, ClueSink clues)
{
    *chip = (Ssd1306){
        .addressing = ADDRESSING_PAGE,
        .end_column = LAST_COLUMN,
        .end_page = LAST_PAGE,
        .last_row = LAST_ROW,
        .com_pins = 0x12,
        .contrast = 0x7F,
        .clock = 0x80,
        .precharge = 0x22,
        .vcomh = 0x20,
        .next_scroll.moving_rows = SSD1306_ROWS,
        .has_changed = true,
        .clues = clues,
    };
}

// ---- Data

// Returns whether the pointer went back to the start.
static bool advance(uint8_t *pointer, uint8_t start, uint8_t end, unsigned count)
{
    bool wraps = *pointer == end;
    *pointer = wraps ? start : (uint8_t)((*pointer + 1u) % count);
    return wraps;
}

void ssd1306_data(Ssd1306 *chip, uint8_t byte)
{
    note(chip, ZILCH_CLUE_DATA, byte);
    if (byte != 0) {
        note(chip, ZILCH_CLUE_LIT_DATA, byte);
    }
    if (chip->is_scrolling) {
        note(chip, ZILCH_CLUE_DATA_WHILE_SCROLLING, byte);
    }
    uint8_t *cell = &chip->ram[chip->page][chip->is_remapped ? LAST_COLUMN - chip->column : chip->column];
    chip->has_changed |= *cell != byte;
    *cell = byte;
    if (chip->addressing == ADDRESSING_PAGE) {
        advance(&chip->column, chip->page_mode_column, LAST_COLUMN, SSD1306_COLUMNS);
    } else if (chip->addressing == ADDRESSING_HORIZONTAL) {
        if (advance(&chip->column, chip->start_column, chip->end_column, SSD1306_COLUMNS)) {
            advance(&chip->page, chip->start_page, chip->end_page, SSD1306_PAGES);
        }
    } else if (advance(&chip->page, chip->start_page, chip->end_page, SSD1306_PAGES)) {
        advance(&chip->column, chip->start_column, chip->end_column, SSD1306_COLUMNS);
    }
}

// ---- Scrolling

static bool moves_rows(uint8_t command)
{
    return command == SCROLL_UP_RIGHT || command == SCROLL_UP_LEFT;
}

static void set_up_scroll(Ssd1306 *chip)
{
    ScrollSetUp *next = &chip->next_scroll;
    const uint8_t *arguments = chip->arguments;
    if (chip->is_scrolling) {
        note(chip, ZILCH_CLUE_SET_UP_WHILE_SCROLLING, chip->command);
    }
    if (chip->command == SET_SCROLL_AREA) {
        next->fixed_rows = arguments[0] % SSD1306_ROWS;
        next->moving_rows = arguments[1] % (2 * SSD1306_ROWS);
        return;
    }
    next->command = chip->command;
    next->first_page = arguments[1] % SSD1306_PAGES;
    next->interval = arguments[2] % SCROLL_INTERVALS;
    next->last_page = arguments[3] % SSD1306_PAGES;
    next->rows_per_step = moves_rows(chip->command) ? arguments[4] % SSD1306_ROWS : 0;
}

static void start_scrolling(Ssd1306 *chip)
{
    const ScrollSetUp *next = &chip->next_scroll;
    if (chip->is_scrolling && memcmp(next, &chip->scroll, sizeof *next) == 0) {
        return;
    }
    if (moves_rows(next->command) &&
        (next->fixed_rows + next->moving_rows > chip->last_row + 1 ||
         next->rows_per_step >= next->moving_rows || chip->start_line >= next->moving_rows)) {
        note(chip, ZILCH_CLUE_BAD_SCROLL_AREA, 0);
    }
    if (next->first_page > next->last_page) {
        note(chip, ZILCH_CLUE_BAD_SCROLL_PAGES, (unsigned)next->first_page << 8 | next->last_page);
    }
    chip->scroll = *next;
    chip->is_scrolling = true;
    chip->scrolled_rows = 0;
    chip->refreshes = 0;
    chip->refresh_phase = 0;
}

static void scroll_a_step(Ssd1306 *chip)
{
    const ScrollSetUp *scroll = &chip->scroll;
    bool is_rightward = scroll->command == SCROLL_RIGHT || scroll->command == SCROLL_UP_RIGHT;
    for (unsigned page = scroll->first_page; page <= scroll->last_page; page++) {
        uint8_t *cells = chip->ram[page], first = cells[0], last = cells[LAST_COLUMN];
        if (is_rightward != chip->is_remapped) {
            memmove(cells + 1, cells, LAST_COLUMN);
            cells[0] = last;
        } else {
            memmove(cells, cells + 1, LAST_COLUMN);
            cells[LAST_COLUMN] = first;
        }
    }
    if (scroll->moving_rows > 0) {
        chip->scrolled_rows = (uint8_t)((chip->scrolled_rows + scroll->rows_per_step) % scroll->moving_rows);
    }
    chip->has_changed = true;
}

void ssd1306_wait(Ssd1306 *chip, uint32_t cycles)
{
    static const uint16_t intervals[SCROLL_INTERVALS] = {5, 64, 128, LONGEST_INTERVAL, 3, 4, 25, 2};
    if (!chip->is_scrolling || !chip->scroll.command || !chip->is_on) {
        return;
    }
    uint32_t khz = (uint32_t)(RESET_KHZ + (chip->clock / 16 - RESET_SETTING) * KHZ_PER_SETTING);
    uint32_t row_clocks = chip->precharge / 16u + chip->precharge % 16u + DRIVE_CLOCKS;
    uint32_t refresh = CPU_KHZ * (chip->clock % 16u + 1) * row_clocks * (chip->last_row + 1u);
    for (chip->refresh_phase += cycles * khz; chip->refresh_phase >= refresh;
         chip->refresh_phase -= refresh) {
        if (++chip->refreshes >= intervals[chip->scroll.interval]) {
            chip->refreshes = 0;
            scroll_a_step(chip);
        }
    }
}

// ---- Commands

uint8_t ssd1306_argument_count(uint8_t command)
{
    switch (command) {
    case SET_ADDRESSING:
    case SET_FADE:
    case SET_CONTRAST:
    case SET_CHARGE_PUMP:
    case SET_MULTIPLEX:
    case SET_OFFSET:
    case SET_CLOCK:
    case SET_ZOOM:
    case SET_PRECHARGE:
    case SET_COM_PINS:
    case SET_VCOMH: return 1;
    case SET_COLUMNS:
    case SET_PAGES:
    case SET_SCROLL_AREA: return 2;
    case SCROLL_UP_RIGHT:
    case SCROLL_UP_LEFT: return 5;
    case SCROLL_RIGHT:
    case SCROLL_LEFT:
    case NUDGE_RIGHT:
    case NUDGE_LEFT: return 6;
    default: return 0;
    }
}

// The commands that carry a number in their code.
static void obey_numbered(Ssd1306 *chip, uint8_t command)
{
    if (command < SET_HIGH_COLUMN) {
        chip->column = chip->page_mode_column = (chip->page_mode_column & 0xF0) | (command & 0x0F);
    } else if (command < SET_ADDRESSING) {
        chip->column = chip->page_mode_column =
            (uint8_t)((command & 0x07) << 4 | (chip->page_mode_column & 0x0F));
    } else if ((command & ~LAST_ROW) == SET_START_LINE) {
        chip->start_line = command & LAST_ROW;
    } else if ((command & ~LAST_PAGE) == SET_PAGE) {
        chip->page = command & LAST_PAGE;
    } else {
        note(chip, ZILCH_CLUE_UNKNOWN_COMMAND, command);
    }
}

// The chip ignores the command if its argument is not valid.
static void set_if(Ssd1306 *chip, bool is_valid, uint8_t *setting, uint8_t value)
{
    if (is_valid) {
        *setting = value;
    } else {
        note(chip, ZILCH_CLUE_BAD_ARGUMENT, (unsigned)chip->command << 8 | chip->arguments[0]);
    }
}

static void obey(Ssd1306 *chip)
{
    uint8_t command = chip->command, first = chip->arguments[0], second = chip->arguments[1];
    switch (command) {
    case SET_ADDRESSING: set_if(chip, first % 4 <= ADDRESSING_PAGE, &chip->addressing, first % 4); break;
    case SET_COLUMNS:
        chip->column = chip->start_column = chip->page_mode_column = first & LAST_COLUMN;
        chip->end_column = second & LAST_COLUMN;
        break;
    case SET_PAGES:
        chip->page = chip->start_page = first & LAST_PAGE;
        chip->end_page = second & LAST_PAGE;
        break;
    case SCROLL_RIGHT:
    case SCROLL_LEFT:
    case SCROLL_UP_RIGHT:
    case SCROLL_UP_LEFT:
    case SET_SCROLL_AREA: set_up_scroll(chip); break;
    case START_SCROLLING: start_scrolling(chip); break;
    case STOP_SCROLLING:
        chip->is_scrolling = false;
        chip->scrolled_rows = 0;
        break;
    case SET_CONTRAST: chip->contrast = first; break;
    case SET_CHARGE_PUMP:
        chip->is_pump_on = first & PUMP_ON;
        if (!chip->is_pump_on) {
            note(chip, ZILCH_CLUE_PUMP_OFF, first);
        }
        break;
    case REMAP_OFF:
    case REMAP_ON: chip->is_remapped = command == REMAP_ON; break;
    case SHOW_RAM:
    case LIGHT_ALL: chip->is_all_lit = command == LIGHT_ALL; break;
    case SHOW_NORMAL:
    case SHOW_INVERSE: chip->is_inverse = command == SHOW_INVERSE; break;
    case SET_MULTIPLEX:
        set_if(chip, (first & LAST_ROW) + 1 >= FEWEST_ROWS, &chip->last_row, first & LAST_ROW);
        break;
    case DISPLAY_OFF:
    case DISPLAY_ON:
        chip->is_on = command == DISPLAY_ON;
        note(chip, chip->is_on ? ZILCH_CLUE_DISPLAY_ON : ZILCH_CLUE_DISPLAY_OFF, 0);
        break;
    case SCAN_UPWARD:
    case SCAN_DOWNWARD: chip->scans_downward = command == SCAN_DOWNWARD; break;
    case SET_OFFSET: chip->offset = first & LAST_ROW; break;
    case SET_CLOCK: chip->clock = first; break;
    case SET_PRECHARGE: chip->precharge = first; break;
    case SET_COM_PINS: chip->com_pins = first; break;
    case SET_VCOMH: chip->vcomh = first; break;
    case SET_FADE:
    case SET_ZOOM:
        if (first & (command == SET_FADE ? FADE_ON : ZOOM_ON)) {
            note(chip, ZILCH_CLUE_LATER_COMMAND, command);
        }
        break;
    case NUDGE_RIGHT:
    case NUDGE_LEFT: note(chip, ZILCH_CLUE_LATER_COMMAND, command); break;
    case NO_OPERATION: break;
    default: obey_numbered(chip, command); break;
    }
    chip->has_changed = true;
}

void ssd1306_command(Ssd1306 *chip, uint8_t byte)
{
    if (chip->awaited == 0) {
        note(chip, ZILCH_CLUE_COMMAND, byte);
        chip->command = byte;
        chip->awaited = ssd1306_argument_count(byte);
    } else {
        chip->arguments[ssd1306_argument_count(chip->command) - chip->awaited--] = byte;
        if (byte == DISPLAY_ON) {
            note(chip, ZILCH_CLUE_ON_AS_ARGUMENT, chip->command);
        }
    }
    if (chip->awaited == 0) {
        obey(chip);
    }
}

// ---- From RAM to glass

// The module's rows go in turn to the lower and the upper half of the COM pins, from the bottom up.
static unsigned scan_output_at(const Ssd1306 *chip, unsigned y)
{
    enum { HALF = SSD1306_ROWS / 2 };
    unsigned position = LAST_ROW - y, pin = position / 2 + position % 2 * HALF;
    pin ^= chip->com_pins & COM_SWAPPED ? HALF : 0;
    return chip->com_pins & COM_ALTERNATING ? pin % HALF * 2 + pin / HALF : pin;
}

static unsigned ram_line_of(const Ssd1306 *chip, unsigned row)
{
    unsigned fixed = chip->scroll.fixed_rows, moving = chip->scroll.moving_rows;
    if (row >= fixed && row < fixed + moving) {
        row = fixed + (row - fixed + chip->scrolled_rows) % moving;
    }
    return (row + chip->start_line) % SSD1306_ROWS;
}

bool ssd1306_draw(const Ssd1306 *chip, uint16_t *picture)
{
    unsigned any_lit = 0;
    for (unsigned y = 0; y < ZILCH_OLED_HEIGHT; y++, picture += ZILCH_PICTURE_PITCH) {
        unsigned output = scan_output_at(chip, y);
        unsigned row =
            ((chip->scans_downward ? chip->last_row - output : output) + chip->offset) % SSD1306_ROWS;
        unsigned line = ram_line_of(chip, row);
        unsigned colour = chip->is_on && chip->is_pump_on && row <= chip->last_row ? WHITE : 0;
        unsigned flip = chip->is_inverse, force = chip->is_all_lit;
        const uint8_t *cells = chip->ram[line / 8];
        for (unsigned x = 0; x < ZILCH_OLED_WIDTH; x++) {
            unsigned pixel = (((cells[LAST_COLUMN - x] >> line % 8 & 1u) ^ flip) | force) * colour;
            picture[x] = (uint16_t)pixel;
            any_lit |= pixel;
        }
    }
    return any_lit != 0;
}

// ---- State

static void walk_scroll(ScrollSetUp *scroll, StateWalk *walk)
{
    state_u8(walk, &scroll->command);
    state_u8_below(walk, &scroll->first_page, SSD1306_PAGES);
    state_u8_below(walk, &scroll->last_page, SSD1306_PAGES);
    state_u8_below(walk, &scroll->interval, SCROLL_INTERVALS);
    state_u8_below(walk, &scroll->rows_per_step, SSD1306_ROWS);
    state_u8_below(walk, &scroll->fixed_rows, SSD1306_ROWS);
    state_u8_below(walk, &scroll->moving_rows, 2 * SSD1306_ROWS);
}

static void walk_each_below(StateWalk *walk, uint8_t *const *fields, unsigned limit)
{
    for (; *fields; fields++) {
        state_u8_below(walk, *fields, limit);
    }
}

#define FIELDS(...) ((uint8_t *const[]){__VA_ARGS__, NULL})

void ssd1306_walk_state(Ssd1306 *chip, StateWalk *walk)
{
    state_bytes(walk, (uint8_t *)chip->ram, sizeof chip->ram);
    state_u8_below(walk, &chip->addressing, ADDRESSING_PAGE + 1);
    walk_each_below(walk,
                    FIELDS(&chip->column, &chip->start_column, &chip->end_column, &chip->page_mode_column),
                    SSD1306_COLUMNS);
    walk_each_below(walk, FIELDS(&chip->page, &chip->start_page, &chip->end_page), SSD1306_PAGES);
    walk_each_below(walk, FIELDS(&chip->start_line, &chip->offset, &chip->last_row), SSD1306_ROWS);
    walk_each_below(walk,
                    FIELDS(&chip->com_pins, &chip->contrast, &chip->clock, &chip->precharge, &chip->vcomh),
                    UINT8_MAX + 1);
    bool *const switches[] = {&chip->is_on,      &chip->is_pump_on, &chip->is_remapped, &chip->scans_downward,
                              &chip->is_inverse, &chip->is_all_lit, &chip->is_scrolling};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        state_bool(walk, switches[i]);
    }
    uint8_t command = state_u8(walk, &chip->command);
    state_u8_below(walk, &chip->awaited, ssd1306_argument_count(command) + 1u);
    state_bytes(walk, chip->arguments, sizeof chip->arguments);
    walk_scroll(&chip->next_scroll, walk);
    walk_scroll(&chip->scroll, walk);
    state_u8_below(walk, &chip->scrolled_rows, 2 * SSD1306_ROWS);
    state_u16_below(walk, &chip->refreshes, LONGEST_INTERVAL);
    state_u32_below(walk, &chip->refresh_phase, LONGEST_REFRESH);
    chip->has_changed |= walk->pass == STATE_READ;
}
