// Whole songs, against the original's figures. ZILCH_SONGS names a folder of published repositories, each at
// OWNER/NAME.
#include <stdio.h>

#include "tests/sound/hearing.h"

static void check_song(const char *path, const char *bgm_crc, const char *pcm_crc)
{
    Run run = ZILCH("vgsmml", path, "song.bgm");
    if (strcmp(bgm_crc, "error") == 0) {
        assert_refused(run, "error");
        return;
    }
    assert_succeeded(run);
    ZilchBytes bgm = test_read("song.bgm");
    Audio audio = play(bgm, 600);
    assert_string_equal(test_format("%s %08x %08x", path, test_crc32(bgm.data, bgm.size),
                                    test_crc32(audio.samples, 2 * audio.count)),
                        test_format("%s %s %s", path, bgm_crc, pcm_crc));
}

// Takes the next row of a table, and returns how many cells it has.
static size_t take_row(Span *table, const char *cells[5])
{
    Span line, cell;
    size_t count = 0;
    while (!count && span_take_line(table, &line)) {
        for (line = span_before(line, '#'); count < 5 && span_take_word(&line, "\t", &cell);) {
            cells[count++] = test_format("%.*s", SPAN_ARGS(cell));
        }
    }
    return count;
}

TEST(our_songs_have_the_bytes_and_samples_that_the_original_gives)
{
    Span table = span_of(test_read_text(test_source_path("tests/data/music/expected.tsv")));
    const char *cells[5];
    size_t songs = 0;
    for (take_row(&table, cells); take_row(&table, cells) == 3; songs++) {
        check_song(test_source_path(test_format("tests/data/music/%s", cells[0])), cells[1], cells[2]);
    }
    assert_int_equal(songs, 3);
}

TEST(a_song_of_91_bytes_is_the_originals)
{
    test_write_text("song.mml", "Ch0 t150 c8 | r8\nCh1 v6 @2 %50 e4\n");
    check_song("song.mml", "d99bc1de", "00b55cd5");
}

TEST(published_songs_have_the_bytes_and_samples_that_the_original_gives)
{
    const char *folder = test_outside_folder("ZILCH_SONGS"), *cells[5];
    Span table = span_of(test_read_text(test_shared_path("reference/music.tsv")));
    size_t songs = 0;
    for (take_row(&table, cells); take_row(&table, cells) == 5; songs++) {
        check_song(test_format("%s/%s/%s", folder, cells[0], cells[2]), cells[3], cells[4]);
    }
    print_message("%zu songs\n", songs);
    assert_true(songs > 0);
}

TEST(published_nsf_and_vgm_files_are_as_loud_as_in_the_original)
{
    static const struct {
        const char *path;
        double loudness;
        size_t muted_clock_at;
    } examples[] = {
        {"03_sound/song4.nsf", 6202, 0},
        {"15_vgm-asm/bgm_nes.vgm", 6209, 0},
        {"15_vgm-asm/bgm_dcsg.vgm", 2780, 0},  // without the hiss of the original's noise channel
        {"15_vgm-asm/bgm_psg.vgm", 2982, 0},
        {"15_vgm-asm/bgm_scc.vgm", 3858, 0},
        {"15_vgm-asm/bgm_scc.vgm", 1399, SCC_CLOCK_AT},
        {"15_vgm-asm/bgm_scc.vgm", 3577, AY_CLOCK_AT},
    };
    const char *folder = test_outside_folder("ZILCH_SONGS");
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        ZilchBytes bytes =
            test_read(test_format("%s/suzukiplan/vgszero/example/%s", folder, examples[i].path));
        Buffer file = {0};
        buffer_append(&file, bytes.data, bytes.size);
        if (examples[i].muted_clock_at) {
            write_le32(file.data + examples[i].muted_clock_at, 0);
        }
        double excess = decibels(loudness(play(kept(file), 1800)) / examples[i].loudness);
        print_message("%s: %+.2f dB\n", examples[i].path, excess);
        assert_near(excess, 0, 1.5);
    }
}
