// Worlds as a project's assets, and the template.
#include "base/file.h"
#include "tests/support/test.h"
#include "tests/world/generated.h"
#include "tools/world/console.h"

static void write_project(const char *name, int peak, const char *settings)
{
    GeneratedWorld world = generate_world(
        &world_console_limits, (WorldRecipe){.width = 480, .height = 400, .tiles = 4, .peak = peak});
    generated_world_save(&world, test_format("game/assets/worlds/%s.png", name));
    free(world.pixels);
    test_write_text("game/src/main.asm", "#include \"init.asm\"\nmain: halt\n");
    test_write_text(
        "game/zilch.json",
        test_format("{\"format\": 1, \"settings\": {\"assets/worlds/%s.png\": {%s}}}", name, settings));
}

TEST(too_many_palettes_get_a_picture_until_a_setting_mends_them)
{
    write_project("land", 12, "");
    Run run = ZILCH("build", "game");
    assert_refused(run, "\"reduce_colours\": true");
    assert_contains(run.err, "game/build/WORLD_LAND.faults.png");
    assert_true(file_exists("game/build/WORLD_LAND.faults.png"));

    write_project("land", 12, "\"palettes\": 12");
    assert_succeeded(ZILCH("build", "game"));
    assert_false(file_exists("game/build/WORLD_LAND.faults.png"));
    assert_contains(test_read_text("game/build/generated/assets.h"), "#define WORLD_LAND_ACTOR_PALETTES 2\n");

    write_project("land", 12, "\"reduce_colours\": true");
    assert_succeeded(ZILCH("build", "game"));
}

TEST(a_world_must_leave_room_for_the_other_art)
{
    write_project("land", 12, "\"palettes\": 12, \"spare_palettes\": 4");
    assert_refused(ZILCH("build", "game"), "this world takes 16, the art that is always loaded 1");
}

TEST(mistaken_names_and_settings_are_refused)
{
    write_project("land", 4, "\"palettes\": 17");
    assert_refused(ZILCH("build", "game"), "from 1 to 16");
    write_project("land", 4, "\"kind\": \"image\", \"reduce_colours\": true");
    assert_refused(ZILCH("build", "game"), "\"reduce_colours\" means nothing");
    write_project("land", 4, "\"name\": \"start\"");
    assert_refused(ZILCH("build", "game"), "WORLD_START is the world library's");
}

TEST(objects_have_a_limit)
{
    write_project("land", 4, "");
    Buffer map = {0};
    buffer_printf(
        &map,
        "<map orientation='orthogonal' width='9' height='9' tilewidth='8' tileheight='8'><objectgroup>");
    for (int i = 0; i < 1025; i++) {
        buffer_printf(&map, "<object type='bee' x='%d' y='0'/>", i);
    }
    test_write_text("game/assets/worlds/hive.tmx", test_format("%s</objectgroup></map>", buffer_text(&map)));
    buffer_free(&map);
    assert_refused(ZILCH("build", "game"), "1025 objects, and a world may have 1024");
}

TEST(the_template_passes_its_test_in_both_languages)
{
    static const char *const languages[] = {"asm", "c"};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (i == 1) {
            test_need_program("sdcc");
        }
        assert_succeeded(ZILCH("new", languages[i], "--template", "world", "--lang", languages[i]));
        Run run = ZILCH("test", languages[i]);
        assert_succeeded(run);
        assert_contains(run.out, "1 of 1 test passed");
        assert_null(strstr(run.err, "warning"));
    }
}
