// The clock of the fast paths. One subtraction from "fuel" counts an instruction's T-states and its opcode
// fetches, and its sign tells when to stop.
#ifndef ZILCH_CORE_Z80_FUEL_H
#define ZILCH_CORE_Z80_FUEL_H

#include "core/z80/internal.h"

// Fuel has T-states above these bits and fetches in them. One tank is too short for the fetches to overflow.
enum { FETCH_BITS = 15, MAX_TANK_CYCLES = 1 << 15 };

static inline int32_t fuel_for(int cycles, int fetches)
{
    return (cycles << FETCH_BITS) + fetches;
}

// A tank that turns negative when the clock reaches `end` or the deadline, or sooner.
static inline int32_t fuel_until(const Z80 *cpu, uint32_t end)
{
    end = end < cpu->deadline ? end : cpu->deadline;
    uint32_t cycles = end > cpu->cycles ? end - cpu->cycles : 0;
    return fuel_for(cycles < MAX_TANK_CYCLES ? (int)cycles : MAX_TANK_CYCLES, -1);
}

// Moves the clock and R on.
static inline void fuel_account(Z80 *cpu, int32_t used)
{
    cpu->cycles += (uint32_t)used >> FETCH_BITS;
    z80_count_fetches(&cpu->regs, (uint32_t)used);
}

#endif
