// Turns a recording into a sound effect.
#include <math.h>
#include <samplerate.h>

#include "tools/assets/recording.h"

// Silence after the end, as a fraction of a second, which lets the resampler deliver the last samples.
enum { TAILS_PER_SECOND = 100 };

// The best filter keeps 96% of the band, and takes several times as long as the next, which keeps 90%. The
// noise of either lies below 16 bits.
enum { BEST_FILTER_SAMPLES = 1 << 18 };

static void append_sample(Buffer *effect, double sample)
{
    double scaled = fmax(INT16_MIN, fmin(INT16_MAX, sample * -INT16_MIN));
    buffer_append_le16(effect, (uint16_t)lrint(scaled));
}

static void append_resampled(Buffer *effect, const Recording *sound)
{
    size_t in_count = sound->count + sound->rate / TAILS_PER_SECOND;
    size_t out_count = (size_t)(((uint64_t)sound->count * ZILCH_SAMPLE_RATE + sound->rate / 2) / sound->rate);
    float *in = memory_new(in_count, sizeof(float)), *out = memory_new(out_count, sizeof(float));
    for (size_t i = 0; i < sound->count; i++) {
        in[i] = (float)sound->samples[i];
    }
    SRC_DATA job = {
        .data_in = in,
        .data_out = out,
        .input_frames = (long)in_count,
        .output_frames = (long)out_count,
        .src_ratio = (double)ZILCH_SAMPLE_RATE / sound->rate,
    };
    int filter = in_count <= BEST_FILTER_SAMPLES && out_count <= BEST_FILTER_SAMPLES
                     ? SRC_SINC_BEST_QUALITY
                     : SRC_SINC_MEDIUM_QUALITY;
    // Every rate within the limits gives a ratio that the library takes, so only an allocation can fail.
    memory_checked(src_simple(&job, filter, 1) == 0 ? out : NULL);
    for (size_t i = 0; i < out_count; i++) {
        append_sample(effect, out[i]);
    }
    free(in);
    free(out);
}

void recording_append_effect(Buffer *effect, const Recording *sound)
{
    if (sound->rate != ZILCH_SAMPLE_RATE) {
        append_resampled(effect, sound);
        return;
    }
    for (size_t i = 0; i < sound->count; i++) {
        append_sample(effect, sound->samples[i]);
    }
}
