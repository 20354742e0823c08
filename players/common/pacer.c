#include "players/common/pacer.h"

#include "zilch.h"

#define PERIOD (1.0 / ZILCH_FRAME_RATE)

// A frame may start this early. A display that lets go of the player just before a frame is due thus keeps
// the lead, which a short wait of ours would take from it.
#define SLACK (PERIOD / 4)

// A display in the lead moves the schedule by this share of their difference each frame, and by no more than
// MAX_PULL, which is thus the most by which the game's speed can be off.
#define PULL_SHARE 0.05
#define MAX_PULL (PERIOD * 0.004)

// Time lost beyond this is not made up: the game would leap ahead of the person.
#define MAX_CATCH_UP (PERIOD * 9)

#define SLOW_SHOWING (PERIOD * 1.1)

enum { TURNS_TO_LEAD = 30, SHOWINGS_TO_BE_SLOW = 5 };

PacerTurn pacer_next_turn(Pacer *pacer, double now)
{
    if (!pacer->started || now - pacer->due > MAX_CATCH_UP) {
        pacer->started = true;
        pacer->due = now;
    }
    double late = now - pacer->due;
    PacerTurn turn = {.frames = 1};
    if (late < -SLACK) {
        turn.wait = -late;
    } else {
        turn.frames += (unsigned)((late + SLACK) / PERIOD);
    }

    if (turn.wait > 0 || turn.frames > 1) {
        pacer->turns_in_step = 0;
    } else if (pacer->turns_in_step < TURNS_TO_LEAD) {
        pacer->turns_in_step++;
    } else {
        double pull = late * PULL_SHARE;
        pacer->due += pull > MAX_PULL ? MAX_PULL : pull < -MAX_PULL ? -MAX_PULL : pull;
    }
    pacer->due += turn.frames * PERIOD;
    return turn;
}

bool pacer_display_is_slow(Pacer *pacer, double showing_time)
{
    pacer->slow_showings = showing_time > SLOW_SHOWING ? pacer->slow_showings + 1 : 0;
    return pacer->slow_showings >= SHOWINGS_TO_BE_SLOW;
}
