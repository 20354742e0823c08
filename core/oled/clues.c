// The board's notes on what a program has done, from which a player explains a blank display.
#include <string.h>

#include "core/oled/board.h"

enum { CALL_SIZE = 3, STACK_WORDS_SEARCHED = 16 };
enum { CLUE_SLOTS = 40 };  // a state has room for more kinds

_Static_assert((int)ZILCH_CLUE_COUNT <= CLUE_SLOTS, "more clues need a new version of the state");

static bool is_call(const ZilchOled *board, uint16_t address)
{
    uint8_t opcode = zilch_oled_peek(board, address);
    return address < board->image_size && (opcode == 0xCD || (opcode & 0xC7) == 0xC4);
}

// A mistake shows in the routine that sends a bit, but was made by one of its callers. A word on the stack
// that points just past a CALL is taken for one.
static void locate(const ZilchOled *board, uint16_t pc, uint32_t sp, ZilchOledClue *clue)
{
    uint32_t ram_end = (sp + board->ram_size - 1) & ~(board->ram_size - 1);
    *clue = (ZilchOledClue){.count = clue->count, .pc = pc};
    for (int i = 0; i < STACK_WORDS_SEARCHED && sp >= OLED_RAM_START && sp + 1 < ram_end; i++, sp += 2) {
        unsigned word =
            zilch_oled_peek(board, (uint16_t)sp) | (unsigned)zilch_oled_peek(board, (uint16_t)(sp + 1)) << 8;
        uint16_t call = (uint16_t)(word - CALL_SIZE);
        if (is_call(board, call) && clue->caller_count < ZILCH_OLED_MAX_CALLERS) {
            clue->callers[clue->caller_count++] = call;
        }
    }
}

void clues_note(void *context, ZilchOledClueKind kind, unsigned value)
{
    ZilchOled *board = context;
    ZilchOledClue *clue = &board->clues[kind];
    if (clue->count == 0 || (kind >= ZILCH_CLUE_DISPLAY_ON && kind <= ZILCH_CLUE_PUMP_OFF)) {
        locate(board, board->instruction, board->instruction_sp, clue);
        clue->value = (uint16_t)value;
    }
    clue->count += clue->count < UINT32_MAX;
}

static bool is_ram_lit(const Ssd1306 *display)
{
    const uint8_t *cells = (const uint8_t *)display->ram;
    uint8_t dark = display->is_inverse ? UINT8_MAX : 0;
    return cells[0] != dark || memcmp(cells, cells + 1, sizeof display->ram - 1) != 0;
}

void zilch_oled_examine(ZilchOled *board, ZilchOledFindings *findings)
{
    const Ssd1306 *display = &board->display;
    const Z80Registers *regs = &board->cpu.regs;
    zilch_oled_picture(board);
    *findings = (ZilchOledFindings){
        .is_asleep = regs->halted && !regs->iff1,
        .is_halted = regs->halted,
        .is_display_on = display->is_on,
        .is_pump_on = display->is_pump_on,
        .is_inverse = display->is_inverse,
        .is_all_lit = display->is_all_lit,
        .is_ram_lit = is_ram_lit(display),
        .is_blank = !board->is_lit,
        .scanned_rows = (uint8_t)(display->last_row + 1),
    };
    memcpy(findings->clues, board->clues, sizeof board->clues);
    locate(board, (uint16_t)(regs->pc - regs->halted), regs->sp, &findings->now);
}

void clues_walk_state(ZilchOledClue *clues, StateWalk *walk)
{
    for (int kind = 0; kind < CLUE_SLOTS; kind++) {
        ZilchOledClue spare = {0}, *clue = kind < ZILCH_CLUE_COUNT ? &clues[kind] : &spare;
        state_u32(walk, &clue->count);
        state_u16(walk, &clue->value);
        state_u16(walk, &clue->pc);
        state_u8_below(walk, &clue->caller_count, ZILCH_OLED_MAX_CALLERS + 1);
        for (int i = 0; i < ZILCH_OLED_MAX_CALLERS; i++) {
            state_u16(walk, &clue->callers[i]);
        }
    }
}
