// As much of an x86-64 assembler as the translator needs. Encodings are those of Intel's Software Developer's
// Manual, volume 2.
#ifndef ZILCH_CORE_Z80_X86_64_ENCODE_H
#define ZILCH_CORE_Z80_X86_64_ENCODE_H

#include <stdbool.h>
#include <stdint.h>

// Positions are counted from the start of the code memory.
typedef struct Code {
    uint8_t *memory;
    uint32_t at;
} Code;

// In a byte operation, numbers 4 to 7 are AH to BH, and those cannot share an instruction with SIL, DIL or R8
// and above.
typedef enum Register {
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    R10,
    R11,
    AL = 0,
    CL,
    DL,
    BL,
    AH,
    CH,
    DH,
    BH,
    SIL = 0x16,
    DIL,
} Register;

typedef enum Width { BYTE, WORD, DWORD, QWORD } Width;

typedef struct Operand {
    bool in_memory;
    Register base;
    Register index;  // RSP for none
    uint8_t shift;   // of the index
    int32_t displacement;
} Operand;

static inline Operand reg(Register which)
{
    return (Operand){.base = which};
}

static inline Operand indexed(Register base, Register index, uint8_t shift, int32_t displacement)
{
    return (Operand){true, base, index, shift, displacement};
}

static inline Operand at(Register base, int32_t displacement)
{
    return indexed(base, RSP, 0, displacement);
}

typedef enum Arithmetic { ADD, OR, ADC, SBB, AND, SUB, XOR, CMP } Arithmetic;
typedef enum Shift { ROL, ROR, RCL, RCR, SHL, SHR, SAR = 7 } Shift;
typedef enum Condition {
    IF_OVERFLOW,
    IF_ZERO = 4,
    IF_NOT_ZERO,
    IF_NEGATIVE = 8,
    IF_NOT_NEGATIVE,
    IF_NOT_LESS = 13,
    ALWAYS = 16
} Condition;

static inline Condition opposite(Condition condition)
{
    return condition ^ 1;
}

// The destination comes first. Of two operands, at most one is in memory.
void x86_move(Code *code, Width width, Operand to, Operand from);
void x86_move_constant(Code *code, Width width, Operand to, uint32_t value);
void x86_widen(Code *code, Width width, Register to, Operand from);    // MOVZX
void x86_address(Code *code, Width width, Register to, Operand from);  // LEA
void x86_exchange(Code *code, Register a, Register b);
void x86_compute(Code *code, Arithmetic operation, Width width, Operand to, Operand from);
void x86_compute_constant(Code *code, Arithmetic operation, Width width, Operand to, int32_t value);
void x86_shift(Code *code, Shift kind, Width width, Operand to, uint8_t count);
void x86_test(Code *code, Width width, Register which);
void x86_test_bits(Code *code, Operand byte, uint8_t mask);
void x86_carry_from_bit_0(Code *code, Register from);  // BT
void x86_flags_to_ah(Code *code);                      // LAHF
void x86_set_if(Code *code, Condition condition, Register to);
void x86_push(Code *code, Register which);
void x86_pop(Code *code, Register which);
void x86_return(Code *code);
void x86_jump_to_register(Code *code, Register target);

// Returns the jump's end, for x86_land to send it to the present position after all.
uint32_t x86_jump(Code *code, Condition condition, uint32_t target);
void x86_land(Code *code, uint32_t jump);

// Adds a 32-bit constant to a register, and returns the instruction's end, for x86_amend to add more.
uint32_t x86_add_amendable(Code *code, Register to, int32_t value);
void x86_amend(Code *code, uint32_t end, int32_t more);

#endif
