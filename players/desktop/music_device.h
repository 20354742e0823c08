// Plays a deck through SDL. With no picture to keep in step with, the device sets the pace and gets the
// song's very samples, where a game's speaker has to stretch them.
#ifndef ZILCH_PLAYERS_MUSIC_DEVICE_H
#define ZILCH_PLAYERS_MUSIC_DEVICE_H

#include "players/desktop/music_display.h"

typedef struct MusicDevice MusicDevice;

// Reports, and returns NULL, if there is no device. It starts with no song.
MusicDevice *music_device_open(Diagnostics *diag);

// Plays `*deck` from now on, and puts the one that it was playing in its place.
void music_device_swap(MusicDevice *device, MusicDeck *deck);

MusicView music_device_view(MusicDevice *device);
bool music_device_has_gone(const MusicDevice *device);

// The caller has swapped its deck out again.
void music_device_close(MusicDevice *device);

#endif
