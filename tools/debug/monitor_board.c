// The monitor's commands for the OLED board.
#include "tools/debug/diagnosis.h"
#include "tools/debug/monitor_commands.h"
#include "tools/debug/wire_log.h"

enum { FRAMES_SHOWN = 12, MOST_FRAMES_SHOWN = 60 * ZILCH_FRAME_RATE };

typedef struct Replay {
    const Timeline *timeline;
    uint32_t first_frame;
    TransferLog log;
} Replay;

static ZilchOled *board_of(const Order *order)
{
    ZilchOled *board = debugger_machine(order->debugger).board;
    if (!board) {
        diag_error(order->diag, NOWHERE, "this command is for the OLED board");
    }
    return board;
}

static void hear(void *context, const ZilchOledEvent *event)
{
    Replay *replay = context;
    if (replay->timeline->frame >= replay->first_frame) {
        transfer_log_hear(&replay->log, replay->timeline->frame + 1, event);
    }
}

bool view_transfers(Order *order)
{
    ZilchOled *board = board_of(order);
    uint32_t frames = FRAMES_SHOWN;
    if (!board ||
        (order->rest.length > 0 && !order_number(order, order->rest, 1, MOST_FRAMES_SHOWN, &frames))) {
        return false;
    }
    Timeline *timeline = &order->debugger->timeline;
    uint64_t end = timeline->now;
    uint32_t begun = timeline->frame + timeline->stepper.in_frame;
    Replay replay = {timeline, .first_frame = begun > frames ? begun - frames : 0};
    timeline_rewind(timeline, end);
    while (timeline->frame > replay.first_frame && timeline->now > timeline->earliest) {
        timeline_rewind(timeline, timeline->now - 1);
    }
    zilch_oled_listen(board, (ZilchOledListener){hear, &replay});
    while (timeline->now < end) {
        timeline_step(timeline, 0);
    }
    zilch_oled_listen(board, (ZilchOledListener){0});
    transfer_log_finish(&replay.log);
    buffer_printf(order->out, "%s",
                  replay.log.text.size ? buffer_text(&replay.log.text) : "There were no transfers\n");
    transfer_log_free(&replay.log);
    return true;
}

bool view_explanation(Order *order)
{
    ZilchOled *board = board_of(order);
    if (!board) {
        return false;
    }
    Diagnosis diagnosis;
    diagnose_board(board, order->debugger->symbols, &diagnosis);
    if (diagnosis.count == 0) {
        buffer_printf(order->out, "Nothing is wrong%s\n",
                      diagnosis.is_blank ? "; the program has cleared the display" : "");
    }
    const char *symptom = diagnosis.is_noise ? "The display shows only noise" : "The display is blank";
    for (const Fault *fault = diagnosis.faults; fault < diagnosis.faults + diagnosis.count; fault++) {
        buffer_printf(order->out, "%s: %s\n  %s\n  %s\n", fault->blanks ? symptom : "A mistake", fault->cause,
                      fault->place, fault->remedy);
    }
    return true;
}
