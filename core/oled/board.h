// The OLED board's parts, and how they reach each other.
#ifndef ZILCH_CORE_OLED_BOARD_H
#define ZILCH_CORE_OLED_BOARD_H

#include "core/oled/i2c.h"
#include "core/oled/ssd1306.h"
#include "core/z80/z80.h"

enum { OLED_RAM_START = 0x8000, OLED_RAM_SIZE = 8192, OLED_RAM_SIZE_32K = 32768 };

// What the display takes the next byte of a transfer for.
typedef enum LinkStage {
    AWAIT_ADDRESS,
    AWAIT_NOTHING,  // the transfer is for another device
    AWAIT_CONTROL,
    AWAIT_PAYLOAD,
} LinkStage;

typedef struct OledLink {
    I2c bus;
    I2c crossed_bus;   // what a display with its two wires exchanged would hear
    uint8_t expected;  // a LinkStage
    uint8_t control, last_command;
    bool is_acknowledging;
} OledLink;

struct ZilchOled {
    Z80 cpu;
    OledLink link;
    Ssd1306 display;
    uint32_t display_cycles;               // how far through the frame the display has come
    uint16_t instruction, instruction_sp;  // the address of the one that is running, and SP before it
    bool button_is_down, was_interrupted, is_lit;
    ZilchOledClue clues[ZILCH_CLUE_COUNT];
    ZilchOledListener listener;
    ZilchOledConfig config;
    uint32_t image_size, rom_size, ram_size;
    uint8_t rom[ZILCH_OLED_ROM_SIZE_32K], ram[OLED_RAM_SIZE_32K];
    uint16_t picture[ZILCH_OLED_HEIGHT * ZILCH_PICTURE_PITCH];
};

// ---- board.c: a frame is oled_begin_frame, then oled_step while oled_frame_goes_on, then oled_end_frame.

void oled_begin_frame(ZilchOled *board, bool button_is_down);
void oled_end_frame(ZilchOled *board);

static inline bool oled_frame_goes_on(const ZilchOled *board)
{
    return board->cpu.cycles < ZILCH_OLED_FRAME_CYCLES;
}

// Runs an instruction on the board's CPU, or on a debugger's copy of it. Returns whether an interrupt was
// accepted after it.
bool oled_step(ZilchOled *board, Z80 *cpu);

void oled_write(ZilchOled *board, uint16_t address, uint8_t value);

// Brings the display up to the CPU's clock.
void oled_catch_up(ZilchOled *board);

// ---- link.c: the latch, and the display's end of the wires.

void link_init(OledLink *link);
void link_latch(ZilchOled *board, uint8_t value);
void link_walk_state(OledLink *link, StateWalk *walk);

// ---- clues.c

void clues_note(void *context, ZilchOledClueKind kind, unsigned value);
void clues_walk_state(ZilchOledClue *clues, StateWalk *walk);

// ---- state.c

// All of the state, with no header.
StateWalk oled_walk_state(ZilchOled *board, StateWalk walk);

#endif
