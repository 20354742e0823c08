#include "core/console/beam.h"

#include "zilch.h"

enum { DOTS_PER_FRAME = DOTS_PER_LINE * LINES_PER_FRAME, DOT_HZ = DOTS_PER_FRAME * ZILCH_FRAME_RATE };

static uint32_t dots_after(uint32_t cycles)
{
    return (uint32_t)(((uint64_t)cycles * DOT_HZ + CPU_HZ - 1) / CPU_HZ);
}

uint32_t beam_line_start(const Beam *beam, unsigned line)
{
    uint64_t dots = (uint64_t)beam->frame * DOTS_PER_FRAME + line * DOTS_PER_LINE;
    return dots ? (uint32_t)((dots - 1) * CPU_HZ / DOT_HZ + 1) : 0;
}

static void move_to_line(Beam *beam, unsigned line)
{
    beam->line = (uint16_t)line;
    beam->line_end = beam_line_start(beam, line + 1);
}

void beam_reset(Beam *beam)
{
    *beam = (Beam){0};
    move_to_line(beam, 0);
}

void beam_catch_up(Beam *beam, Z80 *cpu, uint8_t interrupt_line)
{
    if (cpu->cycles < beam->line_end) {
        return;
    }
    unsigned line = dots_after(cpu->cycles) / DOTS_PER_LINE - beam->frame * (unsigned)LINES_PER_FRAME;
    if (beam->line < VBLANK_LINE && line >= VBLANK_LINE) {
        beam->status |= STATUS_VBLANK;
    }
    if (beam->line < interrupt_line && line >= interrupt_line) {
        cpu->regs.interrupt_pending = true;
    }
    move_to_line(beam, line < LINES_PER_FRAME ? line : LINES_PER_FRAME);
}

unsigned beam_dot(const Z80 *cpu)
{
    return dots_after(cpu->cycles) % DOTS_PER_LINE;
}

uint32_t beam_next_event(const Beam *beam, uint8_t interrupt_line)
{
    return beam_line_start(beam, beam->line < interrupt_line ? interrupt_line : LINES_PER_FRAME);
}

// The beam and the CPU fall into step again every second, so the clock loses a second whenever it can spare
// one.
void beam_next_frame(Beam *beam, Z80 *cpu)
{
    if (++beam->frame > ZILCH_FRAME_RATE) {
        beam->frame -= ZILCH_FRAME_RATE;
        z80_rewind_clock(cpu, CPU_HZ);
    }
    move_to_line(beam, 0);
}

void beam_walk_state(Beam *beam, uint32_t cycles, StateWalk *walk)
{
    Beam given = {.frame = state_u8_below(walk, &beam->frame, ZILCH_FRAME_RATE + 1)};
    state_require(walk,
                  cycles >= beam_line_start(&given, 0) && cycles < beam_line_start(&given, LINES_PER_FRAME));
    state_require(walk, (state_u8(walk, &beam->status) & ~STATUS_VBLANK) == 0);
    if (walk->pass == STATE_READ) {
        move_to_line(beam, 0);
    }
}
