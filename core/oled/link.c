// From the output latch to the display: addresses, control bytes and acknowledgements, and the mistakes that
// show on the wires. docs/oled.md, "The wires".
#include "core/oled/board.h"

enum {
    BOTH_LINES = ZILCH_OLED_SCL | ZILCH_OLED_SDA,
    CONTROL_BITS = SSD1306_CONTROL_CO | SSD1306_CONTROL_DATA
};

void link_init(OledLink *link)
{
    *link = (OledLink){.bus.lines = I2C_IDLE_LINES, .crossed_bus.lines = I2C_IDLE_LINES};
}

static void tell(const ZilchOled *board, ZilchOledEventKind kind, uint8_t value)
{
    if (board->listener.hear) {
        ZilchOledEvent event = {kind, value, board->instruction, board->cpu.cycles};
        board->listener.hear(board->listener.context, &event);
    }
}

static uint8_t own_address_byte(const ZilchOled *board)
{
    return (uint8_t)((ZILCH_OLED_ADDRESS + board->config.address_strap) << 1);
}

// ---- Bytes

static ZilchOledEventKind take_address(ZilchOled *board, uint8_t byte)
{
    bool is_own = byte == own_address_byte(board);
    clues_note(board, is_own ? ZILCH_CLUE_OWN_ADDRESS : ZILCH_CLUE_OTHER_ADDRESS, byte);
    board->link.expected = is_own ? AWAIT_CONTROL : AWAIT_NOTHING;
    return is_own ? ZILCH_OLED_OWN_ADDRESS : ZILCH_OLED_OTHER_ADDRESS;
}

static ZilchOledEventKind take_control(ZilchOled *board, uint8_t byte)
{
    if (byte & ~CONTROL_BITS) {
        clues_note(board, ZILCH_CLUE_BAD_CONTROL, byte);
    }
    board->link.control = byte;
    board->link.last_command = 0;
    board->link.expected = AWAIT_PAYLOAD;
    return ZILCH_OLED_CONTROL;
}

// Whether two bytes are the address and a control byte. A START that fails in mid-transfer often gives a
// clock, which puts them a bit late, with the address's ninth bit between them.
static bool look_like_opening(const ZilchOled *board, uint8_t first, uint8_t second)
{
    enum { HIGH_BIT = 0x80 };
    uint8_t address = own_address_byte(board);
    return (first == address && !(second & ~CONTROL_BITS)) ||
           ((first & ~HIGH_BIT) == address >> 1 && (second & ~(CONTROL_BITS >> 1)) == HIGH_BIT);
}

static ZilchOledEventKind take_payload(ZilchOled *board, uint8_t byte)
{
    OledLink *link = &board->link;
    link->expected = link->control & SSD1306_CONTROL_CO ? AWAIT_CONTROL : AWAIT_PAYLOAD;
    oled_catch_up(board);
    if (link->control & SSD1306_CONTROL_DATA) {
        ssd1306_data(&board->display, byte);
        return ZILCH_OLED_DATA;
    }
    bool is_argument = board->display.awaited > 0;
    if (look_like_opening(board, link->last_command, byte)) {
        clues_note(board, ZILCH_CLUE_NO_RESTART, byte);
    }
    link->last_command = is_argument ? 0 : byte;
    ssd1306_command(&board->display, byte);
    return is_argument ? ZILCH_OLED_ARGUMENT : ZILCH_OLED_COMMAND;
}

static void take_byte(ZilchOled *board, uint8_t byte)
{
    OledLink *link = &board->link;
    if (!link->bus.in_transfer) {
        // Clocking with SDA high is how a careful program frees the bus.
        if (byte != UINT8_MAX) {
            clues_note(board, ZILCH_CLUE_NO_START, byte);
        }
        return;
    }
    ZilchOledEventKind kind = link->expected == AWAIT_ADDRESS   ? take_address(board, byte)
                              : link->expected == AWAIT_CONTROL ? take_control(board, byte)
                              : link->expected == AWAIT_PAYLOAD ? take_payload(board, byte)
                                                                : ZILCH_OLED_IGNORED;
    link->is_acknowledging = link->expected != AWAIT_NOTHING;
    tell(board, kind, byte);
}

// ---- The lines

// `before` is the bus as the START or STOP found it. Either needs SCL high first, and that clock is no bit.
static void end_transfer(ZilchOled *board, I2c before, ZilchOledEventKind kind)
{
    unsigned dropped = before.in_transfer && before.clocks > 0 ? before.clocks - 1u : 0;
    unsigned clocks = before.bytes * (unsigned)I2C_BYTE_CLOCKS + dropped;
    if (dropped > 0) {
        bool lacks_ninth = clocks % I2C_BYTE_BITS == 0 || dropped == I2C_BYTE_BITS;
        clues_note(board, lacks_ninth ? ZILCH_CLUE_NO_ACK_CLOCK : ZILCH_CLUE_CUT_BYTE,
                   lacks_ninth ? clocks : dropped);
    }
    board->link.expected = AWAIT_ADDRESS;
    board->link.is_acknowledging = false;
    tell(board, kind, (uint8_t)(dropped % I2C_BYTE_BITS));
}

static void note_movement(ZilchOled *board, uint8_t before, uint8_t value)
{
    uint8_t moved = (before ^ value) & BOTH_LINES;
    // The latch powers up holding anything, so the first OUT moves nothing that is known.
    if (board->clues[ZILCH_CLUE_OUT].count > 0) {
        if (moved & ZILCH_OLED_SCL) {
            clues_note(board, ZILCH_CLUE_SCL_MOVED, value);
        }
        if (moved & ZILCH_OLED_SDA) {
            clues_note(board, ZILCH_CLUE_SDA_MOVED, value);
        }
        if (moved == BOTH_LINES) {
            clues_note(board, ZILCH_CLUE_BOTH_MOVED, (unsigned)before << 8 | (value & BOTH_LINES));
        }
    }
    clues_note(board, ZILCH_CLUE_OUT, value);
}

static void try_crossed_wires(ZilchOled *board, uint8_t lines)
{
    I2c *bus = &board->link.crossed_bus;
    if (i2c_move(bus, (lines << 1 | lines >> 1) & BOTH_LINES) == I2C_BYTE && bus->in_transfer &&
        bus->bytes == 0 && bus->shifted >> 2 == ZILCH_OLED_ADDRESS >> 1) {
        clues_note(board, ZILCH_CLUE_SWAPPED, bus->shifted);
    }
}

void link_latch(ZilchOled *board, uint8_t value)
{
    OledLink *link = &board->link;
    I2c before = link->bus;
    uint8_t lines = value & BOTH_LINES;
    note_movement(board, before.lines, value);
    try_crossed_wires(board, lines);
    switch (i2c_move(&link->bus, lines)) {
    case I2C_NOTHING: break;
    case I2C_START:
        clues_note(board, ZILCH_CLUE_START, 0);
        end_transfer(board, before, ZILCH_OLED_START);
        break;
    case I2C_STOP: end_transfer(board, before, ZILCH_OLED_STOP); break;
    case I2C_BYTE: take_byte(board, link->bus.shifted); break;
    case I2C_ACK_END: link->is_acknowledging = false; break;
    }
    tell(board, ZILCH_OLED_WIRES, link->is_acknowledging ? lines & ZILCH_OLED_SCL : lines);
}

void link_walk_state(OledLink *link, StateWalk *walk)
{
    i2c_walk_state(&link->bus, walk);
    i2c_walk_state(&link->crossed_bus, walk);
    state_u8_below(walk, &link->expected, AWAIT_PAYLOAD + 1);
    state_u8(walk, &link->control);
    state_u8(walk, &link->last_command);
    state_bool(walk, &link->is_acknowledging);
}
