// The proof for the Game Boy Color's viewer: on every frame of a walk, the screen is the picture itself.
#include "tests/gbc/handheld.h"
#include "tests/world/generated.h"
#include "tools/world/gbc.h"

enum { START_FRAMES = 20, SURROUND = 0 };

typedef struct Walk {
    GeneratedWorld picture;
    Handheld *handheld;
    int x, y;
    size_t tiles, palettes, rom_size;
} Walk;

// What fills out the picture's last cells may be any of their colours.
static void assert_view(const Walk *walk)
{
    const GeneratedWorld *picture = &walk->picture;
    static uint16_t view[HANDHELD_PIXELS];
    generated_world_view(picture, walk->x, walk->y, HANDHELD_WIDTH, HANDHELD_HEIGHT, SURROUND, view);
    if (memcmp(view, walk->handheld->picture, sizeof view) == 0) {
        return;
    }
    for (int i = 0; i < HANDHELD_PIXELS; i++) {
        int x = i % HANDHELD_WIDTH, y = i / HANDHELD_WIDTH;
        bool is_inside = x < picture->width && y < picture->height;
        bool fills_cell = !is_inside && x / 8 * 8 < picture->width && y / 8 * 8 < picture->height;
        if (!fills_cell && walk->handheld->picture[i] != view[i]) {
            fail_msg("with the camera at %d, %d, the screen is wrong at %d, %d", walk->x, walk->y, x, y);
        }
    }
}

static ZilchBytes make_viewer(Walk *walk)
{
    const GeneratedWorld *picture = &walk->picture;
    World world;
    Diagnostics diag = {0};
    Buffer rom = {0};
    WorldOptions options = {.limits = world_gbc_limits, .background = SURROUND};
    if (!world_convert_pixels(&world, "map.png", picture->pixels, picture->width, picture->height, &options,
                              &diag) ||
        !world_gbc_viewer(&world, test_source_path("sdk"), &rom, &diag)) {
        fail_msg("%s", buffer_text(&diag.text));
    }
    walk->tiles = world.pattern_count;
    walk->palettes = world.palette_count;
    walk->rom_size = rom.size;
    world_free(&world);
    diag_free(&diag);
    test_keep(rom.data);
    assert_valid_header(buffer_bytes(&rom));
    return buffer_bytes(&rom);
}

static Walk begin_walk(GeneratedWorld picture)
{
    Walk walk = {.picture = picture};
    test_keep(picture.pixels);
    walk.handheld = handheld_start(make_viewer(&walk), true);
    for (int i = 0; i < START_FRAMES; i++) {
        handheld_run_frame(0);
    }
    assert_view(&walk);
    return walk;
}

static int moved(int position, unsigned keys, unsigned less, unsigned more, int last)
{
    position += (!!(keys & more) - !!(keys & less)) * (keys & KEY_A ? 8 : 1);
    position = position < last ? position : last;
    return position > 0 ? position : 0;
}

// A frame shows what the keys of the one before it did, so a late frame is a wrong one.
static void step(Walk *walk, unsigned keys, int frames)
{
    for (int i = 0; i < frames; i++) {
        handheld_run_frame(keys);
        assert_view(walk);
        walk->x = moved(walk->x, keys, KEY_LEFT, KEY_RIGHT, walk->picture.width - HANDHELD_WIDTH);
        walk->y = moved(walk->y, keys, KEY_UP, KEY_DOWN, walk->picture.height - HANDHELD_HEIGHT);
    }
}

static void wander(Walk *walk, uint64_t seed, int legs)
{
    static const unsigned across[] = {0, KEY_LEFT, KEY_RIGHT, KEY_RIGHT},
                          down[] = {0, KEY_UP, KEY_DOWN, KEY_DOWN};
    for (int i = 0; i < legs / SHORTENING; i++) {
        unsigned keys = across[random_below(&seed, 4)];
        keys |= down[random_below(&seed, 4)];
        keys |= random_below(&seed, 4) ? KEY_A : 0;
        step(walk, keys, 1 + (int)random_below(&seed, 12));
    }
}

static void go_round_the_edge(Walk *walk)
{
    int across = walk->picture.width / 8, down = walk->picture.height / 8;
    step(walk, KEY_A | KEY_RIGHT | KEY_DOWN, across > down ? across : down);
    step(walk, KEY_A | KEY_LEFT, across);
    step(walk, KEY_A | KEY_UP, down);
}

static Walk begin_generated(WorldRecipe recipe)
{
    return begin_walk(generate_world(&world_gbc_limits, recipe));
}

TEST(a_random_walk_matches_a_world_in_which_every_cell_differs)
{
    Walk walk = begin_generated((WorldRecipe){.seed = 1, .width = 1280, .height = 1024});
    assert_true(walk.tiles > 10000 && walk.palettes > 100);
    wander(&walk, 1, 150);
    go_round_the_edge(&walk);
    print_message("%zu tiles and %zu palettes: at most %d cycles of VBlank, and %d of a frame\n", walk.tiles,
                  walk.palettes, walk.handheld->most_in_vblank, walk.handheld->most_in_frame);
}

TEST(a_random_walk_matches_a_world_of_mirrored_tiles_and_an_odd_size)
{
    Walk walk =
        begin_generated((WorldRecipe){.seed = 2, .width = 611, .height = 437, .tiles = 512, .palettes = 8});
    wander(&walk, 2, 60);
    go_round_the_edge(&walk);
}

TEST(a_camera_may_wiggle_across_a_corner_of_chunks)
{
    static const unsigned turns[] = {KEY_RIGHT | KEY_DOWN, KEY_LEFT | KEY_UP, KEY_RIGHT | KEY_UP,
                                     KEY_LEFT | KEY_DOWN};
    Walk walk = begin_generated((WorldRecipe){.seed = 3, .width = 512, .height = 512});
    for (int cell = 0; cell < 34; cell++) {  // so that each corner of the window comes to one
        for (int i = 0; i < 8; i++) {
            step(&walk, turns[i % 4] | (i < 4 ? KEY_A : 0), 1);
        }
        step(&walk, KEY_A | KEY_RIGHT | (cell == 17 ? 0 : KEY_DOWN), 1);
    }
}

// Its cartridge needs the ninth bit of the bank's number, and its palettes more than one bank.
TEST(the_largest_world_is_right_to_its_far_corner)
{
    Walk walk = begin_generated((WorldRecipe){.seed = 4, .width = 4096, .height = 4096 / SHORTENING});
    assert_int_equal(walk.rom_size, (8 << 20) / SHORTENING);
    assert_true(walk.palettes > 2048 / SHORTENING);
    step(&walk, KEY_A | KEY_RIGHT | KEY_DOWN, 500);
    assert_int_equal(walk.x, 4096 - HANDHELD_WIDTH);
    assert_int_equal(walk.y, walk.picture.height - HANDHELD_HEIGHT);
}

// Each cell of a column or a row has a palette that is new, which is the most that a VBlank can be asked.
TEST(all_the_palettes_may_change_at_once)
{
    enum { SIDE = 400, PATCH = 21 * 8 };
    GeneratedWorld picture = {SIDE, SIDE, memory_new((size_t)SIDE * SIDE, sizeof(uint16_t))};
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE, palette = x % PATCH < 8 ? 1 + x / PATCH * 7 + y / 8 % 7 : 0;
        picture.pixels[i] = (uint16_t)(palette << 5 | (x + y / 2) % 4 * 8);
    }
    Walk walk = begin_walk(picture);
    go_round_the_edge(&walk);
    print_message("at most %d cycles of VBlank\n", walk.handheld->most_in_vblank);
}

TEST(a_map_may_be_smaller_than_the_screen)
{
    static const int sizes[][2] = {{1, 1}, {100, 300}, {300, 64}, {160, 144}, {161, 145}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Walk walk =
            begin_generated((WorldRecipe){.seed = 5, .width = sizes[i][0], .height = sizes[i][1], .peak = 7});
        go_round_the_edge(&walk);
    }
}

TEST(opposite_directions_cancel)
{
    Walk walk = begin_generated((WorldRecipe){.seed = 6, .width = 200, .height = 200});
    step(&walk, KEY_RIGHT | KEY_DOWN, 5);
    step(&walk, KEY_RIGHT | KEY_DOWN | KEY_LEFT | KEY_UP, 3);
}

TEST(a_game_boy_without_colour_says_what_it_lacks)
{
    Walk walk = {
        .picture = generate_world(&world_gbc_limits, (WorldRecipe){.seed = 7, .width = 160, .height = 144})};
    test_keep(walk.picture.pixels);
    const Handheld *handheld = handheld_start(make_viewer(&walk), false);
    for (int i = 0; i < START_FRAMES; i++) {
        handheld_run_frame(0);
    }
    char line[17] = {0};
    for (unsigned i = 0; i < 16; i++) {
        line[i] = (char)handheld_read(0x9800 + 9 * 32 + 2 + i);
    }
    assert_string_equal(line, "a Game Boy Color");
    int inked = 0;
    for (int i = 0; i < HANDHELD_PIXELS; i++) {
        bool is_ink = handheld->picture[i] != handheld->picture[0];
        assert_true(!is_ink || (i / HANDHELD_WIDTH >= 56 && i / HANDHELD_WIDTH < 80));
        inked += is_ink;
    }
    assert_true(inked > 200);
}
