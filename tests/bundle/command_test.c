// `zilch bundle` itself: titles, ids, icons, refusals, and finding its players.
#include <sys/stat.h>

#include "base/cargo.h"
#include "base/file.h"
#include "tests/bundle/shipping.h"
#include "tools/bundle/bundle.h"

#define BUNDLE(...) \
    (test_need_program(LINUX_PLAYER), ZILCH("bundle", "--target", "linux", "-o", "out", __VA_ARGS__))

static Cargo cargo_of(Run run)
{
    assert_succeeded(run);
    Cargo cargo;
    assert_true(cargo_parse(&cargo, test_read("out")));
    return cargo;
}

TEST(a_game_is_named_after_its_package_or_else_its_folder)
{
    static const char *const cases[][2] = {
        {"Night Ferry.pkg", "Night Ferry"},
        {"lantern/game.pkg", "lantern"},
        {"foundry v1.2/build/GAME.PKG", "foundry"},
        {"kiln/dist/1.0.3/game.pkg", "kiln"},
        {"kiln/out/game-v2.pkg", "kiln"},
        {"ferry_1.2.pkg", "ferry"},
        {"ferry - V3.pkg", "ferry"},
        {"ferry 2.pkg", "ferry 2"},
        {"ferry v.pkg", "ferry v"},
        {"2048/game.pkg", "2048"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_counting_game(cases[i][0]);
        Cargo cargo = cargo_of(BUNDLE(cases[i][0]));
        assert_string_equal(cargo.title, cases[i][1]);
        assert_string_equal(cargo.id, cases[i][1]);
    }
    assert_contains(BUNDLE("lantern/game.pkg").err, "give it --title");
    assert_string_equal(cargo_of(BUNDLE("lantern/game.pkg", "--title", " Lantern ")).id, "Lantern");
    Cargo cargo = cargo_of(BUNDLE("lantern/game.pkg", "--title", "Lantern: Deluxe", "--id", "lantern"));
    assert_string_equal(cargo.title, "Lantern: Deluxe");
    assert_string_equal(cargo.id, "lantern");
}

TEST(a_project_is_built_and_brings_its_title_id_and_icon)
{
    test_write_text("my game/src/main.asm", "#include \"init.asm\"\nmain:\n    halt\n");
    test_write_text("my game/zilch.json", "{\"format\": 1}");
    Cargo plain = cargo_of(BUNDLE("my game/"));
    assert_string_equal(plain.title, "my game");
    ZilchBytes built = test_read("my game/build/game.pkg");
    assert_int_equal(plain.package.size, built.size);
    assert_memory_equal(plain.package.data, built.data, built.size);

    test_write_text("my game/zilch.json",
                    "{\"format\": 1, \"title\": \"船\", \"id\": \"ferry\", \"icon\": \"art\\\\i.png\"}");
    assert_refused(BUNDLE("my game"), "my game/art/i.png");
    ZilchBytes icon = test_read(test_source_path("tests/data/assets/ref.png"));
    test_write("my game/art/i.png", icon.data, icon.size);
    Cargo named = cargo_of(BUNDLE("my game"));
    assert_string_equal(named.title, "船");
    assert_string_equal(named.id, "ferry");
    assert_memory_not_equal(named.icon, plain.icon, CARGO_ICON_SIZE);
    assert_string_equal(cargo_of(BUNDLE("my game", "--title", "Demo")).title, "Demo");
    Cargo from_package = cargo_of(BUNDLE("my game/build/game.pkg"));
    assert_string_equal(from_package.id, "ferry");
    assert_memory_equal(from_package.icon, named.icon, CARGO_ICON_SIZE);
    write_counting_game("my game/build/other.pkg");
    assert_string_equal(cargo_of(BUNDLE("my game/build/other.pkg")).id, "other");

    assert_refused(BUNDLE("my game", "-o", "my game/src/main.asm"), "main.asm");
    assert_refused(BUNDLE("my game", "-o", "my game/zilch.json"), "zilch.json");
    assert_refused(BUNDLE("my game", "-o", "my game/art/i.png"), "i.png");
    test_write_text("my game/src/main.asm", "nonsense here\n");
    assert_refused(BUNDLE("my game"), "main.asm:1");
}

TEST(every_title_has_an_id_of_its_own_that_is_a_safe_name)
{
    char longest[BUNDLE_MAX_TITLE] = "";
    for (size_t at = 0; at + 4 < sizeof longest; at += 3) {
        memcpy(longest + at, "船", 4);
    }
    const char *const titles[] = {"A: B",     "A? B",     "A_ B", "..",    "../up",     "a\\b",    "nul",
                                  "COM1.txt", "Go!!!...", " x",   longest, longest + 3, HARD_TITLE};
    const char *ids[COUNT_OF(titles)];
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        ids[i] = test_keep(bundle_id_from_title(titles[i]));
        assert_true(bundle_check_id(ids[i], &(Diagnostics){0}));
        for (size_t earlier = 0; earlier < i; earlier++) {
            assert_string_not_equal(ids[i], ids[earlier]);
        }
    }
    // Players' saves depend on this staying as it is.
    assert_string_equal(ids[0], test_format("A__B-%08x", test_crc32("A: B", 4)));
}

TEST(pixel_art_grows_by_a_whole_factor_and_large_art_is_averaged)
{
    Image art = image_new(3, 2, 0);
    art.colours[0] = (Colour){200, 0, 0, OPAQUE};
    art.colours[1] = (Colour){0, 255, 0, 0};
    art.colours[3] = (Colour){100, 0, 0, OPAQUE};
    Image large = icon_at_size(&art, 8), small = icon_at_size(&art, 1);
    for (int i = 0; i < 8 * 8; i++) {
        int x = i % 8, y = i / 8;
        assert_int_equal(large.colours[i].red, x < 1 || x > 2 || y < 2 || y > 5 ? 0 : y < 4 ? 200 : 100);
    }
    assert_memory_equal(small.colours, (&(Colour){150, 0, 0, OPAQUE / 3}), sizeof(Colour));
    image_free(&art);
    image_free(&large);
    image_free(&small);
}

TEST(the_icon_may_be_in_any_format)
{
    write_counting_game("a.pkg");
    Cargo plain = cargo_of(BUNDLE("a.pkg"));
    Cargo png = cargo_of(BUNDLE("a.pkg", "--icon", test_source_path("tests/data/assets/ref.png")));
    Cargo bmp = cargo_of(BUNDLE("a.pkg", "--icon", test_source_path("tests/data/assets/ref.bmp")));
    assert_memory_not_equal(png.icon, plain.icon, CARGO_ICON_SIZE);
    assert_memory_equal(png.icon, bmp.icon, CARGO_ICON_SIZE);
}

TEST(a_refusal_leaves_the_output_as_it_was)
{
    test_need_program(LINUX_PLAYER);
    write_counting_game("a.pkg");
    test_write_text("out", "old");
    test_write_text("notes.txt", "not a game");
    assert_refused(ZILCH("bundle", "a.pkg", "-o", "out"), "needs both --target and -o");
    assert_refused(ZILCH("bundle", "a.pkg", "--target", "mac", "-o", "out"), "web, linux, windows or pi");
    assert_refused(ZILCH("bundle", "a.pkg", "--target", "linux", "-o", "a.pkg"), "a.pkg");
    assert_refused(BUNDLE("missing.pkg"), "missing.pkg");
    assert_refused(BUNDLE("notes.txt"), "notes.txt");
    assert_refused(BUNDLE("a.pkg", "--icon", "notes.txt"), "notes.txt");
    assert_refused(BUNDLE("a.pkg", "--title", " "), "title is empty");
    assert_refused(BUNDLE("a.pkg", "--title", "two\nlines"), "one line of UTF-8");
    assert_refused(BUNDLE("a.pkg", "--title", "caf\xE9"), "one line of UTF-8");
    assert_refused(BUNDLE("a.pkg", "--title", test_format("%0201d", 0)), "too long");
    assert_refused(BUNDLE("a.pkg", "--id", "../other"), "cannot be a folder's name");
    assert_string_equal(test_read_text("out"), "old");
}

TEST(a_project_for_another_machine_is_refused)
{
    static const char *const cases[][2] = {{"gbc", "for the Game Boy Color"}, {"oled", "for the OLED board"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_write_text("it/zilch.json", test_format("{\"format\": 1, \"machine\": \"%s\"}", cases[i][0]));
        assert_refused(BUNDLE("it"), cases[i][1]);
        assert_false(file_exists("out"));
    }
}

TEST(other_work_is_not_taken_for_the_output)
{
    write_counting_game("a.pkg");
    const char *const *names = WORDS("b.PKG", "art/hero.png", "main.c", "zilch.json");
    for (; *names; names++) {
        test_write_text(*names, "work");
        assert_refused(BUNDLE("a.pkg", "-o", *names), *names);
        assert_string_equal(test_read_text(*names), "work");
    }
    assert_refused(BUNDLE("a.pkg", "-o", "art"), "this is a folder");
}

TEST(a_missing_or_foreign_player_is_explained)
{
    write_counting_game("a.pkg");
    assert_succeeded(test_run(WORDS("cp", ZILCH_PROGRAM, "zilch")));
    const char *const *words = WORDS("./zilch", "bundle", "a.pkg", "--target", "windows", "-o", "a.exe");
    assert_refused(test_run(words), "`./dev build all`");
    test_write_text("players/windows-notices.txt", "");
    test_write_text("players/windows.exe", "MZ");
    assert_refused(test_run(words), "another version of Zilch");
    test_write("players/windows.exe", cargo_signature, sizeof cargo_signature);
    assert_refused(test_run(words), "damaged");
    assert_false(file_exists("a.exe"));
}

TEST(bundling_needs_no_other_program_and_gives_the_same_bytes_each_time)
{
    test_need_program(LINUX_PLAYER);
    write_counting_game("a.pkg");
    test_write_text("out", "not a program yet");
    assert_succeeded(
        test_run(WORDS("env", "PATH=", ZILCH_PROGRAM, "bundle", "a.pkg", "--target", "linux", "-o", "out")));
    struct stat status;
    assert_int_equal(stat("out", &status), 0);
    assert_true(status.st_mode & S_IXUSR);
    Run piped = ZILCH("bundle", "a.pkg", "--target", "Linux", "-o", "-");
    assert_int_equal(piped.out_size, status.st_size);
    assert_memory_equal(piped.out, test_read("out").data, piped.out_size);
}
