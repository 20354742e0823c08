// The fast interpreter for WebAssembly, where it takes the place of threaded.c and the translator.
//
// WebAssembly has no computed jump, a page has to carry every byte of code, and a browser's compiler spills
// whatever lives across a call. So this is one loop round a switch, which calls nothing and keeps only the
// offset and the fuel in locals. Each instruction is an attempt: if it meets a device, it is undone and left
// to the plain path. So is most of ED, which games seldom use.
#include "core/z80/fuel.h"

#if defined(__wasm__)
#include "core/z80/instructions_prefixed.h"

// Offsets in the block of code below this have room for a whole instruction.
enum { OFFSET_LIMIT = Z80_BLOCK_SIZE - Z80_LONGEST_INSTRUCTION + 1 };

typedef struct Attempt {
    Context z;  // first, so that the instructions' context leads here
    int prefixes;
    bool met_device;
    uint16_t sp, ix, iy;  // as they were, since instructions change these in place
    unsigned write_count;
    // Writes are held back until the attempt succeeds.
    uint8_t *last_target, *earlier_target;
    uint8_t last_value, earlier_value;
} Attempt;

static ALWAYS_INLINE uint32_t get_pc(const Context *z)
{
    return word(z->cpu->code_origin + z->offset + z->length);
}

static ALWAYS_INLINE void jump(Context *z, uint32_t address)
{
    z->offset = address - z->cpu->code_origin - z->length;
}

static ALWAYS_INLINE void jump_by(Context *z, int32_t distance)
{
    z->offset += (uint32_t)distance;
}

static ALWAYS_INLINE uint32_t fetch8(Context *z)
{
    return z->code[z->length++];
}

static ALWAYS_INLINE uint32_t port_in(Context *z, uint32_t port)
{
    port_out(z, port, 0);
    return 0;
}

static ALWAYS_INLINE void port_out(Context *z, uint32_t port, uint32_t value)
{
    (void)port, (void)value;
    ((Attempt *)z)->met_device = true;
}

static ALWAYS_INLINE uint32_t read8(Context *z, uint32_t address)
{
    const uint8_t *page = z->cpu->read_page[high(address)];
    return LIKELY(page) ? page[low(address)] : port_in(z, address);
}

static ALWAYS_INLINE void write8(Context *z, uint32_t address, uint32_t value)
{
    Attempt *attempt = (Attempt *)z;
    uint8_t *page = z->cpu->write_page[high(address)];
    attempt->met_device |= !page;
    attempt->write_count++;
    attempt->earlier_target = attempt->last_target;
    attempt->earlier_value = attempt->last_value;
    attempt->last_target = page + low(address);
    attempt->last_value = (uint8_t)value;
}

static ALWAYS_INLINE bool last_computed_flags(const Context *z)
{
    return z->fuel == z->cpu->fuel_after_flags;
}

static ALWAYS_INLINE bool declines_control(void)
{
    return true;
}

// Field by field: an initializer, a thousand times over, costs the compiler minutes.
static ALWAYS_INLINE void begin(Attempt *attempt, Z80 *cpu, const uint8_t *code, uint32_t offset,
                                int32_t fuel, int prefixes, Index index)
{
    Context *z = &attempt->z;
    z->cpu = cpu;
    z->code = code;
    z->offset = offset;
    z->fuel = fuel;
    z->index = index;
    z->trail = Z80_AFTER_OTHER;
    z->length = (uint32_t)prefixes + 1;
    load_registers(z);
    attempt->prefixes = prefixes;
    attempt->met_device = false;
    attempt->sp = cpu->regs.sp;
    attempt->ix = cpu->regs.ix;
    attempt->iy = cpu->regs.iy;
    attempt->write_count = 0;
    attempt->last_target = attempt->earlier_target = NULL;
    attempt->last_value = attempt->earlier_value = 0;
}

// Makes the attempt count, or undoes it. The compiler drops the stores that would change nothing.
static ALWAYS_INLINE bool settle(Attempt *attempt, int cycles)
{
    Context *z = &attempt->z;
    if (cycles == DECLINED || attempt->met_device) {
        z->cpu->regs.sp = attempt->sp;
        z->cpu->regs.ix = attempt->ix;
        z->cpu->regs.iy = attempt->iy;
        return false;
    }
    store_registers(z);
    z->fuel -= fuel_for(cycles + attempt->prefixes * PREFIX_CYCLES, attempt->prefixes + 1);
    if (z->trail == Z80_AFTER_FLAGS) {
        z->cpu->fuel_after_flags = z->fuel;
    }
    if (attempt->write_count > 1) {
        *attempt->earlier_target = attempt->earlier_value;
    }
    if (attempt->write_count > 0) {
        *attempt->last_target = attempt->last_value;
    }
    return true;
}

// The bits of a CB opcode that number a bit.
static ALWAYS_INLINE unsigned bit_field(unsigned opcode)
{
    return OP_X == CB_SHIFT ? 0 : 070;
}

static ALWAYS_INLINE Index index_of(unsigned prefix)
{
    return prefix == PREFIX_IX ? USE_IX : USE_IY;
}

// The whole DD CB set is one case, which decodes its last byte as it runs.
FAMILY(any_bits_indexed)
{
    return bits_indexed(z);
}

// SBC and ADC HL, the loads and stores of pairs, NEG, LDI and LDIR.
static ALWAYS_INLINE bool is_common_ed(unsigned opcode)
{
    return OP_X == 1 ? OP_Z == 2 || OP_Z == 3 || opcode == 0104 : OP_Z == 0 && !OP_Q;
}

// Hides where a pointer came from. The compiler would otherwise keep what it has worked out from it, such as
// the address of every register, in more locals than the host has registers for.
#define FORGET(pointer) __asm__ volatile("" : "+r"(pointer))

#define RUN(index, prefixes, opcode, family)                   \
    begin(&attempt, cpu, code, offset, fuel, prefixes, index); \
    if (!settle(&attempt, family(&attempt.z, opcode))) {       \
        goto leave;                                            \
    }                                                          \
    offset = attempt.z.offset + attempt.z.length;              \
    fuel = attempt.z.fuel;                                     \
    continue;

// Unlike threaded.c's, it also returns true when the program leaves its block.
bool z80_run_threaded(Z80 *cpu)
{
    const uint8_t *block = cpu->code_block[cpu->regs.pc / Z80_BLOCK_SIZE];
    uint32_t offset = cpu->regs.pc % Z80_BLOCK_SIZE;
    if (!block || offset >= OFFSET_LIMIT) {
        return false;
    }
    int32_t fuel = cpu->fuel_given = fuel_until(cpu, cpu->idle.next_probe);
    bool after_flags = cpu->regs.trail == Z80_AFTER_FLAGS || cpu->regs.trail == Z80_AFTER_LD_A_IR;
    cpu->fuel_after_flags = after_flags ? fuel : INT32_MAX;
    cpu->code_origin = cpu->regs.pc - offset;

    // clang-format off
    while (fuel >= 0 && offset < OFFSET_LIMIT) {
        const uint8_t *code = block + offset;
        Attempt attempt;
        FORGET(cpu);
        switch (code[0]) {
#define OPCODE(digits, family) \
        case 0##digits: \
            if (0##digits == PREFIX_CB) { goto cb; } \
            if (0##digits == PREFIX_ED) { goto ed; } \
            if (0##digits == PREFIX_IX || 0##digits == PREFIX_IY) { goto indexed; } \
            RUN(USE_HL, 0, 0##digits, family)
        MAIN_MAP
#undef OPCODE
        }
    cb:  // BIT, RES and SET have one case for all eight bits
#define OPCODE(digits, family) \
        case 0##digits: \
            if (0##digits & bit_field(0##digits)) { goto leave; } \
            RUN(USE_HL, 1, 0##digits | (code[1] & bit_field(0##digits)), family)
        switch (code[1] & ~bit_field(code[1])) { CB_MAP }
#undef OPCODE
    ed:
#define OPCODE(digits, family) \
        case 0##digits: \
            if (!is_common_ed(0##digits)) { goto leave; } \
            RUN(USE_HL, 1, 0##digits, family)
        switch (code[1]) { ED_MAP default: goto leave; }
#undef OPCODE
    indexed:
        FORGET(code);
#define OPCODE(digits, family) \
        case 0##digits: \
            if (0##digits == PREFIX_CB) { goto indexed_cb; } \
            if (!uses_hl(0##digits)) { goto leave; } \
            RUN(index_of(code[0]), 1, 0##digits, family)
        switch (code[1]) { MAIN_MAP }
#undef OPCODE
    indexed_cb:
        RUN(index_of(code[0]), 1, PREFIX_CB, any_bits_indexed)
    }
    // clang-format on

leave:
    cpu->regs.pc = (uint16_t)(cpu->code_origin + offset);
    if (fuel != cpu->fuel_given) {
        cpu->regs.trail = cpu->fuel_after_flags == fuel ? Z80_AFTER_FLAGS : Z80_AFTER_OTHER;
        fuel_account(cpu, cpu->fuel_given - fuel);
    }
    return fuel < 0 || offset >= OFFSET_LIMIT;
}

// There is no translator, so it is never enabled and has nothing to keep up.

bool z80_lend_code_memory(Z80 *cpu, void *writable, const void *executable, size_t size)
{
    (void)cpu, (void)writable, (void)executable, (void)size;
    return false;
}

bool z80_run_translated(Z80 *cpu)
{
    return z80_run_threaded(cpu);
}

void z80_translator_find_entries(Z80 *cpu, unsigned block)
{
    (void)cpu, (void)block;
}

void z80_translator_make_room(Z80 *cpu)
{
    (void)cpu;
}
#endif
