// Where saves go, and what they survive: docs/saves.md.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "core/console/hardware.h"
#include "players/common/saves.h"
#include "players/common/session.h"
#include "tests/support/folders.h"
#include "tests/support/games.h"
#include "tests/support/hardships.h"

enum { SAVE_SIZE = 0x3000 };

// Loads, adds 1 to the first byte, fills the save with that, and saves.
#define COUNT_AND_SAVE                                                                         \
    LD_BC(0xC000), LD_HL(SAVE_SIZE), IN_A(PORT_SAVE), LOAD_A(0xC000), INC_A, OUT_A(PORT_FILL), \
        OUT_A(PORT_SAVE)

// A game that counts its runs, and logs 1 if it could save and 0 if not.
static void write_counter(const char *path)
{
    test_write_game(path, CODE(COUNT_AND_SAVE, ADD_A('1'), OUT_A(PORT_LOG), HALT));
}

typedef struct Played {
    bool ok;
    const char *messages, *notice;
} Played;

// Plays for a frame, with saves placed as in a window.
static Played play(const char *game)
{
    Diagnostics diag = {0};
    Session *session = session_open(&(SessionOptions){.game = game, .saves = SAVES_BESIDE_GAME}, &diag);
    assert_non_null(session);
    session_run_frame(session, 0);
    const char *notice = session_take_notice(session);
    Played played = {.notice = notice ? test_format("%s", notice) : NULL};
    assert_null(session_take_notice(session));
    played.ok = session_close(session, true);
    played.messages = test_keep(diag.text.data);
    return played;
}

// The count in a save, which must be whole.
static uint8_t count_in(const char *path)
{
    ZilchBytes save = test_read(path);
    assert_int_equal(save.size, SAVE_SIZE);
    assert_memory_equal(save.data, save.data + 1, SAVE_SIZE - 1);
    return save.data[0];
}

// Plays in a read-only place, and returns the save that the person was told of.
static const char *play_read_only(const char *game)
{
    Played played = play(game);
    assert_true(played.ok);
    assert_contains(played.messages,
                    test_format("read-only, so its saves go to %s/zilch/saves/", getenv("XDG_DATA_HOME")));
    return test_format("%.*s/save.dat", SPAN_ARGS(span_before(span_of(strchr(played.messages, '/')), '\n')));
}

TEST(saves_lie_beside_the_package_and_move_with_it)
{
    write_counter("my games/v1.2.pkg");
    assert_string_equal(play("my games/v1.2.pkg").messages, "zilch: log: 1\n");
    assert_int_equal(rename("my games", "moved"), 0);
    write_counter("moved/v1.2.pkg");
    assert_true(play("moved/v1.2.pkg").ok);
    assert_int_equal(count_in("moved/v1.2.saves/save.dat"), 2);
    assert_int_equal(test_count_entries("moved/v1.2.saves"), 1);
}

TEST(a_game_that_never_saves_leaves_nothing)
{
    test_write_game("game.pkg", CODE(IN_A(PORT_SAVE), OUT_A(PORT_LOG), HALT));
    assert_true(play("game.pkg").ok);
    assert_int_equal(test_count_entries("."), 1);
}

TEST(two_games_never_share_saves)
{
    test_obey_permissions();
    const char *const games[] = {"a/game.pkg", "a/other.pkg", "a/game.old", "b/game.pkg"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        write_counter(games[i]);
    }
    assert_int_equal(chmod("a", 0555) | chmod("b", 0555), 0);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        assert_int_equal(count_in(play_read_only(games[i])), 1);
    }
    assert_int_equal(chmod("a", 0755) | chmod("b", 0755), 0);
    const char *const folders[] = {"a/game.saves", "a/other.saves", "a/game.old.saves", "b/game.saves"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        assert_true(play(games[i]).ok);
        assert_int_equal(count_in(test_format("%s/save.dat", folders[i])), 2);
    }
}

TEST(the_originals_saves_are_copied_in_once_and_left_as_they_are)
{
    write_counter("game.pkg");
    test_write_text("save.dat", "\50");
    test_write_text("SAVE255.DAT", "from a card");
    test_write_text("save256.dat", "no save");
    assert_true(folder_make("save001.dat"));
    assert_contains(play("game.pkg").messages, "copied to game.saves");
    assert_int_equal(count_in("game.saves/save.dat"), 41);
    assert_string_equal(test_read_text("game.saves/save255.dat"), "from a card");
    assert_int_equal(test_count_entries("game.saves"), 2);
    assert_string_equal(test_read_text("save.dat"), "\50");

    assert_int_equal(remove("game.saves/save.dat"), 0);
    assert_true(play("game.pkg").ok);
    assert_int_equal(count_in("game.saves/save.dat"), 1);
}

TEST(an_import_that_fails_is_tried_again)
{
    static uint8_t bank[ZILCH_BANK_SIZE];
    write_counter("game.pkg");
    test_write_text("save.dat", "\50");
    test_write("save001.dat", bank, sizeof bank);
    test_limit_file_size(4096);
    Played played = play("game.pkg");
    test_end_hardships();
    assert_false(played.ok || file_exists("game.saves"));
    assert_true(play("game.pkg").ok);
    assert_int_equal(count_in("game.saves/save.dat"), 41);
    assert_int_equal(test_read("game.saves/save001.dat").size, sizeof bank);
}

TEST(a_read_only_place_starts_from_the_originals_saves)
{
    test_obey_permissions();
    write_counter("disc/game.pkg");
    test_write_text("disc/save.dat", "\50");
    assert_int_equal(chmod("disc", 0555), 0);
    assert_int_equal(count_in(play_read_only("disc/game.pkg")), 41);
    assert_int_equal(count_in(play_read_only("./disc/../disc/game.pkg")), 42);
}

TEST(progress_follows_a_place_that_is_sometimes_read_only_whatever_its_clock)
{
    test_obey_permissions();
    write_counter("card/game.pkg");
    assert_true(play("card/game.pkg").ok);
    const char *save = "card/game.saves/save.dat";
    for (unsigned count = 1; count < 7; count += 3) {
        struct timespec tomorrow[2] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = time(NULL) + 86400}};
        assert_int_equal(utimensat(AT_FDCWD, save, tomorrow, 0) | chmod("card/game.saves", 0555), 0);
        assert_int_equal(count_in(play_read_only("card/game.pkg")), count + 1);
        assert_int_equal(count_in(play_read_only("card/game.pkg")), count + 2);
        assert_int_equal(count_in(save), count);

        assert_int_equal(chmod("card/game.saves", 0755), 0);
        assert_contains(play("card/game.pkg").messages, "moved back to card/game.saves");
        assert_int_equal(count_in(save), count + 3);
        assert_int_equal(count_in("card/game.saves/save.dat.old"), count);
        assert_int_equal(test_count_entries("data/zilch/saves"), 0);
    }
}

TEST(a_full_disk_keeps_the_old_save_and_tells_game_and_person)
{
    write_counter("game.pkg");
    assert_true(play("game.pkg").ok);
    for (size_t room = 0; room < SAVE_SIZE; room += SAVE_SIZE / 3 - 1) {
        test_limit_file_size(room);
        Played played = play("game.pkg");
        test_end_hardships();
        assert_false(played.ok);
        assert_contains(played.notice, "could not be saved: File too large (game.saves/save.dat)");
        assert_contains(played.messages, "game.saves/save.dat: error: cannot write the file");
        assert_contains(played.messages, "log: 0\n");
        assert_int_equal(count_in("game.saves/save.dat"), 1);
        assert_int_equal(test_count_entries("game.saves"), 1);
    }
}

TEST(a_save_that_cannot_be_read_is_reported)
{
    test_obey_permissions();
    write_counter("game.pkg");
    assert_true(play("game.pkg").ok);
    assert_int_equal(chmod("game.saves/save.dat", 0), 0);
    assert_contains(play("game.pkg").messages, "save.dat: error: cannot read the file");
    assert_int_equal(chmod("game.saves/save.dat", 0600), 0);
    assert_int_equal(count_in("game.saves/save.dat"), 1);
}

static void end_frames(Saves *saves, unsigned count)
{
    while (count-- > 0) {
        saves_end_frame(saves);
    }
}

TEST(a_failure_is_reported_once_and_saving_recovers)
{
    Diagnostics diag = {0};
    Saves saves = {.diag = &diag, .folder = save_folder_named("saves")};
    assert_true(saves_store(&saves, 7, CODE(1)));
    test_limit_file_size(1);
    unsigned kept = 0;
    for (int i = 0; i < 100; i++) {
        kept += saves_store(&saves, 7, CODE(2, 2));
    }
    end_frames(&saves, 6);
    test_end_hardships();
    assert_int_equal(kept, 0);
    assert_int_equal(diag.errors, 1);
    ZilchBytes content;
    assert_true(saves_load(&saves, 7, &content) && content.size == 1);
    assert_true(saves_store(&saves, 7, CODE(3)));
    assert_true(saves_close(&saves));
    assert_string_equal(test_read_text("saves/save007.dat"), "\3");
    diag_free(&diag);
}

TEST(a_headless_run_keeps_saves_in_memory_unless_given_a_folder)
{
    test_write_game("game.pkg",
                    CODE(COUNT_AND_SAVE, COUNT_AND_SAVE, LOAD_A(0xC000), ADD_A('0'), OUT_A(PORT_LOG), HALT));
    test_write_text("save.dat", "\5");
    test_write_text("game.saves/save.dat", "\5");
    assert_string_equal(ZILCH("vgs0", "--headless", "--frames", "1").err, "zilch: log: 2\n");
    assert_string_equal(test_read_text("game.saves/save.dat"), "\5");
    assert_string_equal(ZILCH("vgs0", "--headless", "--frames", "1", "--save-dir", "a/b").err,
                        "zilch: log: 2\n");
    Run run = ZILCH("vgs0", "--headless", "--frames", "1", "--save-dir", "a/b", "--record", "pad.txt");
    assert_contains(run.err, "replays only from that same save");
    assert_int_equal(count_in("a/b/save.dat"), 4);
    assert_refused(ZILCH("vgs0", "--headless", "--frames", "1", "--save-dir", "save.dat/x"),
                   "cannot make the folder for saves");
}

TEST(a_flood_of_saves_costs_few_writes_and_the_last_is_kept)
{
    Saves saves = {.diag = &(Diagnostics){0}, .folder = save_folder_named("saves")};
    unsigned writes = 0, on_disk = 0, count = 0;
    for (unsigned frame = 0; frame < 64; frame++) {
        for (int i = 0; i < 10; i++) {
            count++;
            assert_true(saves_store(&saves, ZILCH_SAVE_MAIN, CODE(LE16(count))));
            unsigned before = on_disk;
            on_disk = read_le16(test_read("saves/save.dat").data);
            writes += on_disk != before;
        }
        assert_in_range(count - on_disk, 0, 6 * 10);
        saves_end_frame(&saves);
    }
    assert_int_equal(writes, 8 + 10);
    assert_true(saves_close(&saves));
    assert_int_equal(read_le16(test_read("saves/save.dat").data), count);
}

TEST(a_late_write_that_fails_reaches_the_game_at_its_next_save)
{
    Diagnostics diag = {0};
    Saves saves = {.diag = &diag, .folder = save_folder_named("saves")};
    for (int i = 1; i <= 20; i++) {
        assert_true(saves_store(&saves, 0, CODE(i)));
    }
    test_limit_file_size(0);
    end_frames(&saves, 6);
    test_end_hardships();
    assert_contains(saves.trouble, "could not be saved");
    assert_false(saves_store(&saves, 0, CODE(21)));
    assert_false(saves_close(&saves));
    assert_string_equal(test_read_text("saves/save000.dat"), "\10");
    diag_free(&diag);
}

TEST(a_kill_at_any_moment_leaves_a_whole_save)
{
    test_write_game("game.pkg", CODE(COUNT_AND_SAVE, JP(0)));
    uint64_t seed = 1;
    for (int round = 0; round < 16; round++) {
        const char *folder = test_format("saves%d", round), *save = test_format("%s/save.dat", folder);
        pid_t player = test_start(
            WORDS(ZILCH_PROGRAM, "vgs0", "--headless", "--frames", "4000000000", "--save-dir", folder));
        test_wait_for_entries(folder, 2);  // a save, and its successor on the way
        test_pause_microseconds(round % 2 * random_below(&seed, 3000));
        kill(player, SIGKILL);
        assert_int_equal(test_finish(player).status, 128 + SIGKILL);
        count_in(save);

        SaveFolder next_run = save_folder_named(folder);
        assert_int_equal(test_count_entries(folder), 1);
        save_folder_free(&next_run);
    }
}
