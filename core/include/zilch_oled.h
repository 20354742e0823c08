// The OLED board as a pure machine: a Z80 that drives an SSD1306 display through two latched wires, with a
// button on INT. docs/oled.md describes it. Like the console, it uses no heap, file, clock or global.
#ifndef ZILCH_OLED_H
#define ZILCH_OLED_H

#include "zilch.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ZILCH_OLED_WIDTH = 128,
    ZILCH_OLED_HEIGHT = 64,
    ZILCH_OLED_CLOCK_RATE = 1350000,
    ZILCH_OLED_FRAME_CYCLES = ZILCH_OLED_CLOCK_RATE / ZILCH_FRAME_RATE,
    ZILCH_OLED_ROM_SIZE = 1024,
    ZILCH_OLED_ROM_SIZE_32K = 32768,
    ZILCH_OLED_ADDRESS = 0x3C,  // or one more, by the module's strap
    ZILCH_OLED_SCL = 0x01,      // the bits that every OUT latches
    ZILCH_OLED_SDA = 0x02,
};

typedef enum ZilchOledProfile {
    ZILCH_OLED_1K,   // 1 KB of ROM and 8 KB of RAM, each repeated through its half of the addresses
    ZILCH_OLED_32K,  // 32 KB of each
} ZilchOledProfile;

// Zeroed, it is the usual board.
typedef struct ZilchOledConfig {
    ZilchOledProfile profile;
    bool address_strap;  // the display answers to $3D
    bool noise;          // RAM, the display's too, powers up holding noise: the same each time
} ZilchOledConfig;

static inline size_t zilch_oled_rom_size(ZilchOledProfile profile)
{
    return profile == ZILCH_OLED_32K ? ZILCH_OLED_ROM_SIZE_32K : ZILCH_OLED_ROM_SIZE;
}

// ---- The board

typedef struct ZilchOled ZilchOled;

// The bytes of memory that a board needs, at any alignment.
size_t zilch_oled_size(void);

// Makes a board, just switched on, in `memory`, which must not move afterwards. The image is copied. Returns
// NULL if it is too big for the profile.
ZilchOled *zilch_oled_init(void *memory, ZilchBytes image, ZilchOledConfig config);

ZilchOledConfig zilch_oled_config(const ZilchOled *board);

// Runs for a sixtieth of a second. INT is a level: it is low for as long as the button is down.
void zilch_oled_run_frame(ZilchOled *board, bool button_is_down);

// Whether the CPU accepted an interrupt in the last frame that was run.
bool zilch_oled_was_interrupted(const ZilchOled *board);

// What the display shows now, $7FFF on 0, in rows ZILCH_PICTURE_PITCH apart.
const uint16_t *zilch_oled_picture(ZilchOled *board);

// A byte as the CPU would read it.
uint8_t zilch_oled_peek(const ZilchOled *board, uint16_t address);

// ---- Listening to the wires

typedef enum ZilchOledEventKind {
    ZILCH_OLED_WIRES,  // every OUT. `value` has both lines, with SDA low too while the display acknowledges
    ZILCH_OLED_START,  // for these two, `value` is the number of bits that were dropped
    ZILCH_OLED_STOP,
    ZILCH_OLED_OWN_ADDRESS,  // from here on, `value` is a byte, and the kind is what the display took it for
    ZILCH_OLED_OTHER_ADDRESS,
    ZILCH_OLED_IGNORED,
    ZILCH_OLED_CONTROL,
    ZILCH_OLED_COMMAND,
    ZILCH_OLED_ARGUMENT,
    ZILCH_OLED_DATA,
} ZilchOledEventKind;

typedef struct ZilchOledEvent {
    ZilchOledEventKind kind;
    uint8_t value;
    uint16_t pc;      // of the OUT
    uint32_t cycles;  // from the start of the frame to the start of the OUT
} ZilchOledEvent;

// `hear` may be NULL. It may look at the board, but not run it.
typedef struct ZilchOledListener {
    void (*hear)(void *context, const ZilchOledEvent *event);
    void *context;
} ZilchOledListener;

void zilch_oled_listen(ZilchOled *board, ZilchOledListener listener);

// ---- Clues to a blank display

// What the board has seen the program do. States hold these by number, so a new one goes at the end.
typedef enum ZilchOledClueKind {
    ZILCH_CLUE_OUT,
    ZILCH_CLUE_IN,
    ZILCH_CLUE_ROM_WRITE,   // value: the address
    ZILCH_CLUE_PAST_IMAGE,  // an instruction led beyond the image's end; value: where to
    ZILCH_CLUE_SCL_MOVED,
    ZILCH_CLUE_SDA_MOVED,
    ZILCH_CLUE_BOTH_MOVED,  // value: the latch before, and after in the low byte
    ZILCH_CLUE_SWAPPED,     // with the lines exchanged, the wires would have addressed a display
    ZILCH_CLUE_START,
    ZILCH_CLUE_NO_START,       // a byte other than $FF was clocked outside any transfer; value: it
    ZILCH_CLUE_NO_RESTART,     // an address and a control byte came as commands
    ZILCH_CLUE_CUT_BYTE,       // value: the bits that a START or a STOP dropped
    ZILCH_CLUE_NO_ACK_CLOCK,   // a transfer seemed to lack ninth clocks; value: its clocks
    ZILCH_CLUE_OTHER_ADDRESS,  // value: the byte
    ZILCH_CLUE_OWN_ADDRESS,
    ZILCH_CLUE_BAD_CONTROL,  // value: the byte
    ZILCH_CLUE_COMMAND,
    ZILCH_CLUE_UNKNOWN_COMMAND,  // value: the code
    ZILCH_CLUE_LATER_COMMAND,    // one of a later chip, which would have shown; value: the code
    ZILCH_CLUE_BAD_ARGUMENT,     // value: the code, and the argument in the low byte
    ZILCH_CLUE_ON_AS_ARGUMENT,   // $AF was taken as an argument; value: of which code
    ZILCH_CLUE_DISPLAY_ON,       // for these three the place is the latest, and not the first
    ZILCH_CLUE_DISPLAY_OFF,
    ZILCH_CLUE_PUMP_OFF,  // value: the argument
    ZILCH_CLUE_DATA,
    ZILCH_CLUE_LIT_DATA,  // data other than 0
    ZILCH_CLUE_DATA_WHILE_SCROLLING,
    ZILCH_CLUE_SET_UP_WHILE_SCROLLING,  // value: the code
    ZILCH_CLUE_BAD_SCROLL_AREA,
    ZILCH_CLUE_SHOWED,            // a frame ended with a pixel lit
    ZILCH_CLUE_BAD_SCROLL_PAGES,  // value: the first, and the last in the low byte
    ZILCH_CLUE_COUNT,
} ZilchOledClueKind;

enum { ZILCH_OLED_MAX_CALLERS = 3 };

// Where the program was the first time.
typedef struct ZilchOledClue {
    uint32_t count;  // 0 if it has not happened
    uint16_t value, pc;
    uint8_t caller_count;
    uint16_t callers[ZILCH_OLED_MAX_CALLERS];  // the CALLs that the stack seemed to hold, innermost first
} ZilchOledClue;

typedef struct ZilchOledFindings {
    ZilchOledClue clues[ZILCH_CLUE_COUNT];
    ZilchOledClue now;  // where the program is
    bool is_asleep;     // halted with interrupts off
    bool is_halted;
    bool is_display_on, is_pump_on, is_inverse, is_all_lit, is_ram_lit, is_blank;
    uint8_t scanned_rows;
} ZilchOledFindings;

void zilch_oled_examine(ZilchOled *board, ZilchOledFindings *findings);

// ---- States, as for the console. One is for the same image, profile and strap.

size_t zilch_oled_state_size(ZilchOled *board);
void zilch_oled_write_state(ZilchOled *board, uint8_t *state);
ZilchStateStatus zilch_oled_read_state(ZilchOled *board, ZilchBytes state);

#ifdef __cplusplus
}
#endif

#endif
