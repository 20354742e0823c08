// Decides when frames are due, so that a game runs at 60 frames a second on any display. docs/player.md
// describes the result.
//
// The clock leads. Only a display that is seen to hold the player to very nearly 60 Hz takes over, so that
// each refresh shows one new frame. Times are in seconds, from any clock that never steps back.
#ifndef ZILCH_PLAYERS_PACER_H
#define ZILCH_PLAYERS_PACER_H

#include <stdbool.h>

// A zeroed Pacer is ready, and its first frame is due at once.
typedef struct Pacer {
    bool started;
    double due;              // when the next frame should run
    unsigned turns_in_step;  // in a row that began when their frame was due, with no wait of ours
    unsigned slow_showings;  // in a row
} Pacer;

// One turn of a player's loop: wait, read the buttons, run the frames and show the last of them.
typedef struct PacerTurn {
    double wait;
    unsigned frames;  // at least 1
} PacerTurn;

PacerTurn pacer_next_turn(Pacer *pacer, double now);

// Takes how long a picture took to show. Returns true while the display holds the player back too long for
// even sound, as a 30 Hz one or a covered window may: the player should then stop waiting for it.
bool pacer_display_is_slow(Pacer *pacer, double showing_time);

#endif
