#include "core/z80/x86_64/encode.h"

#include "core/bytes.h"

enum { OPERAND_SIZE_PREFIX = 0x66, TWO_BYTE_OPCODES = 0x0F, REX = 0x40, REX_W = 8, NEEDS_REX = 0x10 };

static void put(Code *code, uint32_t value, unsigned bytes)
{
    for (unsigned i = 0; i < bytes; i++) {
        code->memory[code->at++] = (uint8_t)(value >> 8 * i);
    }
}

static bool fits_a_byte(int32_t value)
{
    return value >= INT8_MIN && value <= INT8_MAX;
}

// Prefixes, opcode, ModR/M, SIB and displacement. `field` is a register or more of the opcode.
static void encode(Code *code, Width width, unsigned opcode, unsigned field, Operand operand)
{
    if (width == WORD) {
        put(code, OPERAND_SIZE_PREFIX, 1);
    }
    unsigned rex =
        (width == QWORD ? REX_W : 0) | (field >> 1 & 4) | (operand.index >> 2 & 2) | (operand.base >> 3 & 1);
    if (rex || (field | operand.base) & NEEDS_REX) {
        put(code, REX | rex, 1);
    }
    if (opcode >> 8) {
        put(code, TWO_BYTE_OPCODES, 1);
    }
    put(code, opcode, 1);
    unsigned base = operand.base & 7;
    field = (field & 7) << 3;
    if (!operand.in_memory) {
        put(code, 0xC0 | field | base, 1);
        return;
    }
    unsigned mode = operand.displacement == 0 && base != RBP ? 0 : fits_a_byte(operand.displacement) ? 1 : 2;
    if (operand.index == RSP) {
        put(code, mode << 6 | field | base, 1);
    } else {
        put(code, mode << 6 | field | RSP, 1);
        put(code, (unsigned)operand.shift << 6 | (operand.index & 7) << 3 | base, 1);
    }
    put(code, (uint32_t)operand.displacement, mode == 2 ? 4 : mode);
}

// In most opcodes, bit 0 says that the operands are wider than a byte, and bit 1 that the register is the
// destination.
static void encode_either_way(Code *code, Width width, unsigned opcode, Operand to, Operand from)
{
    opcode |= width != BYTE;
    if (to.in_memory) {
        encode(code, width, opcode, from.base, to);
    } else {
        encode(code, width, opcode | 2, to.base, from);
    }
}

void x86_move(Code *code, Width width, Operand to, Operand from)
{
    encode_either_way(code, width, 0x88, to, from);
}

void x86_move_constant(Code *code, Width width, Operand to, uint32_t value)
{
    if (!to.in_memory && to.base < R8 && width == DWORD) {
        put(code, 0xB8 | to.base, 1);
    } else {
        encode(code, width, 0xC6 | (width != BYTE), 0, to);
    }
    put(code, value, 1u << width);
}

void x86_widen(Code *code, Width width, Register to, Operand from)
{
    encode(code, DWORD, 0x0FB6 | (width != BYTE), to, from);
}

void x86_address(Code *code, Width width, Register to, Operand from)
{
    encode(code, width, 0x8D, to, from);
}

void x86_exchange(Code *code, Register a, Register b)
{
    encode(code, DWORD, 0x87, a, reg(b));
}

void x86_compute(Code *code, Arithmetic operation, Width width, Operand to, Operand from)
{
    encode_either_way(code, width, operation << 3, to, from);
}

void x86_compute_constant(Code *code, Arithmetic operation, Width width, Operand to, int32_t value)
{
    bool short_form = width == BYTE || fits_a_byte(value);
    encode(code, width, width == BYTE ? 0x80 : short_form ? 0x83 : 0x81, operation, to);
    put(code, (uint32_t)value, short_form ? 1 : 1u << width);
}

void x86_shift(Code *code, Shift kind, Width width, Operand to, uint8_t count)
{
    encode(code, width, (count == 1 ? 0xD0 : 0xC0) | (width != BYTE), kind, to);
    put(code, count, count != 1);
}

void x86_test(Code *code, Width width, Register which)
{
    encode(code, width, 0x84 | (width != BYTE), which, reg(which));
}

void x86_test_bits(Code *code, Operand byte, uint8_t mask)
{
    encode(code, BYTE, 0xF6, 0, byte);
    put(code, mask, 1);
}

void x86_carry_from_bit_0(Code *code, Register from)
{
    encode(code, DWORD, 0x0FBA, 4, reg(from));
    put(code, 0, 1);
}

void x86_flags_to_ah(Code *code)
{
    put(code, 0x9F, 1);
}

void x86_set_if(Code *code, Condition condition, Register to)
{
    encode(code, BYTE, 0x0F90 | condition, 0, reg(to));
}

void x86_push(Code *code, Register which)
{
    put(code, 0x50 | which, 1);
}

void x86_pop(Code *code, Register which)
{
    put(code, 0x58 | which, 1);
}

void x86_return(Code *code)
{
    put(code, 0xC3, 1);
}

void x86_jump_to_register(Code *code, Register target)
{
    encode(code, DWORD, 0xFF, 4, reg(target));
}

uint32_t x86_jump(Code *code, Condition condition, uint32_t target)
{
    if (condition == ALWAYS) {
        put(code, 0xE9, 1);
    } else {
        put(code, TWO_BYTE_OPCODES | (0x80 | condition) << 8, 2);
    }
    put(code, target - (code->at + 4), 4);
    return code->at;
}

void x86_land(Code *code, uint32_t jump)
{
    write_le32(code->memory + jump - 4, code->at - jump);
}

uint32_t x86_add_amendable(Code *code, Register to, int32_t value)
{
    encode(code, DWORD, 0x81, ADD, reg(to));
    put(code, (uint32_t)value, 4);
    return code->at;
}

void x86_amend(Code *code, uint32_t end, int32_t more)
{
    uint8_t *constant = code->memory + end - 4;
    write_le32(constant, read_le32(constant) + (uint32_t)more);
}
