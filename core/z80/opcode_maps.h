// How opcodes are made up, and which family each belongs to. An opcode's bits are xxyyyzzz, with yyy also
// read as ppq. The maps are in octal, where those fields are the digits: a row gives x and y, and the column
// is z.
#ifndef ZILCH_CORE_Z80_OPCODE_MAPS_H
#define ZILCH_CORE_Z80_OPCODE_MAPS_H

#include <stdbool.h>

#include "core/compiler.h"

enum { PREFIX_CB = 0xCB, PREFIX_IX = 0xDD, PREFIX_ED = 0xED, PREFIX_IY = 0xFD, PREFIX_CYCLES = 4 };

#define OP_X (opcode >> 6)
#define OP_Y (opcode >> 3 & 7)
#define OP_Z (opcode & 7)
#define OP_P (opcode >> 4 & 3)
#define OP_Q (opcode >> 3 & 1)

// What the fields stand for.
enum { REG_B, REG_C, REG_D, REG_E, REG_H, REG_L, REG_MEMORY, REG_A };
enum { PAIR_BC, PAIR_DE, PAIR_HL, PAIR_SP };
enum { ALU_ADD, ALU_ADC, ALU_SUB, ALU_SBC, ALU_AND, ALU_XOR, ALU_OR, ALU_CP };
enum { SHIFT_RLC, SHIFT_RRC, SHIFT_RL, SHIFT_RR, SHIFT_SLA, SHIFT_SRA, SHIFT_SLL, SHIFT_SRL };
enum { CB_SHIFT, CB_BIT, CB_RES, CB_SET };

// In place of T-states, with nothing changed: the plain path must run this instruction.
enum { DECLINED = 0 };

// Whether a DD or FD prefix changes what the opcode does.
static ALWAYS_INLINE bool uses_hl(unsigned opcode)
{
    bool y_is_hl = OP_Y >= REG_H && OP_Y <= REG_MEMORY, z_is_hl = OP_Z >= REG_H && OP_Z <= REG_MEMORY;
    switch (OP_X) {
    case 0: return (OP_Z == 1 && OP_Q) || (OP_Z >= 1 && OP_Z <= 3 && OP_P == PAIR_HL) || (z_is_hl && y_is_hl);
    case 1: return y_is_hl || z_is_hl;
    case 2: return z_is_hl;
    default: return opcode == 0341 || opcode == 0343 || opcode == 0345 || opcode == 0351 || opcode == 0371;
    }
}

static ALWAYS_INLINE bool block_repeats(unsigned opcode)
{
    return opcode & 0x10;
}

// A map applies OPCODE(digits, family), which its user defines, to each of its entries.
// clang-format off
#define ROW(xy, f0, f1, f2, f3, f4, f5, f6, f7) \
    OPCODE(xy##0, f0) OPCODE(xy##1, f1) OPCODE(xy##2, f2) OPCODE(xy##3, f3) \
    OPCODE(xy##4, f4) OPCODE(xy##5, f5) OPCODE(xy##6, f6) OPCODE(xy##7, f7)

#define MAIN_MAP \
    ROW(00, nop,       ld_rr_nn,  ld_at_a,   step_rr,   step_r,    step_r,    ld_r_n,    rotate_a) \
    ROW(01, ex_af,     add_hl,    ld_a_at,   step_rr,   step_r,    step_r,    ld_r_n,    rotate_a) \
    ROW(02, djnz,      ld_rr_nn,  ld_at_a,   step_rr,   step_r,    step_r,    ld_r_n,    rotate_a) \
    ROW(03, jr,        add_hl,    ld_a_at,   step_rr,   step_r,    step_r,    ld_r_n,    rotate_a) \
    ROW(04, jr_cc,     ld_rr_nn,  ld_rr_at,  step_rr,   step_r,    step_r,    ld_r_n,    daa) \
    ROW(05, jr_cc,     add_hl,    ld_rr_at,  step_rr,   step_r,    step_r,    ld_r_n,    cpl) \
    ROW(06, jr_cc,     ld_rr_nn,  ld_at_a,   step_rr,   step_m,    step_m,    ld_m_n,    scf_ccf) \
    ROW(07, jr_cc,     add_hl,    ld_a_at,   step_rr,   step_r,    step_r,    ld_r_n,    scf_ccf) \
    ROW(10, ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_m,    ld_r_r) \
    ROW(11, ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_m,    ld_r_r) \
    ROW(12, ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_m,    ld_r_r) \
    ROW(13, ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_m,    ld_r_r) \
    ROW(14, ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_m,    ld_r_r) \
    ROW(15, ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_m,    ld_r_r) \
    ROW(16, ld_m_r,    ld_m_r,    ld_m_r,    ld_m_r,    ld_m_r,    ld_m_r,    halt,      ld_m_r) \
    ROW(17, ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_r,    ld_r_m,    ld_r_r) \
    ROW(20, alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_m,     alu_r) \
    ROW(21, alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_m,     alu_r) \
    ROW(22, alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_m,     alu_r) \
    ROW(23, alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_m,     alu_r) \
    ROW(24, alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_m,     alu_r) \
    ROW(25, alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_m,     alu_r) \
    ROW(26, alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_m,     alu_r) \
    ROW(27, alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_r,     alu_m,     alu_r) \
    ROW(30, ret_cc,    pop,       jp_cc,     jp,        call_cc,   push,      alu_n,     rst) \
    ROW(31, ret_cc,    ret,       jp_cc,     prefix,    call_cc,   call,      alu_n,     rst) \
    ROW(32, ret_cc,    pop,       jp_cc,     out_n_a,   call_cc,   push,      alu_n,     rst) \
    ROW(33, ret_cc,    exx,       jp_cc,     in_a_n,    call_cc,   prefix,    alu_n,     rst) \
    ROW(34, ret_cc,    pop,       jp_cc,     ex_sp_hl,  call_cc,   push,      alu_n,     rst) \
    ROW(35, ret_cc,    jp_hl,     jp_cc,     ex_de_hl,  call_cc,   prefix,    alu_n,     rst) \
    ROW(36, ret_cc,    pop,       jp_cc,     di,        call_cc,   push,      alu_n,     rst) \
    ROW(37, ret_cc,    ld_sp_hl,  jp_cc,     ei,        call_cc,   prefix,    alu_n,     rst)

// Every ED opcode that is not here does nothing.
#define ED_MAP \
    ROW(10, in_r_c,    out_c_r,   carry_hl,  ld_rr_at,  neg,       retn,      im,        ld_ir) \
    ROW(11, in_r_c,    out_c_r,   carry_hl,  ld_rr_at,  neg,       retn,      im,        ld_ir) \
    ROW(12, in_r_c,    out_c_r,   carry_hl,  ld_rr_at,  neg,       retn,      im,        ld_ir) \
    ROW(13, in_r_c,    out_c_r,   carry_hl,  ld_rr_at,  neg,       retn,      im,        ld_ir) \
    ROW(14, in_r_c,    out_c_r,   carry_hl,  ld_rr_at,  neg,       retn,      im,        rrd_rld) \
    ROW(15, in_r_c,    out_c_r,   carry_hl,  ld_rr_at,  neg,       retn,      im,        rrd_rld) \
    ROW(16, in_r_c,    out_c_r,   carry_hl,  ld_rr_at,  neg,       retn,      im,        nop) \
    ROW(17, in_r_c,    out_c_r,   carry_hl,  ld_rr_at,  neg,       retn,      im,        nop) \
    ROW(24, block_ld,  block_cp,  block_in,  block_out, nop,       nop,       nop,       nop) \
    ROW(25, block_ld,  block_cp,  block_in,  block_out, nop,       nop,       nop,       nop) \
    ROW(26, block_ld,  block_cp,  block_in,  block_out, nop,       nop,       nop,       nop) \
    ROW(27, block_ld,  block_cp,  block_in,  block_out, nop,       nop,       nop,       nop)

#define CB_ROW(xy) ROW(xy, bits_r, bits_r, bits_r, bits_r, bits_r, bits_r, bits_m, bits_r)
#define CB_ROWS(x) CB_ROW(x##0) CB_ROW(x##1) CB_ROW(x##2) CB_ROW(x##3) CB_ROW(x##4) CB_ROW(x##5) CB_ROW(x##6) CB_ROW(x##7)
#define CB_MAP CB_ROWS(0) CB_ROWS(1) CB_ROWS(2) CB_ROWS(3)
// clang-format on

#endif
