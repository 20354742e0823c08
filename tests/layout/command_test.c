// `zilch layout`, and layouts in `zilch build`, as a user meets them.
#include <expat.h>
#include <stdio.h>

#include "base/file.h"
#include "tests/support/test.h"

static void copy_example(const char *from, const char *to)
{
    ZilchBytes bytes = test_read(test_source_path(test_format("examples/%s", from)));
    test_write(to, bytes.data, bytes.size);
}

static void gather_text(void *text, const char *piece, int length)
{
    buffer_append(text, piece, (size_t)length);
}

// All the text of a picture, which must be well-formed XML.
static const char *text_of_picture(const char *path)
{
    ZilchBytes file = test_read(path);
    Buffer text = {0};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &text);
    XML_SetCharacterDataHandler(parser, gather_text);
    assert_int_equal(XML_Parse(parser, (const char *)file.data, (int)file.size, true), XML_STATUS_OK);
    XML_ParserFree(parser);
    return test_keep(text.data);
}

// ---- The Mega Drive

TEST(the_mega_drive_passes_with_375_tiles_of_sheets)
{
    static const struct {
        const char *name;
        int value;
    } published[] = {
        {"TILESET", 0x010},        {"FACE", 0x1D0},         {"MAP_NAME", 0x1F4},
        {"SHEETS", 0x204},         {"SHEETS_SIZE", 375},    {"POOL_END", 0x4FB},
        {"POOL_SEGMENTS", 96},     {"AIR_TANK", 0x4FB},     {"PROMPT", 0x504},
        {"FONT", 0x520},           {"WINDOW", 0x580},       {"WINDOW_NEVER_SHOWN_BLADE_SLASH", 0x5F8},
        {"GAP_1", 0x680},          {"GAP_1_SIZE", 128},     {"GAP_2", 0x780},
        {"GAP_2_STAR_END", 0x7C0}, {"SCROLL_TABLE", 0x7C0}, {"NEMESIS", 0x7F4},
        {"NEMESIS_END", 0x800},
    };
    copy_example("mega-drive-layout/vram.json", "my maps/vram.json");
    Run run = ZILCH("layout", "my maps/vram.json");
    assert_succeeded(run);
    assert_contains(run.out, "moon          2044       4  4 at 0x1CC\n");
    for (size_t i = 0; i < COUNT_OF(published); i++) {
        const char *line = test_format("#define VRAM_%s %d\n", published[i].name, published[i].value);
        assert_contains(test_read_text("my maps/vram.h"), line);
        assert_contains(test_read_text("my maps/vram.inc"), line);
        assert_contains(test_read_text("my maps/vram.equ"),
                        test_format("\nVRAM_%s equ %d\n", published[i].name, published[i].value));
    }
    assert_contains(text_of_picture("my maps/vram.svg"), "231 tiles free");

    assert_succeeded(ZILCH("layout", "my maps/vram.json", "--set", "sheet_cap=100"));
    assert_contains(test_read_text("my maps/vram.h"), test_format("VRAM_POOL %d\n", 0x294));
}

TEST(the_mega_drive_fails_with_376)
{
    copy_example("mega-drive-layout/vram.json", "vram.json");
    Run run = ZILCH("layout", "vram.json", "--set", "sheet_cap=376");
    assert_refused(run,
                   "\"pool\" overlaps \"air tank\" in every scene, at tile 0x4FB (addresses 0x9F60-0x9F7F)");
    assert_contains(run.err, "help: cap \"sheets\" at 375 tiles");
    assert_contains(text_of_picture("vram.svg"), "pool and air tank");
    assert_false(file_exists("vram.h") || file_exists("vram.inc") || file_exists("vram.equ"));

    assert_null(strstr(ZILCH("layout", "vram.json", "--set", "sheet_cap=384").err, "overlaps \"prompt\""));
    assert_refused(ZILCH("layout", "vram.json", "--set", "sheet_cap=385"), "\"pool\" overlaps \"prompt\"");
}

TEST(the_mega_drive_fails_with_the_codes_tables_under_line_scrolling)
{
    copy_example("mega-drive-layout/vram.json", "vram.json");
    assert_refused(ZILCH("layout", "vram.json", "--check", "--set", "tables=code", "--set", "scrolling=line"),
                   "\"scroll table\" overlaps \"nemesis\" in every scene, at tiles 0x7F4-0x7FF (addresses "
                   "0xFE80-0xFFFF)");
    assert_succeeded(
        ZILCH("layout", "vram.json", "--check", "--set", "tables=code", "--set", "scrolling=plane"));
    assert_false(file_exists("vram.svg"));
}

// ---- The command

TEST(settings_are_checked)
{
    copy_example("mega-drive-layout/vram.json", "vram.json");
    assert_refused(ZILCH("layout", "vram.json", "--set", "sheetcap=1"), "did you mean \"sheet_cap\"");
    assert_refused(ZILCH("layout", "vram.json", "--set", "tables=cod"), "did you mean \"code\"");
    assert_refused(ZILCH("layout", "vram.json", "--set", "sheet_cap=lots"), "in the setting \"lots\"");
    assert_refused(ZILCH("layout", "vram.json", "--set", "sheet_cap"), "NAME=VALUE");
    assert_succeeded(ZILCH("layout", "vram.json", "--set", "sheet_cap=999", "--set", "sheet_cap = 0x177"));
}

TEST(a_persons_own_file_is_never_replaced)
{
    copy_example("mega-drive-layout/vram.json", "vram.json");
    test_write_text("vram.h", "// mine\n");
    assert_refused(ZILCH("layout", "vram.json"), "will not replace it");
    assert_string_equal(test_read_text("vram.h"), "// mine\n");
    assert_false(file_exists("vram.svg") || file_exists("vram.inc"));
    assert_succeeded(ZILCH("layout", "vram.json", "-o", "out/put"));
    assert_true(file_exists("out/put/vram.h"));

    test_write_text("odd.svg", "{\"about\": \"Made by zilch layout\", \"format\": 1, \"memories\": "
                               "[{\"name\": \"m\", \"size\": 1}]}");
    assert_int_not_equal(ZILCH("layout", "odd.svg").status, 0);
    assert_contains(test_read_text("odd.svg"), "\"memories\"");
}

TEST(names_stay_text)
{
    test_write_text("a--\n.json",
                    "\xEF\xBB\xBF{\"format\": 1,\r\n\"scenes\": [\"</text>&\"], \"options\": {\"o\": "
                    "[\"x\\\\\"]}, \"memories\": [{\"name\": \"p\", \"preset\": \"patterns\", "
                    "\"regions\": [{\"name\": \"<script>\\\"*/ ?\?/\\\\\", \"size\": 16, "
                    "\"about\": \"]]>\\u0001\\uFFFF\"}, {\"name\": \"顔\", \"size\": 2}]}]}");
    assert_succeeded(ZILCH("layout", "a--\n.json"));
    const char *text = text_of_picture("a--\n.svg");
    assert_contains(text, "<script>\"*/ ?\?/\\");
    assert_contains(text, "</text>&");
    assert_contains(text, "顔");

    assert_int_equal(rename("a--\n.inc", "l.inc") | rename("a--\n.h", "l.h"), 0);
    test_write_text("t.asm", "#include \"l.inc\"\ndb P_SCRIPT + 1, P_U9854\n");
    assert_succeeded(ZILCH("vgsasm", "t.asm"));
    assert_string_equal(test_read_text("t.bin"), "\x01\x10");
    test_need_program("cc");
    test_write_text(
        "t.c",
        "#include \"l.h\"\n#include \"l.h\"\n_Static_assert(P_SCRIPT + P_U9854 + P_SIZE == 272, \"\");\n");
    assert_succeeded(test_run(WORDS("cc", "-std=c11", "-Wall", "-Werror", "-fsyntax-only", "t.c")));
}

// ---- In a project

static void write_project(const char *regions)
{
    test_write_text("game/zilch.json", "{\"format\": 1}");
    test_write_text("game/src/main.asm",
                    "#include \"init.asm\"\n#include \"layout.inc\"\nmain: db P_SIZE - 1\n");
    test_write_text(
        "game/layout.json",
        test_format(
            "{\"format\": 1, \"memories\": [{\"name\": \"p\", \"preset\": \"patterns\", \"regions\": [%s]}]}",
            regions));
    copy_example("shared/sprites/star.aseprite", "game/assets/sprites/hero.aseprite");  // 4 frames of 2 x 2
}

TEST(regions_take_the_real_sizes_of_assets)
{
    write_project(
        "{\"name\": \"gems\", \"asset\": \"TILES_GEMS\"}, {\"name\": \"hero\", \"asset\": \"SPRITE_HERO\"}, "
        "{\"name\": \"blob\", \"asset\": \"DATA_BLOB\"},{\"name\": \"all\", \"sheets\": [{\"name\": "
        "\"hero\", \"asset\": \"SPRITE_HERO\"}]}, {\"name\": \"sum\", \"size\": \"SPRITE_HERO_FRAMES\"}");
    copy_example("shared/tiles/gems.png", "game/assets/tiles/gems.png");
    test_write("game/assets/blob.bin", (uint8_t[33]){0}, 33);
    assert_succeeded(ZILCH("layout", "game/layout.json", "-o", "out"));  // which needs no build
    assert_succeeded(ZILCH("build", "game"));
    const char *constants = test_read_text("game/build/generated/layout.h");
    assert_string_equal(constants, test_read_text("out/layout.h"));
    assert_contains(constants, "P_GEMS_SIZE 16\n");
    assert_contains(constants, "P_HERO 16\n#define P_HERO_COLUMNS 2\n#define P_HERO_ROWS 2\n");
    assert_contains(constants, "P_BLOB_SIZE 2\n");
    assert_contains(constants, "P_ALL_IN_GAME P_ALL_AREA, 1, 0, SPRITE_HERO, 4\n");
    assert_contains(constants, "P_SUM_SIZE 4\n");
    assert_contains(text_of_picture("game/build/layout.svg"), "gems");

    assert_int_equal(remove("game/layout.json"), 0);
    assert_refused(ZILCH("build", "game"), "layout.inc");
}

TEST(a_picture_that_outgrows_the_layout_fails_the_build_with_both_named)
{
    static const char *const cases[][2] = {
        {"{\"name\": \"me\", \"asset\": \"SPRITE_HERO\", \"rectangle\": [2, 2]}",
         "has outgrown \"me\": it needs 3 x 3 tiles"},
        {"{\"name\": \"me\", \"asset\": \"SPRITE_HERO\", \"size\": 32}", "has outgrown \"me\""},
        {"{\"name\": \"me\", \"asset\": \"SPRITE_HERO\"}, {\"name\": \"x\", \"size\": 1}, {\"name\": \"y\", "
         "\"size\": 4}, {\"name\": \"z\", \"at\": 36, \"size\": 1}",
         "\"y\" overlaps \"z\""},
        {"{\"name\": \"s\", \"size\": 32, \"sheets\": [{\"name\": \"me\", \"asset\": \"SPRITE_HERO\"}]}",
         "the sheets of \"s\" do not fit"},
        {"{\"name\": \"s\", \"sheets\": [{\"name\": \"me\", \"asset\": \"SPRITE_HERO\"}]}, {\"name\": "
         "\"rest\", \"size\": 224}",
         "\"rest\" runs 16 tiles past"},
        {"{\"name\": \"r\", \"size\": 4, \"parts\": [{\"name\": \"me\", \"size\": \"SPRITE_HERO_FRAMES\"}]}",
         "\"r.me\" does not fit in \"r\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_project(cases[i][0]);
        assert_succeeded(ZILCH("build", "game"));
        const char *constants = test_read_text("game/build/generated/layout.inc");
        copy_example("shared/sprites/bird.aseprite",
                     "game/assets/sprites/hero.aseprite");  // 5 frames of 3 x 3
        Run run = ZILCH("build", "game");
        assert_refused(run, cases[i][1]);
        assert_contains(run.err, "game/assets/sprites/hero.aseprite");
        assert_string_equal(test_read_text("game/build/generated/layout.inc"), constants);
    }
}

TEST(a_projects_mistakes_are_named)
{
    write_project("{\"name\": \"me\", \"asset\": \"SPRITE_HREO\"}");
    assert_refused(ZILCH("build", "game"), "did you mean \"SPRITE_HERO\"");
    test_write_text("game/zilch.json", "{\"format\": 1, \"layout\": \"maps/vram.json\"}");
    assert_refused(ZILCH("build", "game"), "there is no file \"maps/vram.json\"");
    test_write_text("game/maps/vram.json", "{\"format\": 1, \"memories\": [{\"name\": \"sprite\", \"size\": "
                                           "9, \"regions\": [{\"name\": \"hero\", \"size\": 1}]}]}");
    assert_refused(ZILCH("build", "game"), "would both define SPRITE_HERO");
}
