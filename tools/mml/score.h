// A song between its text and its bytes: for each channel, events and the times at which waits end.
#ifndef ZILCH_TOOLS_MML_SCORE_H
#define ZILCH_TOOLS_MML_SCORE_H

#include "base/buffer.h"
#include "core/sound/bgm_format.h"

typedef struct ScoreEntry {
    uint32_t time;
    uint16_t operand;
    uint8_t event;  // its first byte; 0 for the end of a wait
} ScoreEntry;

typedef struct ScoreTrack {
    ScoreEntry *entries;
    size_t count, capacity;
    uint32_t clock;
} ScoreTrack;

typedef struct Score {
    ScoreTrack tracks[BGM_CHANNELS];
} Score;

// Starts with the events that every song has.
void score_init(Score *score);

// Keeps as many of the operand's low bits as the event has room for.
void score_add(Score *score, unsigned channel, BgmEvent event, uint64_t operand);

// Returns false if the channel's clock would pass 32 bits.
bool score_wait(Score *score, unsigned channel, uint64_t ticks);

// The ticks of the longest channel.
uint32_t score_length(const Score *score);

void score_write(const Score *score, Buffer *bgm);
void score_free(Score *score);

#endif
