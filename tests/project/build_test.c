// What a build takes in, what it calls things, what it refuses, and what it does again.
#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/project/rig.h"
#include "tests/support/folders.h"
#include "tests/support/hardships.h"

#define PACKAGE IN_PROJECT("build/game.pkg")
#define TUNE "Ch0 c d e\n"

static uint32_t checksum_of(const char *path)
{
    ZilchBytes file = test_read(path);
    return test_crc32(file.data, file.size);
}

static void copy_sample(const char *name, const char *to)
{
    ZilchBytes file = test_read(test_source_path(test_format("tests/data/assets/%s", name)));
    test_write(to, file.data, file.size);
}

TEST(any_file_name_gives_a_valid_name)
{
    static const char *const names[][2] = {
        {"music/boss/Big fight!.MML", "SONG_BOSS_BIG_FIGHT"},
        {"1-1.mml", "SONG_1_1"},
        {"Caf\xC3\xA9 \xC5\xBD.mml", "SONG_CAFE_Z"},
        {"re\xCC\x81ve.mml", "SONG_REVE"},
        {"\xE4\xB8\xBB.mml", "SONG_U4E3B"},
        {"bad \xE9\xFF.mml", "SONG_BAD_EY"},
        {"a\\\n#define \"b\" */ ?\?/\\.mml", "SONG_A_DEFINE_B"},
    };
    project_begin("");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        project_write(test_format("assets/%s", names[i][0]), TUNE);
    }
    assert_succeeded(ZILCH("build", PROJECT));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_in_range(project_value(names[i][1]), 0, COUNT_OF(names) - 1);
    }
    steps_begin("c", WORDS("HL=SONG_A_DEFINE_B"));
    assert_int_equal(step_result(), project_value("SONG_A_DEFINE_B"));
}

TEST(names_that_clash_are_refused)
{
    project_begin("");
    project_write("assets/a b.mml", TUNE);
    project_write("assets/A-B.mml", TUNE);
    Run run = ZILCH("build", PROJECT);
    assert_refused(
        run, "a b.mml: error: this file and " IN_PROJECT("assets/A-B.mml") " would both define SONG_A_B");
    project_begin("\"settings\": {\".\\\\assets\\\\a b.mml\": {\"name\": \"other\"}}");
    assert_succeeded(ZILCH("build", PROJECT));
    assert_int_equal(project_value("SONG_OTHER"), 1);
    project_write("assets/save.bin", "x");
    assert_refused(ZILCH("build", PROJECT), "DATA_SAVE, which the SDK uses");
    project_write("assets/---.bin", "x");
    assert_refused(ZILCH("build", PROJECT), "no letter or digit");
}

TEST(stray_files_change_nothing)
{
    static const char *const strays[] = {
        "assets/.DS_Store",  "assets/._a.png",        "assets/a.png~",         "assets/a.png.bak",
        "assets/#a.mml#",    "assets/data/Thumbs.db", "assets/data/x.bin.swp", "assets/x.tiled-session",
        "assets/_old/a.png", "assets/__MACOSX/a.png", "assets/notes.txt",      "assets/x.tiled-project",
        "assets/LICENSE",    "src/main.asm~",         "src/.main.asm.swp",     "assets/data/desktop.ini",
    };
    project_begin("");
    assert_succeeded(ZILCH("build", PROJECT));
    uint32_t before = checksum_of(PACKAGE);
    for (size_t i = 0; i < COUNT_OF(strays); i++) {
        project_write(strays[i], "junk");
    }
    assert_int_equal(symlink("nobody@nowhere", IN_PROJECT("src/.#main.asm")), 0);
    Run run = ZILCH("build", PROJECT);
    assert_succeeded(run);
    assert_string_equal(run.err, "");
    project_write("assets/photo.jpg", "junk");
    assert_contains(ZILCH("build", PROJECT).err, "photo.jpg: warning: this file is left out");
    assert_int_equal(checksum_of(PACKAGE), before);
    assert_int_equal(symlink(".", IN_PROJECT("assets/loop")), 0);
    assert_refused(ZILCH("build", PROJECT), "nest over 32 deep");
}

TEST(projects_share_assets_and_code)
{
    project_begin("\"assets\": [\"../shared/fonts/a.png\", \"../shared/*.wav\", \"../shared/a.wav\"],"
                  "\"sources\": [\"src\", \"../shared/more.asm\"], \"include\": [\"../shared\"],"
                  "\"defines\": {\"LIVES\": 3, \"OFF\": false}");
    copy_sample("ref.png", "shared/fonts/a.png");
    copy_sample("wav-22k.wav", "shared/a.wav");
    test_write_text("shared/unlisted.mml", TUNE);
    test_write_text("shared/more.asm", "#include \"four.inc\"\nmore: ld hl, LIVES * FOUR\nret\n");
    test_write_text("shared/four.inc", "#ifndef OFF\n#define FOUR 4\n#endif\n");
    steps_begin("asm", WORDS("HL=more()"));
    assert_int_equal(step_result(), 12);
    assert_int_equal(project_value("FONT_A_COUNT"), 256);
    assert_int_equal(project_value("SOUND_A"), 0);
    assert_int_equal(project_value("SONG_UNLISTED"), -1);
}

TEST(the_helpers_come_with_the_header_and_mix_with_assembly)
{
    test_need_program("sdcc");
    project_write("zilch.json", "{\"format\": 1}");
    art_write("assets/dot.png", art_new(8, 8, 1));
    project_write("src/main.c", "void draw_sprite(void) {}\nvoid main(void) { draw_sprite(); }\n");
    assert_succeeded(ZILCH("build", PROJECT));
    test_write_text("shared/all.h", "  #  include <assets.h>\n");
    project_write("src/main.c", "#include \"../../shared/all.h\"\nvoid second(void);\n"
                                "void main(void) { draw_sprite(0, SPRITE_DOT, 0, 1, 2, 0); second(); }\n");
    project_write("src/more.asm",
                  "#include \"assets.inc\"\n_second: draw_sprite(1, SPRITE_DOT, 0, 3, 4, 0)\nret\n");
    project_write("tests/a.test", "5 expect bytes $9A00 == 10 0 9 0 12 0 11 0");
    assert_succeeded(ZILCH("test", PROJECT));
}

TEST(a_mistake_in_the_manifest_has_a_place_and_a_fix)
{
    static const char *const cases[][3] = {
        {"\"asets\": []", "2:1: error: there is no key", "did you mean \"assets\"?"},
        {"\"assets\": \"art\"", "2:1: error: \"assets\" cannot", "a list of paths"},
        {"\"assets\": [\"assets\", \"art\"]", "2:22: error: there is no file or folder \"art\"",
         "paths start from"},
        {"\"assets\": [\"*.png\"]", "2:12: error: no file matches", "paths start from"},
        {"\"include\": [\"lib\"]", "2:13: error: there is no folder", "paths start from"},
        {"\"defines\": {\"a b\": 1}", "2:13: error: \"a b\" cannot be defined", "letters, digits"},
        {"\"format\": 1", "2:8: error: this is not valid JSON", "keep one of the two"},
        {"\"assets\": [],", "2:14: error: this is not valid JSON", "none after the last"},
        {"\"settings\": {\"a.mml\": {}}", "2:14: error: there is no asset", "did you mean \"assets/a.mml\"?"},
        {"\"settings\": {\"*\": {\"frame\": [8, 8]}, \"a*\": {\"frame\": [0, 8]}}", "2:45: error: \"frame\"",
         "[16, 16]"},
        {"\"settings\": {\"*\": {\"animations\": {\"a\": {\"ms\": 5}}}}", "2:35: error: this animation",
         "\"frames\""},
        {"\"settings\": {\"assets/a.mml\": {\"frame\": [8, 8]}}", "\"frame\" means nothing for a file",
         "\"kind\""},
    };
    project_write("assets/a.mml", TUNE);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        project_begin(cases[i][0]);
        Run run = ZILCH("build", PROJECT);
        assert_refused(run, cases[i][1]);
        assert_contains(strstr(run.err, "help: "), cases[i][2]);
    }
    project_write("zilch.json", "{\"format\": 2, \"new\": 1}");
    assert_refused(ZILCH("build", PROJECT), "install a newer Zilch");
    project_write("zilch.json", "{}");
    assert_refused(ZILCH("build", PROJECT), "does not say which format");
    project_write("zilch.json", "\xEF\xBB\xBF{\r\n\"format\": 1.0\r\n}\r\n");
    assert_succeeded(ZILCH("build", PROJECT));
    assert_int_equal(rename(IN_PROJECT("src/main.asm"), IN_PROJECT("src/game.asm")), 0);
    assert_refused(ZILCH("build", PROJECT), "starts at main.asm");
    assert_refused(ZILCH("build"), "it has no zilch.json");
}

// The build lists the keys that it knows when it meets one like none of them.
static void assert_keys_agree(json_t *schema, const char *members)
{
    const char *keys = "", *key;
    json_t *value;
    json_object_foreach(json_object_get(schema, "properties"), key, value)
    {
        keys = test_format("%s%s%s", keys, *keys ? ", " : "", key);
    }
    project_begin(members);
    assert_refused(ZILCH("build", PROJECT), test_format("the keys are %s\n", keys));
}

TEST(the_schema_has_the_keys_that_the_build_has)
{
    json_t *schema = json_load_file(test_source_path("sdk/zilch.schema.json"), 0, NULL);
    json_t *parts = json_object_get(schema, "definitions");
    assert_keys_agree(schema, "\"qqqqqqqqqqqq\": 1");
    assert_keys_agree(json_object_get(parts, "settings"), "\"settings\": {\"*\": {\"qqqqqqqqqqqq\": 1}}");
    assert_keys_agree(json_object_get(parts, "animation"),
                      "\"settings\": {\"*\": {\"animations\": {\"a\": {\"qqqqqqqqqqqq\": 1}}}}");
    json_decref(schema);
}

TEST(only_what_changed_is_made_again)
{
    assert_succeeded(ZILCH("new", PROJECT, "--lang", "asm"));
    assert_contains(ZILCH("build", PROJECT).out, "Converted 7 assets");
    uint32_t first = checksum_of(PACKAGE);
    assert_contains(ZILCH("build", PROJECT).out, "Converted 0 assets");
    assert_contains(ZILCH("build", PROJECT).out, " bytes in 1 bank, with 3 more kept for it\n");
    assert_contains(ZILCH("build", "./" PROJECT).out, "Converted 0 assets");

    // A tileset is an input of its map.
    ZilchBytes tiles = test_read(IN_PROJECT("assets/maps/meadow_tiles.png"));
    art_write("assets/maps/meadow_tiles.png", art_random(1, 128, 64, 1, 4));
    assert_contains(ZILCH("build", PROJECT).out, "Converted 1 asset ");
    assert_int_not_equal(checksum_of(PACKAGE), first);
    test_write(IN_PROJECT("assets/maps/meadow_tiles.png"), tiles.data, tiles.size);
    assert_succeeded(ZILCH("build", PROJECT));
    assert_int_equal(checksum_of(PACKAGE), first);

    // Neither a damaged cache nor the folder's name shows in the game.
    assert_succeeded(test_run(WORDS("sh", "-c", "for f in */build/assets/*; do echo >>\"$f\"; done")));
    assert_contains(ZILCH("build", PROJECT).out, "Converted 7 assets");
    assert_int_equal(checksum_of(PACKAGE), first);
    assert_succeeded(ZILCH("new", "a/b [1]", "--lang", "asm"));
    assert_succeeded(ZILCH("build", "a/b [1]/"));
    assert_int_equal(checksum_of("a/b [1]/build/game.pkg"), first);
}

TEST(a_warning_outlives_the_build_that_found_it)
{
    project_begin("");
    project_write("assets/a.mml", "Ch1 c\n");
    assert_contains(ZILCH("build", PROJECT).err, "a.mml:1:");
    assert_contains(ZILCH("build", PROJECT).err, "a.mml:1:");
    assert_contains(ZILCH("build", "./" PROJECT).err, "./" IN_PROJECT("assets/a.mml:1:"));
}

TEST(a_failed_or_killed_build_leaves_the_last_game)
{
    project_begin("");
    assert_succeeded(ZILCH("build", PROJECT));
    uint32_t old = checksum_of(PACKAGE);
    project_write("assets/a.mml", "Ch0 x\n");
    project_write("assets/b.wav", "junk");
    Run run = ZILCH("build", PROJECT);
    assert_refused(run, "a.mml:1:5: error");
    assert_contains(run.err, "b.wav: error");
    assert_int_equal(checksum_of(PACKAGE), old);
    project_write("assets/a.mml", TUNE);
    remove(IN_PROJECT("assets/b.wav"));

    Art filler = art_new(1000, 1100, 1);
    test_write(IN_PROJECT("assets/huge.bin"), filler.pixels, 2090000);
    run = ZILCH("build", PROJECT);
    assert_refused(run, "the assets need 257 banks");
    assert_contains(run.err, "huge.bin: note: this takes 2090000 bytes");
    test_write(IN_PROJECT("assets/huge.bin"), filler.pixels, 2000000);

    uint32_t seen[12];
    for (unsigned i = 0; i < COUNT_OF(seen); i++) {
        pid_t build = test_start(WORDS(ZILCH_PROGRAM, "build", PROJECT));
        test_pause_microseconds(4000 * i);
        kill(build, SIGKILL);
        test_finish(build);
        seen[i] = checksum_of(PACKAGE);
    }
    assert_succeeded(ZILCH("build", PROJECT));
    uint32_t fresh = checksum_of(PACKAGE);
    for (size_t i = 0; i < COUNT_OF(seen); i++) {
        assert_true(seen[i] == old || seen[i] == fresh);
    }
    project_write("assets/a.mml", TUNE TUNE);
    test_limit_file_size(100000);
    assert_refused(ZILCH("build", PROJECT), "game.pkg: error: cannot write");
    assert_int_equal(checksum_of(PACKAGE), fresh);
}

TEST(a_rom_that_the_original_cannot_load_gets_a_warning)
{
    project_write("zilch.json", "{\"format\": 1}");
    for (int last = 254; last <= 255; last++) {
        project_write("src/main.asm",
                      test_format("halt\n#bank Last = %d\n#section End, Last\nret\n#endsection\n", last));
        Run run = ZILCH("build", PROJECT);
        assert_succeeded(run);
        assert_int_equal(strstr(run.err, "takes a ROM of 256 banks as empty") != NULL, last == 255);
    }
}

// ---- zilch new

TEST(every_template_passes_its_test_with_no_warning)
{
    static const char *const choices[][2] = {
        {"game", "asm"}, {"blank", "asm"}, {"game", "c"}, {"blank", "C"}};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const char *folder = test_format("it's %zu", i);
        if (i == 2) {
            test_need_program("sdcc");
        }
        Run made = ZILCH("new", folder, "--template", choices[i][0], "--lang", choices[i][1]);
        assert_contains(made.out, test_format("zilch run 'it'\\''s %zu'", i));
        Run run = ZILCH("test", folder);
        assert_succeeded(run);
        assert_contains(run.out, "1 of 1 test passed");
        assert_null(strstr(run.err, "warning"));
    }
    assert_true(file_exists("it's 2/src/main.c") && file_exists("it's 2/.vscode/tasks.json"));
    assert_true(file_exists("it's 2/build/editor/vgs0lib.h") &&
                file_exists("it's 2/build/editor/zilch.schema.json"));
}

TEST(new_overwrites_nothing)
{
    test_write_text("a/.gitignore", "mine");
    assert_succeeded(ZILCH("new", "a"));
    assert_string_equal(test_read_text("a/.gitignore"), "mine");
    assert_refused(ZILCH("new", "a"), "a/zilch.json: error: this already exists");
    test_write_text("b/src/mine.c", "");
    assert_refused(ZILCH("new", "b"), "b/src: error");
    assert_int_equal(test_count_entries("b"), 1);
    assert_refused(ZILCH("new", "c", "--template", "../c"), "blank is a line of text");
    assert_refused(ZILCH("new", "c", "--lang", "rust"), "c or asm");
    assert_refused(ZILCH("new", "a/.gitignore"), "this is a file");
    assert_false(file_exists("c"));
}

TEST(a_mistake_is_not_placed_at_an_earlier_key_of_the_same_name)
{
    project_begin("\"defines\": {\"title\": 1},\n\"title\": 5");
    assert_refused(ZILCH("build", PROJECT), "zilch.json:3:1: error: \"title\" cannot have this value");
    project_write("zilch.json", "{\"defines\": {\"format\": 1},\n\"form\\u0061t\": 2}");
    assert_refused(ZILCH("build", PROJECT), "zilch.json:2:1: error: the project has format 2");
}

TEST(nothing_of_the_authors_may_lie_in_a_librarys_ram)
{
    static const char program[] = "#include \"assets.inc\"\n#include \"world.inc\"\n"
                                  "struct Game $%X {\n bytes ds.b %d\n}\n.main\n halt\n";
    static const struct {
        int address, size;
        bool fits;
    } cases[] = {{0xC000, 0x2800, true}, {0xC000, 0x2801, false}, {0xF7FF, 1, false}, {0xF800, 1, true}};
    project_write("zilch.json", "{\"format\": 1}");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        project_write("src/main.asm", test_format(program, cases[i].address, cases[i].size));
        Run run = ZILCH("build", PROJECT);
        if (cases[i].fits) {
            assert_succeeded(run);
        } else {
            assert_refused(run, "main.asm:3:8: error: \"Game\", at $");
            assert_contains(run.err, "overlaps the RAM of the world library, at $E800 to $F7FF");
        }
    }
    test_need_program("sdcc");
    assert_int_equal(remove(IN_PROJECT("src/main.asm")), 0);
    project_write("src/main.c", "#include \"world.h\"\n__at(0xEFFF) int score;\nvoid main(void) {}\n");
    assert_refused(ZILCH("build", PROJECT), "\"score\", at $EFFF to $F000, overlaps the RAM of the world");
}

TEST(every_machine_checks_its_layout)
{
    static const char *const machines[] = {"console", "gbc", "oled", "oled-32k"};
    project_write("src/main.asm", "halt\n");
    project_write("layout.json", "{");
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        project_write("zilch.json", test_format("{\"format\": 1, \"machine\": \"%s\"}", machines[i]));
        assert_refused(ZILCH("build", PROJECT), "layout.json:1:1: error: this is not valid JSON");
    }
}
