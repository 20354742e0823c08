// What a game on a world needs besides scrolling: changes drawn on layers, walking round corners, and fades.
// Each is a project in assembly, judged by `zilch test` against pictures that are worked out here.
#include "tests/project/rig.h"

enum { WIDTH = 320, HEIGHT = 256, GATE_X = 40, GATE_Y = 48, GATE_WIDTH = 32, GATE_HEIGHT = 24 };

#define GATE "<object name='gate' type='change' x='40' y='48' width='32' height='24'/>"
#define IMAGE_LAYER(name, visible, file) \
    "<imagelayer name='" name "' visible='" visible "'><image source='" file ".png'/></imagelayer>"

static void write_map(const char *layers, const char *objects)
{
    project_write("assets/worlds/land.tmx",
                  test_format("<map orientation='orthogonal' width='40' height='32' tilewidth='8' "
                              "tileheight='8'>" IMAGE_LAYER("ground", "1", "ground") "%s<objectgroup>%s"
                                                                                     "</objectgroup></map>",
                              layers, objects));
}

static Art write_patch(const char *name, Art patch, int x, int y)
{
    Art layer = art_new(WIDTH, HEIGHT, CLEAR);
    art_draw(layer, patch, x, y);
    art_write(test_format("assets/worlds/%s.png", name), layer);
    return layer;
}

static Art begin(void)
{
    project_begin("\"settings\": {\"assets/worlds/land.tmx\": {\"spare_palettes\": 0}}");
    Art ground = art_random(1, WIDTH, HEIGHT, 3, 12);
    art_write("assets/worlds/ground.png", ground);
    return ground;
}

// `each_frame` runs with the pad in B, where a button that is down has a 0.
static void write_program(const char *once, const char *each_frame)
{
    project_write("src/main.asm",
                  test_format("#include \"init.asm\"\n#include \"assets.inc\"\n"
                              "#include \"world.inc\"\n#include \"fade.inc\"\n"
                              "main: load_assets()\n ld hl, WORLD_LAND\n call world_start\n%s"
                              "again: call world_frame\n in a, ($A0)\n ld b, a\n%s jp again\n",
                              once, each_frame));
}

static void expect_screen(const char *name, Art world)
{
    art_write(test_format("tests/main.%s.png", name), art_part(world, 0, 0, 240, 192));
}

static void play(const char *script)
{
    project_write("tests/main.test", script);
    Run run = ZILCH("test", PROJECT);
    assert_succeeded(run);
    assert_contains(run.out, "1 of 1 test passed");
}

TEST(a_change_swaps_layers_within_its_rectangle_and_needs_no_spare_palette)
{
    Art ground = begin(), closed = art_part(ground, 0, 0, WIDTH, HEIGHT);
    art_draw(closed, write_patch("shut", art_random(2, GATE_WIDTH, 16, 1, 9), GATE_X, GATE_Y), 0, 0);
    Art ajar = write_patch("ajar", art_random(3, 64, 64, 3, 15), GATE_X - 8, GATE_Y + 8);
    write_patch("bar", art_new(8, 8, 1), GATE_X, GATE_Y);
    write_patch("post", art_new(8, 8, 1), GATE_X + 8, GATE_Y);
    write_map(IMAGE_LAYER("Before", "1", "shut") IMAGE_LAYER("after 2", "0", "ajar")
                  IMAGE_LAYER("collision", "0", "bar") IMAGE_LAYER("after collision", "0", "post"),
              GATE);
    art_draw(ground, ajar, 0, 0);
    Art open = art_part(closed, 0, 0, WIDTH, HEIGHT);
    art_draw(open, art_part(ground, GATE_X, GATE_Y, GATE_WIDTH, GATE_HEIGHT), GATE_X, GATE_Y);
    expect_screen("closed", closed);
    expect_screen("open", open);
    write_program("", " ld hl, CHANGE_LAND_GATE\n bit 1, b\n call z, world_change\n"
                      " ld hl, CHANGE_LAND_GATE\n in a, ($A0)\n bit 0, a\n call z, world_restore\n"
                      " ld hl, 40 * PIXEL\n ld de, 48 * PIXEL\n call world_solid\n ld ($C000), a\n"
                      " ld hl, 48 * PIXEL\n ld de, 48 * PIXEL\n call world_solid\n ld ($C001), a\n");
    play("30 expect picture closed\n30 expect bytes $C000 == 1 0\n31 a\n32\n"
         "35 expect picture open\n35 expect bytes $C000 == 0 1\n36 b\n37\n"
         "40 expect picture closed\n40 expect bytes $C000 == 1 0\n");
}

TEST(mistaken_changes_are_refused)
{
    static const char *const cases[][3] = {
        {IMAGE_LAYER("after", "1", "dot"), GATE, "is visible before it"},
        {"<group name='after'>" IMAGE_LAYER("collision", "0", "dot") "</group>", GATE, "is solid before it"},
        {IMAGE_LAYER("after", "0", "gaudy"), GATE, "the cell at (40, 48) has more than 16 colours"},
        {"", "<object type='change' x='8' y='8' width='8' height='8'/>", "the change at (8, 8) has no name"},
        {"", "<object name='a' type='change' x='8' y='8'/>", "covers no cell"},
        {"", "<object name='a' type='change' x='400' y='8' width='8' height='8'/>", "covers no cell"},
    };
    begin();
    Art gaudy = art_new(8, 8, 0);
    for (uint16_t i = 0; i < 17; i++) {
        gaudy.pixels[i] = i;
    }
    write_patch("gaudy", gaudy, GATE_X, GATE_Y);
    write_patch("dot", art_new(8, 8, 1), GATE_X, GATE_Y);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_map(cases[i][0], cases[i][1]);
        assert_refused(ZILCH("build", PROJECT), cases[i][2]);
    }
}

// An actor of 8 x 8 pixels walks for 40 frames at a block that covers 96 to 128 on both axes.
TEST(a_walker_goes_round_a_near_corner_and_stops_at_a_wall)
{
    static const struct {
        int x, y, dx, dy, end_x, end_y;
    } walks[] = {
        {80, 95, 1, 0, 117, 92},     {80, 129, 1, 0, 117, 132},   {144, 100, -1, 0, 112, 92},
        {95, 80, 0, 1, 92, 117},     {129, 144, 0, -1, 132, 107}, {80, 101, 1, 0, 92, 101},
        {112, 144, 0, -1, 112, 132}, {80, 40, 1, 1, 120, 80},
    };
    begin();
    write_patch("block", art_new(32, 32, 1), 96, 96);
    write_map(IMAGE_LAYER("collision", "0", "block"), "");
    for (size_t i = 0; i < COUNT_OF(walks); i++) {
        write_program(test_format(" ld hl, 0\n ld de, %d * PIXEL\n ld bc, %d * PIXEL\n call actor_add\n"
                                  " push hl\n pop ix\n ld (ix + Actor.half_width), 4 * PIXEL\n"
                                  " ld (ix + Actor.half_height), 4 * PIXEL\n",
                                  walks[i].x, walks[i].y),
                      test_format(" push ix\n pop hl\n bit 1, b\n ld de, %d * PIXEL\n ld bc, %d * PIXEL\n"
                                  " call z, actor_walk\n",
                                  walks[i].dx, walks[i].dy));
        play(test_format("30 a\n70\n72 expect word $EC00 == %d\n72 expect word $EC02 == %d\n"
                         "72 expect byte $EC14 == 3\n",
                         walks[i].end_x * 16, walks[i].end_y * 16));
    }
}

TEST(a_fade_scales_each_channel_within_the_blank)
{
    Art ground = begin();
    write_map("", "");
    for (int quarters = 0; quarters <= 4; quarters++) {
        Art faded = art_new(WIDTH, HEIGHT, 0);
        for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
            int shift = i % 3 * 5, channel = ground.pixels[i / 3] >> shift & 31;
            int scaled = quarters == 3 ? channel / 2 + channel / 4 : channel * quarters / 4;
            faded.pixels[i / 3] |= (uint16_t)(scaled << shift);
        }
        expect_screen("faded", faded);
        write_program("", test_format(" load_assets()\n ld a, %d\n call fade_palettes\n", quarters));
        play("30 expect picture faded\n");
    }
}
