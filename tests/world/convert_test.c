// The converter on pictures in memory: packing, sharing, edges, refusals and reducing colours.
#include "tests/support/test.h"
#include "tests/world/convert_puzzles.h"
#include "tools/assets/image.h"
#include "tools/world/stages.h"

static const WorldLimits console = {"the console", 240, 192, 16, 16, 60000, 8000, 4096};
static const WorldLimits pocket = {"the pocket", 160, 144, 4, 7, 60000, 8000, 4096};

static GeneratedWorld kept(GeneratedWorld picture)
{
    test_keep(picture.pixels);
    return picture;
}

// Counts each window from nothing.
static int peak_of(const World *world)
{
    int columns = world_window_columns(&world->limits), rows = world_window_rows(&world->limits), peak = 0;
    int *seen_in = test_keep(memory_new(world->palette_count, sizeof(int))), window = 0;
    for (int top = 0; top == 0 || top + rows <= world->rows; top++) {
        for (int left = 0; left == 0 || left + columns <= world->columns; left++) {
            int count = 0;
            window++;
            for (int y = top; y < top + rows && y < world->rows; y++) {
                for (int x = left; x < left + columns && x < world->columns; x++) {
                    int *seen = &seen_in[world_cell(world, x, y)->palette];
                    count += *seen != window;
                    *seen = window;
                }
            }
            peak = count > peak ? count : peak;
        }
    }
    return peak;
}

// Converts a picture, and checks the world's limits and its account of what changed.
static World convert(GeneratedWorld picture, WorldOptions options)
{
    World world;
    Diagnostics diag = {0};
    if (!world_convert_pixels(&world, "map", picture.pixels, picture.width, picture.height, &options,
                              &diag)) {
        fail_msg("%s", buffer_text(&diag.text));
    }
    size_t changed = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        changed += world_pixel(&world, i % picture.width, i / picture.width) != picture.pixels[i];
    }
    assert_int_equal(changed, world.changes.pixels);
    assert_true(changed == 0 || options.reduce_colours);
    assert_int_equal(diag.warnings, changed > 0);
    assert_int_equal(world.peak_palettes, peak_of(&world));
    assert_in_range(world.peak_palettes, 1, options.limits.window_palettes);
    assert_in_range(world.palette_count, 1, options.limits.max_palettes);
    for (size_t i = 0; i < world.palette_count; i++) {
        assert_in_range(world.palettes[i].count, 1, options.limits.palette_colours);
    }
    diag_free(&diag);
    return world;
}

static const char *refusal(GeneratedWorld picture, WorldOptions options)
{
    World world;
    Diagnostics diag = {0};
    assert_false(
        world_convert_pixels(&world, "map", picture.pixels, picture.width, picture.height, &options, &diag));
    return test_keep(diag.text.data);
}

// Paints a cell with a run of colours.
static void paint_cell(GeneratedWorld picture, int column, int row, int first, int count)
{
    for (int i = 0; i < WORLD_CELL_PIXELS; i++) {
        picture.pixels[(row * 8 + i / 8) * picture.width + column * 8 + i % 8] =
            (uint16_t)(first + i % count);
    }
}

static GeneratedWorld blank(int width, int height)
{
    return kept(
        (GeneratedWorld){width, height, memory_new((size_t)width * (size_t)height, sizeof(uint16_t))});
}

TEST(mirrored_and_recoloured_tiles_are_stored_once)
{
    World world = convert(kept(generate_world(&console, (WorldRecipe){1, 1200, 880, 300, 200, 16})),
                          (WorldOptions){.limits = console});
    assert_int_equal(world.pattern_count, 300);
    assert_int_equal(world.palette_count, 200);
    assert_int_equal(world.peak_palettes, 16);
    world_free(&world);
}

TEST(pictures_drawn_at_the_limit_are_packed)
{
    for (uint32_t i = 0; i < LAYOUT_COUNT * COLOURS_COUNT; i++) {
        Puzzle puzzle = {i % LAYOUT_COUNT, i / LAYOUT_COUNT, 1, 16, 40, i};
        World world = convert(kept(draw_puzzle(&console, puzzle)), (WorldOptions){.limits = console});
        world_free(&world);
        puzzle.fewest = 2;
        puzzle.most = 3;
        world = convert(kept(draw_puzzle(&pocket, puzzle)), (WorldOptions){.limits = pocket});
        world_free(&world);
    }
}

TEST(palettes_are_found_from_cells_of_few_colours)
{
    static const Puzzle puzzles[] = {
        {LAYOUT_GRID, COLOURS_MASTER, 1, 3, 64, 1},      {LAYOUT_GRID, COLOURS_OUTLINED, 1, 2, 48, 2},
        {LAYOUT_GRID, COLOURS_DRIFTING, 2, 5, 64, 3},    {LAYOUT_PATCHES, COLOURS_MASTER, 1, 3, 48, 4},
        {LAYOUT_MINGLED, COLOURS_OUTLINED, 1, 3, 48, 5}, {LAYOUT_STREWN, COLOURS_MASTER, 2, 5, 40, 6},
    };
    for (size_t i = 0; i < COUNT_OF(puzzles); i++) {
        World world = convert(kept(draw_puzzle(&console, puzzles[i])), (WorldOptions){.limits = console});
        world_free(&world);
    }
}

// Each stripe is two cells wide, and repeats a dozen tiles that have two colours of its sixteen.
TEST(narrow_regions_of_repeated_tiles_are_found)
{
    enum { COLUMNS = 48, ROWS = 40 };
    GeneratedWorld picture = blank(8 * COLUMNS, 8 * ROWS);
    uint64_t seed = 1;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        uint32_t stripe = (uint32_t)(i % COLUMNS / 2);
        uint64_t tile = 12 * stripe + random_below(&seed, 12);
        paint_cell(picture, i % COLUMNS, i / COLUMNS, (int)(16 * stripe + random_below(&tile, 16)), 1);
        picture.pixels[i / COLUMNS * 8 * picture.width + i % COLUMNS * 8] =
            (uint16_t)(16 * stripe + random_below(&tile, 16));
    }
    World world = convert(picture, (WorldOptions){.limits = console});
    world_free(&world);
}

// Neither was drawn from palettes. A cell has a run of a ramp, or the corners of a square of red and green.
TEST(gradients_are_packed)
{
    GeneratedWorld ramp = blank(768, 512), plane = blank(768, 768);
    for (int i = 0; i < 96 * 64; i++) {
        paint_cell(ramp, i % 96, i / 96, 2 * (i % 96 + i / 96), 8);
    }
    for (int i = 0; i < 768 * 768; i++) {
        plane.pixels[i] = (uint16_t)((i % 768 / 32 + i % 2) << 10 | (i / 768 / 32 + i / 768 % 2) << 5);
    }
    World world = convert(ramp, (WorldOptions){.limits = console});
    world_free(&world);
    world = convert(plane, (WorldOptions){.limits = console});
    world_free(&world);
}

// The search seldom fails where the blocks pack, so this asks for them alone. Each has two palettes of its
// own, and then one has three.
TEST(blocks_that_pack_into_a_quarter_of_the_palettes_always_serve)
{
    enum { SIDE = 50, CELLS = SIDE * SIDE };
    static ColourSet needs[CELLS];
    PackJob job = {SIDE, SIDE, 21, 19, .colours = 4, .palettes = 8, .max_palettes = 100, .needs = needs};
    uint64_t seed = 1;
    for (int i = 0; i < CELLS; i++) {
        uint32_t palette = (uint32_t)(i / SIDE / 19 * 3 + i % SIDE / 21) * 2 + random_below(&seed, 2);
        for (int k = 0; k < 2; k++) {
            set_add(&needs[i], (uint16_t)(4 * palette + random_below(&seed, 4)), 4);
        }
    }
    Packing packing = {0};
    assert_true(pack_in_blocks(&job, &packing));
    for (int i = 0; i < CELLS; i++) {
        assert_int_equal(set_lacks(&packing.palettes[packing.homes[i]], &needs[i]), 0);
    }
    assert_int_equal(count_peak_palettes(&pocket, packing.homes, SIDE, SIDE, packing.palette_count), 8);
    needs[CELLS - 1] = (ColourSet){{0x7000}, 1};
    assert_false(pack_in_blocks(&job, &packing));
    packing_free(&packing);
}

TEST(the_same_picture_gives_the_same_world)
{
    GeneratedWorld picture =
        kept(draw_puzzle(&console, (Puzzle){LAYOUT_MINGLED, COLOURS_MASTER, 2, 6, 40, 3}));
    World first = convert(picture, (WorldOptions){.limits = console}),
          second = convert(picture, (WorldOptions){.limits = console});
    assert_int_equal(first.palette_count, second.palette_count);
    assert_memory_equal(first.palettes, second.palettes, first.palette_count * sizeof(WorldPalette));
    world_free(&first);
    world_free(&second);
}

TEST(a_small_map_is_surrounded_with_the_background)
{
    GeneratedWorld picture = kept(generate_world(&console, (WorldRecipe){2, 64, 40, 0, 1, 1}));
    World world = convert(picture, (WorldOptions){.limits = console, .background = 0x1234});
    assert_int_equal(world.columns, 30);
    assert_int_equal(world.rows, 24);
    assert_int_equal(world_pixel(&world, 64, 0), 0x1234);
    assert_int_equal(world_pixel(&world, 239, 191), 0x1234);
    assert_true(world_cell(&world, 8, 0)->solid && !world_cell(&world, 7, 0)->solid);
    world_free(&world);
}

TEST(neither_an_odd_size_nor_the_surround_costs_a_map_its_place)
{
    static const int sizes[][2] = {{1, 1}, {7, 500}, {163, 141}, {501, 9}, {333, 251}};
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        WorldOptions options = {.limits = pocket, .background = 0x7FFF};
        options.limits.window_palettes = 1 + (int)i;
        World world = convert(
            kept(generate_world(&options.limits, (WorldRecipe){i, sizes[i][0], sizes[i][1], 0, 0, 0})),
            options);
        assert_int_equal(world.width, sizes[i][0]);
        world_free(&world);
    }
}

// Seven full palettes, with an eighth at a column of one's choosing.
static GeneratedWorld eighth_palette_at(int column)
{
    GeneratedWorld picture = blank(480, 160);
    for (int i = 0; i < 14; i++) {
        paint_cell(picture, 10, i, i / 2 * 4, 4);
    }
    paint_cell(picture, column, 3, 0x7000, 2);
    return picture;
}

static void assert_colour(const Image *image, uint32_t x, uint32_t y, uint32_t rgb)
{
    Colour colour = image->palette[image->indices[y * image->width + x]];
    assert_int_equal(colour.red << 16 | colour.green << 8 | colour.blue, rgb);
}

TEST(a_window_one_palette_over_is_named_and_marked)
{
    World world = convert(eighth_palette_at(31), (WorldOptions){.limits = pocket});
    world_free(&world);
    GeneratedWorld picture = eighth_palette_at(30);
    paint_cell(picture, 50, 10, 0, 5);
    Buffer png = {0};
    const char *text =
        refusal(picture, (WorldOptions){.limits = pocket, .fault_picture = &png, .reduce_hint = "ask"});
    assert_contains(text, "the screen at x=80, y=0 (a window of 21x19 cells) needs 8 palettes");
    assert_contains(text, "its cell at (240, 24)");
    assert_contains(text, "cell at x=400, y=80 has 5 colours");
    assert_contains(text, "or ask to have them changed");
    Image image;
    assert_true(image_decode(&image, "faults", buffer_bytes(&png), 0, &(Diagnostics){0}));
    assert_colour(&image, 80, 100, 0xFFFF00);
    assert_colour(&image, 240, 24, 0xFF0000);
    assert_colour(&image, 400, 80, 0xFF00FF);
    assert_colour(&image, 300, 100, 0);
    image_free(&image);
    buffer_free(&png);
}

TEST(the_other_limits_are_refused)
{
    GeneratedWorld picture = kept(generate_world(&pocket, (WorldRecipe){4, 512, 512, 0, 12, 0}));
    WorldOptions options = {.limits = pocket};
    options.limits.max_patterns = 4095;
    assert_contains(refusal(picture, options), "4096 different tiles");
    options.limits.max_palettes = 11;
    assert_contains(refusal(picture, options), "needs 12 palettes in all");
    options.limits.max_side = 511;
    assert_contains(refusal(picture, options), "at most 511x511");
}

TEST(reducing_changes_only_what_it_must)
{
    WorldOptions options = {.limits = pocket, .reduce_colours = true};
    World world = convert(eighth_palette_at(31), options);
    assert_int_equal(world.changes.pixels, 0);
    world_free(&world);

    options.limits = console;
    GeneratedWorld picture = kept(generate_world(&console, (WorldRecipe){5, 512, 512, 50, 0, 0}));
    picture.pixels[205 * 512 + 205] ^= 1;
    world = convert(picture, options);
    assert_int_equal(world.changes.pixels, 1);
    world_free(&world);
}

// A window is five cells wide, with one palette. Each half of the map has its own, and the four cells between
// them, which have too many colours, can join neither until the two are one.
TEST(reducing_merges_palettes_where_a_cell_can_join_none)
{
    WorldOptions options = {.limits = {"the slit", 32, 8, 4, 1, 1000, 1000, 4096}, .reduce_colours = true};
    GeneratedWorld picture = blank(8 * 200, 8);
    for (int column = 0; column < 200; column++) {
        paint_cell(picture, column, 0, column < 100 ? 0 : 0x4000, column >= 98 && column < 102 ? 5 : 4);
    }
    World world = convert(picture, options);
    assert_int_equal(world.palette_count, 1);
    world_free(&world);
}

TEST(a_reduced_photograph_is_close)
{
    GeneratedWorld picture = kept(draw_photograph(803, 605));
    World world =
        convert(kept(draw_photograph(323, 245)), (WorldOptions){.limits = console, .reduce_colours = true});
    assert_true(world.changes.mean_error < 1);
    world_free(&world);
    world = convert(picture, (WorldOptions){.limits = pocket, .reduce_colours = true});
    assert_true(world.changes.mean_error < 1.7);
    assert_true(world.palette_count > 7);
    world_free(&world);
}

// Rectangles of noise, some with few colours and some with many, under limits of all kinds.
TEST(reducing_always_succeeds)
{
    for (uint64_t round = 0, seed = 1; round < (SHORTENING > 1 ? 6 : 12); round++) {
        WorldOptions options = {.limits = round % 2 ? pocket : console, .reduce_colours = true};
        options.limits.window_palettes =
            1 + (int)random_below(&seed, (uint32_t)options.limits.window_palettes);
        options.limits.max_palettes = round % 3 ? 8000 : 1 + random_below(&seed, 12);
        uint32_t width = 1 + random_below(&seed, 480), height = 1 + random_below(&seed, 320);
        GeneratedWorld picture = blank((int)width, (int)height);
        for (uint32_t left = random_below(&seed, 60); left > 0; left--) {
            uint32_t x = random_below(&seed, width), y = random_below(&seed, height),
                     side = random_below(&seed, 70);
            uint32_t first = random_below(&seed, 30000), count = 1 + random_below(&seed, 20);
            for (uint32_t i = 0; i < side * side; i++) {
                picture.pixels[(y + i / side) % height * width + (x + i % side) % width] =
                    (uint16_t)(first + 99 * random_below(&seed, count));
            }
        }
        World world = convert(picture, options);
        world_free(&world);
    }
}
