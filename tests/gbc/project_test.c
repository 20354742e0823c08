// A Game Boy Color project as its author meets it: the template, rebuilding, and mistakes.
#include "tests/gbc/handheld.h"
#include "tests/world/generated.h"

static void press(unsigned keys, int frames)
{
    for (int i = 0; i < frames; i++) {
        handheld_run_frame(keys);
    }
}

static void play_the_template(void)
{
    ZilchBytes rom = test_read("my game/build/game.gbc");
    const char *symbols = test_read_text("my game/build/game.sym");
    assert_valid_header(rom);
    assert_string_equal((const char *)rom.data + 0x134, "MY GAME");
    unsigned text_height = handheld_symbol(symbols, "gb_text_height");
    handheld_start(rom, true);
    press(0, 20);
    press(KEY_LEFT, 44);  // to the villager
    press(KEY_UP, 10);
    press(KEY_A, 3);
    assert_int_not_equal(handheld_read(text_height), 0);
    for (int page = 0; page < 2; page++) {
        press(0, 2);
        press(KEY_A, 2);
    }
    assert_int_equal(handheld_read(text_height), 0);
    press(KEY_DOWN, 10);  // along the road, and down to an acorn
    press(KEY_RIGHT | KEY_B, 86);
    press(KEY_DOWN | KEY_B, 30);
    assert_int_equal(handheld_read(handheld_symbol(symbols, "acorns")), 1);
    uint64_t seed = 1;
    for (int leg = 0; leg < 40; leg++) {
        press((random_next(&seed) & (KEY_A | KEY_RIGHT | KEY_LEFT | KEY_UP | KEY_DOWN)) | KEY_B, 20);
    }
    assert_int_equal(handheld_read_word(handheld_symbol(symbols, "world_late_frames")), 0);
}

static Run build_with(const char *more_code)
{
    test_write_text("my game/src/more.c", more_code);
    return ZILCH("build", "my game");
}

// One test, as the runtime takes seconds to compile.
TEST(the_template_builds_plays_and_takes_more_code)
{
    test_need_program("sdcc");
    assert_succeeded(ZILCH("new", "my game", "--template", "world-gbc"));
    Run run = ZILCH("build", "my game");
    assert_succeeded(run);
    assert_string_equal(run.err, "");
    play_the_template();
    ZilchBytes first = test_read("my game/build/game.gbc");
    assert_contains(ZILCH("build", "my game").out, "Converted 0 assets and compiled 0 C files.");

    run = build_with("int twice(int n)\n{\n    return m * 2;\n}\n");
    assert_refused(run, "my game/src/more.c:3:12: error: Undefined identifier 'm'");
    assert_refused(build_with("void gone(void);\nvoid go(void) { gone(); }\n"),
                   "more.c:2:17: error: \"gone\" is declared, but nothing defines it");
    assert_refused(build_with("char pad_held;\n"), "my game/src/more.c:1:6: error:");
    assert_refused(build_with("char heap[6000];\n"), "the variables take");
    assert_refused(build_with("const char table[30000] = {1};\n"), "the code and its constants take");
    assert_memory_equal(test_read("my game/build/game.gbc").data, first.data, first.size);
    assert_contains(build_with("long square(long n) { return n * n; }\n").out, "compiled 1 C file.");
}

static void begin_project(void)
{
    test_write_text("game/zilch.json", "{\"format\": 1, \"machine\": \"gbc\"}");
    test_write_text("game/src/main.c", "void main(void) {}\n");
}

// Each row of a cell has the next of so many colours, and each of `palettes` cells has colours of its own.
static void write_picture(const char *path, int width, int height, int colours, int palettes)
{
    GeneratedWorld picture = {width, height, test_keep(memory_new((size_t)width * (size_t)height, 2))};
    for (int i = 0; i < width * height; i++) {
        picture.pixels[i] = (uint16_t)(i % width / 8 % palettes << 5 | i / width % 8 % colours);
    }
    test_write_text(path, "");
    generated_world_save(&picture, path);
}

TEST(a_map_that_needs_the_text_boxs_palette_is_refused_with_a_marked_picture)
{
    begin_project();
    write_picture("game/assets/maps/land.png", 160, 144, 4, 8);
    Run run = ZILCH("build", "game");
    assert_refused(run, "needs 8 palettes");
    assert_contains(run.err, "game/build/WORLD_LAND.faults.png");
    assert_memory_equal(test_read("game/build/WORLD_LAND.faults.png").data, "\x89PNG", 4);
    assert_contains(run.err, "reduce_colours");
}

static Run build_with_settings(const char *settings)
{
    test_write_text(
        "game/zilch.json",
        test_format("{\"format\": 1, \"machine\": \"gbc\", \"settings\": {\"assets/maps/land.png\": {%s}}}",
                    settings));
    return ZILCH("build", "game");
}

TEST(palette_settings_are_kept_to_or_refused)
{
    begin_project();
    write_picture("game/assets/maps/land.png", 160, 144, 4, 3);
    assert_refused(build_with_settings("\"palettes\": 2"), "needs 3 palettes, and the map has 2");
    assert_refused(build_with_settings("\"palettes\": 8"), "has at most 7 at a time");
    assert_refused(build_with_settings("\"spare_palettes\": 1"), "means nothing on the Game Boy Color");
}

TEST(what_the_machine_cannot_use_is_refused)
{
    begin_project();
    write_picture("game/assets/sprites/bright.png", 8, 8, 4, 1);
    write_picture("game/assets/sprites/giant.png", 40, 8, 1, 1);
    write_picture("game/assets/fonts/text.png", 128, 48, 2, 1);
    Run run = ZILCH("build", "game");
    assert_refused(run,
                   "bright.png: error: a Game Boy Color's sprite has 3 colours, and this one has a fourth in "
                   "frame 1, at 0, 3");
    assert_contains(run.err, "giant.png: error: a frame is 40x8 pixels");
    assert_contains(run.err, "text.png: error: a Game Boy Color project can use only");
    test_write_text("game/src/fast.asm", "nop\n");
    assert_refused(ZILCH("build", "game"), "fast.asm: error: Zilch's assembler is for the Z80");
}
