// Tells a program's waiting from its work. docs/profiling.md, "Work and waiting", has the rules.
//
// Only the end of a loop's lap shows whether the lap did anything, so steps are held back until then.
#ifndef ZILCH_DEBUG_WAIT_FINDER_H
#define ZILCH_DEBUG_WAIT_FINDER_H

#include "tools/debug/inspect.h"

enum { LONGEST_WAITING_LAP = 64 };  // in instructions

// A step's time, and two numbers that say to whom it is charged.
typedef struct Charge {
    uint32_t cycles, spot, node;
} Charge;

// What the program has done, in counts that only go up.
typedef struct Deeds {
    unsigned changes, beam_reads, vain_polls;
} Deeds;

// Where a jump went backwards, which may be the start of a lap.
typedef struct LapMark {
    Z80Registers registers;
    Deeds deeds;
    size_t charges;  // that came before it
} LapMark;

// Start with the first three set.
typedef struct WaitFinder {
    Machine machine;
    void (*settle)(void *context, const Charge *charges, size_t count, bool is_waiting);
    void *context;
    Deeds deeds;
    Charge charges[2 * LONGEST_WAITING_LAP];
    LapMark marks[2 * LONGEST_WAITING_LAP];
    size_t charge_count, mark_count;
} WaitFinder;

// For a Stepper's `watch`, with the finder as its context.
void wait_finder_watch(void *context, const Access *access);

// Call it after every step. Each charge reaches `settle` once, and in order.
void wait_finder_follow(WaitFinder *finder, const Step *step, Charge charge);

// Settles the steps that are held back, as work.
void wait_finder_flush(WaitFinder *finder);

#endif
