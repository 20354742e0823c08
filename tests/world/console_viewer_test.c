// The console's viewer, as `zilch world` promises it.
#include "tests/world/console_rig.h"
#include "tests/world/generated.h"
#include "tools/world/console.h"

enum { SURROUND = 0x1234 };

typedef struct Viewer {
    GeneratedWorld source;
    ZilchConsole *console;
    int x, y, frame;
} Viewer;

static bool make_viewer(GeneratedWorld source, Buffer *package, Diagnostics *diag)
{
    World world;
    WorldOptions options = {.limits = world_console_limits, .background = SURROUND};
    assert_true(
        world_convert_pixels(&world, "map.png", source.pixels, source.width, source.height, &options, diag));
    bool ok = world_console_viewer(&world, test_source_path("sdk"), package, diag);
    world_free(&world);
    return ok;
}

static void check_picture(const Viewer *viewer)
{
    static uint16_t expected[ZILCH_SCREEN_WIDTH * ZILCH_SCREEN_HEIGHT];
    generated_world_view(&viewer->source, viewer->x, viewer->y, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT,
                         SURROUND, expected);
    assert_console_shows(viewer->console, expected, viewer->frame);
}

static Viewer open_viewer(WorldRecipe recipe)
{
    Viewer viewer = {.source = generate_world(&world_console_limits, recipe)};
    test_keep(viewer.source.pixels);
    Buffer package = {0};
    assert_true(make_viewer(viewer.source, &package, &(Diagnostics){0}));
    viewer.console = console_of((ZilchBytes){test_keep(package.data), package.size}, NULL);
    for (; viewer.frame < 15; viewer.frame++) {
        zilch_console_run_frame(viewer.console, 0);
    }
    check_picture(&viewer);
    return viewer;
}

static int moved(int position, int step, int room)
{
    position = position + step > room ? room : position + step;
    return position < 0 ? 0 : position;
}

// A frame shows what the pad of the one before it did.
static void hold(Viewer *viewer, uint8_t buttons, int frames)
{
    int speed = buttons & ZILCH_BUTTON_A ? 8 : 1;
    int right = !!(buttons & ZILCH_BUTTON_RIGHT) - !!(buttons & ZILCH_BUTTON_LEFT);
    int down = !!(buttons & ZILCH_BUTTON_DOWN) - !!(buttons & ZILCH_BUTTON_UP);
    for (; frames > 0; frames--, viewer->frame++) {
        zilch_console_run_frame(viewer->console, buttons);
        check_picture(viewer);
        viewer->x = moved(viewer->x, right * speed, viewer->source.width - ZILCH_SCREEN_WIDTH);
        viewer->y = moved(viewer->y, down * speed, viewer->source.height - ZILCH_SCREEN_HEIGHT);
    }
}

static void tour(Viewer *viewer)
{
    hold(viewer, ZILCH_BUTTON_UP | ZILCH_BUTTON_LEFT, 3);
    hold(viewer, ZILCH_BUTTON_RIGHT, 11);
    hold(viewer, ZILCH_BUTTON_DOWN, 13);
    hold(viewer, ZILCH_BUTTON_LEFT | ZILCH_BUTTON_RIGHT | ZILCH_BUTTON_UP | ZILCH_BUTTON_DOWN, 3);
    hold(viewer, ZILCH_BUTTON_A | ZILCH_BUTTON_RIGHT | ZILCH_BUTTON_DOWN, 70);
    hold(viewer, ZILCH_BUTTON_UP | ZILCH_BUTTON_LEFT, 10);
    hold(viewer, ZILCH_BUTTON_A | ZILCH_BUTTON_UP | ZILCH_BUTTON_LEFT, 70);
}

TEST(the_pad_moves_it_as_far_as_the_edges)
{
    Viewer viewer = open_viewer((WorldRecipe){.seed = 1, .width = 701, .height = 555});
    tour(&viewer);
}

TEST(maps_smaller_than_the_screen_are_surrounded)
{
    const WorldRecipe recipes[] = {{.width = 8, .height = 8},
                                   {.width = 96, .height = 400, .peak = 9},
                                   {.width = 520, .height = 64, .peak = 9}};
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        Viewer viewer = open_viewer(recipes[i]);
        tour(&viewer);
    }
}

TEST(the_rom_stops_at_255_banks)
{
    enum { ROOM = (254 - 128) * 255 - 1 };
    World world = {.path = "map.png",
                   .width = 4096,
                   .height = 4096,
                   .columns = 512,
                   .rows = 512,
                   .cells = test_keep(memory_new(512 * 512, sizeof(WorldCell))),
                   .patterns = test_keep(memory_new(ROOM + 1, sizeof(WorldPattern))),
                   .palettes = &(WorldPalette){.count = 1},
                   .pattern_count = ROOM,
                   .palette_count = 1};
    Buffer package = {0};
    Diagnostics diag = {0};
    ZilchPackage parts;
    assert_true(world_console_viewer(&world, test_source_path("sdk"), &package, &diag));
    assert_int_equal(zilch_package_parse(&parts, buffer_bytes(&package)), ZILCH_PACKAGE_OK);
    assert_int_equal(parts.rom.size, 255 * ZILCH_BANK_SIZE);
    buffer_free(&package);

    world.pattern_count++;
    assert_false(world_console_viewer(&world, test_source_path("sdk"), &package, &diag));
    assert_contains(buffer_text(&diag.text), "has room for 32129");
    assert_int_equal(package.size, 0);
    diag_free(&diag);
}
