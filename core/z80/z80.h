// The Zilog Z80, with its undocumented opcodes and flags, exact to the instruction.
//
// Memory is reached through page tables; a page with no pointer, and every port, is answered by the machine.
// A device sees `cycles` as it was when the instruction began.
#ifndef ZILCH_CORE_Z80_H
#define ZILCH_CORE_Z80_H

#include "core/state_walk.h"

enum {
    Z80_PAGE_SIZE = 256,
    Z80_PAGE_COUNT = 256,
    Z80_BLOCK_SIZE = 8192,  // code runs fastest where a whole aligned block of this size is mapped at once
    Z80_BLOCK_COUNT = 8,
    Z80_ROM_BANKS = 256,
    Z80_MIN_CODE_MEMORY = 256 << 10,
};

// What the last instruction was, where the next step can tell.
typedef enum Z80Trail {
    Z80_AFTER_OTHER,
    Z80_AFTER_FLAGS,    // it computed F, which shows in the flags of SCF and CCF
    Z80_AFTER_LD_A_IR,  // LD A,I or LD A,R, which compute F too
    Z80_AFTER_EI,       // no interrupt is accepted yet
    Z80_TRAIL_COUNT,
} Z80Trail;

// There is no padding, so two of these compare as bytes.
typedef struct Z80Registers {
    uint16_t pc, sp, bc, de, hl, ix, iy;
    uint16_t wz;  // the internal address latch, which shows in the flags of BIT n,(HL)
    uint16_t af2, bc2, de2, hl2;
    uint8_t a, f, i, r;
    uint8_t interrupt_mode;
    uint8_t trail;  // a Z80Trail
    bool iff1, iff2, halted;
    bool interrupt_pending;  // the machine sets it, between runs; accepting the interrupt clears it
} Z80Registers;

// The machine's side. These may change the registers and the page tables, and call z80_stop_by.
typedef struct Z80Bus {
    void *machine;
    uint8_t (*read)(void *machine, uint16_t address);
    void (*write)(void *machine, uint16_t address, uint8_t value);
    uint8_t (*in)(void *machine, uint16_t port);
    void (*out)(void *machine, uint16_t port, uint8_t value);
    uint8_t interrupt_vector;  // the byte on the bus in mode 2; in mode 0 it is taken to be RST $38
} Z80Bus;

// What idle.c knows of a program that may be waiting. None of it shows from inside.
typedef struct Z80Idle {
    uint32_t quiet_until;   // nothing has changed outside the registers, nor will a read differ, before this
    uint32_t steady_until;  // the same, of the read that a device is answering
    uint32_t next_probe, probe_interval;
    uint32_t poll_until, ignore_polls_until;  // how long the last read of a device holds; see POLL_PATIENCE
    uint16_t poll_pc;                         // where that read was made
    // A "brief read" stays the same for too short a time to skip, or is in a loop that cannot be skipped.
    // Translated code repeats it without the machine.
    uint32_t brief_until;
    int32_t brief_fuel;  // the least fuel that is left while the clock is before `brief_until`
    uint16_t brief_address;
    uint8_t brief_value;
    bool is_polling;
} Z80Idle;

// Where an instruction's translation begins, and the fuel that the rest of its run needs. Both start as 0.
typedef struct Z80Entry {
    uint32_t code;
    int32_t cost;
} Z80Entry;

// translator.c's own. None of it shows from inside.
typedef struct Z80Translator {
    bool enabled, is_full;
    bool must_step;        // translated code left the next instruction to z80_step
    bool is_interpreting;  // the threaded interpreter has taken over for a while
    uint8_t rewinds_while_full;
    int32_t credit;                      // in T-states: how well translated code has paid of late
    Z80Entry *entries[Z80_BLOCK_COUNT];  // for each address of what is mapped in the block
    int16_t rom_bank[Z80_BLOCK_COUNT];
    uint8_t *writable;
    const uint8_t *executable;
    uint32_t size, code_end, tables_start;
    uint32_t tables[Z80_ROM_BANKS][Z80_BLOCK_COUNT];  // where a bank's entries for a block are, or 0
} Z80Translator;

typedef struct Z80 {
    Z80Registers regs;
    uint32_t cycles;      // T-states; the machine keeps them from wrapping with z80_rewind_clock
    uint32_t deadline;    // where z80_run ends
    bool may_end_sooner;  // a device set the deadline, and only asks that the run end by then
    int32_t fuel_given, fuel_after_flags;      // threaded.c's clock
    uint32_t code_origin;                      // the address of the block that threaded.c is in
    const uint8_t *read_page[Z80_PAGE_COUNT];  // early, where translated code reaches it in fewer bytes
    Z80Bus bus;
    Z80Idle idle;
    const uint8_t *code_block[Z80_BLOCK_COUNT];
    uint8_t *write_page[Z80_PAGE_COUNT];
    Z80Translator translator;
} Z80;

// Zeroes the registers, all but SP = $FFFF, and the clock. The bus and the page tables stay.
void z80_reset(Z80 *cpu);

// Point whole pages at memory, or with NULL at the machine. A page that is written in memory must be read
// from the same memory.
void z80_map_read(Z80 *cpu, uint32_t address, uint32_t size, const uint8_t *memory);
void z80_map_write(Z80 *cpu, uint32_t address, uint32_t size, uint8_t *memory);

// Maps a block of ROM for reading. A bank's number must always stand for the same bytes.
void z80_map_rom(Z80 *cpu, unsigned block, const uint8_t *memory, uint8_t bank);

// Gives the translator memory, seen at two addresses or one, after which `translator.enabled` may be set.
// Returns false where there is no translator.
bool z80_lend_code_memory(Z80 *cpu, void *writable, const void *executable, size_t size);

// Runs one instruction with its prefixes, then accepts an interrupt if it may. This is the plain path.
void z80_step(Z80 *cpu);

// Has the result of calling z80_step until `cycles` reaches `deadline`.
void z80_run(Z80 *cpu, uint32_t deadline);

// For a device: ends the run by that cycle, or sooner.
static inline void z80_stop_by(Z80 *cpu, uint32_t deadline)
{
    if (deadline < cpu->deadline) {
        cpu->deadline = deadline;
        cpu->may_end_sooner = true;
    }
}

// For a device that is being read: promises that the read changed nothing, and that until the given cycle or
// the end of the run it would give the same again, unless that address is written or a port is used. A loop
// that waits on such reads can be skipped.
static inline void z80_read_is_steady(Z80 *cpu, uint32_t until)
{
    cpu->idle.steady_until = until;
}

// Between runs, takes `cycles` off the clock.
void z80_rewind_clock(Z80 *cpu, uint32_t cycles);

// Returns the state's clock, for the machine to check.
uint32_t z80_walk_state(Z80 *cpu, StateWalk *walk);

#endif
