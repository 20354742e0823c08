// Whole games against their frame logs. tests/cross holds the fast paths to the probes' logs.
#include <glob.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/support/test.h"

// Compares the first `frames` frames, or all that the log has.
static void check_log(const char *game, const char *log, unsigned frames, const char *option,
                      const char *value)
{
    Span rest = span_of(test_read_text(log)), line;
    const char *expected = rest.start;
    unsigned count = 0;
    while (count < frames && span_take_line(&rest, &line)) {
        count++;
    }
    Run run = ZILCH("run", game, "--headless", "--frames", test_format("%u", count), "--frame-log", "-",
                    option, value);
    assert_succeeded(run);
    size_t size = (size_t)(rest.start - expected), same = 0;
    unsigned frame = 1;
    for (; same < size && run.out[same] == expected[same]; same++) {
        frame += expected[same] == '\n';
    }
    if (same != size || run.out_size != size) {
        fail_msg("%s differs at frame %u", game, frame);
    }
}

TEST(the_plain_path_gives_the_probes_frames)
{
#ifdef __SANITIZE_ADDRESS__
    enum { FRAMES = 12 };  // a pixel at a time is slow under the sanitizers
#else
    enum { FRAMES = 150 };
#endif
    glob_t found;
    assert_int_equal(chdir(test_source_path("tests/data/probes")), 0);
    assert_int_equal(glob("*.pkg", 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 20);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *game = found.gl_pathv[i];
        const char *log = test_format("%.*s.frames", (int)(path_extension(game) - game), game);
        check_log(game, log, FRAMES, "--path", "plain");
    }
    globfree(&found);
}

TEST(the_compute_benchmark_gives_its_frames)
{
    check_log(test_source_path("bench/data/compute.pkg"), test_source_path("bench/data/compute.frames"),
              UINT32_MAX, NULL, NULL);
}

TEST(the_published_games_give_their_frames)
{
    const char *folder = test_outside_folder("ZILCH_GAMES"), *script = test_shared_path("reference/play.txt");
    Span rest = span_of(test_read_text(test_shared_path("reference/games.tsv"))), row;
    unsigned games = 0;
    for (span_take_line(&rest, &row); span_take_line(&rest, &row); games++) {
        Span name = span_before(row, '\t');
        check_log(test_format("%s/%.*s.pkg", folder, SPAN_ARGS(name)),
                  test_shared_path(test_format("reference/frames/%.*s.frames", SPAN_ARGS(name))), UINT32_MAX,
                  "--input", script);
    }
    assert_true(games >= 33);
}
