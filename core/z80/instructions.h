// The Z80's unprefixed instructions, and their DD and FD forms. instructions_prefixed.h has the rest.
//
// Each function is a family. It takes the opcode and returns its T-states, less the 4 of each prefix.
// opcode_maps.h says which opcodes belong to which family.
#ifndef ZILCH_CORE_Z80_INSTRUCTIONS_H
#define ZILCH_CORE_Z80_INSTRUCTIONS_H

#include "core/z80/alu.h"

#define FAMILY(name) \
    static ALWAYS_INLINE int name(__attribute__((unused)) Context *z, __attribute__((unused)) unsigned opcode)

// The T-states that (IX+d) takes beyond (HL).
static ALWAYS_INLINE int indexing(const Context *z)
{
    return z->index == USE_HL ? 0 : 8;
}

FAMILY(nop)
{
    return 4;
}

// ---- 8-bit loads

FAMILY(ld_r_r)
{
    set_register(z, OP_Y, get_register(z, OP_Z));
    return 4;
}

FAMILY(ld_r_n)
{
    set_register(z, OP_Y, fetch8(z));
    return 7;
}

FAMILY(ld_r_m)
{
    int cycles = 7 + indexing(z);
    uint32_t value = read8(z, memory_operand(z));
    set_register(z, OP_Y, value);
    return cycles;
}

FAMILY(ld_m_r)
{
    int cycles = 7 + indexing(z);
    uint32_t address = memory_operand(z);
    write8(z, address, get_register(z, OP_Z));
    return cycles;
}

FAMILY(ld_m_n)
{
    int cycles = z->index == USE_HL ? 10 : 15;
    uint32_t address = memory_operand(z);
    write8(z, address, fetch8(z));
    return cycles;
}

// Through (BC), (DE) or (nn).
FAMILY(ld_a_at)
{
    uint32_t address = OP_P == 3 ? fetch16(z) : get_pair(z, OP_P);
    set_wz(z, address + 1);
    z->a = read8(z, address);
    return OP_P == 3 ? 13 : 7;
}

FAMILY(ld_at_a)
{
    uint32_t address = OP_P == 3 ? fetch16(z) : get_pair(z, OP_P);
    set_wz(z, z->a << 8 | low(address + 1));
    write8(z, address, z->a);
    return OP_P == 3 ? 13 : 7;
}

// ---- 16-bit loads and exchanges

FAMILY(ld_rr_nn)
{
    set_pair(z, OP_P, fetch16(z));
    return 10;
}

// LD (nn),rr and LD rr,(nn), here for HL and after ED for any pair.
FAMILY(ld_rr_at)
{
    uint32_t address = fetch16(z);
    set_wz(z, address + 1);
    if (OP_Q) {
        uint32_t value = read16(z, address);
        set_pair(z, OP_P, value);
    } else {
        write16(z, address, get_pair(z, OP_P));
    }
    return 16;
}

FAMILY(ld_sp_hl)
{
    set_pair(z, PAIR_SP, get_pair(z, PAIR_HL));
    return 6;
}

// For these two, AF stands in the place of SP.
FAMILY(push)
{
    push16(z, OP_P == PAIR_SP ? z->a << 8 | z->f : get_pair(z, OP_P));
    return 11;
}

FAMILY(pop)
{
    uint32_t value = pop16(z);
    if (OP_P == PAIR_SP) {
        z->a = high(value);
        z->f = low(value);
    } else {
        set_pair(z, OP_P, value);
    }
    return 10;
}

static ALWAYS_INLINE uint32_t exchange(uint16_t *shadow, uint32_t value)
{
    uint32_t old = *shadow;
    *shadow = (uint16_t)value;
    return old;
}

FAMILY(ex_af)
{
    uint32_t af = exchange(&z->cpu->regs.af2, z->a << 8 | z->f);
    z->a = high(af);
    z->f = low(af);
    return 4;
}

FAMILY(exx)
{
    z->bc = exchange(&z->cpu->regs.bc2, z->bc);
    z->de = exchange(&z->cpu->regs.de2, z->de);
    z->hl = exchange(&z->cpu->regs.hl2, z->hl);
    return 4;
}

FAMILY(ex_de_hl)
{
    uint32_t de = z->de;
    z->de = z->hl;
    z->hl = de;
    return 4;
}

FAMILY(ex_sp_hl)
{
    uint32_t value = read16(z, z->cpu->regs.sp);
    write16_downwards(z, z->cpu->regs.sp, get_pair(z, PAIR_HL));
    set_pair(z, PAIR_HL, value);
    set_wz(z, value);
    return 19;
}

// ---- Arithmetic

FAMILY(alu_r)
{
    accumulate(z, OP_Y, get_register(z, OP_Z));
    return 4;
}

FAMILY(alu_n)
{
    accumulate(z, OP_Y, fetch8(z));
    return 7;
}

FAMILY(alu_m)
{
    int cycles = 7 + indexing(z);
    uint32_t value = read8(z, memory_operand(z));
    accumulate(z, OP_Y, value);
    return cycles;
}

// INC and DEC.
FAMILY(step_r)
{
    set_register(z, OP_Y, step8(z, get_register(z, OP_Y), opcode & 1));
    return 4;
}

FAMILY(step_m)
{
    int cycles = 11 + indexing(z);
    uint32_t address = memory_operand(z);
    uint32_t value = read8(z, address);
    write8(z, address, step8(z, value, opcode & 1));
    return cycles;
}

FAMILY(step_rr)
{
    set_pair(z, OP_P, word(OP_Q ? get_pair(z, OP_P) - 1 : get_pair(z, OP_P) + 1));
    return 6;
}

FAMILY(add_hl)
{
    set_pair(z, PAIR_HL, add16(z, get_pair(z, PAIR_HL), get_pair(z, OP_P)));
    return 11;
}

// RLCA, RRCA, RLA and RRA.
FAMILY(rotate_a)
{
    uint32_t result = shifted(z, OP_Y, z->a);
    set_flags(z, (z->f & FLAGS_SZP) | (result & FLAGS_XY) | shifted_out(OP_Y, z->a));
    z->a = result;
    return 4;
}

FAMILY(daa)
{
    decimal_adjust(z);
    return 4;
}

FAMILY(cpl)
{
    z->a ^= 0xFF;
    set_flags(z, (z->f & (FLAGS_SZP | FLAG_C)) | FLAG_H | FLAG_N | (z->a & FLAGS_XY));
    return 4;
}

// X and Y come from A; unless the last instruction computed the flags, their old values stay set too.
FAMILY(scf_ccf)
{
    uint32_t xy = (last_computed_flags(z) ? z->a : z->a | z->f) & FLAGS_XY;
    set_flags(z, (z->f & FLAGS_SZP) | xy | (OP_Q && carry(z) ? FLAG_H : FLAG_C));
    return 4;
}

// ---- Jumps

FAMILY(jp)
{
    uint32_t target = fetch16(z);
    set_wz(z, target);
    jump(z, target);
    return 10;
}

FAMILY(jp_cc)
{
    uint32_t target = fetch16(z);
    set_wz(z, target);
    if (condition_holds(z, OP_Y)) {
        jump(z, target);
    }
    return 10;
}

FAMILY(jp_hl)
{
    jump(z, get_pair(z, PAIR_HL));
    return 4;
}

static ALWAYS_INLINE int jump_relative_if(Context *z, bool taken)
{
    int32_t distance = signed8(fetch8(z));
    if (!taken) {
        return 7;
    }
    jump_by(z, distance);
    set_wz(z, get_pc(z));
    return 12;
}

FAMILY(jr)
{
    return jump_relative_if(z, true);
}

FAMILY(jr_cc)
{
    return jump_relative_if(z, condition_holds(z, OP_Y - 4));
}

FAMILY(djnz)
{
    z->bc = word(z->bc - 0x100);
    return 1 + jump_relative_if(z, high(z->bc) != 0);
}

static ALWAYS_INLINE void call_to(Context *z, uint32_t target)
{
    set_wz(z, target);
    push16(z, get_pc(z));
    jump(z, target);
}

FAMILY(call)
{
    call_to(z, fetch16(z));
    return 17;
}

FAMILY(call_cc)
{
    if (condition_holds(z, OP_Y)) {
        return call(z, opcode);
    }
    set_wz(z, fetch16(z));
    return 10;
}

FAMILY(rst)
{
    call_to(z, OP_Y * 8);
    return 11;
}

FAMILY(ret)
{
    uint32_t target = pop16(z);
    set_wz(z, target);
    jump(z, target);
    return 10;
}

FAMILY(ret_cc)
{
    return condition_holds(z, OP_Y) ? 1 + ret(z, opcode) : 5;
}

// ---- Ports and control

FAMILY(in_a_n)
{
    uint32_t port = z->a << 8 | fetch8(z);
    set_wz(z, port + 1);
    z->a = port_in(z, port);
    return 11;
}

FAMILY(out_n_a)
{
    uint32_t port = z->a << 8 | fetch8(z);
    set_wz(z, z->a << 8 | low(port + 1));
    port_out(z, port, z->a);
    return 11;
}

FAMILY(di)
{
    z->cpu->regs.iff1 = z->cpu->regs.iff2 = false;
    return 4;
}

FAMILY(ei)
{
    if (declines_control()) {
        return DECLINED;
    }
    z->cpu->regs.iff1 = z->cpu->regs.iff2 = true;
    z->trail = Z80_AFTER_EI;
    return 4;
}

FAMILY(halt)
{
    if (declines_control()) {
        return DECLINED;
    }
    z->cpu->regs.halted = true;
    return 4;
}

// The interpreters take prefixes themselves.
FAMILY(prefix)
{
    return DECLINED;
}

#endif
