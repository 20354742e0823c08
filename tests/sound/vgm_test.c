// VGM files: headers, commands, loops and ends.
#include "tests/sound/hearing.h"

#define A_440 (SN_HERTZ / (32.0 * 254))

// An SN76489 that has begun a note, and no wait yet.
static Buffer vgm_with_a_note(void)
{
    Buffer file = vgm_header();
    vgm_append_write(&file, SN, 0x8E);
    vgm_append_write(&file, SN, 0x0F);
    vgm_append_write(&file, SN, 0x90);
    return file;
}

static void loop_here(Buffer *file)
{
    write_le32(file->data + VGM_LOOP_OFFSET_AT, (uint32_t)file->size - VGM_LOOP_OFFSET_AT);
}

static size_t length_with(const uint8_t *commands, size_t size)
{
    Buffer file = vgm_with_a_note();
    APPEND(&file, 0x61, 100, 0);
    buffer_append(&file, commands, size);
    ZilchMusic *music = new_player(kept(file));
    Audio audio = play_on(music, 3);
    assert_true(zilch_music_has_ended(music));
    return sounding_length(audio) - 100;
}

#define LENGTH_WITH(...) length_with((const uint8_t[]){__VA_ARGS__}, sizeof(const uint8_t[]){__VA_ARGS__})

TEST(each_wait_has_its_length_and_the_end_is_silence)
{
    assert_int_equal(LENGTH_WITH(0x61, 0x01, 0x02, 0x66), 513);
    assert_int_equal(LENGTH_WITH(0x62, 0x66), 735);
    assert_int_equal(LENGTH_WITH(0x63, 0x66), 882);
    assert_int_equal(LENGTH_WITH(0x70, 0x7F, 0x66), 17);
    assert_int_equal(LENGTH_WITH(0x80, 0x8F, 0x66), 15);
    assert_int_equal(LENGTH_WITH(0x61, 0, 0, 0x70, 0x66, 0x62), 1);
}

TEST(other_commands_are_skipped_whole)
{
    static const uint8_t ranges[][3] = {
        {0x30, 0x3F, 1}, {0x40, 0x4E, 2}, {0x4F, 0x4F, 1},  {0x51, 0x5F, 2}, {0x68, 0x68, 11},
        {0x90, 0x91, 4}, {0x92, 0x92, 5}, {0x93, 0x93, 10}, {0x94, 0x94, 1}, {0x95, 0x95, 4},
        {0xA0, 0xBF, 2}, {0xC0, 0xDF, 3}, {0xE0, 0xFF, 4},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        for (unsigned command = ranges[i][0]; command <= ranges[i][1]; command++) {
            uint8_t bytes[16];
            memset(bytes, 0x66, sizeof bytes);  // an operand that is taken for a command ends the song
            bytes[0] = (uint8_t)command;
            bytes[1 + ranges[i][2]] = 0x74;
            assert_int_equal(length_with(bytes, sizeof bytes), 5);
        }
    }
    assert_int_equal(LENGTH_WITH(0x67, 0x66, 0x00, 2, 0, 0, 0, 0x66, 0x66, 0x74, 0x66), 5);
}

TEST(damage_ends_the_song)
{
    assert_int_equal(LENGTH_WITH(0x74), 5);
    assert_int_equal(LENGTH_WITH(0x74, 0x61, 0x01), 5);
    assert_int_equal(LENGTH_WITH(0x74, 0x01, 0x74, 0x66), 5);
    assert_int_equal(LENGTH_WITH(0x74, 0x67, 0x66, 0xC2, 0xFF, 0xFF, 0xFF, 0x7F, 0x74, 0x66), 5);

    Buffer file = vgm_with_a_note();
    APPEND(&file, 0x62);
    loop_here(&file);
    APPEND(&file, 0x50, 0x90, 0x66);  // a loop with no wait
    assert_int_equal(sounding_length(play(kept(file), 3)), FRAME);
}

TEST(old_versions_and_short_headers_play)
{
    static const uint32_t versions[] = {0x100, 0x110, 0x150, 0x171};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        Buffer file = vgm_header();
        buffer_truncate(&file, 0x40);
        write_le32(file.data + 0x08, versions[i]);
        write_le32(file.data + 0x34, versions[i] < 0x150 ? 0 : 0x0C);
        for (int j = 0; j < 20; j++) {  // these lie where a longer header has the other chips' clocks
            vgm_append_write(&file, SN, 0x8E);
            APPEND(&file, 0x50, 0x0F, 0x50, 0x90, 0x62);
        }
        APPEND(&file, 0x66);
        assert_true(file.size < 256);
        ZilchMusic *music = new_player(kept(file));
        assert_int_equal(zilch_music_channels(music, (ZilchMusicChannel[ZILCH_MAX_MUSIC_CHANNELS]){0}), 4);
        assert_pitch(frames_of(play_on(music, 20), 5, 12), A_440);
    }
}

TEST(each_chip_runs_at_the_clock_in_the_header)
{
    static const struct {
        Voice voice;
        size_t clock_at;
        double divider;
    } chips[] = {
        {SN_TONE, SN_CLOCK_AT, 32 * 200},
        {AY_TONE, AY_CLOCK_AT, 16 * 200},
        {SCC_SAWTOOTH, SCC_CLOCK_AT, 16 * 201},
        {NES_PULSE, NES_CLOCK_AT, 16 * 201},
    };
    for (size_t i = 0; i < COUNT_OF(chips); i++) {
        for (uint32_t hertz = 1000000; hertz <= 4000000; hertz += 1500000) {
            Buffer file = tune_vgm(held_note(chips[i].voice, 200, 15), false);
            write_le32(file.data + chips[i].clock_at, hertz);
            assert_pitch(frames_of(play(kept(file), 20), 5, 12), hertz / chips[i].divider);
        }
    }
}

TEST(all_four_chips_mix_and_loop)
{
    Tune tune = {0};
    tune_note(&tune, NES_PULSE, 0, 299, 15);
    tune_note(&tune, SN_TONE, 0, 254, 15);
    tune_note(&tune, AY_TONE, 0, 200, 15);
    tune_note(&tune, SCC_SAWTOOTH, 0, 169, 15);
    tune_wait(&tune, 20);
    ZilchMusic *music = new_player(kept(tune_vgm(kept_tune(tune), true)));
    const Spectrum *spectrum = spectrum_of(frames_of(play_on(music, 95), 82, 12));
    assert_int_equal(zilch_music_loops(music), 4);
    static const double periods[] = {300, 254, 200, 170};
    for (size_t i = 0; i < COUNT_OF(periods); i++) {
        double hertz = CHIP_HERTZ / (16 * periods[i]);
        assert_true(band_level(spectrum, hertz - 15, hertz + 15) > 2000);
    }
}

TEST(writes_to_a_second_chip_are_ignored)
{
    Buffer plain = tune_vgm(held_note(AY_TONE, 254, 15), false), doubled = {0};
    buffer_append(&doubled, plain.data, plain.size - 121);
    APPEND(&doubled, 0xA0, 0x88, 0x00, 0xA0, 0x80, 0x10, 0x30, 0x90);
    buffer_append(&doubled, plain.data + plain.size - 121, 121);
    doubled.data[AY_CLOCK_AT + 3] |= 0x40;
    assert_string_equal(zilch_music_missing_chip(buffer_bytes(&doubled)), "second AY");
    Audio audio = play(kept(doubled), 20), wanted = play(kept(plain), 20);
    assert_true(loudness(audio) > 3000);
    assert_same_audio(audio, wanted);
}

// FamiStudio writes these when a project has several banks of samples.
TEST(dmc_samples_can_be_copied_in_from_a_bank)
{
    const Tune *tune = held_note(NES_SAMPLE, 15, 15);
    Buffer sample = {0}, file = vgm_header();
    append_dmc_sample(&sample);
    APPEND(&file, 0x67, 0x66, 0x07, 103, 0, 0, 0, 0x12, 0x34, 0x56);
    buffer_append(&file, sample.data, 100);
    APPEND(&file, 0x67, 0x66, 0x07);
    buffer_append_le32(&file, DMC_SAMPLE_SIZE - 100);
    buffer_append(&file, sample.data + 100, DMC_SAMPLE_SIZE - 100);
    APPEND(&file, 0x68, 0x66, 0x07, 3, 0, 0, 0x00, 0xC0, 0, 0x00, 0x40, 0);
    for (const uint8_t *entry = tune->data; entry[0]; entry += TUNE_ENTRY_SIZE) {
        vgm_append_write(&file, NES + entry[1], entry[2]);
    }
    APPEND(&file, 0x61, 0xFF, 0xFF, 0x66);
    buffer_free(&sample);
    Audio audio = play(kept(file), 30);
    assert_pitch(frames_of(audio, 15, 12), CHIP_HERTZ / (54.0 * 64));
    assert_same_audio(audio, play(as_vgm(tune), 30));
}

TEST(a_file_that_cannot_be_played_says_why)
{
    assert_int_equal(zilch_music_check(kept(vgm_header())), ZILCH_MUSIC_TRUNCATED);
    Buffer file = vgm_header();
    APPEND(&file, 0x62, 0x66);
    write_le32(file.data + 0x2C, 7670453);
    assert_int_equal(zilch_music_check(buffer_bytes(&file)), ZILCH_MUSIC_VGM_NO_CHIP);
    assert_string_equal(zilch_music_missing_chip(buffer_bytes(&file)), "YM2612");
    write_le32(file.data + SN_CLOCK_AT, 1000000000);
    assert_int_equal(zilch_music_check(buffer_bytes(&file)), ZILCH_MUSIC_VGM_CLOCK);
    assert_true(zilch_music_has_ended(new_player(kept(file))));
}
