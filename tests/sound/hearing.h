// Plays songs, through Zilch or libgme, and measures what comes out.
#ifndef ZILCH_TESTS_SOUND_HEARING_H
#define ZILCH_TESTS_SOUND_HEARING_H

#include <math.h>

#include "base/text.h"
#include "tests/sound/tune.h"
#include "tests/support/test.h"
#include "zilch_music.h"

enum { FRAME = ZILCH_FRAME_SAMPLES, SECOND = ZILCH_SAMPLE_RATE };

typedef struct Audio {
    const int16_t *samples;
    size_t count;
} Audio;

// Moves a buffer to memory of exactly its size, where the sanitizers catch a read past the end.
ZilchBytes kept(Buffer buffer);

ZilchBytes compiled(const char *mml);
ZilchBytes as_vgm(const Tune *tune);  // with no loop
ZilchBytes as_nsf(const Tune *tune);
ZilchBytes as_kss(const Tune *tune);

// The writes of a note that is held for two seconds. The test owns its memory.
const Tune *held_note(Voice voice, unsigned period, unsigned volume);
const Tune *kept_tune(Tune tune);

ZilchMusic *new_player(ZilchBytes file);
Audio play_on(ZilchMusic *music, size_t frames);
Audio play(ZilchBytes file, size_t frames);
Audio play_with_libgme(ZilchBytes file, size_t frames);
Audio wav_audio(ZilchBytes wav);

Audio part_of(Audio audio, size_t start, size_t count);
Audio frames_of(Audio audio, size_t first, size_t count);

// The root mean square, once each tenth of a second has lost its mean.
double loudness(Audio audio);

// Up to the last sample that is not zero.
size_t sounding_length(Audio audio);

static inline double decibels(double ratio)
{
    return 20 * log10(ratio + 1e-12);
}

// These look at the first SPECTRUM_SAMPLES.
enum { SPECTRUM_SAMPLES = 8192 };

typedef struct Spectrum {
    double power[SPECTRUM_SAMPLES / 2];
} Spectrum;

const Spectrum *spectrum_of(Audio audio);

// The amplitude of a sine with the power that lies between two frequencies.
double band_level(const Spectrum *spectrum, double low_hertz, double high_hertz);

// Of the strongest partial.
double pitch_of(Audio audio);

#define assert_near(value, wanted, tolerance) check_near(value, wanted, tolerance, #value, __FILE__, __LINE__)
#define assert_pitch(audio, hertz) assert_near(1200 * log2(pitch_of(audio) / (hertz)), 0, 2)  // cents
#define assert_same_audio(a, b) check_same_audio(a, b, __FILE__, __LINE__)
#define assert_silent(audio) assert_int_equal(sounding_length(audio), 0)

void check_near(double value, double wanted, double tolerance, const char *what, const char *file, int line);
void check_same_audio(Audio a, Audio b, const char *file, int line);

#endif
