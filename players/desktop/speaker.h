// Plays the console's sound through SDL. A thread of its own opens and closes the device, so one that is
// slow, missing or stuck costs the game nothing but its sound.
#ifndef ZILCH_PLAYERS_SPEAKER_H
#define ZILCH_PLAYERS_SPEAKER_H

#include "zilch.h"

typedef struct Speaker Speaker;

Speaker *speaker_new(void);

// Starts to open the device. SDL's subsystems are not to be started or stopped from then until speaker_free.
void speaker_start(Speaker *speaker);

// Adds a frame's samples.
void speaker_play(Speaker *speaker, const int16_t *samples);

// Tells it that a device has been plugged in, which it tries if it has none.
void speaker_notice_device(Speaker *speaker);

// Why the sound has just gone, or failed to start; or NULL. Each failure is returned once.
const char *speaker_take_failure(Speaker *speaker);

// Returns false if the device is stuck. SDL is then still using it, and SDL_Quit would wait for ever.
bool speaker_free(Speaker *speaker);

#endif
