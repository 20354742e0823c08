// A recording as an editor saved it, and the sound effect made from one: docs/assets.md, "Sound effects".
#ifndef ZILCH_TOOLS_ASSETS_RECORDING_H
#define ZILCH_TOOLS_ASSETS_RECORDING_H

#include "base/diagnostics.h"

enum {
    RECORDING_MAX_FILE_SIZE = 128 << 20,
    RECORDING_MAX_SAMPLES = 20000000,  // of each channel
    RECORDING_MIN_RATE = 1000,
    RECORDING_MAX_RATE = 384000,
    RECORDING_MAX_SECONDS = 191,  // a little more than a package holds
};

typedef struct Recording {
    uint32_t rate;
    size_t count;
    double *samples;  // the mean of the channels; full scale is -1 to 1
} Recording;

// These read a WAV file. A failure leaves nothing to free.
bool recording_read(Recording *sound, const char *path, Diagnostics *diag);
bool recording_decode(Recording *sound, const char *path, ZilchBytes file, Diagnostics *diag);

void recording_free(Recording *sound);

// Appends the sound as the console plays it: 16-bit samples at 44,100 Hz.
void recording_append_effect(Buffer *effect, const Recording *sound);

#endif
