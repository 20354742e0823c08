// makese on WAV files that are built here chunk by chunk.
#include <math.h>

#include "tests/assets/helpers.h"

enum { PCM = 1, FLOAT = 3, MU_LAW = 7, MP3 = 0x55, RATE = ZILCH_SAMPLE_RATE };
enum { DATA_SIZE_AT = 40, FIRST_SAMPLE_AT = 16 };

#define SAMPLES(...) \
    ((ZilchBytes){(const uint8_t *)(const int16_t[]){__VA_ARGS__}, sizeof((const int16_t[]){__VA_ARGS__})})

static Buffer file;

static void add_chunk(const char *name, ZilchBytes body)
{
    buffer_append(&file, name, 4);
    buffer_append_le32(&file, (uint32_t)body.size);
    buffer_append(&file, body.data, body.size);
    buffer_fill(&file, 0, body.size % 2);
    write_le32(file.data + 4, (uint32_t)file.size - 8);
}

static void begin_wav(uint16_t tag, uint16_t channels, uint32_t rate, uint16_t bits)
{
    uint8_t format[16];
    write_le32(format, (uint32_t)channels << 16 | tag);
    write_le32(format + 4, rate);
    write_le32(format + 8, rate * channels * bits / 8);
    write_le32(format + 12, (uint32_t)bits << 16 | channels * bits / 8u);
    buffer_free(&file);
    buffer_printf(&file, "RIFF....WAVE");
    add_chunk("fmt ", (ZilchBytes){format, sizeof format});
}

static Run convert(void)
{
    return ZILCH("makese", "se.dat", saved("in.wav", buffer_bytes(&file)));
}

static ZilchBytes effect(void)
{
    assert_quiet(convert());
    ZilchBytes dat = test_read("se.dat");
    return (ZilchBytes){dat.data + FIRST_SAMPLE_AT, dat.size - FIRST_SAMPLE_AT};
}

static ZilchBytes effect_of(uint16_t tag, uint16_t channels, uint16_t bits, ZilchBytes data)
{
    begin_wav(tag, channels, RATE, bits);
    add_chunk("data", data);
    return effect();
}

TEST(other_chunks_and_bytes_after_the_end_play_no_part)
{
    begin_wav(PCM, 1, RATE, 16);
    add_chunk("bext", BYTES(1, 2, 3));
    add_chunk("data", SAMPLES(-32768, 32767));
    add_chunk("smpl", BYTES(1));
    add_chunk("cue ", BYTES(0, 0, 0, 0));
    buffer_printf(&file, "TAG and what a tagger wrote");
    assert_bytes(effect(), SAMPLES(-32768, 32767));
}

TEST(a_file_written_to_a_pipe_is_read_to_its_end)
{
    static const uint32_t sizes[][2] = {{UINT32_MAX, UINT32_MAX}, {0x7FFFF024, 0x7FFFF000}, {36, 0}};
    begin_wav(PCM, 1, RATE, 16);
    add_chunk("data", SAMPLES(1, 2, 3));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        write_le32(file.data + 4, sizes[i][0]);
        write_le32(file.data + DATA_SIZE_AT, sizes[i][1]);
        assert_bytes(effect(), SAMPLES(1, 2, 3));
    }
}

TEST(other_depths_are_rounded_and_clamped)
{
    assert_bytes(effect_of(PCM, 1, 8, BYTES(0, 128, 255)), SAMPLES(-32768, 0, 32512));
    assert_bytes(effect_of(PCM, 1, 24, BYTES(0x7F, 1, 0, 0x81, 1, 0, 0xFF, 0xFF, 0x7F)),
                 SAMPLES(1, 2, 32767));
    assert_bytes(effect_of(PCM, 1, 32, BYTES(0, 0x70, 0xFE, 0xFF, 0, 0, 0, 0x80)), SAMPLES(-2, -32768));
    assert_bytes(effect_of(MU_LAW, 1, 8, BYTES(0xFF, 0x80)), SAMPLES(0, 32124));
    const float floats[] = {0.5f, 1, -3, NAN, INFINITY};
    assert_bytes(effect_of(FLOAT, 1, 32, (ZilchBytes){(const uint8_t *)floats, sizeof floats}),
                 SAMPLES(16384, 32767, -32768, 0, 32767));
    const double doubles[] = {-0.25, 1e300};
    assert_bytes(effect_of(FLOAT, 1, 64, (ZilchBytes){(const uint8_t *)doubles, sizeof doubles}),
                 SAMPLES(-8192, 32767));
}

TEST(channels_give_their_mean)
{
    assert_bytes(effect_of(PCM, 2, 16, SAMPLES(1000, 0, 32767, 32767, -50, 50)), SAMPLES(500, 32767, 0));
    assert_bytes(effect_of(PCM, 6, 16, SAMPLES(600, 0, 0, 0, 0, 60)), SAMPLES(110));
}

TEST(an_empty_sound_is_an_empty_effect)
{
    assert_int_equal(effect_of(PCM, 1, 16, (ZilchBytes){0}).size, 0);
    begin_wav(PCM, 2, 48000, 24);
    add_chunk("data", (ZilchBytes){0});
    assert_int_equal(effect().size, 0);
}

static double tone(double hertz, double sample, double rate)
{
    return 20000 * sin(2 * M_PI * hertz * sample / rate);
}

// Converts 40 ms of a tone, and returns how far its middle strays from the tone that is expected.
static double resampling_error(uint32_t rate, double hertz, double expected_hertz)
{
    Buffer data = {0};
    for (uint32_t i = 0; i < rate / 25; i++) {
        buffer_append_le16(&data, (uint16_t)lrint(tone(hertz, i, rate)));
    }
    begin_wav(PCM, 1, rate, 16);
    add_chunk("data", kept(data));
    ZilchBytes samples = effect();
    assert_int_equal(samples.size / 2, RATE / 25);
    double error = 0;
    for (int i = RATE / 100; i < 3 * RATE / 100; i++) {
        error = fmax(error, fabs((int16_t)read_le16(samples.data + 2 * i) - tone(expected_hertz, i, RATE)));
    }
    return error;
}

TEST(resampling_keeps_pitch_level_and_length_and_drops_what_cannot_be_held)
{
    static const uint32_t rates[] = {8000, 11025, 32000, 48000, 192000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        assert_true(resampling_error(rates[i], 1000, 1000) < 10);
    }
    assert_true(resampling_error(96000, 30000, 0) < 10);
}

TEST(damaged_and_foreign_files_are_refused)
{
    begin_wav(PCM, 1, RATE, 16);
    assert_refused(convert(), "no \"data\" chunk");
    add_chunk("data", SAMPLES(1, 2));
    write_le32(file.data + DATA_SIZE_AT, 2000000000);
    assert_refused(convert(), "in.wav: error: cannot read this WAV file: it is cut short");
    write_le32(file.data + DATA_SIZE_AT, 4);
    file.data[12] = 'F';
    assert_refused(convert(), "no \"fmt \" chunk");
    begin_wav(MP3, 1, RATE, 0);
    add_chunk("data", SAMPLES(1));
    assert_refused(convert(), "compressed");
    assert_refused(ZILCH("makese", "se.dat", saved("in.wav", BYTES('O', 'g', 'g', 'S'))), "an Ogg sound");
    assert_false(file_exists("se.dat"));
}

TEST(a_rate_that_would_swell_the_sound_is_refused)
{
    ZilchBytes data = {test_keep(memory_new(200000, 1)), 200000};
    begin_wav(PCM, 1, 1, 8);
    add_chunk("data", data);
    assert_refused(convert(), "sample rate is outside the limits");
    begin_wav(PCM, 1, 1000, 8);
    add_chunk("data", data);
    assert_refused(convert(), "it lasts 200 seconds");
}
