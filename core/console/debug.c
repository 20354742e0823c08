// To be watched, an instruction runs on a second Z80 that has no memory mapped, and whose bus leads to the
// console's. The console's own page tables are never touched.
#include "core/console/debug.h"

#include "core/console/machine.h"

enum { BOXES_SIZE = 8 };

static bool is_extra_ram(uint16_t address)
{
    return address >= ADDRESS_EXTRA_RAM && address < ADDRESS_MAIN_RAM;
}

// ---- Watching

static void report_byte(Stepper *stepper, AccessKind kind, Address at, uint8_t value)
{
    stepper->watch(stepper->context, &(Access){.kind = kind, .start = at, .size = 1, .value = value});
}

static void report_range(Stepper *stepper, AccessKind kind, int bank, unsigned address, uint32_t size)
{
    Access access = {.kind = kind, .start = {bank, (uint16_t)address}, .size = size, .by_port = true};
    if (size > 0) {
        stepper->watch(stepper->context, &access);
    }
}

static uint32_t at_most(uint32_t size, uint32_t limit)
{
    return size < limit ? size : limit;
}

// The memory that a port is about to read and write, by its operands in ports.c.
static void report_port_memory(Stepper *stepper, uint8_t port, bool is_out, uint8_t value)
{
    const Z80Registers *regs = &stepper->console->cpu.regs;
    unsigned rom_offset = regs->bc % ZILCH_BANK_SIZE, save_offset = regs->bc % MAIN_RAM_SIZE;
    AccessKind transfer = is_out ? ACCESS_READ : ACCESS_WRITE;
    if (port == PORT_SAVE) {
        report_range(stepper, transfer, NO_BANK, ADDRESS_MAIN_RAM + save_offset,
                     at_most(regs->hl, MAIN_RAM_SIZE - save_offset));
    } else if (port == PORT_SAVE_BANK) {
        report_range(stepper, transfer, is_out ? value : regs->a, ADDRESS_EXTRA_RAM, ZILCH_BANK_SIZE);
    } else if (port == PORT_EXTRA_RAM) {
        report_range(stepper, is_out ? ACCESS_WRITE : ACCESS_READ, regs->bc >> 8,
                     ADDRESS_EXTRA_RAM + regs->hl % (unsigned)ZILCH_BANK_SIZE, 1);
    } else if (!is_out) {
        if (port == PORT_COLLISION || port == PORT_ANGLE) {
            report_range(stepper, ACCESS_READ, NO_BANK, regs->hl, BOXES_SIZE);
        }
    } else if (port == PORT_COPY_RAM_BANK) {
        report_range(stepper, ACCESS_READ, NO_BANK, ADDRESS_EXTRA_RAM, ZILCH_BANK_SIZE);
        report_range(stepper, ACCESS_WRITE, regs->a, ADDRESS_EXTRA_RAM, ZILCH_BANK_SIZE);
    } else if (port == PORT_COPY_ROM_BANK) {
        report_range(stepper, ACCESS_READ, regs->a, ADDRESS_ROM, ZILCH_BANK_SIZE);
        report_range(stepper, ACCESS_WRITE, NO_BANK, ADDRESS_EXTRA_RAM, ZILCH_BANK_SIZE);
    } else if (port == PORT_COPY_ROM) {
        uint32_t size = at_most(regs->de, ZILCH_BANK_SIZE - rom_offset);
        report_range(stepper, ACCESS_READ, regs->a, rom_offset, size);
        report_range(stepper, ACCESS_WRITE, NO_BANK, regs->hl, size);
    } else if (port == PORT_FILL || port == PORT_COPY) {
        report_range(stepper, ACCESS_READ, NO_BANK, regs->de, port == PORT_COPY ? regs->hl : 0);
        report_range(stepper, ACCESS_WRITE, NO_BANK, regs->bc, regs->hl);
    }
}

static uint8_t watched_read(void *context, uint16_t address)
{
    Stepper *stepper = context;
    uint8_t value = bus_read(stepper->console, address);
    if (address == stepper->next_fetch && stepper->watched_cpu.regs.pc == (uint16_t)(address + 1)) {
        stepper->next_fetch++;
    } else {
        report_byte(stepper, ACCESS_READ, (Address){NO_BANK, address}, value);
    }
    return value;
}

static void watched_write(void *context, uint16_t address, uint8_t value)
{
    Stepper *stepper = context;
    report_byte(stepper, ACCESS_WRITE, (Address){NO_BANK, address}, value);
    bus_write(stepper->console, address, value);
}

// Ports take operands from the console's registers, and leave results there.
static uint8_t watched_in(void *context, uint16_t port)
{
    Stepper *stepper = context;
    stepper->console->cpu.regs = stepper->watched_cpu.regs;
    report_port_memory(stepper, (uint8_t)port, false, 0);
    uint8_t value = ports_in(stepper->console, port);
    stepper->watched_cpu.regs = stepper->console->cpu.regs;
    report_byte(stepper, ACCESS_IN, (Address){NO_BANK, (uint8_t)port}, value);
    return value;
}

static void watched_out(void *context, uint16_t port, uint8_t value)
{
    Stepper *stepper = context;
    stepper->console->cpu.regs = stepper->watched_cpu.regs;
    report_byte(stepper, ACCESS_OUT, (Address){NO_BANK, (uint8_t)port}, value);
    report_port_memory(stepper, (uint8_t)port, true, value);
    ports_out(stepper->console, port, value);
    stepper->watched_cpu.regs = stepper->console->cpu.regs;
}

static void step_watched(Stepper *stepper)
{
    Z80 *cpu = &stepper->console->cpu, *watched = &stepper->watched_cpu;
    watched->bus = (Z80Bus){stepper, watched_read, watched_write, watched_in, watched_out, INTERRUPT_VECTOR};
    watched->regs = cpu->regs;
    watched->cycles = cpu->cycles;
    stepper->next_fetch = cpu->regs.pc;
    z80_step(watched);
    cpu->regs = watched->regs;
    cpu->cycles = watched->cycles;
}

// ---- Stepping

static uint8_t peek(const ZilchConsole *console, unsigned address)
{
    return debug_peek(console, (Address){NO_BANK, (uint16_t)address});
}

// How the instruction at `pc` leaves the straight path, if it does.
static StepFlow possible_flow(const ZilchConsole *console, uint16_t pc)
{
    uint8_t opcode = peek(console, pc);
    if (opcode == 0xDD || opcode == 0xFD) {
        opcode = peek(console, ++pc);
    }
    if (opcode == 0xCD || (opcode & 0xC7) == 0xC4 || (opcode & 0xC7) == 0xC7) {
        return FLOW_CALL;
    }
    if (opcode == 0xC9 || (opcode & 0xC7) == 0xC0 ||
        (opcode == 0xED && (peek(console, pc + 1u) & 0xC7) == 0x45)) {
        return FLOW_RETURN;
    }
    return opcode == 0xE9 ? FLOW_INDIRECT_JUMP : opcode == 0xC3 || opcode == 0x18 ? FLOW_JUMP : FLOW_ON;
}

static void run_instruction(Stepper *stepper, Step *step)
{
    ZilchConsole *console = stepper->console;
    Z80 *cpu = &console->cpu;
    const Z80Registers *regs = &cpu->regs;
    bool was_pending = regs->interrupt_pending;
    uint16_t sp = regs->sp;
    step->flow = regs->halted ? FLOW_SLEEP : possible_flow(console, regs->pc);
    if (regs->halted && !(was_pending && regs->iff1)) {
        z80_run(cpu, console->beam.line_end);
    } else if (stepper->watch) {
        step_watched(stepper);
    } else {
        z80_step(cpu);
    }
    step->interrupted = was_pending && !regs->interrupt_pending;
    step->pc = step->interrupted ? (uint16_t)(peek(console, regs->sp) | peek(console, regs->sp + 1u) << 8)
                                 : regs->pc;
    step->sp = (uint16_t)(regs->sp + (step->interrupted ? 2 : 0));
    if ((step->flow == FLOW_CALL || step->flow == FLOW_RETURN) && step->sp == sp) {
        step->flow = FLOW_ON;  // its condition failed
    } else if (step->flow == FLOW_ON && (uint16_t)(step->pc - step->at.address - 1) >= 4) {
        step->flow = FLOW_JUMP;
    }
}

static void catch_up(ZilchConsole *console)
{
    int row = beam_rows_done(&console->beam);
    bus_end_run(console);
    for (; console->path == ZILCH_PATH_PLAIN && row < beam_rows_done(&console->beam); row++) {
        video_draw_row_plainly(&console->video, &console->memory, row);
    }
}

void stepper_abandon_frame(Stepper *stepper)
{
    ZilchConsole *console = stepper->console;
    if (stepper->in_frame && console->path != ZILCH_PATH_PLAIN) {
        video_finish_frame(&console->video, &console->memory);
    }
    console->cpu.idle = (Z80Idle){0};
    stepper->in_frame = false;
}

void stepper_advance(Stepper *stepper, uint8_t buttons, Step *step)
{
    ZilchConsole *console = stepper->console;
    Z80 *cpu = &console->cpu;
    *step = (Step){.at = debug_locate(console, cpu->regs.pc), .pc = cpu->regs.pc, .sp = cpu->regs.sp};
    if (!stepper->in_frame) {
        if ((buttons & ZILCH_RESET_BUTTONS) == ZILCH_RESET_BUTTONS) {
            zilch_console_run_frame(console, buttons);
            *step = (Step){.at = step->at, .flow = FLOW_RESET, .sp = cpu->regs.sp, .ended_frame = true};
            return;
        }
        stepper->in_frame = true;
        console->buttons = buttons;
        catch_up(console);
    }
    if (console->beam.line < LINES_PER_FRAME) {
        uint32_t start = cpu->cycles;
        run_instruction(stepper, step);
        step->cycles = cpu->cycles - start;
        catch_up(console);
    }
    if (console->beam.line == LINES_PER_FRAME) {
        stepper_abandon_frame(stepper);
        beam_next_frame(&console->beam, cpu);
        sound_mix_frame(&console->sound, console->samples);
        step->ended_frame = true;
    }
}

void stepper_draw(Stepper *stepper)
{
    ZilchConsole *console = stepper->console;
    if (stepper->in_frame && console->path != ZILCH_PATH_PLAIN) {
        video_before_change(&console->video, &console->memory, beam_rows_done(&console->beam),
                            ADDRESS_FG_NAMES);
    }
}

// ---- Looking and changing

Z80Registers *debug_registers(ZilchConsole *console)
{
    return &console->cpu.regs;
}

const Memory *debug_memory(const ZilchConsole *console)
{
    return &console->memory;
}

Address debug_locate(const ZilchConsole *console, uint16_t address)
{
    if (address < ADDRESS_VRAM) {
        return (Address){console->memory.rom_slot[address / ZILCH_BANK_SIZE], address};
    }
    return (Address){is_extra_ram(address) ? console->memory.ram_bank : NO_BANK, address};
}

static uint8_t peek_register(const ZilchConsole *console, uint16_t address)
{
    const Beam *beam = &console->beam;
    switch (address) {
    case REGISTER_LINE: return beam->line < VBLANK_LINE ? (uint8_t)beam->line : 0xFF;
    case REGISTER_DOT: return (uint8_t)at_most(beam_dot(&console->cpu), 0xFF);
    case REGISTER_STATUS: return beam->status;
    default: return *memory_vram(&console->memory, address);
    }
}

uint8_t debug_peek(const ZilchConsole *console, Address at)
{
    if (at.bank != NO_BANK && at.address < ADDRESS_VRAM) {
        return memory_rom_bank(&console->memory, (unsigned)at.bank)[at.address % ZILCH_BANK_SIZE];
    }
    if (at.bank != NO_BANK && is_extra_ram(at.address)) {
        return console->memory.extra_ram[at.bank][at.address % ZILCH_BANK_SIZE];
    }
    const uint8_t *page = console->cpu.read_page[at.address / Z80_PAGE_SIZE];
    return page ? page[at.address % Z80_PAGE_SIZE] : peek_register(console, at.address);
}

void debug_poke(ZilchConsole *console, Address at, uint8_t value)
{
    if (at.bank != NO_BANK && is_extra_ram(at.address)) {
        bus_change_ram_bank(console, (uint8_t)at.bank)[at.address % ZILCH_BANK_SIZE] = value;
    } else if (at.address >= ADDRESS_VRAM) {
        bus_write(console, at.address, value);
    }
}

BeamPosition debug_beam(const ZilchConsole *console)
{
    const Beam *beam = &console->beam;
    return (BeamPosition){beam->line, beam_dot(&console->cpu),
                          console->cpu.cycles - beam_line_start(beam, 0)};
}
