// A machine's recent frames, kept compactly so that it can go back to any of them: for rewind, and for
// stepping backwards. docs/states.md, "Rewind", says how.
//
// A history stands between the machine and its host. When it runs a frame again, the game gets the answers
// that it got the first time, and the host hears nothing: no save is written twice, and no log line repeated.
#ifndef ZILCH_PLAYERS_HISTORY_H
#define ZILCH_PLAYERS_HISTORY_H

#include "base/machine.h"

// The oldest frames are dropped to stay within both limits. The bytes are all that the history allocates.
enum { HISTORY_MAX_FRAMES = 10 * 60 * ZILCH_FRAME_RATE, HISTORY_MAX_BYTES = 60 << 20 };

typedef struct History History;

// Starts from the machine as it is, between frames, and calls that the end of `frame`.
History *history_new(Machine machine, uint32_t frame);

// Gives the machine its own host back. `history` may be NULL.
void history_free(History *history);

// Adds the frame that the machine has just finished. If it had gone back, the later frames are forgotten.
void history_record(History *history, uint8_t buttons);

// The first of the frames whose ends the machine can be taken to; the last is the newest recorded.
uint32_t history_oldest(const History *history);

// Takes the machine to the end of one of those frames, picture and samples included, to play on from there.
// Nothing is forgotten until the next history_record, so it may go forwards again too.
void history_restore(History *history, uint32_t frame);

// Takes the machine to the start of a frame, for the caller to run it again, wholly or in part. `frame` is
// from oldest + 1 to newest + 1, which is the frame that was under way. The host is spared for as long as the
// game asks what it asked before. The picture stays as it is.
void history_replay(History *history, uint32_t frame);

size_t history_bytes(const History *history);

#endif
