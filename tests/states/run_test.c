// States and rewind as a run has them: files, frame numbers, recordings and the game's saves.
#include <zlib.h>

#include "base/file.h"
#include "players/common/session.h"
#include "tests/support/test.h"

enum { WAV_HEADER = 44, FRAME_BYTES = 2 * ZILCH_FRAME_SAMPLES };

#define HEADLESS(game, frames, ...) \
    ZILCH("run", game, "--headless", "--frames", test_format("%u", frames), __VA_ARGS__)

static void assert_same_files(const char *a, const char *b)
{
    ZilchBytes first = test_read(a), second = test_read(b);
    assert_int_equal(first.size, second.size);
    assert_true(memcmp(first.data, second.data, first.size) == 0);
}

static void run_whole(const char *game, unsigned frames)
{
    assert_succeeded(HEADLESS(game, frames, "--input", "pad.txt", "--frame-log", "whole.log", "--wav",
                              "whole.wav", "--save-state", "whole.state", "--record", "whole.txt"));
}

// Goes on from a state of frame `cut` to where run_whole ended.
static void check_rest(const char *game, const char *state, unsigned cut, unsigned end)
{
    assert_succeeded(HEADLESS(game, end - cut, "--load-state", state, "--input", "pad.txt", "--frame-log",
                              "rest.log", "--wav", "rest.wav", "--save-state", "rest.state", "--record",
                              "rest.txt"));
    assert_string_equal(test_read_text("rest.log"),
                        strstr(test_read_text("whole.log"), test_format("\n%u ", cut + 1)) + 1);
    ZilchBytes whole = test_read("whole.wav"), rest = test_read("rest.wav");
    assert_int_equal(rest.size, whole.size - cut * FRAME_BYTES);
    assert_int_equal(read_le32(rest.data + WAV_HEADER - 4), rest.size - WAV_HEADER);
    assert_true(memcmp(rest.data + WAV_HEADER, whole.data + WAV_HEADER + cut * FRAME_BYTES,
                       rest.size - WAV_HEADER) == 0);
    assert_same_files("rest.txt", "whole.txt");
    assert_same_files("rest.state", "whole.state");
}

static void check_cut(const char *game, unsigned cut, unsigned end)
{
    assert_succeeded(HEADLESS(game, cut, "--input", "pad.txt", "--save-state", "cut.state"));
    check_rest(game, "cut.state", cut, end);
}

TEST(a_run_with_every_kind_of_music_resumes_from_any_frame)
{
    const char *game = test_source_path("tests/data/cross/concert.pkg");
    test_write_text("pad.txt", "3 up\n200 a b\n201\n690 start select a b\n692 left\n");
    run_whole(game, 720);
    const unsigned cuts[] = {1, 103, 200, 241, 365, 480, 575, 670, 690, 719};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        check_cut(game, cuts[i], 720);
    }
}

// These files are never to be written again: they stand for the states that people have kept.
TEST(states_that_the_first_version_wrote_still_open)
{
    const char *game = test_source_path("tests/data/states/concert.pkg");
    test_write_text("pad.txt", "3 up\n200 a b\n201\n");
    run_whole(game, 720);
    const unsigned cuts[] = {103, 345, 575};  // within a VGS, an NSF and a VGM song, each with an effect
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        check_rest(game, test_source_path(test_format("tests/data/states/v1-concert-%u.state", cuts[i])),
                   cuts[i], 720);
    }

    game = test_source_path("tests/data/states/saving.pkg");
    test_write_text("pad.txt", "3 a\n4\n9 b\n10\n");
    run_whole(game, 12);
    check_rest(game, test_source_path("tests/data/states/v1-saving-6.state"), 6, 12);
}

TEST(battle_marine_resumes)
{
    const char *game = test_format("%s/battle-marine.pkg", test_outside_folder("ZILCH_GAMES"));
    test_write_text("pad.txt", test_read_text(test_source_path("bench/data/play.txt")));
    run_whole(game, 1600);
    check_cut(game, 1451, 1600);
}

// tests/data/states/saving.asm counts frames, and shows the count. A saves it, and B loads it.
static void write_saving_game(void)
{
    ZilchBytes package = test_read(test_source_path("tests/data/states/saving.pkg"));
    test_write("game.pkg", package.data, package.size);
}

TEST(a_state_holds_the_saves_that_were_in_memory)
{
    write_saving_game();
    test_write_text("pad.txt", "3 a\n4\n9 b\n10\n");
    run_whole("game.pkg", 12);
    check_cut("game.pkg", 6, 12);
}

TEST(a_state_never_changes_a_save_on_disk)
{
    write_saving_game();
    test_write_text("pad.txt", "3 a\n4\n9 b\n10\n");
    run_whole("game.pkg", 12);
    assert_succeeded(HEADLESS("game.pkg", 6, "--input", "pad.txt", "--save-state", "cut.state"));

    // Where there is no file, the game finds the state's save, and none is made.
    assert_succeeded(HEADLESS("game.pkg", 6, "--input", "pad.txt", "--load-state", "cut.state", "--save-dir",
                              "saves", "--frame-log", "rest.log"));
    assert_contains(test_read_text("whole.log"), test_read_text("rest.log"));
    assert_false(file_exists("saves/save.dat"));

    test_write_text("saves/save.dat", "Z");
    Run run = HEADLESS("game.pkg", 6, "--input", "pad.txt", "--load-state", "cut.state", "--save-dir",
                       "saves", "--frame-log", "rest.log", "--record", "rest.txt");
    assert_succeeded(run);
    assert_null(strstr(test_read_text("whole.log"), test_read_text("rest.log")));
    assert_string_equal(test_read_text("saves/save.dat"), "Z");
    assert_contains(run.err, "replays only from that same save");
}

TEST(a_state_takes_the_folders_saves_to_another_machine)
{
    write_saving_game();
    test_write_text("saves/save.dat", "Z");
    test_write_text("pad.txt", "9 b\n10\n");
    Run whole = HEADLESS("game.pkg", 12, "--input", "pad.txt", "--save-dir", "saves", "--frame-log", "-");
    assert_succeeded(HEADLESS("game.pkg", 6, "--save-dir", "saves", "--save-state", "cut.state"));
    Run rest = HEADLESS("game.pkg", 6, "--input", "pad.txt", "--load-state", "cut.state", "--frame-log", "-");
    assert_succeeded(rest);
    assert_string_equal(strstr(whole.out, "\n7 ") + 1, rest.out);
}

static void assert_state_refused(const char *game, const char *state, const char *cause)
{
    test_write_text("old.log", "as it was");
    Run run = HEADLESS(game, 1, "--load-state", state, "--frame-log", "old.log", "--save-state", "new.state");
    assert_refused(run, cause);
    assert_contains(run.err, state);
    assert_string_equal(test_read_text("old.log"), "as it was");
    assert_false(file_exists("new.state"));
}

TEST(a_bad_state_is_refused_by_name_and_nothing_is_written)
{
    write_saving_game();
    assert_succeeded(HEADLESS("game.pkg", 6, "--save-state", "good.state"));
    ZilchBytes good = test_read("good.state");
    assert_state_refused(test_source_path("tests/data/probes/dma.pkg"), "good.state", "another game");
    assert_state_refused("game.pkg", "missing.state", "No such file");
    test_write_text("notes.txt", "This is something else.");
    assert_state_refused("game.pkg", "notes.txt", "not a Zilch state");
    const size_t sizes[] = {0, 12, good.size - 1, good.size + 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        test_write("bad.state", good.data, sizes[i]);
        assert_state_refused("game.pkg", "bad.state", sizes[i] < good.size ? "truncated" : "damaged");
    }
    assert_refused(HEADLESS("game.pkg", 1, "--save-state", "game.pkg"), "game.pkg");
}

TEST(a_run_carries_on_in_one_file)
{
    write_saving_game();
    assert_succeeded(HEADLESS("game.pkg", 6, "--save-state", "whole.state"));
    assert_succeeded(HEADLESS("game.pkg", 2, "--save-state", "my.state"));
    assert_succeeded(HEADLESS("game.pkg", 4, "--load-state", "my.state", "--save-state", "./my.state"));
    assert_refused(HEADLESS("game.pkg", 1, "--load-state", "my.state", "--record", "my.state"), "an input");
    assert_same_files("my.state", "whole.state");
}

TEST(an_output_replaces_only_its_own_kind_of_source)
{
    write_saving_game();
    const char *const slips[][3] = {{"run", "--save-state", "main.c"}, {"run", "--screenshot", "hero.ase"},
                                    {"run", "--wav", "hero.png"},      {"run", "--record", "jump.wav"},
                                    {"profile", "-o", "main.asm"},     {"profile", "--flame", "map.csv"}};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        test_write_text(slips[i][2], "work");
        assert_refused(
            ZILCH(slips[i][0], "game.pkg", "--headless", "--frames", "1", slips[i][1], slips[i][2]),
            "would be overwritten");
        assert_string_equal(test_read_text(slips[i][2]), "work");
    }
    assert_succeeded(HEADLESS("game.pkg", 1, "--screenshot", "hero.png", "--wav", "jump.wav"));
    assert_succeeded(ZILCH("profile", "game.pkg", "--frames", "1", "--frame-times", "map.csv"));
}

static Session *open_session(SessionOptions options, Diagnostics *diag)
{
    options.game = "game.pkg";
    Session *session = session_open(&options, diag);
    assert_non_null(session);
    session_allow_rewind(session);
    return session;
}

static void play(Session *session, unsigned frames, uint8_t buttons)
{
    while (frames-- > 0) {
        session_run_frame(session, buttons);
    }
}

static Buffer state_of(Session *session)
{
    Buffer file = {0};
    session_save_state(session, &file);
    test_keep(file.data);
    return file;
}

TEST(any_damage_to_a_file_is_refused_and_changes_nothing)
{
    write_saving_game();
    Diagnostics diag = {0};
    Session *session = open_session((SessionOptions){0}, &diag);
    play(session, 2, ZILCH_BUTTON_A);
    Buffer early = state_of(session);
    play(session, 2, 0);
    Buffer before = state_of(session);
    for (size_t at = 0; at < early.size; at += at < 64 || at > early.size - 100 ? 1 : 61) {
        early.data[at] ^= 1 << at % 8;
        assert_int_not_equal(session_load_state(session, buffer_bytes(&early)), ZILCH_STATE_OK);
        early.data[at] ^= 1 << at % 8;
    }
    assert_memory_equal(state_of(session).data, before.data, before.size);
    assert_true(session_rewind(session));
    assert_true(session_close(session, false));
}

// Changes a byte of a file's content, counted from its end, and packs it again as docs/states.md says.
static ZilchBytes repacked(Buffer file, size_t from_end, uint8_t value)
{
    enum { HEADER = 24 };
    uLongf size = read_le32(file.data + 20), packed = compressBound(size);
    uint8_t *content = test_keep(memory_new(size, 1)), *bytes = test_keep(memory_new(HEADER + packed, 1));
    assert_int_equal(uncompress(content, &size, file.data + HEADER, file.size - HEADER), Z_OK);
    content[size - from_end] = value;
    assert_int_equal(compress2(bytes + HEADER, &packed, content, size, 1), Z_OK);
    memcpy(bytes, file.data, HEADER);
    write_le32(bytes + 16, packed);
    write_le32(bytes + 12, test_crc32(bytes + 16, HEADER - 16 + packed));
    return (ZilchBytes){bytes, HEADER + packed};
}

TEST(a_files_sections_are_checked_and_unknown_ones_passed_over)
{
    write_saving_game();
    Diagnostics diag = {0};
    Session *session = open_session((SessionOptions){0}, &diag);
    play(session, 2, ZILCH_BUTTON_UP);
    Buffer file = state_of(session);  // it ends with a pad section of one change
    enum { FRAME = 5, LENGTH = FRAME + 4, VERSION = LENGTH + 4, TAG = VERSION + 4 };
    assert_int_equal(session_load_state(session, repacked(file, FRAME, 3)), ZILCH_STATE_DAMAGED);
    assert_int_equal(session_load_state(session, repacked(file, LENGTH, 6)), ZILCH_STATE_DAMAGED);
    assert_int_equal(session_load_state(session, repacked(file, VERSION, 2)), ZILCH_STATE_TOO_NEW);
    assert_int_equal(session_load_state(session, repacked(file, TAG, 'M')), ZILCH_STATE_OK);

    // A console's state alone opens too.
    size_t size = zilch_console_state_size(session_machine(session).console);
    uint8_t *bare = test_keep(memory_new(size, 1));
    zilch_console_write_state(session_machine(session).console, bare);
    assert_int_equal(session_load_state(session, (ZilchBytes){bare, size}), ZILCH_STATE_OK);
    assert_int_equal(session_frame(session), 0);
    assert_true(session_close(session, false));
}

TEST(a_recording_keeps_only_the_way_that_was_taken)
{
    write_saving_game();
    Diagnostics diag = {0};
    Session *session = open_session(
        (SessionOptions){.record = "pad.txt", .save_state = "played.state", .wav = "played.wav"}, &diag);
    assert_false(session_rewind(session));
    play(session, 5, ZILCH_BUTTON_UP);
    Buffer fifth = state_of(session);
    play(session, 5, ZILCH_BUTTON_DOWN);
    assert_int_equal(session_load_state(session, buffer_bytes(&fifth)), ZILCH_STATE_OK);
    assert_false(session_rewind(session));
    play(session, 3, ZILCH_BUTTON_LEFT);
    play(session, 3, ZILCH_BUTTON_START);
    for (int i = 0; i < 4; i++) {
        assert_true(session_rewind(session));
    }
    play(session, 2, ZILCH_BUTTON_RIGHT);
    assert_true(session_close(session, true));
    assert_int_equal(diag.warnings, 0);
    assert_string_equal(test_read_text("pad.txt"), "1 up\n6 left\n8 right\n# 9 frames\n");
    assert_int_equal(read_le32(test_read("played.wav").data + WAV_HEADER - 4), 18 * FRAME_BYTES);
    run_whole("game.pkg", 9);
    assert_same_files("played.state", "whole.state");
}

TEST(a_save_outlives_a_rewind_and_the_recording_warns_of_it)
{
    write_saving_game();
    Diagnostics diag = {0};
    Session *session = open_session(
        (SessionOptions){.saves = SAVES_IN_FOLDER, .save_folder = "saves", .record = "pad.txt"}, &diag);
    play(session, 8, ZILCH_BUTTON_A);
    while (session_rewind(session)) {
    }
    assert_int_equal(session_frame(session), 0);
    assert_string_equal(test_read_text("saves/save.dat"), "\x08");
    play(session, 1, ZILCH_BUTTON_B);
    assert_true(session_close(session, true));
    assert_contains(buffer_text(&diag.text), "replays only from that same save");
    diag_free(&diag);
}
