// Plays a song file aloud, with its meters on the terminal.
#ifndef ZILCH_CLI_SONG_LISTEN_H
#define ZILCH_CLI_SONG_LISTEN_H

#include "players/desktop/music_deck.h"

// Returns at the song's end or at Ctrl-C. With `watch` it returns only at Ctrl-C, and whenever the file is
// saved the new song takes over at the place that the old one had reached.
bool song_listen(const char *path, MusicPlan plan, bool watch, Diagnostics *diag);

#endif
