// Shows a song's time and its channels' levels on a terminal, redrawn in place.
#ifndef ZILCH_PLAYERS_MUSIC_DISPLAY_H
#define ZILCH_PLAYERS_MUSIC_DISPLAY_H

#include <stdio.h>

#include "players/desktop/music_deck.h"

// What there is to show at one moment.
typedef struct MusicView {
    uint64_t place, length;
    uint32_t pass;
    MusicPlan plan;
    bool fading, ended;
    ZilchMusicChannel channels[ZILCH_MAX_MUSIC_CHANNELS];
    size_t channel_count;
} MusicView;

MusicView music_view(const MusicDeck *deck);

typedef struct MusicDisplay {
    FILE *terminal;  // NULL without one, and then nothing is shown
    unsigned lines;  // now on it
} MusicDisplay;

MusicDisplay music_display_open(void);
void music_display_draw(MusicDisplay *display, const MusicView *view);

// Makes way for a message, or for the prompt.
void music_display_erase(MusicDisplay *display);

#endif
