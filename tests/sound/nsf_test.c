// NSF files: headers, banks, INIT and PLAY.
#include "tests/sound/hearing.h"

enum { NTSC = 1789773, PAL = 1662607, RTS = 0x60 };
enum {
    FIRST_SONG_AT = 0x07,
    LOAD_AT = 0x08,
    INIT_AT = 0x0A,
    BANKS_AT = 0x70,
    REGION_AT = 0x7A,
    CHIPS_AT = 0x7B
};

// Code that starts a pulse whose period is in A.
static void append_note(Buffer *file)
{
    APPEND(file, 0x8D, 0x02, 0x40, 0xA9, 0xBF, 0x8D, 0x00, 0x40, 0xA9, 0, 0x8D, 0x03, 0x40);
}

static double period_heard(Buffer file, double clock)
{
    return clock / (16 * pitch_of(frames_of(play(kept(file), 20), 8, 12))) - 1;
}

TEST(init_gets_the_starting_song_and_the_region)
{
    for (uint8_t region = 0; region < 4; region++) {
        Buffer file = nsf_header(0x8000 + 19);
        APPEND(&file, 0x86, 0, 0x18, 0x65, 0, 0xEA);  // a += x
        append_note(&file);
        APPEND(&file, RTS);
        file.data[FIRST_SONG_AT] = 101;
        file.data[REGION_AT] = region;
        assert_near(period_heard(file, region & 1 ? PAL : NTSC), 100 + (region & 1), 0.1);
    }
}

// PLAY flips the DMC's level, and this counts the steps.
static size_t calls_in_two_seconds(uint16_t microseconds, bool pal)
{
    Buffer file = nsf_header(0x8001);
    APPEND(&file, RTS, 0xA5, 0, 0x49, 0x40, 0x85, 0, 0x8D, 0x11, 0x40, RTS);
    file.data[REGION_AT] = pal;
    write_le16(file.data + NSF_RATE_AT, pal ? 1234 : microseconds);
    write_le16(file.data + 0x78, pal ? microseconds : 1234);
    Audio audio = play(kept(file), 120);
    size_t steps = 0;
    for (size_t i = 4; i < audio.count; i++) {
        if (abs(audio.samples[i] - audio.samples[i - 4]) > 8000) {
            steps++;
            i += 20;
        }
    }
    return steps;
}

TEST(play_runs_at_the_headers_rate_or_the_televisions)
{
    assert_int_equal(calls_in_two_seconds(0, false), 120);
    assert_int_equal(calls_in_two_seconds(0, true), 100);
    assert_int_equal(calls_in_two_seconds(4000, false), 500);
    assert_int_equal(calls_in_two_seconds(40000, true), 50);
}

TEST(banks_are_loaded_and_switched)
{
    for (uint8_t bank = 1; bank <= 3; bank++) {
        enum { PADDING = 0x123 };
        Buffer file = nsf_header(0xF000 + PADDING + 25);
        APPEND(&file, 0xAD, 0x00, 0x90, 0xA2, bank, 0x8E, 0xF9, 0x5F, 0x18, 0x6D, 0x00,
               0x90);  // before + after
        append_note(&file);
        APPEND(&file, RTS);
        buffer_fill(&file, 0, NSF_CODE_AT + 0x1000 - PADDING - file.size);
        buffer_fill(&file, 40, 0x1000);
        APPEND(&file, 70);  // the file ends within bank 2, and bank 3 is empty
        write_le16(file.data + LOAD_AT, 0x8000 + PADDING);
        write_le16(file.data + INIT_AT, 0xF000 + PADDING);
        file.data[BANKS_AT + 1] = 2;
        assert_near(period_heard(file, NTSC), bank == 1 ? 110 : bank == 2 ? 140 : 70, 0.1);
    }
}

TEST(work_ram_holds_what_is_written_and_rom_does_not)
{
    Buffer file = nsf_header(0x8000 + 27);
    APPEND(&file, 0xA9, 20, 0x8D, 0xFF, 0x7F, 0x8D, 0x00, 0x80);  // store 20 in each
    APPEND(&file, 0xAD, 0x00, 0x80, 0x6D, 0xFF, 0x7F);            // and add them
    append_note(&file);
    APPEND(&file, RTS);
    assert_near(period_heard(file, NTSC), 0xA9 + 20, 0.1);
}

TEST(an_init_that_never_returns_gives_way_to_play)
{
    Buffer file = nsf_header(0x8003);
    APPEND(&file, 0x4C, 0x00, 0x80, 0xA9, 200);
    append_note(&file);
    APPEND(&file, 0x4C, 0x12, 0x80);  // nor does PLAY return
    assert_near(period_heard(file, NTSC), 200, 0.1);
}

TEST(a_jammed_processor_ends_the_song)
{
    Buffer file = nsf_header(0x8010);
    APPEND(&file, 0xA9, 200);
    append_note(&file);
    APPEND(&file, RTS, 0xE6, 0, 0xA5, 0, 0xC9, 5, 0xD0, 1, 0x02, RTS);  // at the fifth call
    ZilchMusic *music = new_player(kept(file));
    assert_int_equal((sounding_length(play_on(music, 10)) + FRAME - 1) / FRAME, 5);
    assert_true(zilch_music_has_ended(music));
}

TEST(only_vrc6_may_be_asked_for)
{
    for (unsigned bit = 0; bit < 8; bit++) {
        Buffer file = nsf_header(0x8000);
        APPEND(&file, RTS);
        file.data[CHIPS_AT] = (uint8_t)(1 << bit);
        assert_int_equal(zilch_music_check(kept(file)), bit ? ZILCH_MUSIC_NSF_EXPANSION : ZILCH_MUSIC_OK);
    }
}

TEST(famistudios_epsm_is_named)
{
    Buffer file = nsf_header(0x8000);
    APPEND(&file, RTS);
    file.data[CHIPS_AT] = 0x80;
    const char *chip = zilch_music_missing_chip(kept(file));
    assert_non_null(chip);
    assert_string_equal(chip, "EPSM");
}

TEST(a_song_starts_the_same_whatever_the_memory_held)
{
    ZilchBytes nsf = as_nsf(kept_tune(tune_song(1 << NES_TRIANGLE_WAVE | 1 << NES_NOISE_WAVE)));
    void *dirty = memset(test_keep(memory_new(1, zilch_music_size())), 0xA5, zilch_music_size());
    Audio audio = play(nsf, 30);
    assert_true(loudness(audio) > 3000);
    assert_same_audio(play_on(zilch_music_init(dirty, nsf), 30), audio);
}
