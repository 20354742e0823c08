// Seeded random programs, with interrupts, on our Z80 and on libz80ex.
#include <z80ex/z80ex.h>

#include "core/z80/z80.h"
#include "tests/support/test.h"

enum { VECTOR = 7, FLAGS_XY = 0x28 };

static uint8_t ours[0x10000], theirs[0x10000];

static uint8_t our_in(void *machine, uint16_t port)
{
    (void)machine;
    return (uint8_t)(port * 7 + 3);
}

static void our_out(void *machine, uint16_t port, uint8_t value)
{
    (void)machine, (void)port, (void)value;
}

static Z80EX_BYTE their_read(Z80EX_CONTEXT *cpu, Z80EX_WORD address, int m1, void *user)
{
    (void)cpu, (void)m1, (void)user;
    return theirs[address];
}

static void their_write(Z80EX_CONTEXT *cpu, Z80EX_WORD address, Z80EX_BYTE value, void *user)
{
    (void)cpu, (void)user;
    theirs[address] = value;
}

static Z80EX_BYTE their_in(Z80EX_CONTEXT *cpu, Z80EX_WORD port, void *user)
{
    (void)cpu;
    return our_in(user, port);
}

static void their_out(Z80EX_CONTEXT *cpu, Z80EX_WORD port, Z80EX_BYTE value, void *user)
{
    (void)cpu;
    our_out(user, port, value);
}

static Z80EX_BYTE their_vector(Z80EX_CONTEXT *cpu, void *user)
{
    (void)user;
    return z80ex_get_reg(cpu, regIM) == 2 ? VECTOR : 0xFF;
}

// libz80ex predates what is known of the flags while a block instruction repeats, and of SCF's X and Y. It
// keeps PC on a HALT, and follows the NMOS part when an interrupt meets LD A,I. Those flags are ours to
// decide.
static unsigned compared_flags(uint16_t pc)
{
    while (ours[pc] == 0xDD || ours[pc] == 0xFD) {
        pc++;
    }
    unsigned next = ours[(uint16_t)(pc + 1)];
    bool unsettled = ours[pc] == 0xED && ((next & 0xF6) == 0xB2 || (next & 0xF7) == 0x57);
    return unsettled ? 0xC3 : 0xFF & ~FLAGS_XY;
}

static void compare_program(uint64_t seed)
{
    for (size_t i = 0; i < sizeof ours; i++) {
        ours[i] = theirs[i] = (uint8_t)random_next(&seed);
    }
    static Z80 cpu;
    cpu.bus = (Z80Bus){.in = our_in, .out = our_out, .interrupt_vector = VECTOR};
    z80_reset(&cpu);
    z80_map_read(&cpu, 0, sizeof ours, ours);
    z80_map_write(&cpu, 0, sizeof ours, ours);
    const Z80Registers *r = &cpu.regs;
    Z80EX_CONTEXT *other = z80ex_create(their_read, NULL, their_write, NULL, their_in, NULL, their_out, NULL,
                                        their_vector, NULL);
    static const Z80_REG_T pairs[] = {regBC,  regDE,  regHL,  regIX,  regIY,
                                      regBC_, regDE_, regHL_, regAF_, regAF};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        z80ex_set_reg(other, pairs[i], 0);
    }
    cpu.regs.interrupt_mode = seed % 3;
    z80ex_set_reg(other, regIM, cpu.regs.interrupt_mode);

    uint32_t cycles = 0;
    for (int step = 0; step < 2000 && !(r->halted && !r->iff1); step++) {
        bool pending = cpu.regs.interrupt_pending |= random_below(&seed, 50) == 0;
        unsigned flags = compared_flags(r->pc);
        z80_run(&cpu, cpu.cycles + 1);
        do {
            cycles += z80ex_step(other);
        } while (z80ex_last_op_type(other) != 0);
        cycles += pending ? z80ex_int(other) : 0;

        assert_int_equal(cpu.cycles, cycles);
        assert_int_equal(r->pc, (uint16_t)(z80ex_get_reg(other, regPC) + z80ex_doing_halt(other)));
        assert_int_equal(r->a << 8 | (r->f & flags), z80ex_get_reg(other, regAF) & (0xFF00 | flags));
        z80ex_set_reg(other, regAF, r->a << 8 | r->f);
        const uint16_t values[] = {r->bc, r->de, r->hl, r->ix, r->iy, r->bc2, r->de2, r->hl2, r->af2};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            assert_int_equal(values[i], z80ex_get_reg(other, pairs[i]));
        }
        assert_int_equal(r->sp, z80ex_get_reg(other, regSP));
        assert_int_equal(r->r & 0x7F, z80ex_get_reg(other, regR) & 0x7F);
        assert_int_equal(r->iff1, z80ex_get_reg(other, regIFF1));
    }
    assert_memory_equal(ours, theirs, sizeof ours);
    z80ex_destroy(other);
}

TEST(random_programs_agree_with_libz80ex)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        compare_program(seed);
    }
}
