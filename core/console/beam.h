// The beam, which turns the CPU's clock into lines and dots: docs/hardware.md, "Time".
//
// It is not stepped. Whoever needs it brings it up to the CPU's clock.
#ifndef ZILCH_CORE_BEAM_H
#define ZILCH_CORE_BEAM_H

#include "core/console/hardware.h"
#include "core/z80/z80.h"

typedef struct Beam {
    uint8_t frame;  // since the clock's origin
    uint8_t status;
    uint16_t line;      // LINES_PER_FRAME once the frame is over
    uint32_t line_end;  // in cycles
} Beam;

void beam_reset(Beam *beam);

// The first cycle at which the beam is on the given line of this frame.
uint32_t beam_line_start(const Beam *beam, unsigned line);

// Moves the beam to where the CPU's clock has it, raising the status bit and the interrupt on the way.
void beam_catch_up(Beam *beam, Z80 *cpu, uint8_t interrupt_line);

// The dot within the line, once caught up.
unsigned beam_dot(const Z80 *cpu);

// The number of screen rows whose lines have ended.
static inline int beam_rows_done(const Beam *beam)
{
    int line = beam->line < VBLANK_LINE ? beam->line : VBLANK_LINE;
    return line > FIRST_VISIBLE_LINE ? line - FIRST_VISIBLE_LINE : 0;
}

// The cycle at which the CPU must next stop: for the interrupt, or else the frame's end.
uint32_t beam_next_event(const Beam *beam, uint8_t interrupt_line);

void beam_next_frame(Beam *beam, Z80 *cpu);

// Between frames. `cycles` is the CPU's clock in the same state.
void beam_walk_state(Beam *beam, uint32_t cycles, StateWalk *walk);

#endif
