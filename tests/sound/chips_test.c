// The chips by their documents: levels, aliasing, and the details that drivers lean on.
#include "tests/sound/hearing.h"

static Audio settled(ZilchBytes file)
{
    return frames_of(play(file, 32), 20, 12);
}

static Audio settled_note(Voice voice, unsigned period, unsigned volume)
{
    const Tune *tune = held_note(voice, period, volume);
    return settled(voice >= NES_PULSE ? as_nsf(tune) : as_vgm(tune));
}

// ---- Levels

// A square wave's or white noise's loudness is half its swing; an even ramp's is the swing over root 12.
TEST(each_channel_has_the_originals_loudest_swing)
{
    static const struct {
        Voice voice;
        unsigned period;
        double swing, share;
    } notes[] = {
        {SN_TONE, 254, 8160, 0.5},
        {SN_NOISE, 4, 8160, 0.5},
        {AY_TONE, 254, 8160, 0.5},
        {AY_NOISE, 31, 8160, 0.5},
        {SCC_SAWTOOTH, 253, 7650, 0.298},
        {NES_PULSE, 253, 9790, 0.5},
        {NES_TRIANGLE_WAVE, 253, 15340, 0.307},
        {VRC6_PULSE, 253, 9780, 0.5},
        {VRC6_SAWTOOTH, 289, 31 * 652, 0.339},
    };
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        double level = loudness(settled_note(notes[i].voice, notes[i].period, 15));
        assert_near(decibels(level / (notes[i].swing * notes[i].share)), 0, 0.3);
    }
    // The triangle rests at the top of its wave, where it leaves the noise less room.
    assert_near(decibels(loudness(settled_note(NES_NOISE_WAVE, 9, 15)) / (10860 * 0.5)), -2.7, 0.4);
}

TEST(volumes_follow_each_chips_curve)
{
    for (unsigned volume = 1; volume < 15; volume++) {
        double down = 15 - volume;
        assert_near(decibels(loudness(settled_note(SN_TONE, 254, volume)) / 4080), -2 * down, 0.3);
        assert_near(decibels(loudness(settled_note(AY_TONE, 254, volume)) / 4080),
                    -1.8 * down - 0.07 * down * down, 0.5);
        double pulse = 65536 * 95.88 / (8128.0 / volume + 100);
        assert_near(decibels(loudness(settled_note(NES_PULSE, 253, volume)) / (pulse / 2)), 0, 0.3);
    }
    for (Voice voice = 0; voice < VOICES; voice++) {
        assert_true(loudness(settled_note(voice, voice == SN_NOISE ? 4 : 12, 0)) < 1);
    }
}

TEST(a_song_starts_with_no_click_and_has_no_offset)
{
    Tune tune = {0};
    tune_write(&tune, NES + 0x11, 0x7F);
    tune_wait(&tune, 10);
    assert_silent(play(as_vgm(kept_tune(tune)), 10));
    assert_silent(play(as_nsf(kept_tune((Tune){0})), 10));

    Audio audio = settled_note(AY_TONE, 20, 15);
    double sum = 0;
    for (size_t i = 0; i < audio.count; i++) {
        sum += audio.samples[i];
    }
    assert_near(sum / (double)audio.count, 0, 10);
}

TEST(a_loud_mix_is_clamped_and_does_not_wrap)
{
    Tune tune = {0};
    tune_write(&tune, AY + 7, 0x3F);
    for (unsigned i = 0; i < 128; i++) {
        tune_write(&tune, SCC + i, 0x7F);
    }
    tune_wait(&tune, 1);
    for (unsigned channel = 0; channel < 5; channel++) {  // every channel goes to its top at once
        tune_note(&tune, SCC_SAWTOOTH, channel, 255, 14);
        tune_write(&tune, AY + 8 + channel % 3, 15);
    }
    tune_wait(&tune, 2);
    Audio audio = frames_of(play(as_vgm(kept_tune(tune)), 2), 1, 1);
    for (size_t i = 30; i < 200; i++) {
        assert_int_equal(audio.samples[i], INT16_MAX);
    }
}

// ---- Aliasing

// All that is not a harmonic, from 100 Hz to 16 kHz, beside the fundamental.
static double alias_decibels(Audio audio)
{
    const Spectrum *spectrum = spectrum_of(audio);
    double pitch = pitch_of(audio), power = 0;
    for (int harmonic = 0; harmonic * pitch < 16000; harmonic++) {
        power +=
            pow(band_level(spectrum, harmonic * pitch + 100, fmin((harmonic + 1) * pitch - 100, 16000)), 2);
    }
    return decibels(sqrt(power) / band_level(spectrum, pitch - 100, pitch + 100));
}

TEST(high_notes_have_no_audible_aliasing)
{
    static const Voice voices[] = {SN_TONE,           AY_TONE,    SCC_SAWTOOTH, NES_PULSE,
                                   NES_TRIANGLE_WAVE, VRC6_PULSE, VRC6_SAWTOOTH};
    double worst = -200;
    for (size_t i = 0; i < COUNT_OF(voices); i++) {
        for (unsigned period = 9; period < 60; period += period / 4) {  // from 12 kHz down to 2
            worst = fmax(worst, alias_decibels(settled_note(voices[i], period, 15)));
        }
    }
    print_message("worst: %.1f dB\n", worst);
    assert_true(worst < -60);
}

TEST(notes_above_hearing_are_not_folded_down)
{
    for (unsigned period = 1; period < 5; period++) {  // from 112 kHz down to 28
        assert_true(band_level(spectrum_of(settled_note(SN_TONE, period, 15)), 100, 16000) < 10);
        assert_true(band_level(spectrum_of(settled_note(AY_TONE, period, 15)), 100, 16000) < 10);
        assert_true(band_level(spectrum_of(settled_note(VRC6_PULSE, period - 1, 15)), 100, 16000) < 10);
    }
}

// ---- Details

TEST(an_sn76489_data_byte_after_a_volume_latch_changes_the_volume)
{
    Tune tune = {0};
    tune_note(&tune, SN_TONE, 0, 254, 15);
    tune_write(&tune, SN, 0x03);
    tune_wait(&tune, 60);
    Audio audio = settled(as_vgm(kept_tune(tune)));
    assert_pitch(audio, SN_HERTZ / (32.0 * 254));
    assert_near(decibels(loudness(audio) / 4080), -6, 0.3);
}

TEST(sn76489_noise_driven_by_tone_3_shifts_once_in_its_period)
{
    static const unsigned periods[] = {20, 100};
    for (size_t i = 0; i < COUNT_OF(periods); i++) {
        Tune tune = {0};
        tune_note(&tune, SN_TONE, 2, periods[i], 0);
        tune_note(&tune, SN_NOISE, 0, 3, 15);
        tune_wait(&tune, 60);
        Audio audio = settled(as_vgm(kept_tune(tune)));
        assert_pitch(audio, SN_HERTZ / (32.0 * periods[i]) / 16);
    }
    Tune tune = {0};
    tune_note(&tune, SN_TONE, 2, 1023, 0);
    tune_note(&tune, SN_NOISE, 0, 7, 15);
    tune_wait(&tune, 60);
    const Spectrum *rumble = spectrum_of(frames_of(play(as_vgm(kept_tune(tune)), 60), 48, 12));
    assert_true(band_level(rumble, 2000, 16000) < band_level(rumble, 10, 200) / 5);
}

TEST(each_ay_envelope_shape_ends_as_the_manual_draws_it)
{
    // Whether it is loud at the start of the first ramp, of the second and of the third.
    static const char *const shapes[16] = {"100", "100", "100", "100", "000", "000", "000", "000",
                                           "111", "100", "101", "111", "000", "011", "010", "000"};
    for (unsigned shape = 0; shape < 16; shape++) {
        Tune tune = {0};
        tune_note(&tune, AY_TONE, 0, 50, 16);
        tune_write_pair(&tune, AY + 11, CHIP_HERTZ / 256 / 3);  // a ramp takes 20 frames
        tune_write(&tune, AY + 13, shape);
        tune_wait(&tune, 60);
        Audio audio = play(as_vgm(kept_tune(tune)), 60);
        for (size_t ramp = 0; ramp < 3; ramp++) {
            assert_int_equal(loudness(part_of(audio, (20 * ramp + 1) * FRAME, 100)) > 2000,
                             shapes[shape][ramp] == '1');
        }
    }
}

TEST(the_sccs_last_two_channels_share_a_wave)
{
    Tune tune = {0};
    tune_note(&tune, SCC_SAWTOOTH, 3, 100, 15);
    tune_note(&tune, SCC_SAWTOOTH, 3, 100, 0);
    tune_note(&tune, SCC_SAWTOOTH, 4, 253, 15);
    tune_wait(&tune, 60);
    assert_pitch(settled(as_vgm(kept_tune(tune))), CHIP_HERTZ / (16.0 * 254));
}

// FamiStudio's vibrato changes a period's high byte by a sweep, since writing it would restart the wave.
TEST(a_sweep_clocked_by_hand_carries_into_the_high_byte)
{
    static const uint8_t writes[][2] = {{0x17, 0x40}, {2, 0xFF}, {1, 0x87},
                                        {0x17, 0xC0}, {1, 0x08}, {2, 0x04}};
    Tune tune = {0};
    tune_note(&tune, NES_PULSE, 0, 0x0FC, 15);
    tune_wait(&tune, 5);
    for (size_t i = 0; i < COUNT_OF(writes); i++) {
        tune_write(&tune, NES + writes[i][0], writes[i][1]);
    }
    tune_wait(&tune, 60);
    assert_pitch(settled(as_nsf(kept_tune(tune))), CHIP_HERTZ / (16.0 * 0x105));
}
