// Skips the laps of a loop that only waits, so that it cannot be seen from inside.
//
// No loop is known by its shape. A probe steps through one lap on the plain path. If the lap changed no
// memory, read only what stays the same, and left every register but R as it found it, then each further lap
// would do likewise, and only the clock and R need to move. When to probe is a guess; a wrong guess costs
// only time.
#include <string.h>

#include "core/z80/internal.h"

enum {
    MAX_PROBE_STEPS = 48,
    // In T-states. Probes come at doubling intervals while they fail, and at once when a device is polled.
    MIN_PROBE_INTERVAL = 256,
    MAX_PROBE_INTERVAL = 32768,
    SHORTEST_WAIT = 160,  // less than this is not worth a probe
    // Translated code runs through a shorter wait than this as fast as a probe would skip it.
    SHORTEST_TRANSLATED_WAIT = 1200,
    POLL_PATIENCE = 1024,  // after polls prove not to be a wait, they are ignored for this long
};

_Static_assert(POLL_PATIENCE <= SHORTEST_TRANSLATED_WAIT,
               "a read that is not brief must outlast the patience");

static void probe_in(Z80 *cpu, uint32_t cycles)
{
    cpu->idle.probe_interval = cycles;
    cpu->idle.next_probe = cpu->cycles + cycles;
}

void z80_idle_expect(Z80 *cpu)
{
    probe_in(cpu, MIN_PROBE_INTERVAL);
}

static uint8_t read_and_watch(Z80 *cpu, uint8_t (*read)(void *, uint16_t), uint16_t address)
{
    Z80Idle *idle = &cpu->idle;
    idle->steady_until = 0;
    uint8_t value = read(cpu->bus.machine, address);
    uint32_t until = idle->steady_until < cpu->deadline ? idle->steady_until : cpu->deadline;
    if (until < idle->quiet_until) {
        idle->quiet_until = until;
    }
    // The same instruction asking the same question twice looks like a wait.
    bool is_translated = cpu->translator.enabled && !cpu->translator.is_interpreting;
    uint32_t shortest = is_translated ? SHORTEST_TRANSLATED_WAIT : SHORTEST_WAIT;
    if (until == idle->poll_until && cpu->regs.pc == idle->poll_pc && until > cpu->cycles + shortest &&
        cpu->cycles >= idle->ignore_polls_until) {
        idle->next_probe = cpu->cycles;
        idle->is_polling = true;
    }
    idle->poll_until = until;
    idle->poll_pc = cpu->regs.pc;
    return value;
}

uint8_t z80_read_device(Z80 *cpu, uint16_t address)
{
    Z80Idle *idle = &cpu->idle;
    uint8_t value = read_and_watch(cpu, cpu->bus.read, address);
    // A longer wait must keep coming here, to be noticed, once polls are no longer ignored.
    bool is_brief = idle->poll_until <= cpu->cycles + SHORTEST_TRANSLATED_WAIT;
    if (is_brief || cpu->cycles < idle->ignore_polls_until) {
        idle->brief_until = is_brief ? idle->poll_until : idle->ignore_polls_until;
        idle->brief_address = address;
        idle->brief_value = value;
    }
    return value;
}

uint8_t z80_read_port(Z80 *cpu, uint16_t port)
{
    cpu->idle.brief_until = 0;
    return read_and_watch(cpu, cpu->bus.in, port);
}

void z80_write_device(Z80 *cpu, uint16_t address, uint8_t value)
{
    if (address == cpu->idle.brief_address) {
        cpu->idle.brief_until = 0;
    }
    z80_idle_disturb(cpu);
    cpu->bus.write(cpu->bus.machine, address, value);
}

void z80_write_port(Z80 *cpu, uint16_t port, uint8_t value)
{
    cpu->idle.brief_until = 0;
    z80_idle_disturb(cpu);
    cpu->bus.out(cpu->bus.machine, port, value);
}

// The last, partial lap is left to run normally.
static void skip_laps(Z80 *cpu, uint32_t lap_cycles, uint32_t lap_fetches)
{
    uint32_t laps = (cpu->idle.quiet_until - cpu->cycles) / lap_cycles;
    cpu->cycles += laps * lap_cycles;
    z80_count_fetches(&cpu->regs, laps * lap_fetches);
}

static bool find_and_skip_loop(Z80 *cpu)
{
    Z80Registers start = cpu->regs;
    uint32_t start_cycles = cpu->cycles;
    bool settled = false;
    cpu->idle.quiet_until = cpu->deadline;
    for (int steps = 0; steps < MAX_PROBE_STEPS; steps++) {
        z80_step(cpu);
        if (cpu->cycles >= cpu->idle.quiet_until || cpu->regs.halted) {
            return false;
        }
        if (cpu->regs.pc != start.pc) {
            continue;
        }
        uint32_t fetches = (cpu->regs.r - start.r) & 0x7Fu;
        start.r = cpu->regs.r;
        if (memcmp(&start, &cpu->regs, sizeof start) == 0) {
            skip_laps(cpu, cpu->cycles - start_cycles, fetches);
            return true;
        }
        // The first lap may still hold registers from before the loop; the second may not.
        if (settled) {
            return false;
        }
        settled = true;
        start = cpu->regs;
        start_cycles = cpu->cycles;
    }
    return false;
}

void z80_idle_probe(Z80 *cpu)
{
    Z80Idle *idle = &cpu->idle;
    bool was_polling = idle->is_polling, skipped = find_and_skip_loop(cpu);
    idle->is_polling = false;
    if (was_polling && !skipped) {
        idle->ignore_polls_until = cpu->cycles + POLL_PATIENCE;
    }
    // A wait that goes on is found again by its polls, if it has any, and otherwise by an early probe.
    uint32_t longer = idle->probe_interval * 2 + MIN_PROBE_INTERVAL;
    probe_in(cpu, skipped && !was_polling       ? MIN_PROBE_INTERVAL
                  : longer < MAX_PROBE_INTERVAL ? longer
                                                : MAX_PROBE_INTERVAL);
}
