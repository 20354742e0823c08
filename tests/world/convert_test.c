// The converter on pictures in memory: what it shares, and what it does at the edges.
#include "tests/support/test.h"
#include "tests/world/generated.h"

static const WorldLimits console = {"the console", 240, 192, 16, 16, 60000, 16384, 4096};

TEST(a_generated_world_has_the_tiles_and_palettes_that_were_drawn)
{
    GeneratedWorld picture = generate_world(&console, (WorldRecipe){1, 1280, 1024, 300, 200, 16});
    World world;
    Diagnostics diag = {0};
    assert_true(world_convert_pixels(&world, "w", picture.pixels, 1280, 1024,
                                     &(WorldOptions){.limits = console}, &diag));
    assert_int_equal(world.pattern_count, 300);
    assert_int_equal(world.palette_count, 200);
    assert_int_equal(world.peak_palettes, 16);
    world_free(&world);
    free(picture.pixels);
}
