// Moves a game forwards and backwards to wherever it should stop. The monitor and the editor both drive this.
//
// A move is begun, and then run in slices of at most a frame, between which a window or a prompt can be
// served.
#ifndef ZILCH_DEBUG_DEBUGGER_H
#define ZILCH_DEBUG_DEBUGGER_H

#include "tools/debug/breakpoints.h"

typedef enum Motion {
    MOTION_CONTINUE,
    MOTION_INSTRUCTION,
    MOTION_OVER_INSTRUCTION,  // over calls, repeats and interrupts
    MOTION_LINE,
    MOTION_OVER_LINE,
    MOTION_OUT,
    MOTION_SCANLINE,
    MOTION_FRAME,
    MOTION_TO_TARGET,  // backwards, it passes other breakpoints, and goes nowhere if it finds nothing
} Motion;

typedef struct Move {
    Motion motion;
    bool backwards;
    uint32_t count;  // 0 means 1
    unsigned scanline;
    Breakpoint target;  // the debugger takes it over
} Move;

typedef enum StopReason {
    STOP_ENTRY,
    STOP_ARRIVED,
    STOP_PAUSED,
    STOP_BREAKPOINT,
    STOP_WATCHPOINT,
    STOP_NOP,
    STOP_ASLEEP,     // halted with interrupts off
    STOP_BEGINNING,  // there is nothing further back
    STOP_END,        // the run has had its frames
    STOP_NOT_FOUND,
} StopReason;

// An access that touched a watchpoint.
typedef struct Touch {
    unsigned id;
    Access access;
    Address by, at;  // the instruction, and the first byte that it touched
    DebugType type;  // of the two values, which are the watchpoint's or else that byte's
    int64_t before, after;
} Touch;

typedef struct Stop {
    StopReason reason;
    unsigned id;  // of the breakpoint or watchpoint, or 0 for a move's target
    bool backwards;
    bool condition_failed;  // it could not be evaluated
    Touch touch;
} Stop;

typedef struct Debugger {
    Timeline timeline;
    const Symbols *symbols;
    Breakpoints breakpoints;
    uint32_t last_frame;  // 0 for no end
    bool stops_at_nop;
    Buffer *trace;  // if set, gets a line for each instruction that is run forwards
    bool is_running;
    Stop stop;  // the last
    struct Journey *journey;
} Debugger;

Debugger *debugger_new(Machine machine, uint32_t frame, TimelineJournal journal, const Symbols *symbols);
void debugger_free(Debugger *debugger);

// Begins a move, or reports why there can be none.
bool debugger_move(Debugger *debugger, Move move, Diagnostics *diag);

// Begins to continue, unless there is a reason to stop at the very instruction that is next.
void debugger_start(Debugger *debugger);

// Runs a slice of the move. Returns true if that ended a frame which had never run before.
bool debugger_run(Debugger *debugger, uint8_t buttons);

// Whether the move is one that a person has no use watching.
bool debugger_is_searching(const Debugger *debugger);

void debugger_pause(Debugger *debugger);

// Appends the last `count` instructions that were run.
void debugger_retrace(Debugger *debugger, uint64_t count, Buffer *text);

static inline Machine debugger_machine(const Debugger *debugger)
{
    return debugger->timeline.machine;
}

#endif
