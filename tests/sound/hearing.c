#include "tests/sound/hearing.h"

#include <complex.h>
#include <gme/gme.h>
#include <stdio.h>

#include "tools/mml/mml.h"

#define HERTZ_A_BIN ((double)SECOND / SPECTRUM_SAMPLES)

// ---- Files

ZilchBytes kept(Buffer buffer)
{
    uint8_t *copy = test_keep(memory_new(buffer.size ? buffer.size : 1, 1));
    ZilchBytes bytes = {memcpy(copy, buffer_text(&buffer), buffer.size), buffer.size};
    buffer_free(&buffer);
    return bytes;
}

ZilchBytes compiled(const char *mml)
{
    Buffer bgm = {0};
    Diagnostics diag = {0};
    if (!mml_compile(&(Source){"song.mml", span_of(mml)}, &bgm, &diag)) {
        fail_msg("%s", buffer_text(&diag.text));
    }
    diag_free(&diag);
    return kept(bgm);
}

ZilchBytes as_vgm(const Tune *tune)
{
    return kept(tune_vgm(tune, false));
}

ZilchBytes as_nsf(const Tune *tune)
{
    return kept(tune_nsf(tune));
}

ZilchBytes as_kss(const Tune *tune)
{
    return kept(tune_kss(tune));
}

const Tune *kept_tune(Tune tune)
{
    test_keep(tune.data);
    return memcpy(test_keep(memory_new(1, sizeof tune)), &tune, sizeof tune);
}

const Tune *held_note(Voice voice, unsigned period, unsigned volume)
{
    Tune tune = {0};
    tune_note(&tune, voice, 0, period, 15);
    tune_note(&tune, voice, 0, period, volume);
    tune_wait(&tune, 120);
    return kept_tune(tune);
}

// ---- Playing

ZilchMusic *new_player(ZilchBytes file)
{
    return zilch_music_init(test_keep(memory_new(1, zilch_music_size())), file);
}

Audio play_on(ZilchMusic *music, size_t frames)
{
    int16_t *samples = test_keep(memory_new(frames * FRAME, sizeof *samples));
    for (size_t frame = 0; frame < frames; frame++) {
        zilch_music_render(music, samples + frame * FRAME);
    }
    return (Audio){samples, frames * FRAME};
}

Audio play(ZilchBytes file, size_t frames)
{
    return play_on(new_player(file), frames);
}

Audio play_with_libgme(ZilchBytes file, size_t frames)
{
    Music_Emu *player;
    int16_t *samples = test_keep(memory_new(2 * frames * FRAME, sizeof *samples));
    assert_null(gme_open_data(file.data, (long)file.size, &player, SECOND));
    gme_ignore_silence(player, true);
    gme_set_equalizer(player, &(gme_equalizer_t){.treble = 0, .bass = 7});
    assert_null(gme_start_track(player, 0));
    assert_null(gme_play(player, (int)(2 * frames * FRAME), samples));
    gme_delete(player);
    for (size_t i = 0; i < frames * FRAME; i++) {
        samples[i] = samples[2 * i];  // the left side
    }
    return (Audio){samples, frames * FRAME};
}

Audio wav_audio(ZilchBytes wav)
{
    assert_true(wav.size >= 44 && read_le32(wav.data + 40) == wav.size - 44);
    return (Audio){(const int16_t *)(const void *)(wav.data + 44), (wav.size - 44) / 2};
}

Audio part_of(Audio audio, size_t start, size_t count)
{
    assert_true(start + count <= audio.count);
    return (Audio){audio.samples + start, count};
}

Audio frames_of(Audio audio, size_t first, size_t count)
{
    return part_of(audio, first * FRAME, count * FRAME);
}

// ---- Measuring

double loudness(Audio audio)
{
    double energy = 0;
    for (size_t start = 0; start < audio.count; start += SECOND / 10) {
        double sum = 0, count = fmin(SECOND / 10.0, (double)(audio.count - start));
        for (size_t i = start; i < start + (size_t)count; i++) {
            sum += audio.samples[i];
            energy += audio.samples[i] * audio.samples[i];
        }
        energy -= sum * sum / count;
    }
    return sqrt(fmax(energy, 0) / (double)audio.count);
}

size_t sounding_length(Audio audio)
{
    while (audio.count && !audio.samples[audio.count - 1]) {
        audio.count--;
    }
    return audio.count;
}

// The fast Fourier transform of every `stride`th input.
static void transform(const double *in, size_t stride, double complex *out, size_t size)
{
    if (size == 1) {
        *out = *in;
        return;
    }
    transform(in, 2 * stride, out, size / 2);
    transform(in + stride, 2 * stride, out + size / 2, size / 2);
    double complex turn = 1, step = cexp(-2 * M_PI * I / (double)size);
    for (size_t i = 0; i < size / 2; i++, turn *= step) {
        double complex odd = turn * out[size / 2 + i];
        out[size / 2 + i] = out[i] - odd;
        out[i] += odd;
    }
}

// The window is a Blackman-Harris, which leaks less than -90 dB beyond four bins.
const Spectrum *spectrum_of(Audio audio)
{
    static double windowed[SPECTRUM_SAMPLES];
    static double complex bins[SPECTRUM_SAMPLES];
    assert_true(audio.count >= SPECTRUM_SAMPLES);
    double window_energy = 0;
    for (size_t i = 0; i < SPECTRUM_SAMPLES; i++) {
        double angle = 2 * M_PI * (double)i / SPECTRUM_SAMPLES;
        double window = 0.35875 - 0.48829 * cos(angle) + 0.14128 * cos(2 * angle) - 0.01168 * cos(3 * angle);
        windowed[i] = window * audio.samples[i];
        window_energy += window * window;
    }
    transform(windowed, 1, bins, SPECTRUM_SAMPLES);
    Spectrum *spectrum = test_keep(memory_new(1, sizeof *spectrum));
    for (size_t i = 0; i < COUNT_OF(spectrum->power); i++) {
        spectrum->power[i] = 4 * creal(bins[i] * conj(bins[i])) / (SPECTRUM_SAMPLES * window_energy);
    }
    return spectrum;
}

double band_level(const Spectrum *spectrum, double low_hertz, double high_hertz)
{
    double power = 0;
    for (size_t i = (size_t)ceil(low_hertz / HERTZ_A_BIN);
         i < COUNT_OF(spectrum->power) && (double)i * HERTZ_A_BIN < high_hertz; i++) {
        power += spectrum->power[i];
    }
    return sqrt(power);
}

double pitch_of(Audio audio)
{
    const double *power = spectrum_of(audio)->power;
    size_t peak = 5;  // clear of what is left of the DC offset
    for (size_t i = peak; i < SPECTRUM_SAMPLES / 2 - 1; i++) {
        peak = power[i] > power[peak] ? i : peak;
    }
    double before = log(power[peak - 1]), at = log(power[peak]), after = log(power[peak + 1]);
    return ((double)peak + (before - after) / (2 * (before - 2 * at + after))) * HERTZ_A_BIN;
}

// ---- Assertions

void check_near(double value, double wanted, double tolerance, const char *what, const char *file, int line)
{
    if (!(fabs(value - wanted) <= tolerance)) {
        fprintf(stderr, "%s is %g, not within %g of %g\n", what, value, tolerance, wanted);
        _fail(file, line);
    }
}

void check_same_audio(Audio a, Audio b, const char *file, int line)
{
    _assert_int_equal(a.count, b.count, file, line);
    for (size_t i = 0; i < a.count; i++) {
        if (a.samples[i] != b.samples[i]) {
            fprintf(stderr, "sample %zu is %d, not %d\n", i, a.samples[i], b.samples[i]);
            _fail(file, line);
        }
    }
}
