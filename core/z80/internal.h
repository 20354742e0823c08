// What the files of the Z80 share, and machines do not need.
#ifndef ZILCH_CORE_Z80_INTERNAL_H
#define ZILCH_CORE_Z80_INTERNAL_H

#include "core/z80/z80.h"

enum {
    Z80_LONGEST_INSTRUCTION = 4,  // but for needless prefixes
    Z80_NOT_ROM = 0,              // in `rom_bank`, where a bank is its number plus 1
    Z80_NO_ENTRY = 1,             // the cost of an entry that has been looked at and has no code
};

// R counts opcode fetches in its low seven bits.
static inline void z80_count_fetches(Z80Registers *regs, uint32_t fetches)
{
    regs->r = (uint8_t)((regs->r & 0x80) | ((regs->r + fetches) & 0x7F));
}

// Runs instructions until the deadline or the next probe, and returns true; or stops before an instruction
// that it leaves to z80_step, and returns false. It never accepts an interrupt.
bool z80_run_threaded(Z80 *cpu);

// The same, but it may return true sooner.
bool z80_run_translated(Z80 *cpu);

// Call when what is mapped in a block has changed.
void z80_translator_find_entries(Z80 *cpu, unsigned block);

// Call between runs, about once a second. It empties a code memory that has been full for a while.
void z80_translator_make_room(Z80 *cpu);

// Use the machine, and watch for a program that polls.
uint8_t z80_read_device(Z80 *cpu, uint16_t address);
uint8_t z80_read_port(Z80 *cpu, uint16_t port);
void z80_write_device(Z80 *cpu, uint16_t address, uint8_t value);
void z80_write_port(Z80 *cpu, uint16_t port, uint8_t value);

// Notes that an instruction did something that skipping it would lose.
static inline void z80_idle_disturb(Z80 *cpu)
{
    cpu->idle.quiet_until = 0;
}

// Notes that a wait may begin soon, as it does after an interrupt's handler.
void z80_idle_expect(Z80 *cpu);

// Steps a little way, and if that shows a loop that only waits, skips its laps.
void z80_idle_probe(Z80 *cpu);

#endif
