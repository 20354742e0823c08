// Either machine under the debugger or the profiler: run an instruction at a time, looked into, and changed.
// The calls are those of core/console/debug.h. The OLED board has no banks, and no beam.
#ifndef ZILCH_DEBUG_INSPECT_H
#define ZILCH_DEBUG_INSPECT_H

#include "base/machine.h"
#include "core/console/debug.h"
#include "core/oled/board.h"

// ---- board_stepper.c

void board_advance(ZilchOled *board, Stepper *stepper, uint8_t buttons, Step *step);

// ---- Stepping. The stepper starts zeroed, but with the machine's `console`.

static inline void inspect_step(Machine machine, Stepper *stepper, uint8_t buttons, Step *step)
{
    if (machine.board) {
        board_advance(machine.board, stepper, buttons, step);
    } else {
        stepper_advance(stepper, buttons, step);
    }
}

static inline void inspect_draw(Stepper *stepper)
{
    if (stepper->console) {
        stepper_draw(stepper);
    }
}

static inline void inspect_abandon_frame(Stepper *stepper)
{
    if (stepper->console) {
        stepper_abandon_frame(stepper);
    }
    stepper->in_frame = false;
}

// ---- Between any two steps

static inline Z80Registers *inspect_registers(Machine machine)
{
    return machine.board ? &machine.board->cpu.regs : debug_registers(machine.console);
}

static inline Address inspect_locate(Machine machine, uint16_t address)
{
    return machine.board ? (Address){NO_BANK, address} : debug_locate(machine.console, address);
}

static inline uint8_t inspect_peek(Machine machine, Address at)
{
    return machine.board ? zilch_oled_peek(machine.board, at.address) : debug_peek(machine.console, at);
}

static inline void inspect_poke(Machine machine, Address at, uint8_t value)
{
    if (!machine.board) {
        debug_poke(machine.console, at, value);
    } else if (at.address >= OLED_RAM_START) {
        oled_write(machine.board, at.address, value);
    }
}

static inline BeamPosition inspect_beam(Machine machine)
{
    return machine.board ? (BeamPosition){.cycles = machine.board->cpu.cycles} : debug_beam(machine.console);
}

// The distance at which RAM repeats.
static inline uint32_t inspect_ram_period(Machine machine)
{
    return machine.board ? machine.board->ram_size : UINT16_MAX + 1;
}

#endif
