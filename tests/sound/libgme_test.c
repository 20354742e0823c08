// Pitch, timing and spectrum beside libgme's, on tunes written here.
#include "tests/sound/hearing.h"

enum { SETTLING_FRAMES = 20, NOTE_FRAMES = SETTLING_FRAMES + 12 };

typedef struct Pair {
    Audio ours, theirs;
} Pair;

// libgme's VGM player has the SN76489 alone, so it gets the other chips' writes as an NSF or a KSS file.
static Pair play_both(const Tune *tune, bool ours_as_nsf, size_t frames)
{
    unsigned address = 0;
    for (size_t at = 0; !address; at += TUNE_ENTRY_SIZE) {
        address = (unsigned)tune->data[at] << 8;
    }
    ZilchBytes theirs = address == SN                     ? as_vgm(tune)
                        : address == AY || address == SCC ? as_kss(tune)
                                                          : as_nsf(tune);
    return (Pair){play(ours_as_nsf ? as_nsf(tune) : as_vgm(tune), frames), play_with_libgme(theirs, frames)};
}

typedef struct Note {
    Voice voice;
    bool as_nsf;
    unsigned period;
} Note;

static const Note tones[] = {
    {SN_TONE, false, 1000},          {SN_TONE, false, 254},          {SN_TONE, false, 30},
    {AY_TONE, false, 2000},          {AY_TONE, false, 254},          {AY_TONE, false, 30},
    {SCC_SAWTOOTH, false, 1500},     {SCC_SAWTOOTH, false, 253},     {SCC_SAWTOOTH, false, 40},
    {NES_PULSE, false, 253},         {NES_PULSE, true, 1700},        {NES_PULSE, true, 30},
    {NES_TRIANGLE_WAVE, false, 253}, {NES_TRIANGLE_WAVE, true, 900}, {NES_TRIANGLE_WAVE, true, 30},
    {NES_SAMPLE, false, 15},         {NES_SAMPLE, true, 15},         {NES_SAMPLE, true, 7},
    {VRC6_PULSE, true, 2000},        {VRC6_PULSE, true, 30},         {VRC6_SAWTOOTH, true, 2000},
    {VRC6_SAWTOOTH, true, 289},      {VRC6_SAWTOOTH, true, 40},
};

static void compare_tone(Pair pair)
{
    Audio ours = frames_of(pair.ours, SETTLING_FRAMES, 12),
          theirs = frames_of(pair.theirs, SETTLING_FRAMES, 12);
    double pitch = pitch_of(theirs);
    assert_pitch(ours, pitch);
    const Spectrum *our = spectrum_of(ours), *their = spectrum_of(theirs);
    double gain = band_level(our, pitch - 22, pitch + 22) / band_level(their, pitch - 22, pitch + 22);
    double audible = band_level(our, pitch - 22, pitch + 22) / 4;
    for (int harmonic = 2; harmonic <= 12 && harmonic * pitch < 12000; harmonic++) {
        double low = harmonic * pitch - 22, high = low + 44;
        // Both are raised by a floor: libgme mixes the NES linearly, so it lacks the chip's faint even
        // harmonics.
        assert_near(decibels((band_level(our, low, high) + audible) /
                             (gain * band_level(their, low, high) + audible)),
                    0, 2);
    }
}

TEST(tones_have_its_pitch_and_harmonics)
{
    for (const Note *note = tones; note < tones + COUNT_OF(tones); note++) {
        compare_tone(play_both(held_note(note->voice, note->period, 15), note->as_nsf, NOTE_FRAMES));
    }
}

TEST(every_duty_cycle_has_its_harmonics)
{
    for (unsigned duty = 0; duty < 12; duty++) {
        Tune tune = {0};
        tune_note(&tune, duty < 4 ? NES_PULSE : VRC6_PULSE, 1, 253, 15);
        tune_write(&tune, duty < 4 ? NES + 4 : VRC6_2, duty < 4 ? duty << 6 | 0x3F : (duty - 4) << 4 | 15);
        tune_wait(&tune, 60);
        compare_tone(play_both(kept_tune(tune), true, NOTE_FRAMES));
    }
}

TEST(repeating_envelopes_and_periodic_noise_have_its_pitch)
{
    for (unsigned shape = 8; shape < 16; shape += 2) {
        Tune tune = {0};
        tune_write_pair(&tune, AY + 7, 0x103F);
        tune_write_pair(&tune, AY + 11, 20);
        tune_write(&tune, AY + 13, shape);
        tune_wait(&tune, 60);
        Pair pair = play_both(kept_tune(tune), false, NOTE_FRAMES);
        assert_pitch(frames_of(pair.ours, 20, 12), pitch_of(frames_of(pair.theirs, 20, 12)));
    }
    for (unsigned rate = 0; rate < 4; rate++) {
        Tune tune = {0};
        tune_note(&tune, SN_TONE, 2, 25, 0);
        tune_note(&tune, SN_NOISE, 0, rate, 15);
        tune_wait(&tune, 60);
        compare_tone(play_both(kept_tune(tune), false, NOTE_FRAMES));
    }
}

// The share of the power in each octave from 250 Hz to 16 kHz, over a second and a half.
static void octave_shares(Audio audio, double shares[6])
{
    double total = 0;
    for (size_t start = SECOND / 4; start < SECOND * 7 / 4; start += SPECTRUM_SAMPLES / 2) {
        const Spectrum *spectrum = spectrum_of(part_of(audio, start, SPECTRUM_SAMPLES));
        for (int i = 0; i < 6; i++) {
            double power = pow(band_level(spectrum, 250 << i, 500 << i), 2);
            shares[i] += power;
            total += power;
        }
    }
    for (int i = 0; i < 6; i++) {
        shares[i] = sqrt(shares[i] / total);
    }
}

TEST(noise_has_its_spectrum)
{
    static const Note noises[] = {
        {SN_NOISE, false, 4},       {SN_NOISE, false, 6},      {AY_NOISE, false, 8},
        {AY_NOISE, false, 31},      {NES_NOISE_WAVE, true, 4}, {NES_NOISE_WAVE, false, 9},
        {NES_NOISE_WAVE, true, 12},
    };
    for (const Note *note = noises; note < noises + COUNT_OF(noises); note++) {
        Pair pair = play_both(held_note(note->voice, note->period, 15), note->as_nsf, 120);
        double ours[6] = {0}, theirs[6] = {0};
        octave_shares(pair.ours, ours);
        octave_shares(pair.theirs, theirs);
        for (int i = 0; i < 6; i++) {
            assert_near(decibels(ours[i] / theirs[i]), 0, i < 5 ? 1 : 2.5);  // libgme's top octave droops
        }
    }
}

// ---- Timing

// The times, in milliseconds from the first, at which a high note starts and stops.
static size_t find_edges(Audio audio, double edges[], size_t limit)
{
    enum { BLOCK = 44 };
    double peak = 0, first = 0;
    for (size_t at = 0; at + BLOCK <= audio.count; at += BLOCK) {
        peak = fmax(peak, loudness(part_of(audio, at, BLOCK)));
    }
    size_t count = 0;
    for (size_t at = 0; at + BLOCK <= audio.count && count < limit; at += BLOCK) {
        double level = loudness(part_of(audio, at, BLOCK)), time = 1000.0 * (double)at / SECOND;
        if (count % 2 ? level < peak / 30 : level > peak / 3) {
            first = count ? first : time;
            edges[count++] = time - first;
        }
    }
    return count;
}

static void compare_edges(Pair pair, size_t count, double milliseconds)
{
    double ours[16] = {0}, theirs[16] = {0};
    assert_int_equal(find_edges(pair.theirs, theirs, count), count);
    assert_int_equal(find_edges(pair.ours, ours, count), count);
    for (size_t i = 0; i < count; i++) {
        assert_near(ours[i], theirs[i], milliseconds);
    }
}

TEST(notes_start_and_stop_with_its)
{
    static const Note notes[] = {
        {SN_TONE, false, 30},  {AY_TONE, false, 30},   {SCC_SAWTOOTH, false, 30}, {NES_PULSE, false, 30},
        {NES_PULSE, true, 30}, {VRC6_PULSE, true, 30}, {VRC6_SAWTOOTH, true, 30},
    };
    for (const Note *note = notes; note < notes + COUNT_OF(notes); note++) {
        Tune tune = {0};
        for (unsigned i = 0; i < 16; i++) {
            tune_wait(&tune, 2 + i * 7 % 23);
            tune_note(&tune, note->voice, 0, note->period, i % 2 ? 0 : 15);
        }
        tune_wait(&tune, 60);
        compare_edges(play_both(kept_tune(tune), note->as_nsf, 240), 16, 3);
    }
}

TEST(the_frame_counter_ends_notes_when_it_does)
{
    static const struct {
        unsigned address;
        uint8_t registers[4], frame_mode;
    } notes[] = {
        {NES, {0x9F, 0x08, 30, 0xE0}, 0x40},      // the length counter
        {NES, {0x9F, 0x08, 30, 0x40}, 0xC0},      // the same in five steps
        {NES, {0x87, 0x08, 30, 0x08}, 0x40},      // the envelope
        {NES + 4, {0xBF, 0xFB, 50, 0x00}, 0x40},  // a sweep up and out of range
        {NES + 8, {0x64, 0x00, 30, 0x08}, 0x40},  // the triangle's linear counter
    };
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        Tune tune = {0};
        tune_wait(&tune, 10);
        tune_write(&tune, NES + 0x17, notes[i].frame_mode);
        for (unsigned j = 0; j < 4; j++) {
            tune_write(&tune, notes[i].address + j, notes[i].registers[j]);
        }
        tune_wait(&tune, 200);
        compare_edges(play_both(kept_tune(tune), true, 200), 2, 9);  // a step of the counter is 4 ms
    }
}

TEST(play_runs_at_the_rate_in_the_header)
{
    Tune tune = {0};
    for (unsigned i = 0; i < 8; i++) {
        tune_wait(&tune, 15);
        tune_note(&tune, NES_PULSE, 0, 30, i % 2 ? 0 : 15);
    }
    tune_wait(&tune, 600);
    for (uint16_t microseconds = 5000; microseconds < 30000; microseconds += 10000) {
        Buffer file = tune_nsf(&tune);
        write_le16(file.data + NSF_RATE_AT, microseconds);
        ZilchBytes nsf = kept(file);
        compare_edges((Pair){play(nsf, 200), play_with_libgme(nsf, 200)}, 8, 3);
    }
    buffer_free(&tune);
}

// ---- The 6502

typedef enum Addressing {
    IMPLIED,
    IMMEDIATE,
    RELATIVE,
    ZERO_PAGE,
    ZERO_PAGE_X,
    ZERO_PAGE_Y,
    ABSOLUTE,
    ABSOLUTE_X,
    ABSOLUTE_Y,
    POINTER_X,
    POINTER_Y,
} Addressing;

// Runs an instruction on random registers and memory, and stirs all that it could change into a checksum.
static void append_trial(Buffer *file, uint8_t opcode, Addressing addressing, uint64_t *seed)
{
    enum { STIR = 0x03, POINTER = 0x04 };
    uint32_t registers = random_next(seed), values = random_next(seed);
    uint8_t a = (uint8_t)registers, x = (uint8_t)(registers >> 8), y = (uint8_t)(registers >> 16);
    uint8_t value = values >> 24 < 40 ? a : (uint8_t)values;
    uint16_t target = (uint16_t)((addressing < ABSOLUTE ? 0x10 : 0x310) + random_below(seed, 0xF0));
    bool by_x = addressing == ZERO_PAGE_X || addressing == ABSOLUTE_X;
    bool by_y = addressing == ZERO_PAGE_Y || addressing == ABSOLUTE_Y || addressing == POINTER_Y;
    uint16_t base = (uint16_t)(target - (by_x ? x : by_y ? y : 0));
    APPEND(file, 0xA9, (uint8_t)base, 0x85, POINTER, 0xA9, base >> 8, 0x85, POINTER + 1);
    APPEND(file, 0xA9, value, 0x8D, (uint8_t)target, target >> 8);
    APPEND(file, 0xA9, registers >> 24, 0x48, 0xA9, a, 0xA2, x, 0xA0, y, 0x28, opcode);
    switch (addressing) {
    case IMPLIED: break;
    case IMMEDIATE: APPEND(file, value); break;
    case RELATIVE: APPEND(file, 1, 0xE8); break;  // over an inx
    case POINTER_X: APPEND(file, (uint8_t)(POINTER - x)); break;
    case POINTER_Y: APPEND(file, POINTER); break;
    default: buffer_append(file, (uint8_t[]){(uint8_t)base, base >> 8}, addressing < ABSOLUTE ? 1 : 2);
    }
    APPEND(file, 0x08, 0x20, STIR, 0x80, 0x68, 0x20, STIR, 0x80, 0x8A, 0x20, STIR, 0x80, 0x98, 0x20, STIR,
           0x80);
    APPEND(file, 0xAD, (uint8_t)target, target >> 8, 0x20, STIR, 0x80);
}

// The checksum comes out as the pitch of a note.
static ZilchBytes opcode_tune(uint8_t opcode, Addressing addressing)
{
    Buffer file = nsf_header(0x800D);
    APPEND(&file, 0x4C, 0x0E, 0x80);
    APPEND(&file, 0x45, 0, 0xC9, 0x80, 0x2A, 0x18, 0x69, 0x3B, 0x85, 0, 0x60);  // stir a into $00
    uint64_t seed = opcode;
    for (int i = 0; i < 40; i++) {
        append_trial(&file, opcode, addressing, &seed);
    }
    APPEND(&file, 0xA9, 0xBF, 0x8D, 0x00, 0x40, 0x18, 0xA5, 0, 0x69, 40, 0x8D, 0x02, 0x40);
    APPEND(&file, 0xA9, 0, 0x2A, 0x8D, 0x03, 0x40, 0x60);
    return kept(file);
}

TEST(official_opcodes_compute_what_its_6502_does)
{
    static const char *const opcodes[] = {
        [IMPLIED] = "0A 2A 4A 6A 18 38 58 78 B8 D8 F8 88 C8 CA E8 8A 98 A8 AA EA",
        [IMMEDIATE] = "09 29 49 69 A9 C9 E9 A0 A2 C0 E0",
        [RELATIVE] = "10 30 50 70 90 B0 D0 F0",
        [ZERO_PAGE] = "05 25 45 65 85 A5 C5 E5 06 26 46 66 86 A6 C6 E6 24 84 A4 C4 E4",
        [ZERO_PAGE_X] = "15 35 55 75 95 B5 D5 F5 16 36 56 76 D6 F6 94 B4",
        [ZERO_PAGE_Y] = "96 B6",
        [ABSOLUTE] = "0D 2D 4D 6D 8D AD CD ED 0E 2E 4E 6E 8E AE CE EE 2C 8C AC CC EC",
        [ABSOLUTE_X] = "1D 3D 5D 7D 9D BD DD FD 1E 3E 5E 7E DE FE BC",
        [ABSOLUTE_Y] = "19 39 59 79 99 B9 D9 F9 BE",
        [POINTER_X] = "01 21 41 61 81 A1 C1 E1",
        [POINTER_Y] = "11 31 51 71 91 B1 D1 F1",
    };
    for (Addressing addressing = 0; addressing < COUNT_OF(opcodes); addressing++) {
        for (Span rest = span_of(opcodes[addressing]), word; span_take_word(&rest, " ", &word);) {
            ZilchBytes nsf = opcode_tune((uint8_t)strtoul(word.start, NULL, 16), addressing);
            double ours = pitch_of(frames_of(play(nsf, 14), 2, 12));
            double theirs = pitch_of(frames_of(play_with_libgme(nsf, 14), 2, 12));
            if (!(fabs(ours / theirs - 1) < 0.001)) {
                fail_msg("opcode %.2s gives %.1f Hz, not %.1f", word.start, ours, theirs);
            }
        }
    }
}
