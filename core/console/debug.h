// A console under a debugger or a profiler: run an instruction at a time, looked into, and changed.
//
// Stepping gives the same pictures, samples and states as zilch_console_run_frame, on any path, and the two
// may take turns between frames. The console itself knows nothing of it, so it costs other runs nothing.
#ifndef ZILCH_CORE_CONSOLE_DEBUG_H
#define ZILCH_CORE_CONSOLE_DEBUG_H

#include "core/console/memory.h"
#include "core/z80/z80.h"

enum { NO_BANK = -1 };

// Where something lies as the program runs. Below $8000 the bank is one of ROM, and from $A000 to $BFFF one
// of extra RAM. With NO_BANK it is whatever the CPU sees there.
typedef struct Address {
    int bank;
    uint16_t address;
} Address;

typedef enum AccessKind { ACCESS_READ, ACCESS_WRITE, ACCESS_IN, ACCESS_OUT } AccessKind;

// What an instruction does to memory or a port. Fetching the instruction is not among them.
typedef struct Access {
    AccessKind kind;
    Address start;  // or the port's number
    uint32_t size;  // more than 1 only by a port; it may wrap round the address space
    bool by_port;   // a port does it for the CPU: DMA, a load, a save
    uint8_t value;  // unless `by_port`
} Access;

// How an instruction left the straight path.
typedef enum StepFlow {
    FLOW_ON,
    FLOW_JUMP,
    FLOW_INDIRECT_JUMP,  // JP (HL), JP (IX), JP (IY)
    FLOW_CALL,           // RST too
    FLOW_RETURN,
    FLOW_SLEEP,  // the CPU was halted; the step lasts to the end of the line
    FLOW_RESET,  // the pad held the console in reset for the whole frame
} StepFlow;

typedef struct Step {
    Address at;  // of the instruction
    StepFlow flow;
    uint16_t pc, sp;   // as the instruction left them, before any interrupt
    uint32_t cycles;   // with those of the interrupt
    bool interrupted;  // the CPU then accepted an interrupt, and is at its handler
    bool ended_frame;
} Step;

// Zeroed but for `console`, it is ready, between frames.
typedef struct Stepper {
    ZilchConsole *console;
    // If set, hears of each write before it is made, and of each read after.
    void (*watch)(void *context, const Access *access);
    void *context;
    bool in_frame;
    uint16_t next_fetch;
    Z80 watched_cpu;
} Stepper;

// Runs one instruction. `buttons` counts only for the first step of a frame.
void stepper_advance(Stepper *stepper, uint8_t buttons, Step *step);

// The same, by value. Copying a struct that was just filled in stalls a processor, so this is slower.
static inline Step stepper_step(Stepper *stepper, uint8_t buttons)
{
    Step step;
    stepper_advance(stepper, buttons, &step);
    return step;
}

// Within a frame, brings the picture down to the beam. Below that it is the last frame's.
void stepper_draw(Stepper *stepper);

// Gives up the frame, so that a state can be read into the console.
void stepper_abandon_frame(Stepper *stepper);

// ---- Between any two steps. Looking changes nothing.

Z80Registers *debug_registers(ZilchConsole *console);
const Memory *debug_memory(const ZilchConsole *console);

// The address with the bank that the CPU now sees there.
Address debug_locate(const ZilchConsole *console, uint16_t address);

uint8_t debug_peek(const ZilchConsole *console, Address at);

// Writes to RAM or video memory. ROM stays as it is.
void debug_poke(ZilchConsole *console, Address at, uint8_t value);

typedef struct BeamPosition {
    unsigned line, dot;
    uint32_t cycles;  // since the frame began
} BeamPosition;

BeamPosition debug_beam(const ZilchConsole *console);

#endif
