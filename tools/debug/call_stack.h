// The calls that are in progress, known by watching each step, since a Z80's stack does not say which of its
// words are return addresses.
#ifndef ZILCH_DEBUG_CALL_STACK_H
#define ZILCH_DEBUG_CALL_STACK_H

#include "tools/debug/inspect.h"

enum { CALL_STACK_LIMIT = 256 };  // deeper calls are counted, and the outermost forgotten

typedef struct Call {
    Address site;    // the CALL or RST, or the instruction that an interrupt put off
    Address target;  // where it went; a trampoline or a tail call may have moved on from there
    uint16_t return_address;
    uint16_t sp;  // where that is kept
    bool is_interrupt;
    uint64_t serial;         // from 1, in the order of making
    Z80Registers registers;  // as the call was made
} Call;

// A zeroed CallStack is empty.
typedef struct CallStack {
    unsigned depth;       // the number of calls in progress
    unsigned forgotten;   // how many of them, from the outermost, are not in `calls`
    unsigned interrupts;  // how many of those in `calls` are interrupts
    uint64_t calls_made;
    Call calls[CALL_STACK_LIMIT];
} CallStack;

// Call it after every step.
void call_stack_follow(CallStack *stack, Machine machine, const Step *step);

// Level 0 is the innermost call. Returns NULL past the outermost that is known.
const Call *call_stack_at(const CallStack *stack, unsigned level);

#endif
