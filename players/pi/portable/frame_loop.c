#include "players/pi/portable/frame_loop.h"

#include <inttypes.h>

#include "players/pi/portable/display.h"
#include "players/pi/portable/serial.h"

static void count_frame(FrameLoop *loop, uint64_t cost)
{
    loop->total_cost += cost;
    loop->worst_cost = cost > loop->worst_cost ? cost : loop->worst_cost;
    if (++loop->frames == loop->next_report) {
        loop->next_report *= 2;
        serial_log("%" PRIu64 " frames: mean %" PRIu64 " us, worst %" PRIu64 " us", loop->frames,
                   loop->total_cost / loop->frames, loop->worst_cost);
    }
}

static void plan_turn(FrameLoop *loop, uint64_t now)
{
    if (!loop->ignores_display && pacer_display_is_slow(&loop->pacer, (double)(now - loop->shown_at) / 1e6)) {
        loop->ignores_display = true;
        serial_log("The display is well under 60 Hz, so the timer sets the pace");
    }
    PacerTurn turn = pacer_next_turn(&loop->pacer, (double)now / 1e6);
    loop->frames_due = turn.frames;
    loop->due_at = now + (uint64_t)(turn.wait * 1e6);
}

void frame_loop_step(FrameLoop *loop)
{
    if (loop->frames_due == 0) {
        if (display_is_waiting()) {
            return;
        }
        plan_turn(loop, board_microseconds());
    }
    uint64_t start = board_microseconds();
    if (start < loop->due_at) {
        return;
    }
    const uint16_t *picture = loop->run_frame();
    if (--loop->frames_due == 0) {
        display_show(picture);
        loop->shown_at = board_microseconds();
        if (!loop->ignores_display) {
            display_await_refresh();
        }
    }
    count_frame(loop, board_microseconds() - start);
}
