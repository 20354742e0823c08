// The Z80's CB and ED instructions, in the manner of instructions.h.
#ifndef ZILCH_CORE_Z80_INSTRUCTIONS_PREFIXED_H
#define ZILCH_CORE_Z80_INSTRUCTIONS_PREFIXED_H

#include "core/z80/instructions.h"

// ---- CB: shifts and bits

static ALWAYS_INLINE uint32_t change_bits(Context *z, unsigned opcode, uint32_t value)
{
    if (OP_X == CB_SHIFT) {
        return logic_result(z, shifted(z, OP_Y, value), shifted_out(OP_Y, value));
    }
    return OP_X == CB_RES ? value & ~(1u << OP_Y) : value | 1u << OP_Y;
}

// After DD or FD, the operand is always memory, and a register that the opcode names gets a copy of the
// result.
static ALWAYS_INLINE int bits_at(Context *z, unsigned opcode, uint32_t address)
{
    uint32_t value = read8(z, address);
    if (OP_X == CB_BIT) {
        test_bit(z, OP_Y, value, high(z->cpu->regs.wz));
        return 8;
    }
    value = change_bits(z, opcode, value);
    write8(z, address, value);
    if (OP_Z != REG_MEMORY) {
        set_register(z, OP_Z, value);
    }
    return 11;
}

FAMILY(bits_m)
{
    return bits_at(z, opcode, z->hl);
}

FAMILY(bits_r)
{
    uint32_t value = get_register(z, OP_Z);
    if (OP_X == CB_BIT) {
        test_bit(z, OP_Y, value, value);
    } else {
        set_register(z, OP_Z, change_bits(z, opcode, value));
    }
    return 4;
}

// DD CB d op and FD CB d op. The last byte is fetched as data, so R does not count it.
static ALWAYS_INLINE int bits_indexed(Context *z)
{
    uint32_t address = memory_operand(z);
    return 8 + bits_at(z, fetch8(z), address);
}

// ---- ED: arithmetic and ports

FAMILY(carry_hl)
{
    z->hl = carry16(z, z->hl, get_pair(z, OP_P), !OP_Q);
    return 11;
}

FAMILY(neg)
{
    z->a = subtract8(z, 0, z->a, 0);
    return 4;
}

FAMILY(rrd_rld)
{
    uint32_t value = read8(z, z->hl), digit = z->a & 0x0F;
    write8(z, z->hl, OP_Q ? low(value << 4) | digit : digit << 4 | value >> 4);
    z->a = logic_result(z, (z->a & 0xF0) | (OP_Q ? value >> 4 : value & 0x0F), carry(z));
    set_wz(z, z->hl + 1);
    return 14;
}

// In the place of (HL), IN sets only the flags and OUT writes 0.
FAMILY(in_r_c)
{
    set_wz(z, z->bc + 1);
    uint32_t value = port_in(z, z->bc);
    logic_result(z, value, carry(z));
    if (OP_Y != REG_MEMORY) {
        set_register(z, OP_Y, value);
    }
    return 8;
}

FAMILY(out_c_r)
{
    set_wz(z, z->bc + 1);
    port_out(z, z->bc, OP_Y == REG_MEMORY ? 0 : get_register(z, OP_Y));
    return 8;
}

// ---- ED: control

FAMILY(im)
{
    z->cpu->regs.interrupt_mode = (uint8_t)(OP_Y % 4 ? OP_Y % 4 - 1 : 0);
    return 4;
}

// RETI too.
FAMILY(retn)
{
    if (declines_control()) {
        return DECLINED;
    }
    z->cpu->regs.iff1 = z->cpu->regs.iff2;
    return ret(z, opcode);
}

// LD I,A; LD R,A; LD A,I; LD A,R.
FAMILY(ld_ir)
{
    if (declines_control()) {
        return DECLINED;
    }
    Z80Registers *regs = &z->cpu->regs;
    uint8_t *special = OP_Q ? &regs->r : &regs->i;
    if (OP_P == 0) {
        *special = (uint8_t)z->a;
    } else {
        z->a = *special;
        z->f = flags_of.sign_zero[z->a] | (regs->iff2 ? FLAG_PV : 0) | carry(z);
        z->trail = Z80_AFTER_LD_A_IR;
    }
    z80_idle_disturb(z->cpu);
    return 5;
}

// ---- ED: block instructions, one round at a time. Bit 3 of the opcode means downwards, and bit 4 repeats.

static ALWAYS_INLINE uint32_t block_step(unsigned opcode, uint32_t address)
{
    return word(OP_Q ? address - 1 : address + 1);
}

// Going back to the instruction leaves bits 11 and 13 of its address in X and Y.
static ALWAYS_INLINE int block_again(Context *z)
{
    jump_by(z, -2);
    set_wz(z, get_pc(z) + 1);
    z->f = (z->f & ~(uint32_t)FLAGS_XY) | (high(get_pc(z)) & FLAGS_XY);
    return 17;
}

// After LDI and CPI, X is bit 3 and Y is bit 1 of an internal sum; P/V says whether BC has more to count.
static ALWAYS_INLINE uint32_t block_flags(const Context *z, uint32_t sum)
{
    return (sum & FLAG_X) | (sum << 4 & FLAG_Y) | (z->bc ? FLAG_PV : 0);
}

FAMILY(block_ld)
{
    uint32_t value = read8(z, z->hl);
    write8(z, z->de, value);
    z->hl = block_step(opcode, z->hl);
    z->de = block_step(opcode, z->de);
    z->bc = word(z->bc - 1);
    set_flags(z, (z->f & (FLAG_S | FLAG_Z | FLAG_C)) | block_flags(z, value + z->a));
    return block_repeats(opcode) && z->bc ? block_again(z) : 12;
}

FAMILY(block_cp)
{
    uint32_t value = read8(z, z->hl), old_carry = carry(z);
    uint32_t difference = subtract8(z, z->a, value, 0);
    z->hl = block_step(opcode, z->hl);
    z->bc = word(z->bc - 1);
    set_wz(z, block_step(opcode, z->cpu->regs.wz));
    z->f = (z->f & (FLAG_S | FLAG_Z | FLAG_H | FLAG_N)) | old_carry |
           block_flags(z, difference - (z->f & FLAG_H ? 1 : 0));
    return block_repeats(opcode) && z->bc && difference ? block_again(z) : 12;
}

// The flags of block I/O come from B, and from the sum of the byte moved and `addend`. While it repeats, B is
// stepped once more in the ALU if that sum carried, which disturbs H and P/V.
static ALWAYS_INLINE int finish_block_io(Context *z, unsigned opcode, uint32_t value, uint32_t addend)
{
    uint32_t b = high(z->bc), sum = value + addend;
    bool carried = sum > 0xFF, negative = value & 0x80, again = block_repeats(opcode) && b;
    uint32_t parity_of = (sum & 7) ^ b, half = carried ? FLAG_H : 0;
    if (again) {
        uint32_t stepped = !carried ? b : negative ? b - 1 : b + 1;
        parity_of ^= stepped & 7;
        half = (stepped ^ b) & FLAG_H;
    }
    set_flags(z, flags_of.sign_zero[b] | (flags_of.with_parity[parity_of] & FLAG_PV) | half |
                     (negative ? FLAG_N : 0) | carried);
    return again ? block_again(z) : 12;
}

FAMILY(block_in)
{
    set_wz(z, block_step(opcode, z->bc));
    uint32_t value = port_in(z, z->bc);
    write8(z, z->hl, value);
    z->hl = block_step(opcode, z->hl);
    z->bc = word(z->bc - 0x100);
    return finish_block_io(z, opcode, value, low(block_step(opcode, z->bc)));
}

FAMILY(block_out)
{
    uint32_t value = read8(z, z->hl);
    z->bc = word(z->bc - 0x100);
    set_wz(z, block_step(opcode, z->bc));
    port_out(z, z->bc, value);
    z->hl = block_step(opcode, z->hl);
    return finish_block_io(z, opcode, value, low(z->hl));
}

#endif
