// The plain interpreter: one instruction at a time, every byte through the page tables. It runs whatever
// the fast paths decline, and the tests hold them to its results.
#include "core/z80/instructions_prefixed.h"

static ALWAYS_INLINE uint32_t get_pc(const Context *z)
{
    return z->cpu->regs.pc;
}

static ALWAYS_INLINE void jump(Context *z, uint32_t address)
{
    z->cpu->regs.pc = (uint16_t)address;
}

static ALWAYS_INLINE void jump_by(Context *z, int32_t distance)
{
    jump(z, get_pc(z) + (uint32_t)distance);
}

static ALWAYS_INLINE uint32_t fetch8(Context *z)
{
    return read8(z, z->cpu->regs.pc++);
}

static ALWAYS_INLINE uint32_t read8(Context *z, uint32_t address)
{
    const uint8_t *page = z->cpu->read_page[high(address)];
    return page ? page[low(address)] : z80_read_device(z->cpu, (uint16_t)address);
}

static ALWAYS_INLINE void write8(Context *z, uint32_t address, uint32_t value)
{
    uint8_t *page = z->cpu->write_page[high(address)];
    if (!page) {
        z80_write_device(z->cpu, (uint16_t)address, (uint8_t)value);
    } else if (page[low(address)] != value) {
        page[low(address)] = (uint8_t)value;
        z80_idle_disturb(z->cpu);
    }
}

static ALWAYS_INLINE uint32_t port_in(Context *z, uint32_t port)
{
    store_registers(z);
    uint32_t value = z80_read_port(z->cpu, (uint16_t)port);
    load_registers(z);
    return value;
}

static ALWAYS_INLINE void port_out(Context *z, uint32_t port, uint32_t value)
{
    store_registers(z);
    z80_write_port(z->cpu, (uint16_t)port, (uint8_t)value);
    load_registers(z);
}

static ALWAYS_INLINE bool last_computed_flags(const Context *z)
{
    Z80Trail trail = z->cpu->regs.trail;
    return trail == Z80_AFTER_FLAGS || trail == Z80_AFTER_LD_A_IR;
}

static ALWAYS_INLINE bool declines_control(void)
{
    return false;
}

typedef int Family(Context *z, unsigned opcode);

#define OPCODE(digits, family) [0##digits] = (family),
static Family *const main_families[256] = {MAIN_MAP};
static Family *const cb_families[256] = {CB_MAP};
static Family *const ed_families[256] = {ED_MAP};

static ALWAYS_INLINE unsigned fetch_opcode(Context *z)
{
    z80_count_fetches(&z->cpu->regs, 1);
    return fetch8(z);
}

static int execute(Context *z)
{
    int cycles = 0;
    unsigned opcode = fetch_opcode(z);
    // Of a run of index prefixes the last counts. Memory that holds nothing else would never end the
    // instruction, so once round the address space does.
    for (; opcode == PREFIX_IX || opcode == PREFIX_IY; opcode = fetch_opcode(z)) {
        z->index = opcode == PREFIX_IX ? USE_IX : USE_IY;
        cycles += PREFIX_CYCLES;
        if (cycles == 0x10000 * PREFIX_CYCLES) {
            return cycles;
        }
    }
    if (opcode == PREFIX_CB && z->index != USE_HL) {
        return cycles + bits_indexed(z);
    }
    if (opcode == PREFIX_CB || opcode == PREFIX_ED) {
        Family *const *families = opcode == PREFIX_CB ? cb_families : ed_families;
        z->index = USE_HL;
        opcode = fetch_opcode(z);
        return cycles + PREFIX_CYCLES + (families[opcode] ? families[opcode] : nop)(z, opcode);
    }
    return cycles + main_families[opcode](z, opcode);
}

static int accept_interrupt(Context *z)
{
    Z80Registers *regs = &z->cpu->regs;
    regs->interrupt_pending = regs->iff1 = regs->iff2 = regs->halted = false;
    z80_count_fetches(regs, 1);
    z->trail = Z80_AFTER_OTHER;
    push16(z, get_pc(z));
    bool vectored = regs->interrupt_mode == 2;
    uint32_t handler = vectored ? read16(z, (uint32_t)regs->i << 8 | z->cpu->bus.interrupt_vector) : 0x38;
    set_wz(z, handler);
    jump(z, handler);
    return vectored ? 19 : 13;
}

void z80_step(Z80 *cpu)
{
    Context z = {.cpu = cpu};
    load_registers(&z);
    int cycles = 4;
    if (cpu->regs.halted) {
        z80_count_fetches(&cpu->regs, 1);
    } else {
        cycles = execute(&z);
    }
    if (cpu->regs.interrupt_pending && cpu->regs.iff1 && z.trail != Z80_AFTER_EI) {
        cycles += accept_interrupt(&z);
    }
    store_registers(&z);
    cpu->regs.trail = (uint8_t)z.trail;
    cpu->cycles += (uint32_t)cycles;
}
