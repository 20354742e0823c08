// A run: consecutive Z80 instructions, translated together, up to one that always jumps or that closes a
// loop.
//
// Every instruction of a run can be entered, and none assumes anything of the one before. Whoever enters pays
// the fuel for all the rest of the run, and whatever leaves early gives back what was not used, so a run
// never passes the deadline. An instruction that finds a page unmapped leaves before it has changed anything,
// and z80_step runs it.
#ifndef ZILCH_CORE_Z80_X86_64_RUN_H
#define ZILCH_CORE_Z80_X86_64_RUN_H

#include <stddef.h>

#include "core/z80/fuel.h"
#include "core/z80/x86_64/encode.h"

// A is in AL; BC, DE and HL are in ECX, EDX and EBX; the Z80's other registers stay in its struct.
// AH, RSI, RDI and SCRATCH hold nothing from one instruction to the next.
#define CPU RBP
#define FLAGS R8
#define FUEL R9
#define CODE_BASE R10
#define SCRATCH R11
#define REGISTER_FIELD(name) at(CPU, offsetof(Z80, regs.name))

enum {
    MAX_RUN_INSTRUCTIONS = 48,
    MAX_RUN_CYCLES = MAX_RUN_INSTRUCTIONS * 23,
    MAX_RUN_BYTES = MAX_RUN_INSTRUCTIONS * 512,  // several times what the longest instruction needs
};

// Where the code that all runs share lies in the code memory.
enum {
    STOP_CODE = 0,   // a jump's target has no code yet, or there is too little fuel for it
    STEP_CODE = 64,  // z80_step must run the next instruction
    ENTER_CODE = 128,
    FLAG_TABLES = 256,  // a copy of `flags_of`
    SHARED_BYTES = 2048,
};

// What ENTER_CODE is to C. It returns the fuel that is left, and in `must_step` whether it left by STEP_CODE.
#if defined(_WIN64) && defined(__x86_64__)
__attribute__((sysv_abi))
#endif
typedef int32_t
EnterCode(Z80 *cpu, const uint8_t *target, int32_t fuel, const uint8_t *code_base);

// A way out of the run to z80_step. It is written after the run, and `jump` is then aimed at it. Here and
// below, `spent` is the fuel used from the run's first instruction up to the point of leaving.
typedef struct Departure {
    uint32_t jump;
    uint32_t where;  // the Z80's PC, and its trail above that
    int32_t spent;
    uint32_t resume;  // for a read that may be a brief one: where to go on, with RSI at the byte; else 0
    int32_t address;  // of that read, or -1 if it is in `address_register`
    Register address_register;
} Departure;

// A conditional jump forwards, likewise.
typedef struct Branch {
    uint32_t jump, target;
    int32_t spent;
} Branch;

typedef struct Run {
    Code code;
    const uint8_t *rom;   // the block that holds the run
    Z80Entry *entries;    // of that block
    uint32_t origin;      // its address
    uint32_t first_byte;  // of the run's code
    int32_t spent;        // by the instructions before this one
    Z80Trail trail;       // what the one before this was
    bool has_predecessor;
    // Of the instruction that is being translated.
    uint32_t pc, length;
    int prefixes;
    unsigned index_prefix;
    bool sets_flags, needs_predecessor, always_jumps, loops;
    // To settle once the run's whole cost is known. An instruction has at most two departures and one jump,
    // each with a refund, and one more refund for a brief read; the run's end adds a departure or a jump.
    unsigned departure_count, branch_count, refund_count;
    Departure departures[3 * MAX_RUN_INSTRUCTIONS];
    Branch branches[MAX_RUN_INSTRUCTIONS];
    uint32_t refunds[5 * MAX_RUN_INSTRUCTIONS + 2];
} Run;

// ---- run.c

void run_write_shared_code(uint8_t *memory);

// Translates from `pc` on, and fills in the block's entries. `code` must have MAX_RUN_BYTES to spare.
void run_translate(Code *code, const uint8_t *rom, Z80Entry *entries, uint32_t pc);

// Leaves the instruction to z80_step if the condition holds.
void run_depart_if(Run *run, Condition condition);

// The last departure was for the read of a byte, at a known address or one in a register. If idle.c has that
// byte, the instruction goes on from here instead, with RSI at it and RDI at 0.
void run_resume_brief_read(Run *run, int32_t address, Register address_register);

// The instruction jumps, having taken these T-states beyond its prefixes': to a known address, or to EDI.
void run_jump(Run *run, uint32_t target, int cycles);
void run_jump_computed(Run *run, int cycles);

// The same if the condition holds, with WZ set to the target.
void run_branch_if(Run *run, Condition condition, uint32_t target, int cycles);

// ---- instructions.c

// Returns the instruction's T-states where it does not jump, less 4 for each prefix, or 0 if it declines.
int translate_instruction(Run *run);

#endif
