// Carries the console's sound to a device that runs on a clock of its own. docs/player.md gives the figures.
//
// The queue stretches or squeezes the sound slightly so that its level stays put: it then neither runs dry
// nor falls behind. The game never waits for it. Where two threads share a queue, the caller holds a lock.
#ifndef ZILCH_PLAYERS_SOUND_QUEUE_H
#define ZILCH_PLAYERS_SOUND_QUEUE_H

#include "zilch.h"

enum {
    SOUND_DEVICE_PERIOD = ZILCH_SAMPLE_RATE / 100,  // ask the device to take this many samples at a time
    SOUND_QUEUE_CAPACITY = 8192,
};

// A zeroed SoundQueue is empty. Levels and lengths are in samples.
typedef struct SoundQueue {
    int16_t ring[SOUND_QUEUE_CAPACITY];
    unsigned first, count;
    unsigned lead_in;  // silence to play before the ring
    bool flowing;      // false at the start, and once it has run dry
    unsigned breaks;   // times that it has run dry or skipped ahead

    // Rate control.
    unsigned taken;        // by the device since the last frame came
    unsigned idle_frames;  // in a row before which it took none
    bool was_high;         // the last frame found the level past its limit
    double gulp;           // what it usually takes between two frames, when it takes any
    double excess;         // the level over its target, smoothed
    double skew;           // how much faster the game's clock runs than the device's, as learnt so far
    unsigned frames;       // that have been learnt from, counted until the skew has settled

    // Resampling.
    int16_t recent[4];
    double position;  // of the next sample out, from recent[1]

    // A jump in the wave would click, so it is cancelled by an offset that then dies away.
    bool at_seam;
    int last_out, offset;
} SoundQueue;

// Adds a frame's ZILCH_FRAME_SAMPLES samples.
void sound_queue_push(SoundQueue *queue, const int16_t *samples);

// Fills a device's buffer, with silence if need be.
void sound_queue_pull(SoundQueue *queue, int16_t *samples, size_t count);

// The samples that will play before those of the next frame.
unsigned sound_queue_level(const SoundQueue *queue);

#endif
