// Runs frames at 60 a second and shows them, in steps that never wait, so that whatever else the kernel is
// waiting for can keep the game going.
#ifndef ZILCH_PI_FRAME_LOOP_H
#define ZILCH_PI_FRAME_LOOP_H

#include "players/common/pacer.h"
#include "zilch.h"

// Zeroed but for `run_frame`, it is ready.
typedef struct FrameLoop {
    const uint16_t *(*run_frame)(void);  // returns the picture to show
    Pacer pacer;
    unsigned frames_due;  // 0 while the last picture is on its way to the screen
    uint64_t due_at, shown_at;
    bool ignores_display;  // which has proved too slow to wait for

    // What frames cost, in microseconds, for the log. It tells of them when `frames` reaches `next_report`,
    // which then doubles.
    uint64_t frames, next_report, total_cost, worst_cost;
} FrameLoop;

// Runs one frame if it is due.
void frame_loop_step(FrameLoop *loop);

#endif
