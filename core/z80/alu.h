// The Z80's arithmetic, and the flags that it sets.
#ifndef ZILCH_CORE_Z80_ALU_H
#define ZILCH_CORE_Z80_ALU_H

#include "core/z80/context.h"
#include "core/z80/flags.h"

static ALWAYS_INLINE void set_flags(Context *z, uint32_t flags)
{
    z->f = flags;
    z->trail = Z80_AFTER_FLAGS;
}

static ALWAYS_INLINE uint32_t carry(const Context *z)
{
    return z->f & FLAG_C;
}

// Bit n of a ^ b ^ result is the carry, or the borrow, into bit n. Given bits 0 to 8 of that, this is H (into
// bit 4), C (out of bit 7) and overflow (into bit 7 differs from out of it).
static ALWAYS_INLINE uint32_t carry_flags(uint32_t carries)
{
    return (carries & FLAG_H) | (carries >> 8 & FLAG_C) | ((carries + 0x80) >> 6 & FLAG_PV);
}

static ALWAYS_INLINE uint32_t add8(Context *z, uint32_t a, uint32_t b, uint32_t carry_in)
{
    uint32_t result = a + b + carry_in;
    set_flags(z, flags_of.sign_zero[low(result)] | carry_flags(a ^ b ^ result));
    return low(result);
}

static ALWAYS_INLINE uint32_t subtract8(Context *z, uint32_t a, uint32_t b, uint32_t borrow)
{
    uint32_t result = a - b - borrow;
    set_flags(z, flags_of.sign_zero[low(result)] | carry_flags(a ^ b ^ result) | FLAG_N);
    return low(result);
}

static ALWAYS_INLINE uint32_t logic_result(Context *z, uint32_t result, uint32_t other_flags)
{
    set_flags(z, flags_of.with_parity[result] | other_flags);
    return result;
}

static ALWAYS_INLINE void accumulate(Context *z, unsigned operation, uint32_t value)
{
    switch (operation) {
    case ALU_ADD: z->a = add8(z, z->a, value, 0); break;
    case ALU_ADC: z->a = add8(z, z->a, value, carry(z)); break;
    case ALU_SUB: z->a = subtract8(z, z->a, value, 0); break;
    case ALU_SBC: z->a = subtract8(z, z->a, value, carry(z)); break;
    case ALU_AND: z->a = logic_result(z, z->a & value, FLAG_H); break;
    case ALU_XOR: z->a = logic_result(z, z->a ^ value, 0); break;
    case ALU_OR: z->a = logic_result(z, z->a | value, 0); break;
    default:
        subtract8(z, z->a, value, 0);
        z->f = (z->f & ~(uint32_t)FLAGS_XY) | (value & FLAGS_XY);  // CP takes X and Y from its operand
    }
}

static ALWAYS_INLINE uint32_t step8(Context *z, uint32_t value, bool down)
{
    uint32_t result = low(down ? value - 1 : value + 1);
    set_flags(z, carry(z) | (down ? flags_of.after_dec : flags_of.after_inc)[result]);
    return result;
}

// The 16-bit operations take their flags from the high byte.
static ALWAYS_INLINE uint32_t add16(Context *z, uint32_t a, uint32_t b)
{
    uint32_t result = a + b;
    set_wz(z, a + 1);
    set_flags(z, (z->f & FLAGS_SZP) | (high(result) & FLAGS_XY) | (high(a ^ b ^ result) & FLAG_H) |
                     result >> 16);
    return word(result);
}

static ALWAYS_INLINE uint32_t carry16(Context *z, uint32_t a, uint32_t b, bool subtract)
{
    uint32_t result = subtract ? a - b - carry(z) : a + b + carry(z);
    set_wz(z, a + 1);
    set_flags(z, (high(result) & (FLAG_S | FLAGS_XY)) | (word(result) ? 0 : FLAG_Z) |
                     carry_flags(high(a ^ b ^ result)) | (subtract ? FLAG_N : 0));
    return word(result);
}

static ALWAYS_INLINE uint32_t shifted(const Context *z, unsigned kind, uint32_t value)
{
    switch (kind) {
    case SHIFT_RLC: return low(value << 1 | value >> 7);
    case SHIFT_RRC: return low(value >> 1 | value << 7);
    case SHIFT_RL: return low(value << 1 | carry(z));
    case SHIFT_RR: return value >> 1 | carry(z) << 7;
    case SHIFT_SLA: return low(value << 1);
    case SHIFT_SRA: return value >> 1 | (value & 0x80);
    case SHIFT_SLL: return low(value << 1 | 1);
    default: return value >> 1;
    }
}

// The odd kinds go right.
static ALWAYS_INLINE uint32_t shifted_out(unsigned kind, uint32_t value)
{
    return kind % 2 ? value & 1 : value >> 7;
}

// X and Y come from the register, or for memory from the high byte of WZ.
static ALWAYS_INLINE void test_bit(Context *z, unsigned bit, uint32_t value, uint32_t xy_source)
{
    set_flags(z, carry(z) | FLAG_H | (flags_of.with_parity[value & 1u << bit] & FLAGS_SZP) |
                     (xy_source & FLAGS_XY));
}

static ALWAYS_INLINE void decimal_adjust(Context *z)
{
    bool over_99 = carry(z) || z->a > 0x99;
    uint32_t correction = (over_99 ? 0x60u : 0) | (z->f & FLAG_H || (z->a & 0x0F) > 9 ? 0x06u : 0);
    uint32_t result = low(z->f & FLAG_N ? z->a - correction : z->a + correction);
    z->a = logic_result(z, result, ((z->a ^ result) & FLAG_H) | (z->f & FLAG_N) | over_99);
}

static ALWAYS_INLINE bool condition_holds(const Context *z, unsigned condition)
{
    return ((z->f & condition_flag(condition)) != 0) == condition % 2;
}

#endif
