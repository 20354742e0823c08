// Writing files whole or not at all.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/wav_output.h"
#include "tests/support/folders.h"
#include "tests/support/hardships.h"
#include "tests/support/test.h"

static const ZilchBytes new_text = {(const uint8_t *)"new text", 8};

// The messages, which are none exactly if it succeeds.
static const char *try_writing(const char *path)
{
    Diagnostics diag = {0};
    bool ok = file_write(path, new_text, &diag);
    assert_int_equal(diag.errors, !ok);
    test_keep(diag.text.data);
    return buffer_text(&diag.text);
}

TEST(the_old_file_stands_until_the_commit)
{
    test_write_text("file", "old");
    for (int commits = 0; commits < 2; commits++) {
        Output output;
        Diagnostics diag = {0};
        assert_true(output_open(&output, "file", &diag));
        output_write(&output, "new", 3);
        assert_true(output_flush(&output, &diag));
        assert_string_equal(test_read_text("file"), "old");
        assert_true(!commits || output_commit(&output, &diag));
        output_discard(&output);
        assert_string_equal(test_read_text("file"), commits ? "new" : "old");
        assert_int_equal(test_count_entries("."), 1);
    }
}

TEST(a_link_and_the_files_permissions_are_kept)
{
    test_write_text("folder/file", "old");
    assert_int_equal(chmod("folder/file", 0600) | symlink("folder/file", "link"), 0);
    assert_string_equal(try_writing("link"), "");
    assert_string_equal(test_read_text("folder/file"), "new text");
    struct stat status;
    assert_true(stat("folder/file", &status) == 0 && (status.st_mode & 0777) == 0600);
}

TEST(a_pipe_is_written_in_place)
{
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_string_equal(try_writing("pipe"), "");
    char received[20];
    assert_int_equal(read(reader, received, sizeof received), new_text.size);
    close(reader);
}

TEST(a_failure_gives_its_cause_and_leaves_the_old_file)
{
    test_obey_permissions();
    test_write_text("file", "old");
    test_limit_file_size(5);
    const char *messages = try_writing("file");
    test_limit_file_size(SIZE_MAX);
    assert_contains(messages, "file: error: cannot write the file: File too large");
    assert_int_equal(chmod("file", 0444), 0);
    assert_contains(try_writing("file"), "Permission denied");
    assert_contains(try_writing("none/file"), "make its folder first");
    assert_contains(try_writing("."), "Is a directory");
    assert_string_equal(test_read_text("file"), "old");
    assert_int_equal(test_count_entries("."), 1);
}

TEST(a_sweep_takes_only_what_ended_programs_left)
{
    pid_t ended = test_start(WORDS("true"));
    test_finish(ended);
    const char *stale = test_format(".zilch-part-%d-0", (int)ended);
    test_write_text(stale, "");
    test_write_text(".zilch-part-notes", "");
    Output output;
    assert_true(output_open(&output, "file", &(Diagnostics){0}));
    output_sweep(".");
    assert_true(output_commit(&output, &(Diagnostics){0}));
    assert_false(file_exists(stale));
    assert_true(file_exists(".zilch-part-notes"));
}

TEST(a_wav_that_ends_early_gets_its_true_length)
{
    static const int16_t samples[1000] = {[999] = -2};
    Output output;
    assert_true(output_open(&output, "sound.wav", &(Diagnostics){0}));
    wav_write_header(&output, WAV_MAX_SAMPLES);
    wav_write_samples(&output, samples, COUNT_OF(samples));
    wav_rewrite_header(&output, COUNT_OF(samples));
    assert_true(output_commit(&output, &(Diagnostics){0}));
    ZilchBytes wav = test_read("sound.wav");
    assert_int_equal(wav.size, 2044);
    assert_int_equal(read_le32(wav.data + 4), 2036);
    assert_int_equal(read_le32(wav.data + 40), 2000);
    assert_int_equal(read_le16(wav.data + 2042), 0xFFFE);
}
