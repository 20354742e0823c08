// The single-instruction cases of SingleStepTests/z80, on both interpreters.
#include <stdio.h>
#include <zlib.h>

#include "core/z80/internal.h"
#include "tests/support/test.h"

enum { CASE_COUNT = 40100, MAX_LISTED = 16 };

typedef struct Listed {
    unsigned address, value, is_write;
} Listed;

typedef struct Side {
    Z80Registers regs;
    unsigned q, ram_count;
    Listed ram[MAX_LISTED];
} Side;

typedef struct Case {
    const char *name;
    Side before, after;
    unsigned cycles, port_count, ports_used;
    Listed ports[MAX_LISTED];
    bool ports_differ;
} Case;

static unsigned take(char **text)
{
    return (unsigned)strtoul(*text, text, 16);
}

static uint16_t take_pair(char **text)
{
    unsigned high = take(text);
    return (uint16_t)(high << 8 | take(text));
}

static void parse_side(char **text, Side *side)
{
    Z80Registers *r = &side->regs;
    r->pc = take(text), r->sp = take(text), r->a = take(text), r->f = take(text);
    r->bc = take_pair(text), r->de = take_pair(text), r->hl = take_pair(text);
    r->i = take(text), r->r = take(text), r->ix = take(text), r->iy = take(text);
    r->af2 = take(text), r->bc2 = take(text), r->de2 = take(text), r->hl2 = take(text), r->wz = take(text);
    r->interrupt_mode = take(text), r->iff1 = take(text), r->iff2 = take(text);
    unsigned ei = take(text), p = take(text);
    side->q = take(text);
    // A starting state may claim several at once. Only Q bears on the instruction.
    r->trail = side->q && !p    ? Z80_AFTER_FLAGS
               : ei && !side->q ? Z80_AFTER_EI
               : p              ? Z80_AFTER_LD_A_IR
                                : Z80_AFTER_OTHER;
    side->ram_count = take(text);
    for (unsigned i = 0; i < side->ram_count; i++) {
        side->ram[i].address = take(text), side->ram[i].value = take(text);
    }
}

static Case parse_case(char *line)
{
    Case c = {.name = line};
    char *text = strchr(line, ' ');
    *text++ = '\0';
    parse_side(&text, &c.before);
    c.before.regs.trail = c.before.q ? Z80_AFTER_FLAGS : Z80_AFTER_OTHER;
    parse_side(&text, &c.after);
    c.cycles = take(&text), c.port_count = take(&text);
    for (unsigned i = 0; i < c.port_count; i++) {
        c.ports[i].address = take(&text), c.ports[i].value = take(&text), c.ports[i].is_write = take(&text);
    }
    return c;
}

static uint8_t port_in(void *machine, uint16_t port)
{
    Case *c = machine;
    const Listed *expected = &c->ports[c->ports_used++];
    c->ports_differ |= expected->is_write || expected->address != port;
    return expected->value;
}

static void port_out(void *machine, uint16_t port, uint8_t value)
{
    Case *c = machine;
    const Listed *expected = &c->ports[c->ports_used++];
    c->ports_differ |= !expected->is_write || expected->address != port || expected->value != value;
}

// Returns whether the threaded interpreter ran the case itself.
static bool run_case(Case c, bool threaded)
{
    static uint8_t memory[0x10000];
    static Z80 cpu;
    z80_reset(&cpu);
    z80_map_read(&cpu, 0, sizeof memory, memory);
    z80_map_write(&cpu, 0, sizeof memory, memory);
    cpu.bus = (Z80Bus){.machine = &c, .in = port_in, .out = port_out};
    cpu.regs = c.before.regs;
    cpu.deadline = cpu.idle.next_probe = 1;
    for (unsigned i = 0; i < c.before.ram_count; i++) {
        memory[c.before.ram[i].address] = c.before.ram[i].value;
    }
    threaded = threaded && z80_run_threaded(&cpu);
    if (!threaded) {
        z80_step(&cpu);
    }
    // The cases do not list whether the CPU halted, and their Q cannot tell computed flags of 0 from none.
    c.after.regs.halted = strstr(c.name, "76_") && !strstr(c.name, "CB") && !strstr(c.name, "ED");
    if (cpu.regs.trail == Z80_AFTER_FLAGS && cpu.regs.f == 0) {
        cpu.regs.trail = Z80_AFTER_OTHER;
    }
    bool same = memcmp(&cpu.regs, &c.after.regs, sizeof cpu.regs) == 0 && cpu.cycles == c.cycles &&
                (c.after.q == 0 || c.after.q == cpu.regs.f) && c.ports_used == c.port_count &&
                !c.ports_differ;
    for (unsigned i = 0; i < c.after.ram_count; i++) {
        same &= memory[c.after.ram[i].address] == c.after.ram[i].value;
    }
    if (!same) {
        print_error("%s differs on the %s interpreter\n", c.name, threaded ? "threaded" : "plain");
        assert_memory_equal(&cpu.regs, &c.after.regs, sizeof cpu.regs);
        assert_int_equal(cpu.cycles, c.cycles);
        fail();
    }
    return threaded;
}

TEST(every_case_passes_on_both_interpreters)
{
    gzFile file = gzopen(test_shared_path("z80/vectors.txt.gz"), "rb");
    assert_non_null(file);
    int count = 0, threaded = 0;
    for (char line[1024]; gzgets(file, line, sizeof line); count++) {
        Case c = parse_case(line);
        run_case(c, false);
        threaded += run_case(c, true);
    }
    gzclose(file);
    assert_int_equal(count, CASE_COUNT);
    // The rest are those that it leaves to the plain one, chiefly opcodes with a prefix that does nothing.
    assert_true(threaded > 29000);
}
