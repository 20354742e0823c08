#include "players/common/sound_queue.h"

#define MILLISECONDS(count) ((count) * (ZILCH_SAMPLE_RATE / 1000.0))

// The level that a frame should find when it comes, which rides out a missed refresh; and the level past
// which the queue skips ahead. With two periods in the device, the latter makes a lag of 60 ms.
#define TARGET_LEVEL MILLISECONDS(26)
#define MAX_LEVEL MILLISECONDS(40)

// After a break, frames often come in pairs, and the second must fit.
#define RESTART_LEVEL (MAX_LEVEL - MILLISECONDS(17))

// A device that insists on taking more than this at once gets a longer queue, since lag beats crackle.
#define ORDINARY_GULP MILLISECONDS(24)
#define MAX_GULP MILLISECONDS(100)

// The controller's gains, by the second of excess. They are low, so that the pitch does not waver, except
// while the skew is in doubt: at first, and after breaks in the sound.
#define PROPORTIONAL_GAIN 0.4
#define INTEGRAL_GAIN (0.08 / ZILCH_FRAME_RATE)
#define FIRST_HASTE 5.0
#define SMOOTHING (1.0 / 32)
#define MAX_SKEW 0.06

enum {
    SETTLING_FRAMES = 8 * ZILCH_FRAME_RATE,

    SEAM_DECAY_SAMPLES = 64,
};

static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

static int16_t to_sample(double value)
{
    return (int16_t)clamp(value < 0 ? value - 0.5 : value + 0.5, INT16_MIN, INT16_MAX);
}

unsigned sound_queue_level(const SoundQueue *queue)
{
    return queue->lead_in + queue->count;
}

static void skip_to_level(SoundQueue *queue, unsigned level)
{
    unsigned kept = queue->count < level ? queue->count : level;
    queue->first = (queue->first + queue->count - kept) % SOUND_QUEUE_CAPACITY;
    queue->count = kept;
    queue->lead_in = level - kept;
    queue->at_seam = true;
}

// Returns how many of the game's samples should make one of the device's.
static double steer(SoundQueue *queue, double target)
{
    double haste = 1 + (FIRST_HASTE - 1) * (SETTLING_FRAMES - queue->frames) / SETTLING_FRAMES;
    // A device that has stopped says nothing about its clock.
    if (queue->idle_frames * (double)ZILCH_FRAME_SAMPLES <= queue->gulp) {
        double excess = (sound_queue_level(queue) - target) / ZILCH_SAMPLE_RATE;
        queue->excess += (excess - queue->excess) * SMOOTHING * haste;
        queue->skew = clamp(queue->skew + queue->excess * INTEGRAL_GAIN * haste * haste, -MAX_SKEW, MAX_SKEW);
        queue->frames += queue->frames < SETTLING_FRAMES;
    }
    return 1 + queue->skew + queue->excess * PROPORTIONAL_GAIN * haste;
}

// The Catmull-Rom curve between the middle two of four samples.
static double interpolate(const int16_t samples[4], double t)
{
    double a = samples[0], b = samples[1], c = samples[2], d = samples[3];
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

static void append_resampled(SoundQueue *queue, const int16_t *samples, double step)
{
    for (int i = 0; i < ZILCH_FRAME_SAMPLES; i++) {
        for (int j = 0; j < 3; j++) {
            queue->recent[j] = queue->recent[j + 1];
        }
        queue->recent[3] = samples[i];
        while (queue->position < 1) {
            unsigned end = (queue->first + queue->count++) % SOUND_QUEUE_CAPACITY;
            queue->ring[end] = to_sample(interpolate(queue->recent, queue->position));
            queue->position += step;
        }
        queue->position -= 1;
    }
}

// One reading a little too high means only that the device is late in coming for its period.
static bool is_too_full(SoundQueue *queue, double limit)
{
    unsigned level = sound_queue_level(queue);
    bool too_full = level > limit + (queue->was_high ? 0 : SOUND_DEVICE_PERIOD);
    queue->was_high = level > limit && !too_full;
    return too_full;
}

void sound_queue_push(SoundQueue *queue, const int16_t *samples)
{
    if (queue->taken > 0) {
        queue->gulp += (queue->taken - queue->gulp) * SMOOTHING;
    }
    queue->idle_frames = queue->taken > 0 ? 0 : queue->idle_frames + 1;
    queue->taken = 0;

    double extra = clamp(queue->gulp - ORDINARY_GULP, 0, MAX_GULP);
    if (!queue->flowing || is_too_full(queue, MAX_LEVEL + extra * 1.5)) {
        queue->breaks += queue->flowing;
        queue->flowing = true;
        queue->frames -= queue->frames / 4;
        skip_to_level(queue, (unsigned)(RESTART_LEVEL + extra));
    }
    append_resampled(queue, samples, steer(queue, TARGET_LEVEL + extra * 0.75));
}

static int take_sample(SoundQueue *queue)
{
    int sample = 0;
    bool seam_follows = false;
    if (queue->lead_in > 0) {
        seam_follows = --queue->lead_in == 0;
    } else if (queue->count > 0) {
        sample = queue->ring[queue->first];
        queue->first = (queue->first + 1) % SOUND_QUEUE_CAPACITY;
        queue->count--;
    } else if (queue->flowing) {
        queue->flowing = false;
        queue->at_seam = true;
        queue->breaks++;
    }
    if (queue->at_seam) {
        queue->offset = queue->last_out - sample;
    }
    queue->at_seam = seam_follows;
    queue->offset = queue->offset * (SEAM_DECAY_SAMPLES - 1) / SEAM_DECAY_SAMPLES;
    return sample + queue->offset;
}

void sound_queue_pull(SoundQueue *queue, int16_t *samples, size_t count)
{
    queue->taken = (unsigned)clamp(queue->taken + (double)count, 0, MAX_GULP);
    for (size_t i = 0; i < count; i++) {
        samples[i] = to_sample(take_sample(queue));
        queue->last_out = samples[i];
    }
}
