// Runs the OLED board an instruction at a time. To be watched, an instruction runs on a second Z80 that has
// no memory mapped, and whose bus leads to the board's.
#include "tools/asm/disassembler.h"
#include "tools/debug/inspect.h"

typedef struct Watch {
    Stepper *stepper;
    const Z80Bus *bus;
} Watch;

static void report(const Watch *watch, AccessKind kind, uint16_t address, uint8_t value)
{
    Access access = {.kind = kind, .start = {NO_BANK, address}, .size = 1, .value = value};
    watch->stepper->watch(watch->stepper->context, &access);
}

static uint8_t watched_read(void *context, uint16_t address)
{
    const Watch *watch = context;
    Stepper *stepper = watch->stepper;
    uint8_t value = watch->bus->read(watch->bus->machine, address);
    bool is_fetch = address == stepper->next_fetch && stepper->watched_cpu.regs.pc == (uint16_t)(address + 1);
    if (is_fetch) {
        stepper->next_fetch++;
    } else {
        report(watch, ACCESS_READ, address, value);
    }
    return value;
}

static void watched_write(void *context, uint16_t address, uint8_t value)
{
    const Watch *watch = context;
    report(watch, ACCESS_WRITE, address, value);
    watch->bus->write(watch->bus->machine, address, value);
}

static uint8_t watched_in(void *context, uint16_t port)
{
    const Watch *watch = context;
    uint8_t value = watch->bus->in(watch->bus->machine, port);
    report(watch, ACCESS_IN, (uint8_t)port, value);
    return value;
}

static void watched_out(void *context, uint16_t port, uint8_t value)
{
    const Watch *watch = context;
    report(watch, ACCESS_OUT, (uint8_t)port, value);
    watch->bus->out(watch->bus->machine, port, value);
}

// Returns whether an interrupt was accepted.
static bool step_watched(ZilchOled *board, Stepper *stepper)
{
    Z80 *cpu = &board->cpu, *watched = &stepper->watched_cpu;
    Watch watch = {stepper, &cpu->bus};
    watched->bus =
        (Z80Bus){&watch, watched_read, watched_write, watched_in, watched_out, cpu->bus.interrupt_vector};
    watched->regs = cpu->regs;
    watched->cycles = cpu->cycles;
    stepper->next_fetch = cpu->regs.pc;
    bool interrupted = oled_step(board, watched);
    watched->bus.machine = NULL;
    cpu->regs = watched->regs;
    cpu->cycles = watched->cycles;
    return interrupted;
}

// `step` has where the instruction was, and what it left.
static StepFlow flow_of(const ZilchOled *board, const Step *step, uint16_t sp_before)
{
    bool has_jumped = (uint16_t)(step->pc - step->at.address - 1) >= ASM_LONGEST_INSTRUCTION;
    bool has_used_stack = step->sp != sp_before;
    if (!has_jumped && !has_used_stack) {
        return FLOW_ON;
    }
    uint8_t code[ASM_LONGEST_INSTRUCTION];
    for (int i = 0; i < ASM_LONGEST_INSTRUCTION; i++) {
        code[i] = zilch_oled_peek(board, (uint16_t)(step->at.address + i));
    }
    AsmDecoded decoded = asm_disassemble(code, step->at.address, NULL, NULL);
    switch (decoded.flow) {
    case ASM_FLOW_CALL: return FLOW_CALL;
    case ASM_FLOW_RETURN: return FLOW_RETURN;
    case ASM_FLOW_JUMP: return decoded.has_target ? FLOW_JUMP : FLOW_INDIRECT_JUMP;
    default: return has_jumped ? FLOW_JUMP : FLOW_ON;
    }
}

static void run_instruction(ZilchOled *board, Stepper *stepper, Step *step)
{
    const Z80Registers *regs = &board->cpu.regs;
    bool was_halted = regs->halted;
    uint16_t sp = regs->sp;
    uint32_t start = board->cpu.cycles;
    do {
        step->interrupted = stepper->watch ? step_watched(board, stepper) : oled_step(board, &board->cpu);
    } while (was_halted && regs->halted && oled_frame_goes_on(board));
    step->cycles = board->cpu.cycles - start;
    step->pc = regs->pc;
    step->sp = regs->sp;
    if (step->interrupted) {
        step->pc = (uint16_t)(zilch_oled_peek(board, regs->sp) |
                              zilch_oled_peek(board, (uint16_t)(regs->sp + 1)) << 8);
        step->sp += 2;
    }
    step->flow = was_halted ? FLOW_SLEEP : flow_of(board, step, sp);
}

void board_advance(ZilchOled *board, Stepper *stepper, uint8_t buttons, Step *step)
{
    const Z80Registers *regs = &board->cpu.regs;
    *step = (Step){.at = {NO_BANK, regs->pc}, .pc = regs->pc, .sp = regs->sp};
    if (!stepper->in_frame) {
        oled_begin_frame(board, buttons & ZILCH_BUTTON_A);
    }
    if (oled_frame_goes_on(board)) {
        run_instruction(board, stepper, step);
    }
    stepper->in_frame = oled_frame_goes_on(board);
    if (!stepper->in_frame) {
        oled_end_frame(board);
        step->ended_frame = true;
    }
}
