// The profiler: runs a machine an instruction at a time, and counts every T-state. docs/profiling.md is its
// manual, and profile_report.h shows what it found.
#ifndef ZILCH_DEBUG_PROFILER_H
#define ZILCH_DEBUG_PROFILER_H

#include "tools/debug/symbols.h"

// An instruction that has run.
typedef struct ProfileSpot {
    Address at;
    uint64_t work;
    uint32_t function;  // by the symbols, or PROFILE_NO_FUNCTION
    uint32_t entered;   // the function that a call to here starts, where the symbols have none; likewise
    bool starts_function;
} ProfileSpot;

typedef struct ProfileFunction {
    const char *name;
    uint64_t calls;
} ProfileFunction;

// A function as it was reached by one chain of calls. A node comes after its parent.
typedef struct ProfileNode {
    uint32_t parent, function;
    uint64_t work;
} ProfileNode;

enum { PROFILE_NO_FUNCTION = 0, PROFILE_ROOT = 0 };  // neither stands for any code

// The time from one vertical blank to the next, which falls in the frame with that number.
typedef struct ProfileFrame {
    uint32_t number, work;
    bool is_late;
} ProfileFrame;

typedef struct ProfileStack {
    uint32_t top, lowest;  // of SP, with $10000 for 0; both are 0 if the stack was never used
    uint32_t frame, node;  // where it was lowest
} ProfileStack;

typedef struct Profile {
    const Symbols *symbols;
    uint32_t budget;   // a frame's T-states
    bool can_be_late;  // the machine has a vertical blank to miss
    LIST_OF(ProfileSpot) spots;
    LIST_OF(ProfileFunction) functions;
    LIST_OF(ProfileNode) nodes;
    LIST_OF(ProfileFrame) frames;
    uint64_t work, waiting;
    uint32_t late_frames;
    ProfileStack stack;
} Profile;

typedef struct Profiler Profiler;

// The symbols may be empty, and must outlive the profiler.
Profiler *profiler_new(Machine machine, const Symbols *symbols);

// `profiler` may be NULL.
void profiler_free(Profiler *profiler);

// Does what machine_run_frame does. If `frame` does not follow the last, the calls that were in
// progress are forgotten.
void profiler_run_frame(Profiler *profiler, uint32_t frame, uint8_t buttons);

const Profile *profiler_profile(const Profiler *profiler);

// Appends the name of code that has none, such as "4:$6120".
void profile_format_address(Address at, Buffer *text);

#endif
