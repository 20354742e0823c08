// The Solomon Systech SSD1306 on the usual 128 x 64 module, from its command and data bytes to the glass:
// docs/oled.md, "The display".
#ifndef ZILCH_CORE_OLED_SSD1306_H
#define ZILCH_CORE_OLED_SSD1306_H

#include "core/state_walk.h"
#include "zilch_oled.h"

enum { SSD1306_COLUMNS = 128, SSD1306_PAGES = 8, SSD1306_ROWS = 64, SSD1306_MAX_ARGUMENTS = 6 };
enum { SSD1306_CONTROL_CO = 0x80, SSD1306_CONTROL_DATA = 0x40 };

typedef enum Addressing { ADDRESSING_HORIZONTAL, ADDRESSING_VERTICAL, ADDRESSING_PAGE } Addressing;

typedef struct ScrollSetUp {
    uint8_t command;  // 0 before any
    uint8_t first_page, last_page, interval, rows_per_step;
    uint8_t fixed_rows, moving_rows;
} ScrollSetUp;

// Hears of what the chip notices.
typedef struct ClueSink {
    void (*note)(void *context, ZilchOledClueKind kind, unsigned value);
    void *context;
} ClueSink;

typedef struct Ssd1306 {
    uint8_t ram[SSD1306_PAGES][SSD1306_COLUMNS];  // by segment, so as it lies after the remap
    uint8_t addressing, column, page;
    uint8_t start_column, end_column, start_page, end_page, page_mode_column;
    uint8_t start_line, offset, last_row, com_pins;
    uint8_t contrast, clock, precharge, vcomh;
    bool is_on, is_pump_on, is_remapped, scans_downward, is_inverse, is_all_lit;

    uint8_t command, awaited;  // one that is half received, and how many more arguments it takes
    uint8_t arguments[SSD1306_MAX_ARGUMENTS];

    ScrollSetUp next_scroll, scroll;
    bool is_scrolling;
    uint8_t scrolled_rows;
    uint16_t refreshes;      // since the last step
    uint32_t refresh_phase;  // in T-states times the oscillator's kHz

    bool has_changed;  // the picture may have; whoever draws it clears this
    ClueSink clues;
} Ssd1306;

// RAM is zeroed.
void ssd1306_init(Ssd1306 *chip, ClueSink clues);

uint8_t ssd1306_argument_count(uint8_t command);

void ssd1306_command(Ssd1306 *chip, uint8_t byte);
void ssd1306_data(Ssd1306 *chip, uint8_t byte);

// Lets some of the Z80's T-states pass, up to a million.
void ssd1306_wait(Ssd1306 *chip, uint32_t cycles);

// Returns whether any pixel is lit.
bool ssd1306_draw(const Ssd1306 *chip, uint16_t *picture);

void ssd1306_walk_state(Ssd1306 *chip, StateWalk *walk);

#endif
