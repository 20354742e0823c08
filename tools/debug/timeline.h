// A machine's whole run, along which it can be taken back and forth an instruction at a time.
//
// The machine is a pure machine, so the past is a snapshot and a replay: of the buttons, of the host's
// answers, and of what the person has changed. Snapshots thin out with their distance from the present.
#ifndef ZILCH_DEBUG_TIMELINE_H
#define ZILCH_DEBUG_TIMELINE_H

#include "base/buffer.h"
#include "tools/debug/call_stack.h"

// One frame's notes, by which a host answers a replay as it did the first time. It reads on from `*next`.
typedef struct TimelineJournal {
    Buffer *entries;
    size_t *next;
} TimelineJournal;

typedef struct Timeline {
    Machine machine;
    Stepper stepper;
    Step step;  // the last
    CallStack calls;
    uint64_t now, earliest, latest;  // in steps
    uint32_t frame;                  // the number that have ended
    struct TimelineRecord *record;
} Timeline;

// Starts from the machine as it is, between frames, after `frame` of them.
void timeline_init(Timeline *timeline, Machine machine, uint32_t frame, TimelineJournal journal);
void timeline_free(Timeline *timeline);

// `buttons` counts only for a frame that has never begun before.
const Step *timeline_step(Timeline *timeline, uint8_t buttons);

// Goes to the last snapshot at or before a time, from which steps lead to it.
void timeline_rewind(Timeline *timeline, uint64_t time);

// Undoes the frame that is under way, if there is one.
void timeline_return_to_frame_start(Timeline *timeline);

// The buttons of a frame that has begun, or none.
uint8_t timeline_buttons(const Timeline *timeline, uint32_t frame);

// These change the machine. What had come after is forgotten, and the change is part of any later replay.
void timeline_poke(Timeline *timeline, Address at, uint8_t value);
void timeline_set_registers(Timeline *timeline, const Z80Registers *registers);

#endif
