// The 2A03's processor: a 6502 without decimal mode, with the unofficial opcodes and with no interrupt lines.
// It works an instruction at a time. https://www.nesdev.org/wiki/CPU_unofficial_opcodes
#ifndef ZILCH_CORE_SOUND_CPU6502_H
#define ZILCH_CORE_SOUND_CPU6502_H

#include "core/state_walk.h"

// The memory map. RAM is mirrored up to the devices, which also get the writes to ROM.
enum {
    CPU6502_RAM_SIZE = 0x0800,
    CPU6502_DEVICES = 0x2000,
    CPU6502_WORK_RAM = 0x6000,
    CPU6502_ROM = 0x8000,
};

typedef struct Cpu6502 Cpu6502;

struct Cpu6502 {
    uint8_t (*read_device)(Cpu6502 *cpu, uint16_t address);
    void (*write_device)(Cpu6502 *cpu, uint16_t address, uint8_t value);
    uint32_t cycles;  // when a device is called, up to the end of the instruction
    uint16_t pc;
    uint8_t a, x, y, s, p;
    bool jammed;  // by an opcode that stops the processor for good
    uint8_t memory[0x10000];
};

// Starts a subroutine with an empty stack.
void cpu6502_call(Cpu6502 *cpu, uint16_t address);

// Gives up on the subroutine, as if it had returned.
void cpu6502_abandon(Cpu6502 *cpu);

// Whether the subroutine has yet to return.
bool cpu6502_is_busy(const Cpu6502 *cpu);

// Runs until the subroutine returns, the processor jams, or `cycles` reaches `end`.
void cpu6502_run(Cpu6502 *cpu, uint32_t end);

// The ROM and `cycles` are left to the caller.
void cpu6502_walk_state(Cpu6502 *cpu, StateWalk *walk);

#endif
