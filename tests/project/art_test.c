// Pictures and maps reach the screen to the last pixel, by the helpers of both languages.
#include <png.h>
#include <stdio.h>

#include "tests/project/rig.h"

static const char *const languages[] = {"asm", "c"};

static Art view_of(Art art, int x, int y)
{
    Art screen = art_screen();
    art_draw(screen, art, -x, -y);
    return screen;
}

static Art with(Art under, Art art, int x, int y)
{
    Art result = art_part(under, 0, 0, under.width, under.height);
    art_draw(result, art, x, y);
    return result;
}

static Art with_holes(Art art)
{
    for (int i = 0; i < art.width * art.height; i += 7) {
        art.pixels[i] = CLEAR;
    }
    return art;
}

TEST(images_and_sprites_are_shown_as_drawn)
{
    Art photo = art_random(1, 256, 256, 8, 16);  // 1,024 tiles, which need colour 0 too
    Art half = art_random(2, 200, 150, 2, 9);    // 475 tiles, not whole ones
    Art wide = art_tiled(3, 1203, 704, art_random(4, 160, 128, 5, 12));
    Art tall = art_tiled(5, 64, 900, art_random(6, 16, 16, 1, 3));
    Art frame = with_holes(art_random(7, 21, 13, 1, 15)), other = art_random(8, 21, 13, 1, 15);
    Art sheet = with(with(art_new(42, 13, CLEAR), frame, 0, 0), other, 21, 0);
    Art big = with_holes(art_random(9, 128, 128, 1, 5)), font = with_holes(art_random(10, 128, 48, 1, 4));
    project_begin("");
    art_write("assets/photo.png", photo);
    art_write("assets/half.png", half);
    art_write("assets/wide.png", wide);
    art_write("assets/tall.png", tall);
    art_write("assets/hero.21x13.png", sheet);
    art_write("assets/big.png", big);
    art_write("assets/fonts/small.png", font);
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        steps_begin(
            languages[i],
            WORDS(
                "", "show_bg(IMAGE_PHOTO)", "scroll_bg(IMAGE_PHOTO, 13, 250)", "show_fg(IMAGE_HALF)",
                "clear_fg(); show_bg(IMAGE_WIDE)", "scroll_bg(IMAGE_WIDE, 501, 203)",
                "scroll_bg(IMAGE_WIDE, 5000, 5000)", "scroll_bg(IMAGE_WIDE, -3, -300)",
                "clear_bg(); show_fg(IMAGE_TALL); scroll_fg(IMAGE_TALL, 9, 333)",
                "clear_fg(); draw_sprite(0, SPRITE_HERO, 1, -8, -8, 0)",
                "draw_sprite(0, SPRITE_HERO, 0, 230, 50, FLIP_X + FLIP_Y)",
                "hide_sprite(0); draw_sprite(255, SPRITE_BIG, 0, -100, 150, FLIP_X)",
                "hide_sprite(255); print_bg(FONT_SMALL, 2, 23, \"!A\"); print_fg(FONT_SMALL, 29, 0, \"0\")"));
        step_shows(art_screen());
        step_shows(view_of(photo, 0, 0));
        Art wrapped = with(view_of(photo, 13, 250), photo, -13, 6);
        step_shows(wrapped);
        step_shows(with(wrapped, half, 0, 0));
        step_shows(view_of(wide, 0, 0));
        step_shows(view_of(wide, 501, 203));
        step_shows(view_of(wide, 1203 - 240, 704 - 192));
        step_shows(view_of(wide, 0, 0));
        step_shows(view_of(tall, 0, 333));
        step_shows(view_of(other, 8, 8));
        step_shows(view_of(art_flipped(frame, true, true, false), -230, -50));
        step_shows(view_of(art_flipped(big, true, false, false), 100, -150));
        Art text = with(view_of(art_part(font, 8, 0, 8, 8), -16, -184), art_part(font, 8, 16, 8, 8), 24, 184);
        step_shows(with(text, art_part(font, 0, 8, 8, 8), 232, 0));
    }
}

TEST(a_large_picture_may_have_more_tiles_than_a_layer)
{
    Art world = art_new(1100, 600, CLEAR);
    for (int i = 0; i < 15; i++) {
        art_draw(world, art_tiled(i, 224, 200, art_random(i % 5, 80, 40 + 8 * i, 2, 7)), i % 5 * 224,
                 i / 5 * 200);
    }
    project_begin("");
    art_write("assets/world.png", world);
    const char *steps[20] = {"show_bg(IMAGE_WORLD)"};
    int places[19][2] = {{0, 0}, {860, 408}, {479, 239}, {480, 240}};
    uint64_t seed = 1;
    for (int i = 1; i < 19; i++) {
        places[i][0] = i < 4 ? places[i][0] : (int)random_below(&seed, 861);
        places[i][1] = i < 4 ? places[i][1] : (int)random_below(&seed, 409);
        steps[i] = test_format("scroll_bg(IMAGE_WORLD, %d, %d)", places[i][0], places[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        steps_begin(languages[i], steps);
        for (size_t k = 0; k < COUNT_OF(places); k++) {
            step_shows(view_of(world, places[k][0], places[k][1]));
        }
    }
}

TEST(mirrored_frames_are_stored_once)
{
    Art frame = art_random(1, 128, 128, 1, 15), sheet = art_new(512, 128, CLEAR);
    for (int i = 0; i < 4; i++) {
        art_draw(sheet, art_flipped(frame, i & 1, i & 2, false), 128 * i, 0);
    }
    project_begin("");
    art_write("assets/sprites/wheel.128x128.png", sheet);
    steps_begin("asm", WORDS("draw_sprite(0, SPRITE_WHEEL, 3, 0, 0, 0)",
                             "draw_sprite(0, SPRITE_WHEEL, 1, 0, 0, FLIP_X)"));
    step_shows(view_of(art_part(sheet, 384, 0, 128, 128), 0, 0));
    step_shows(view_of(frame, 0, 0));
    assert_contains(ZILCH("build", PROJECT).out, " 6 of 256 banks");
}

TEST(an_indexed_picture_keeps_its_indices)
{
    uint8_t indices[8 * 8], colours[32][3];
    for (int i = 0; i < 64; i++) {
        indices[i] = (uint8_t)(31 - i % 16);
        memset(colours[i % 32], i % 32 / 2 * 16, 3);  // each colour twice
    }
    project_begin("");
    project_write("assets/tiles/ramp.png", "");
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = 8,
                       .height = 8,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = 32};
    assert_true(png_image_write_to_file(&image, IN_PROJECT("assets/tiles/ramp.png"), 0, indices, 0, colours));
    steps_begin("asm", WORDS("dma2mem($C000, TILES_RAMP_BANK, 0, 32)"));
    step_shows(art_screen());
    assert_int_equal(console_word(0xC000), 0xDCFE);
    assert_int_equal(console_word(0xC006), 0x1032);
    assert_int_equal(console_word(0x9800 + 32 * project_value("TILES_RAMP_PALETTE")), 16 * 0x421);
}

TEST(scenes_take_turns_with_palettes)
{
    Art day = with_holes(art_random(1, 64, 64, 10, 15)), night = with_holes(art_random(2, 64, 64, 10, 15));
    Art hero = art_random(3, 8, 8, 1, 15), title = art_random(4, 240, 192, 3, 15);
    project_begin("");
    art_write("assets/images/day.png", day);
    art_write("assets/images/night.png", night);
    art_write("assets/hero.png", hero);
    art_write("assets/title.png", title);
    Run crowded = ZILCH("build", PROJECT);
    assert_refused(crowded, "16 palettes are too few");
    assert_contains(crowded.err, "night.png: note: by itself this needs 10");
    project_begin(
        "\"settings\": {\"assets/images\": {\"scene\": \"day\"}, \"*night*\": {\"scene\": \"night\"}}");
    steps_begin("asm",
                WORDS("draw_sprite(0, SPRITE_HERO, 0, 99, 99, 0); show_bg(IMAGE_TITLE); show_fg(IMAGE_DAY)",
                      "show_fg(IMAGE_NIGHT)",
                      "show_fg(IMAGE_DAY); load_scene(SCENE_NIGHT); load_scene(SCENE_DAY)"));
    Art behind = with(title, hero, 99, 99);
    step_shows(with(behind, day, 0, 0));
    step_shows(with(behind, night, 0, 0));
    step_shows(with(behind, day, 0, 0));
    assert_int_equal(project_value("FIRST_FREE_PALETTE"), 1 + 10 + 3);
}

TEST(sprites_with_few_colours_share_palettes)
{
    project_begin("");
    for (int i = 0; i < 30; i++) {
        art_write(test_format("assets/%d.png", i), art_random(i, 16, 16, 1, 5));
    }
    steps_begin("asm", WORDS("draw_sprite(0, SPRITE_17, 0, 0, 0, 0)"));
    step_shows(view_of(art_random(17, 16, 16, 1, 5), 0, 0));
    assert_int_equal(project_value("FIRST_FREE_PALETTE"), 10);
}

static void assert_art_refused(const char *path, Art art, const char *message)
{
    art_write(path, art);
    Run run = ZILCH("build", PROJECT);
    assert_refused(run, message);
    assert_contains(run.err, test_format("%s: error", path));
    assert_contains(run.err, "help: ");
    assert_int_equal(remove(test_format(PROJECT "/%s", path)), 0);
}

TEST(art_that_does_not_fit_is_refused_with_its_place)
{
    project_begin("");
    Art spotted = art_new(200, 64, 0);
    for (int i = 0; i < 16; i++) {
        spotted.pixels[(40 + i / 8) * 200 + 24 + i % 8] = (uint16_t)i;
    }
    assert_art_refused("assets/a.png", spotted, "the 8x8 tile at x=24, y=40 has 16 colours");
    assert_art_refused("assets/a.png", art_random(1, 240, 192, 17, 16),
                       "do not fit the console's 16 palettes");
    assert_art_refused("assets/a.png", art_random(1, 264, 192, 1, 4),
                       "the 256x192 pixels from x=0, y=0 have over 512");
    assert_art_refused("assets/a.8x8.png", art_part(spotted, 16, 40, 16, 8), "frame 2 of 2 has 16 colours");
    assert_art_refused("assets/a.16x16.png", art_new(40, 16, 0), "which frames of 16x16 do not fill");
    assert_art_refused("assets/a.1x1.png", art_new(20, 20, 0), "there are 400 frames");
    assert_art_refused("assets/sprites/a.png", art_new(136, 8, 0), "a sprite may be 128x128");
    assert_art_refused("assets/fonts/a.png", art_new(20, 8, 0), "its tiles are 8x8");
    assert_art_refused("assets/tiles/a.png", spotted, "share a palette, has 16 colours");
}

// ---- Maps

static const char map_text[] =
    "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16' infinite='1'>"
    "<tileset firstgid='5' source='../parts/set.tsj'/>"
    "<layer name='Back'><data encoding='csv'>"
    "<chunk x='-2' y='-1' width='3' height='2'>5,2147483654,536870917, 2684354566,1073741829,0</chunk>"
    "<chunk x='20' y='0' width='1' height='1'>6</chunk></data></layer>"
    "<layer name='Over'><data encoding='csv'><chunk x='-2' y='-1' width='1' "
    "height='1'>6</chunk></data></layer>"
    "<layer name='Walls' visible='0'><data encoding='csv'>"
    "<chunk x='0' y='0' width='1' height='1'>300</chunk></data></layer>"
    "<group name='FG 1'><layer name='leaves'><data encoding='csv'>"
    "<chunk x='-1' y='-1' width='1' height='1'>6</chunk></data></layer></group>"
    "<objectgroup name='things'>"
    "<object id='1' name='Start here' type='Door' x='-20.4' y='3' width='7' height='9'>"
    "<properties><property name='speed' type='int' value='-3'/><property name='say' "
    "value='hi'/></properties></object>"
    "<object id='2' template='../parts/coin.tx' x='0' y='16'/>"
    "<object id='3' name='twin' x='0' y='0'/><object id='4' name='twin' x='0' y='0'/>"
    "</objectgroup></map>";

static void assert_object(const int *expected, size_t count)
{
    step_shows((Art){0});
    for (size_t i = 0; i < count; i++) {
        assert_int_equal((int16_t)console_word(0xD000 + 2 * i), expected[i]);
    }
}

TEST(maps_animations_and_data_are_read_as_saved)
{
    Art first = art_random(1, 16, 16, 1, 7), second = with_holes(art_random(2, 16, 16, 1, 7));
    project_begin("\"settings\": {\"assets/dot.png\": {\"frame\": [1, 1], \"animations\": {"
                  "\"once\": {\"frames\": [2, 1], \"ms\": 50, \"loop\": false},"
                  "\"slow\": {\"frames\": [0, 1, 2], \"ms\": 5000}}}}");
    art_write("assets/parts/set.png", with(with(art_new(37, 18, 0x7C1F), first, 1, 1), second, 20, 1));
    art_write("assets/dot.png", art_random(3, 3, 1, 1, 3));
    project_write(
        "assets/parts/set.tsj",
        "{\"tilewidth\": 16, \"tileheight\": 16, \"margin\": 1, \"spacing\": 3, \"image\": \"set.png\","
        "\"transparentcolor\": \"#ff00ff\", \"tiles\": [{\"id\": 1, \"type\": \"coin\", \"properties\": ["
        "{\"name\": \"speed\", \"type\": \"int\", \"value\": 4}]}]}");
    project_write(
        "assets/parts/coin.tx",
        "<template><tileset firstgid='1' source='set.tsj'/><object gid='2' width='16' height='16'>"
        "<properties><property name='lit' type='bool' value='true'/></properties></object></template>");
    project_write("assets/maps/1-1.tmx", map_text);
    project_write("assets/table.csv", "1;2\r\n3;260\r\n");
    Art bytes = art_random(4, 100, 100, 1, 250);
    test_write(IN_PROJECT("assets/data/long"), bytes.pixels, 20000);

    Art back = with(with(art_new(23 * 16, 32, CLEAR), first, 0, 0), second, 0, 0);
    art_draw(back, art_flipped(second, true, false, false), 16, 0);
    art_draw(back, art_flipped(first, false, false, true), 32, 0);
    art_draw(back, art_flipped(second, true, false, true), 0, 16);
    art_draw(back, art_flipped(first, false, true, false), 16, 16);
    art_draw(back, second, 22 * 16, 16);
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        steps_begin(
            languages[i],
            WORDS("show_bg(MAP_1_1); show_fg(MAP_1_1_FRONT)", "clear_fg(); scroll_bg(MAP_1_1, 999, 0)",
                  "HL=tile_at(LAYER_1_1_WALLS, 47, 16)", "HL=tile_at(LAYER_1_1_BACK, 16, 15)",
                  "HL=tile_at(LAYER_1_1_BACK, -1, 0)", "HL=tile_at(LAYER_1_1_BACK, 0, 32)",
                  i ? "read_object(OBJECTS_1_1, 0, (void *)0xD000)" : "read_object(OBJECTS_1_1, 0, $D000)",
                  i ? "read_object(OBJECTS_1_1, 1, (void *)0xD000)" : "read_object(OBJECTS_1_1, 1, $D000)",
                  i ? "read_data(DATA_LONG, 8000, 8500, (void *)0xC100)"
                    : "read_data(DATA_LONG, 8000, 8500, $C100)",
                  i ? "read_data(DATA_TABLE, 2, 2, (void *)0xE000)" : "read_data(DATA_TABLE, 2, 2, $E000)",
                  "A=frame_at(ANIM_DOT_ONCE, 2)", "A=frame_at(ANIM_DOT_ONCE, 60000)",
                  "A=frame_at(ANIM_DOT_SLOW, 65399)", "A=frame_at(ANIM_DOT_SLOW, 65400)",
                  "A=frame_at(ANIM_DOT, 18 + 12)"));
        step_shows(with(view_of(back, 0, 0), second, 16, 0));
        step_shows(view_of(back, 23 * 16 - 240, 0));
        const int tiles[] = {300, 6, 0, 0}, frames[] = {2, 1, 1, 2, 2};
        for (size_t k = 0; k < COUNT_OF(tiles); k++) {
            assert_int_equal(step_result(), tiles[k]);
        }
        assert_object((int[]){(int)project_value("TYPE_DOOR"), 12, 19, 7, 9, 0, 0, -3}, 8);
        assert_object((int[]){(int)project_value("TYPE_COIN"), 32, 16, 16, 16, 6, 1, 4}, 8);
        step_shows((Art){0});
        for (unsigned k = 0; k <= 8500; k++) {
            assert_int_equal(console_byte(0xC100 + k), k < 8500 ? ((uint8_t *)bytes.pixels)[8000 + k] : 0);
        }
        assert_int_equal(step_result(), 0x0403);
        for (size_t k = 0; k < COUNT_OF(frames); k++) {
            assert_int_equal(step_result(), frames[k]);
        }
    }
    assert_int_equal(project_value("PROPERTY_SPEED"), 1);
    assert_int_equal(project_value("OBJECT_1_1_START_HERE_X"), 12);
    assert_int_equal(project_value("OBJECT_1_1_TWIN"), -1);
    assert_int_equal(project_value("SPRITE_PARTS_SET"), -1);

    art_write("assets/parts/set.png", first);
    assert_refused(ZILCH("build", PROJECT),
                   "the cell at x=-2, y=-1 of layer \"Back\" has tile 0, which set.png lacks");
    remove(IN_PROJECT("assets/parts/set.png"));
    assert_refused(ZILCH("build", PROJECT), "set.tsj: error: its picture \"set.png\" is missing");
}

static const char *const placed_maps[] = {
    "<map width='3' height='2' tilewidth='8' tileheight='8' renderorder='left-up'>"
    "<tileset firstgid='1' objectalignment='center'><tileoffset x='1' y='2'/>"
    "<tile id='4' x='8' y='0' width='8' height='4'><image source='tree.png'/></tile>"
    "<tile id='0'><image source='tree.png'/></tile></tileset>"
    "<imagelayer name='sky' offsetx='2' offsety='1' repeatx='1'><image source='sky.png'/></imagelayer>"
    "<imagelayer name='sketch' visible='0'><image source='sketch.png'/></imagelayer><imagelayer name='new'/>"
    "<group name='g' offsetx='3' offsety='-1'>"
    "<layer name='a' offsetx='-1' offsety='-2'><data encoding='csv'>0,0,5,1,1,0</data></layer>"
    "<objectgroup offsety='11'><object name='o' gid='1' x='20' y='30' width='16' height='12'/></objectgroup>"
    "</group><imagelayer name='top' offsety='12'><image source='sky.png'/></imagelayer></map>",

    "{'width': 3, 'height': 2, 'tilewidth': 8, 'tileheight': 8, 'renderorder': 'left-up', 'tilesets': ["
    "{'firstgid': 1, 'objectalignment': 'center', 'tileoffset': {'x': 1, 'y': 2}, 'tiles': ["
    "{'id': 4, 'x': 8, 'y': 0, 'width': 8, 'height': 4, 'image': 'tree.png'}, {'id': 0, 'image': "
    "'tree.png'}]}],"
    "'layers': [{'type': 'imagelayer', 'offsetx': 2, 'offsety': 1, 'repeatx': true, 'image': 'sky.png'},"
    "{'type': 'imagelayer', 'visible': false, 'image': 'sketch.png'}, {'type': 'imagelayer', 'image': ''},"
    "{'type': 'group', 'name': 'g', 'offsetx': 3, 'offsety': -1, 'layers': ["
    "{'type': 'tilelayer', 'name': 'a', 'offsetx': -1, 'offsety': -2, 'data': [0, 0, 5, 1, 1, 0]},"
    "{'type': 'objectgroup', 'offsety': 11, 'objects': ["
    "{'name': 'o', 'gid': 1, 'x': 20, 'y': 30, 'width': 16, 'height': 12}]}]},"
    "{'type': 'imagelayer', 'offsety': 12, 'image': 'sky.png'}]}",
};

TEST(offsets_collections_and_image_layers_are_placed_as_in_tiled)
{
    Art tree = with_holes(art_random(1, 16, 12, 1, 5)), sky = art_random(2, 7, 9, 1, 5);
    Art map = art_new(24, 16, CLEAR);
    for (int x = -5; x < map.width; x += sky.width) {
        art_draw(map, sky, x, 1);
    }
    art_draw(map, tree, 11, 3);
    art_draw(map, tree, 3, 3);
    art_draw(map, art_part(tree, 8, 0, 8, 4), 19, 3);
    art_draw(map, sky, 0, 12);
    project_begin("");
    art_write("assets/tree.png", tree);
    art_write("assets/sky.png", sky);
    art_write("assets/sketch.png", art_random(3, 8, 8, 1, 40));
    for (size_t i = 0; i < COUNT_OF(placed_maps); i++) {
        char *text = test_keep(string_format("%s", placed_maps[i]));
        for (char *quote = text; (quote = strchr(quote, '\''));) {
            *quote = '"';
        }
        project_write("assets/m.tmx", text);
        steps_begin("asm", WORDS("show_bg(MAP_M)"));
        step_shows(view_of(map, 0, 0));
        assert_int_equal(project_value("OBJECT_M_O_X"), 15);
        assert_int_equal(project_value("OBJECT_M_O_Y"), 34);
        assert_int_equal(project_value("SPRITE_TREE"), -1);
    }
    project_write("assets/m.tmx", "<map width='3' height='2' tilewidth='8' tileheight='8'>"
                                  "<imagelayer><image source='sketch.png'/></imagelayer></map>");
    assert_refused(ZILCH("build", PROJECT), "hide a layer");
    art_write("assets/sketch.png", tree);
    steps_begin("asm", WORDS("show_bg(MAP_M)"));
    step_shows(view_of(tree, 0, 0));
    project_write(
        "assets/m.tmx",
        "<map width='1' height='1' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' tilerendersize='grid'><tile id='0'><image source='tree.png'/></tile></tileset>"
        "<layer name='a'><data encoding='csv'>1</data></layer></map>");
    assert_contains(ZILCH("build", PROJECT).err, "warning: the game will show tiles at their own size");
}

// The template's hero has four frames of 100 ms, 2 to 5, under the tag "walk".
static const char *frames_of_walk(uint8_t direction, uint8_t repeats)
{
    ZilchBytes file = test_read(test_source_path("sdk/templates/game/common/assets/sprites/hero.aseprite"));
    uint8_t *copy = test_keep(memory_new(file.size, 1)), *name = memcpy(copy, file.data, file.size);
    while (memcmp(name, "walk", 4) != 0) {
        name++;
    }
    name[-15] = direction;
    name[-14] = repeats;
    test_write(IN_PROJECT("assets/hero.aseprite"), copy, file.size);
    const char *steps[13] = {0}, *frames = "";
    for (int i = 0; i < 12; i++) {
        steps[i] = test_format("A=frame_at(ANIM_HERO_WALK, %d)", 6 * i);
    }
    steps_begin("asm", steps);
    for (int i = 0; i < 12; i++) {
        frames = test_format("%s%d", frames, step_result());
    }
    return frames;
}

TEST(tags_keep_their_directions_and_repeats)
{
    project_begin("");
    assert_string_equal(frames_of_walk(0, 0), "234523452345");
    assert_string_equal(frames_of_walk(1, 2), "543254322222");
    assert_string_equal(frames_of_walk(2, 0), "234543234543");
    assert_string_equal(frames_of_walk(3, 3), "543234543222");
    assert_int_equal(project_value("ANIM_HERO_IDLE_TICKS"), 54);
    assert_int_equal(project_value("ANIM_HERO_WALK_FIRST"), 5);
}

TEST(a_sprite_of_one_frame_has_an_animation_too)
{
    project_begin("");
    art_write("assets/dot.png", art_new(8, 8, 31));
    steps_begin("asm", WORDS("A=frame_at(ANIM_DOT, 1000)"));
    assert_int_equal(step_result(), 0);
}
