// What an instruction works on. instructions.h describes each instruction once, in these terms, and two
// interpreters compile that description: step.c plainly, and threaded.c for speed.
#ifndef ZILCH_CORE_Z80_CONTEXT_H
#define ZILCH_CORE_Z80_CONTEXT_H

#include "core/z80/internal.h"
#include "core/z80/opcode_maps.h"

// Which register a DD or FD prefix has put in the place of HL.
typedef enum Index { USE_HL, USE_IX, USE_IY } Index;

// A local variable of the interpreter, so that the busiest registers can live in the host's.
// The others are in cpu->regs. Each value is kept within its 8 or 16 bits.
typedef struct Context {
    Z80 *cpu;
    uint32_t a, f, bc, de, hl;
    // Of the instruction that is running. In threaded.c the compiler knows them, and they cost nothing.
    Index index;
    Z80Trail trail;
    uint32_t length;
    // For threaded.c alone.
    const uint8_t *code;
    uint32_t offset;
    int32_t fuel;
} Context;

// Each interpreter defines these.
static ALWAYS_INLINE uint32_t fetch8(Context *z);
static ALWAYS_INLINE uint32_t get_pc(const Context *z);
static ALWAYS_INLINE void jump(Context *z, uint32_t address);
static ALWAYS_INLINE void jump_by(Context *z, int32_t distance);
static ALWAYS_INLINE uint32_t read8(Context *z, uint32_t address);
static ALWAYS_INLINE void write8(Context *z, uint32_t address, uint32_t value);
static ALWAYS_INLINE uint32_t port_in(Context *z, uint32_t port);
static ALWAYS_INLINE void port_out(Context *z, uint32_t port, uint32_t value);
static ALWAYS_INLINE bool last_computed_flags(const Context *z);
// Whether this interpreter leaves the instructions that touch interrupts or R to the other.
static ALWAYS_INLINE bool declines_control(void);

static ALWAYS_INLINE void load_registers(Context *z)
{
    const Z80Registers *regs = &z->cpu->regs;
    z->a = regs->a;
    z->f = regs->f;
    z->bc = regs->bc;
    z->de = regs->de;
    z->hl = regs->hl;
}

static ALWAYS_INLINE void store_registers(const Context *z)
{
    Z80Registers *regs = &z->cpu->regs;
    regs->a = (uint8_t)z->a;
    regs->f = (uint8_t)z->f;
    regs->bc = (uint16_t)z->bc;
    regs->de = (uint16_t)z->de;
    regs->hl = (uint16_t)z->hl;
}

static ALWAYS_INLINE uint32_t word(uint32_t value)
{
    return value & 0xFFFF;
}

static ALWAYS_INLINE uint32_t low(uint32_t value)
{
    return value & 0xFF;
}

static ALWAYS_INLINE uint32_t high(uint32_t value)
{
    return value >> 8;
}

static ALWAYS_INLINE int32_t signed8(uint32_t value)
{
    return (int8_t)(uint8_t)value;
}

// ---- Memory

static ALWAYS_INLINE uint32_t fetch16(Context *z)
{
    uint32_t first = fetch8(z);
    return first | fetch8(z) << 8;
}

static ALWAYS_INLINE uint32_t read16(Context *z, uint32_t address)
{
    uint32_t first = read8(z, address);
    return first | read8(z, word(address + 1)) << 8;
}

static ALWAYS_INLINE void write16(Context *z, uint32_t address, uint32_t value)
{
    write8(z, address, low(value));
    write8(z, word(address + 1), high(value));
}

// The stack is written high byte first, which a write that switches banks can tell.
static ALWAYS_INLINE void write16_downwards(Context *z, uint32_t address, uint32_t value)
{
    write8(z, word(address + 1), high(value));
    write8(z, address, low(value));
}

static ALWAYS_INLINE void push16(Context *z, uint32_t value)
{
    uint32_t sp = word(z->cpu->regs.sp - 2u);
    z->cpu->regs.sp = (uint16_t)sp;
    write16_downwards(z, sp, value);
}

static ALWAYS_INLINE uint32_t pop16(Context *z)
{
    uint32_t sp = z->cpu->regs.sp;
    z->cpu->regs.sp = (uint16_t)(sp + 2);
    return read16(z, sp);
}

// ---- Registers, numbered as opcodes number them

static ALWAYS_INLINE void set_wz(Context *z, uint32_t value)
{
    z->cpu->regs.wz = (uint16_t)value;
}

static ALWAYS_INLINE uint32_t get_pair(const Context *z, unsigned pair)
{
    const Z80Registers *regs = &z->cpu->regs;
    switch (pair) {
    case PAIR_BC: return z->bc;
    case PAIR_DE: return z->de;
    case PAIR_HL: return z->index == USE_HL ? z->hl : z->index == USE_IX ? regs->ix : regs->iy;
    default: return regs->sp;
    }
}

static ALWAYS_INLINE void set_pair(Context *z, unsigned pair, uint32_t value)
{
    Z80Registers *regs = &z->cpu->regs;
    if (pair == PAIR_BC) {
        z->bc = value;
    } else if (pair == PAIR_DE) {
        z->de = value;
    } else if (pair == PAIR_SP) {
        regs->sp = (uint16_t)value;
    } else if (z->index == USE_HL) {
        z->hl = value;
    } else {
        *(z->index == USE_IX ? &regs->ix : &regs->iy) = (uint16_t)value;
    }
}

static ALWAYS_INLINE uint32_t get_register(const Context *z, unsigned reg)
{
    if (reg == REG_A) {
        return z->a;
    }
    return reg % 2 ? low(get_pair(z, reg / 2)) : high(get_pair(z, reg / 2));
}

static ALWAYS_INLINE void set_register(Context *z, unsigned reg, uint32_t value)
{
    if (reg == REG_A) {
        z->a = value;
        return;
    }
    uint32_t pair = get_pair(z, reg / 2);
    set_pair(z, reg / 2, reg % 2 ? (pair & ~0xFFu) | value : low(pair) | value << 8);
}

// The address in (HL), (IX+d) or (IY+d). Beside such an operand, H and L mean themselves again.
static ALWAYS_INLINE uint32_t memory_operand(Context *z)
{
    if (z->index == USE_HL) {
        return z->hl;
    }
    uint32_t address = word(get_pair(z, PAIR_HL) + (uint32_t)signed8(fetch8(z)));
    set_wz(z, address);
    z->index = USE_HL;
    return address;
}

#endif
