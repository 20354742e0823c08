// One song as a listener hears it: from a chosen place, at a chosen speed, a chosen number of times.
#ifndef ZILCH_PLAYERS_MUSIC_DECK_H
#define ZILCH_PLAYERS_MUSIC_DECK_H

#include "base/diagnostics.h"
#include "zilch_music.h"

// Times are in samples.
typedef struct MusicPlan {
    uint64_t start;   // in the song's own time; rounded down to a frame
    uint64_t limit;   // of what is heard; 0 for none
    unsigned speed;   // percent
    uint32_t passes;  // a song that loops fades out after this many; 0 for never
    bool restarts;    // a song that ends starts again
} MusicPlan;

// A zeroed one has no song, and has ended.
typedef struct MusicDeck {
    ZilchBytes file;
    MusicPlan plan;
    ZilchMusic *music;
    uint64_t elapsed;  // of the song's own time, times 100
    uint64_t heard;
    uint32_t skipped_loops;  // on the way to the start
    bool fading;
    int16_t frame[ZILCH_FRAME_SAMPLES];
    size_t unread;  // at the frame's end
} MusicDeck;

// The file must outlive the deck.
MusicDeck music_deck_open(ZilchBytes file, MusicPlan plan);
void music_deck_close(MusicDeck *deck);

// After the end, the samples are zero.
void music_deck_read(MusicDeck *deck, int16_t *samples, size_t count);
bool music_deck_has_ended(const MusicDeck *deck);

// Where it is in the song, which goes back at each repeat.
uint64_t music_deck_place(const MusicDeck *deck);

// Counted from 1.
uint32_t music_deck_pass(const MusicDeck *deck);

// Warns if the song has stopped where an undamaged file would not have.
void music_deck_warn_of_damage(const MusicDeck *deck, const char *path, Diagnostics *diag);

// A time as people write it, such as "1:05.2".
typedef struct MusicTime {
    char text[32];
} MusicTime;

MusicTime music_time(uint64_t samples);

#endif
