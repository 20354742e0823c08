// The fast interpreter: each family of instructions.h compiled once for each of its opcodes, with the
// registers in locals, and a jump from the end of each straight to the next.
//
// Code is read from one mapped block, at `offset`, so a fetch needs no page table. An instruction that might
// cross the block's end is left to the plain path.
#include "core/z80/fuel.h"
#include "core/z80/instructions_prefixed.h"

#pragma GCC diagnostic ignored "-Wpedantic"  // labels as values

enum { LAST_OFFSET = Z80_BLOCK_SIZE - Z80_LONGEST_INSTRUCTION, NO_FUEL_LEVEL = INT32_MAX };

static ALWAYS_INLINE uint32_t get_pc(const Context *z)
{
    return word(z->cpu->code_origin + z->offset + z->length);
}

// A target outside the block gives an offset that is out of range, which the next dispatch notices.
static ALWAYS_INLINE void jump(Context *z, uint32_t address)
{
    z->offset = address - z->cpu->code_origin;
    z->length = 0;
}

static ALWAYS_INLINE void jump_by(Context *z, int32_t distance)
{
    z->offset += z->length + (uint32_t)distance;
    z->length = 0;
}

static ALWAYS_INLINE uint32_t fetch8(Context *z)
{
    return (z->code + z->offset)[z->length++];
}

// Fuel that turns negative when the clock reaches the deadline or the next probe.
static ALWAYS_INLINE int32_t refuel(Z80 *cpu)
{
    cpu->fuel_after_flags = NO_FUEL_LEVEL;
    cpu->fuel_given = fuel_until(cpu, cpu->idle.next_probe);
    return cpu->fuel_given;
}

typedef enum Access { ACCESS_READ, ACCESS_WRITE, ACCESS_IN, ACCESS_OUT } Access;

static __attribute__((noinline)) uint32_t ask_machine(Z80 *cpu, Access access, uint32_t address,
                                                      uint32_t value, int32_t fuel)
{
    fuel_account(cpu, cpu->fuel_given - fuel);
    switch (access) {
    case ACCESS_READ: value = z80_read_device(cpu, (uint16_t)address); break;
    case ACCESS_WRITE: z80_write_device(cpu, (uint16_t)address, (uint8_t)value); break;
    case ACCESS_IN: value = z80_read_port(cpu, (uint16_t)address); break;
    case ACCESS_OUT: z80_write_port(cpu, (uint16_t)address, (uint8_t)value); break;
    }
    // If the block that holds the code is no longer plain memory, this instruction is the last.
    if (!cpu->code_block[cpu->code_origin / Z80_BLOCK_SIZE]) {
        cpu->idle.next_probe = cpu->cycles;
    }
    refuel(cpu);
    return value;
}

// The machine may switch the bank that the code is in. No instruction fetches after it has used the bus.
static ALWAYS_INLINE uint32_t use_bus(Context *z, Access access, uint32_t address, uint32_t value)
{
    Z80 *cpu = z->cpu;
    store_registers(z);
    cpu->regs.pc = (uint16_t)get_pc(z);
    value = ask_machine(cpu, access, address, value, z->fuel);
    load_registers(z);
    z->fuel = cpu->fuel_given;
    z->code = cpu->code_block[cpu->code_origin / Z80_BLOCK_SIZE];
    return value;
}

static ALWAYS_INLINE uint32_t read8(Context *z, uint32_t address)
{
    const uint8_t *page = z->cpu->read_page[high(address)];
    return LIKELY(page) ? page[low(address)] : low(use_bus(z, ACCESS_READ, address, 0));
}

static ALWAYS_INLINE void write8(Context *z, uint32_t address, uint32_t value)
{
    uint8_t *page = z->cpu->write_page[high(address)];
    if (LIKELY(page)) {
        page[low(address)] = (uint8_t)value;
    } else {
        use_bus(z, ACCESS_WRITE, address, value);
    }
}

static ALWAYS_INLINE uint32_t port_in(Context *z, uint32_t port)
{
    return use_bus(z, ACCESS_IN, port, 0);
}

static ALWAYS_INLINE void port_out(Context *z, uint32_t port, uint32_t value)
{
    use_bus(z, ACCESS_OUT, port, value);
}

// An instruction that computes the flags notes the fuel that it leaves; the others need do nothing.
static ALWAYS_INLINE bool last_computed_flags(const Context *z)
{
    return z->cpu->fuel_after_flags == z->fuel;
}

static ALWAYS_INLINE bool declines_control(void)
{
    return true;
}

static ALWAYS_INLINE void begin(Context *z, Index index, uint32_t prefixes)
{
    z->index = index;
    z->trail = Z80_AFTER_OTHER;
    z->length = prefixes + 1;
}

static ALWAYS_INLINE void finish(Context *z, int cycles, int prefixes)
{
    z->offset += z->length;
    z->fuel -= fuel_for(cycles + prefixes * PREFIX_CYCLES, prefixes + 1);
    if (z->trail == Z80_AFTER_FLAGS) {
        z->cpu->fuel_after_flags = z->fuel;
    }
}

#define DISPATCH()                          \
    if (UNLIKELY(z.fuel < 0)) {             \
        goto leave;                         \
    }                                       \
    if (UNLIKELY(z.offset > LAST_OFFSET)) { \
        goto find_block;                    \
    }                                       \
    goto *labels.main[z.code[z.offset]]

#define RUN(index, prefixes, instruction) \
    begin(&z, index, prefixes);           \
    cycles = (instruction);               \
    if (cycles == DECLINED) {             \
        goto leave;                       \
    }                                     \
    finish(&z, cycles, prefixes);         \
    DISPATCH();

// A prefix jumps on through the table of its set.
#define RUN_MAIN(opcode, family)                                                                            \
    if ((opcode) == PREFIX_CB || (opcode) == PREFIX_ED || (opcode) == PREFIX_IX || (opcode) == PREFIX_IY) { \
        goto *((opcode) == PREFIX_CB   ? labels.cb                                                          \
               : (opcode) == PREFIX_ED ? labels.ed                                                          \
               : (opcode) == PREFIX_IX ? labels.ix                                                          \
                                       : labels.iy)[(z.code + z.offset)[1]];                                \
    }                                                                                                       \
    RUN(USE_HL, 0, family(&z, opcode))

#define RUN_INDEXED(index, opcode, family) \
    RUN(index, 1, (opcode) == PREFIX_CB ? bits_indexed(&z) : uses_hl(opcode) ? family(&z, opcode) : DECLINED)

bool z80_run_threaded(Z80 *cpu)
{
    static const struct {
        const void *main[256], *cb[256], *ed[256], *ix[256], *iy[256];
    } labels = {
#define OPCODE(digits, family) \
    .main[0##digits] = &&main_##digits, .ix[0##digits] = &&ix_##digits, .iy[0##digits] = &&iy_##digits,
        MAIN_MAP
#undef OPCODE
#define OPCODE(digits, family) .cb[0##digits] = &&cb_##digits,
            CB_MAP
#undef OPCODE
#define OPCODE(digits, family) .ed[0##digits] = &&ed_##digits,
                ED_MAP
#undef OPCODE
                    .ed[0 ... 077] = &&leave,
        .ed[0200 ... 0237] = &&leave,
        .ed[0300 ... 0377] = &&leave,
    };

    Context z = {.cpu = cpu, .offset = cpu->regs.pc, .fuel = refuel(cpu)};
    const uint32_t first_cycles = cpu->cycles;
    int cycles;
    load_registers(&z);
    cpu->code_origin = 0;
    if (cpu->regs.trail == Z80_AFTER_FLAGS || cpu->regs.trail == Z80_AFTER_LD_A_IR) {
        cpu->fuel_after_flags = z.fuel;
    }

find_block:;
    z.length = 0;
    uint32_t pc = get_pc(&z);
    z.offset = pc % Z80_BLOCK_SIZE;
    cpu->code_origin = pc - z.offset;
    z.code = cpu->code_block[pc / Z80_BLOCK_SIZE];
    if (!z.code || z.offset > LAST_OFFSET) {
        goto leave;
    }
    goto *labels.main[z.code[z.offset]];

#define OPCODE(digits, family)                              \
    main_##digits : RUN_MAIN(0##digits, family) ix_##digits \
        : RUN_INDEXED(USE_IX, 0##digits, family) iy_##digits : RUN_INDEXED(USE_IY, 0##digits, family)
    MAIN_MAP
#undef OPCODE
#define OPCODE(digits, family) cb_##digits : RUN(USE_HL, 1, family(&z, 0##digits))
    CB_MAP
#undef OPCODE
#define OPCODE(digits, family) ed_##digits : RUN(USE_HL, 1, family(&z, 0##digits))
    ED_MAP
#undef OPCODE

leave:
    z.length = 0;
    store_registers(&z);
    cpu->regs.pc = (uint16_t)get_pc(&z);
    fuel_account(cpu, cpu->fuel_given - z.fuel);
    if (cpu->cycles != first_cycles) {
        cpu->regs.trail = cpu->fuel_after_flags == z.fuel ? Z80_AFTER_FLAGS : Z80_AFTER_OTHER;
    }
    return z.fuel < 0;
}
