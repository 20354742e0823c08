// The OLED board's memory, ports and time: docs/oled.md, "The board". The Z80 is slow enough to be run an
// instruction at a time, which also tells each clue its address.
#include "core/oled/board.h"

#include <string.h>

enum { FLOATING_BUS = 0xFF, NOISE_SEED = 0x1306 };

// ---- The bus

uint8_t zilch_oled_peek(const ZilchOled *board, uint16_t address)
{
    return address < OLED_RAM_START ? board->rom[address & (board->rom_size - 1)]
                                    : board->ram[address & (board->ram_size - 1)];
}

void oled_write(ZilchOled *board, uint16_t address, uint8_t value)
{
    if (address < OLED_RAM_START) {
        clues_note(board, ZILCH_CLUE_ROM_WRITE, address);
    } else {
        board->ram[address & (board->ram_size - 1)] = value;
    }
}

static uint8_t read_memory(void *board, uint16_t address)
{
    return zilch_oled_peek(board, address);
}

static void write_memory(void *board, uint16_t address, uint8_t value)
{
    oled_write(board, address, value);
}

static uint8_t read_port(void *board, uint16_t port)
{
    clues_note(board, ZILCH_CLUE_IN, port);
    return FLOATING_BUS;
}

static void write_port(void *board, uint16_t port, uint8_t value)
{
    (void)port;
    link_latch(board, value);
}

static void connect(ZilchOled *board)
{
    Z80 *cpu = &board->cpu;
    cpu->bus = (Z80Bus){board, read_memory, write_memory, read_port, write_port, FLOATING_BUS};
    for (uint32_t at = 0; at < OLED_RAM_START; at += board->rom_size) {
        z80_map_read(cpu, at, board->rom_size, board->rom);
    }
    for (uint32_t at = OLED_RAM_START; at <= UINT16_MAX; at += board->ram_size) {
        z80_map_read(cpu, at, board->ram_size, board->ram);
        z80_map_write(cpu, at, board->ram_size, board->ram);
    }
}

// ---- Switching on

// Marsaglia's xorshift.
static void fill_with_noise(uint8_t *bytes, size_t size, uint32_t *state)
{
    for (size_t i = 0; i < size; i++) {
        *state ^= *state << 13;
        *state ^= *state >> 17;
        *state ^= *state << 5;
        bytes[i] = (uint8_t)(*state >> 24);
    }
}

size_t zilch_oled_size(void)
{
    return sizeof(ZilchOled) + _Alignof(ZilchOled) - 1;
}

ZilchOled *zilch_oled_init(void *memory, ZilchBytes image, ZilchOledConfig config)
{
    if (image.size > zilch_oled_rom_size(config.profile)) {
        return NULL;
    }
    ZilchOled *board = (void *)((char *)memory + -(uintptr_t)memory % _Alignof(ZilchOled));
    memset(board, 0, sizeof *board);
    board->config = config;
    board->image_size = (uint32_t)image.size;
    board->rom_size = (uint32_t)zilch_oled_rom_size(config.profile);
    board->ram_size = config.profile == ZILCH_OLED_32K ? OLED_RAM_SIZE_32K : OLED_RAM_SIZE;
    if (image.size > 0) {
        memcpy(board->rom, image.data, image.size);
    }
    z80_reset(&board->cpu);
    connect(board);
    link_init(&board->link);
    ssd1306_init(&board->display, (ClueSink){clues_note, board});
    if (config.noise) {
        uint32_t state = NOISE_SEED;
        fill_with_noise((uint8_t *)board->display.ram, sizeof board->display.ram, &state);
        fill_with_noise(board->ram, board->ram_size, &state);
    }
    return board;
}

ZilchOledConfig zilch_oled_config(const ZilchOled *board)
{
    return board->config;
}

void zilch_oled_listen(ZilchOled *board, ZilchOledListener listener)
{
    board->listener = listener;
}

// ---- Running

void oled_begin_frame(ZilchOled *board, bool button_is_down)
{
    board->button_is_down = button_is_down;
    board->was_interrupted = false;
}

bool oled_step(ZilchOled *board, Z80 *cpu)
{
    Z80Registers *regs = &cpu->regs;
    board->instruction = regs->pc;
    board->instruction_sp = regs->sp;
    regs->interrupt_pending = board->button_is_down;
    z80_step(cpu);
    bool interrupted = board->button_is_down && !regs->interrupt_pending;
    regs->interrupt_pending = false;
    board->was_interrupted |= interrupted;
    if ((regs->pc & (board->rom_size - 1)) >= board->image_size && regs->pc < OLED_RAM_START &&
        !regs->halted) {
        clues_note(board, ZILCH_CLUE_PAST_IMAGE, regs->pc);
    }
    return interrupted;
}

void oled_catch_up(ZilchOled *board)
{
    ssd1306_wait(&board->display, board->cpu.cycles - board->display_cycles);
    board->display_cycles = board->cpu.cycles;
}

void oled_end_frame(ZilchOled *board)
{
    oled_catch_up(board);
    z80_rewind_clock(&board->cpu, ZILCH_OLED_FRAME_CYCLES);
    board->display_cycles = board->cpu.cycles;
    if (board->clues[ZILCH_CLUE_SHOWED].count == 0) {
        zilch_oled_picture(board);
        if (board->is_lit) {
            clues_note(board, ZILCH_CLUE_SHOWED, 0);
        }
    }
}

void zilch_oled_run_frame(ZilchOled *board, bool button_is_down)
{
    oled_begin_frame(board, button_is_down);
    while (oled_frame_goes_on(board)) {
        oled_step(board, &board->cpu);
    }
    oled_end_frame(board);
}

bool zilch_oled_was_interrupted(const ZilchOled *board)
{
    return board->was_interrupted;
}

const uint16_t *zilch_oled_picture(ZilchOled *board)
{
    if (board->display.has_changed) {
        board->is_lit = ssd1306_draw(&board->display, board->picture);
        board->display.has_changed = false;
    }
    return board->picture;
}
