// The board's states: docs/states.md, "Format". They have one section.
#include "core/hash.h"
#include "core/oled/board.h"
#include "core/state_header.h"

#define TAG "OLED"

enum { VERSION = 1, BODY_START = STATE_HEADER_SIZE + STATE_SECTION_HEADER_SIZE };
// A frame's last instruction runs on into the next, and at worst is all memory full of prefixes.
enum { LONGEST_OVERRUN = 0x10000 * 4 + 64 };

static void walk_parts(ZilchOled *board, StateWalk *walk)
{
    uint32_t cycles = z80_walk_state(&board->cpu, walk);
    state_require(walk, cycles < LONGEST_OVERRUN);
    if (walk->pass == STATE_READ) {
        board->display_cycles = cycles;
        board->was_interrupted = false;
    }
    state_bytes(walk, board->ram, board->ram_size);
    link_walk_state(&board->link, walk);
    ssd1306_walk_state(&board->display, walk);
    clues_walk_state(board->clues, walk);
}

StateWalk oled_walk_state(ZilchOled *board, StateWalk walk)
{
    walk.version = VERSION;
    walk_parts(board, &walk);
    return walk;
}

static uint64_t identity(const ZilchOled *board)
{
    return hash_xxh64((ZilchBytes){board->rom, board->rom_size}, 1u + board->config.address_strap);
}

size_t zilch_oled_state_size(ZilchOled *board)
{
    return BODY_START + oled_walk_state(board, (StateWalk){.pass = STATE_MEASURE}).offset;
}

void zilch_oled_write_state(ZilchOled *board, uint8_t *state)
{
    size_t length =
        oled_walk_state(board, (StateWalk){.pass = STATE_WRITE, .out = state + BODY_START}).offset;
    state_section_write_header(state + STATE_HEADER_SIZE, TAG, VERSION, length);
    state_header_write(state, BODY_START + length, identity(board));
}

ZilchStateStatus zilch_oled_read_state(ZilchOled *board, ZilchBytes state)
{
    ZilchStateStatus status = state_header_check(state, identity(board));
    if (status != ZILCH_STATE_OK) {
        return status;
    }
    StateSection section = state_section_find(state.data, TAG);
    if (section.version > VERSION) {
        return ZILCH_STATE_TOO_NEW;
    }
    if (section.version == 0 || BODY_START + section.body.size != zilch_oled_state_size(board) ||
        oled_walk_state(board, (StateWalk){.pass = STATE_CHECK, .in = section.body.data}).refused) {
        return ZILCH_STATE_DAMAGED;
    }
    oled_walk_state(board, (StateWalk){.pass = STATE_READ, .in = section.body.data});
    return ZILCH_STATE_OK;
}
