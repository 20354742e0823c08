// The converter on files: Tiled maps, Aseprite layers, and the command.
#include "tests/support/test.h"
#include "tests/world/convert_puzzles.h"
#include "tools/assets/image.h"
#include "tools/world/console.h"

enum { RED = 0x7C00, GREEN = 0x03E0, BLUE = 0x001F };

static World convert_file(const char *path, FileReader files)
{
    World world;
    Diagnostics diag = {0};
    world_convert(&world, path,
                  &(WorldOptions){.limits = world_console_limits, .files = files, .background = 1}, &diag);
    assert_string_equal(buffer_text(&diag.text), "");
    return world;
}

// The top rows of cells: '#' is solid, 'f' is in front, and '/' ends a row.
static const char *plan_of(const World *world, int columns, int rows)
{
    Buffer text = {0};
    for (int i = 0; i < columns * rows; i++) {
        const WorldCell *cell = world_cell(world, i % columns, i / columns);
        buffer_printf(&text, "%c%s",
                      cell->solid      ? '#'
                      : cell->in_front ? 'f'
                                       : '.',
                      i % columns == columns - 1 ? "/" : "");
    }
    return test_keep(text.data);
}

// Tiles of 16 pixels: red with a white top left pixel, green, and blue, which is solid.
static void write_town(void)
{
    uint16_t pixels[48 * 16];
    for (int i = 0; i < 48 * 16; i++) {
        pixels[i] = i == 0 ? 0x7FFF : RED >> 5 * (i % 48 / 16);
    }
    generated_world_save(&(GeneratedWorld){48, 16, pixels}, "my art/tiles.png");
    test_write_text(
        "my art/tiles.tsx",
        "<tileset tilewidth='16' tileheight='16' tilecount='3' columns='3'><image source='tiles.png'/>"
        "<tile id='2'><properties><property name='solid' type='bool' value='true'/></properties></tile>"
        "</tileset>");
    test_write_text(
        "town.TMX",
        "\xEF\xBB\xBF<map orientation='orthogonal' width='4' height='2' tilewidth='16' tileheight='16'>\r\n"
        "<tileset firstgid='1' source='my art/tiles.tsx'/>\r\n"
        "<layer name='ground' width='4' height='2'><data "
        "encoding='csv'>1,2147483649,3,0,1,1,1,1</data></layer>"
        "<layer name='Front 2' width='4' height='2'><data encoding='csv'>0,0,0,0,0,2,0,0</data></layer>"
        "<layer name='Collision' opacity='0.5' width='4' height='2'><data "
        "encoding='csv'>0,0,0,0,2,0,0,0</data></layer>"
        "<objectgroup name='collisions'><object id='1' x='47.6' y='17' width='17' height='2'/></objectgroup>"
        "<objectgroup name='people'><object id='2' name='Ann' type='npc' x='20' y='8'><properties>"
        "<property name='says' value='Hello'/><property name='speed' type='int' value='3'/>"
        "</properties></object></objectgroup></map>");
}

static bool read_and_note(void *paths, const char *path, size_t limit, Buffer *content, Source *source)
{
    buffer_printf(paths, "%s\n", path);
    return file_reader_read(&(FileReader){0}, path, limit, content, source, &(Diagnostics){0});
}

TEST(a_tiled_map_brings_its_picture_collision_and_objects)
{
    write_town();
    Buffer paths = {0};
    World world = convert_file("town.TMX", (FileReader){.read = read_and_note, .context = &paths});
    assert_contains(buffer_text(&paths), "my art/tiles.tsx\nmy art/tiles.png\n");
    assert_int_equal(world_pixel(&world, 0, 0), 0x7FFF);
    assert_int_equal(world_pixel(&world, 31, 0), 0x7FFF);
    assert_int_equal(world_pixel(&world, 50, 0), 1);
    assert_int_equal(world_pixel(&world, 5, 20), RED);
    assert_int_equal(world_pixel(&world, 20, 20), GREEN);
    assert_string_equal(plan_of(&world, 8, 4), "....##../....##../##ff..##/##ff..../");
    assert_int_equal(world.object_count, 1);
    const WorldObject *ann = world.objects;
    assert_string_equal(test_format("%s %s %d %d %s %d", ann->name, ann->type, ann->x, ann->y,
                                    ann->properties[0].text, ann->properties[1].value),
                        "Ann npc 20 8 Hello 3");
    buffer_free(&paths);
    world_free(&world);
}

static const char *plan_of_file(const char *path, const char *text, int columns, int rows)
{
    test_write_text(path, text);
    World world = convert_file(path, (FileReader){0});
    const char *plan = plan_of(&world, columns, rows);
    world_free(&world);
    return plan;
}

static const char *plan_of_object(const char *object)
{
    return plan_of_file("shape.tmx",
                        test_format("<map width='5' height='5' tilewidth='8' tileheight='8'>"
                                    "<objectgroup name='collision'>%s</objectgroup></map>",
                                    object),
                        5, 5);
}

TEST(objects_of_every_shape_block_what_they_cover)
{
    const char *notched = "...../.#.#./.###./...../...../";
    const char *polygon = "<polygon points='0,0 8,0 8,8 16,8 16,0 24,0 24,16 0,16'/></object>";
    assert_string_equal(plan_of_object(test_format("<object x='8' y='8'>%s", polygon)), notched);
    test_write_text("notch.tx", test_format("<template><object>%s</template>", polygon));
    assert_string_equal(plan_of_object("<object template='notch.tx' x='8' y='8'/>"), notched);
    assert_string_equal(plan_of_object("<object width='40' height='40'><ellipse/></object>"),
                        ".###./#####/#####/#####/.###./");
    assert_string_equal(plan_of_object("<object x='24' width='32' height='8' rotation='90'/>"),
                        "..#../..#../..#../..#../...../");
    assert_string_equal(plan_of_object("<object x='1' y='1'><polyline points='0,0 38,0 0,38'/></object>"),
                        "#####/...#./..#../.#.../#..../");
    assert_string_equal(
        plan_of_object("<object x='-90' y='9'><polygon points='0,0 1e300,0 1e300,1'/></object>"),
        "...../#####/...../...../...../");
    assert_string_equal(plan_of_object("<object x='9' y='9' width='2' height='2'/>"),
                        "...../.#.../...../...../...../");
}

// The shape is the tile's top right quarter. The tiles are plain, mirrored, upside down and turned.
TEST(shapes_from_the_tile_collision_editor_turn_with_their_tiles)
{
    write_town();
    const char *cells = "1,2147483649,1073741825,2684354561", *plan = ".##...../.....#.#/";
    assert_string_equal(
        plan_of_file(
            "shapes.tmx",
            test_format(
                "<map width='4' height='1' tilewidth='16' tileheight='16'>"
                "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='my art/tiles.png'/>"
                "<tile id='0'><objectgroup><object x='8' width='8' "
                "height='8'/></objectgroup></tile></tileset>"
                "<layer name='ground'><data encoding='csv'>%s</data></layer></map>",
                cells),
            8, 2),
        plan);
    assert_string_equal(
        plan_of_file(
            "shapes.tmj",
            test_format("{\"width\":4,\"height\":1,\"tilewidth\":16,\"tileheight\":16,"
                        "\"tilesets\":[{\"firstgid\":1,\"tilewidth\":16,\"tileheight\":16,\"image\":\"my "
                        "art/tiles.png\","
                        "\"tiles\":[{\"id\":0,\"objectgroup\":{\"objects\":[{\"x\":9,\"y\":1,\"polygon\":"
                        "[{\"x\":0,\"y\":0},{\"x\":6,\"y\":0},{\"x\":3,\"y\":6}]}]}}]}],"
                        "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"walls\",\"data\":[%s]}]}",
                        cells),
            8, 2),
        plan);
}

// Appends an Aseprite chunk whose body is some 16-bit words and then some bytes.
static void add_chunk(Buffer *file, uint16_t kind, const uint16_t *words, size_t count, const void *bytes,
                      size_t size)
{
    buffer_append_le32(file, (uint32_t)(6 + 2 * count + size));
    buffer_append_le16(file, kind);
    for (size_t i = 0; i < count; i++) {
        buffer_append_le16(file, words[i]);
    }
    buffer_append(file, bytes, size);
}

// A layer with one pixel.
static void add_layer(Buffer *file, uint16_t number, const char *name, bool shown, uint16_t x, Colour colour)
{
    const uint16_t layer[] = {shown, 0, 0, 0, 0, 0, OPAQUE, 0, (uint16_t)strlen(name)},
                   cel[] = {number, x, 0};
    add_chunk(file, 0x2004, layer, COUNT_OF(layer), name, strlen(name));
    const uint8_t rest[] = {OPAQUE,       [10] = 1,    [12] = 1,    [14] = colour.red,
                            colour.green, colour.blue, colour.alpha};
    add_chunk(file, 0x2005, cel, COUNT_OF(cel), rest, sizeof rest);
}

TEST(aseprite_layers_give_collision)
{
    Buffer file = {0};
    buffer_fill(&file, 0, 128 + 16);
    add_layer(&file, 0, "grass", true, 0, (Colour){0, 255, 0, OPAQUE});
    add_layer(&file, 1, "collision", true, 8, (Colour){255, 0, 0, 40});
    add_layer(&file, 2, "Walls", true, 16, (Colour){0, 0, 255, OPAQUE});
    add_layer(&file, 3, "solid", false, 24, (Colour){255, 0, 0, OPAQUE});
    add_layer(&file, 4, "fg leaves", true, 32, (Colour){255, 0, 0, OPAQUE});
    const uint16_t header[] = {(uint16_t)file.size, 0, 0xA5E0, 1, 48, 8, 32, 1};
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        write_le16(file.data + 2 * i, header[i]);
    }
    write_le32(file.data + 128, (uint32_t)file.size - 128);
    write_le32(file.data + 132, 10 << 16 | 0xF1FA);
    test_write("map.aseprite", file.data, file.size);
    buffer_free(&file);
    World world = convert_file("map.aseprite", (FileReader){0});
    assert_string_equal(plan_of(&world, 6, 1), ".###f./");
    static const uint16_t shown[] = {GREEN, 1, BLUE, 1, RED};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(world_pixel(&world, 8 * i, 0), shown[i]);
    }
    world_free(&world);
}

TEST(a_refusal_leaves_only_its_picture_and_reducing_then_works)
{
    GeneratedWorld picture = draw_photograph(256, 200);
    generated_world_save(&picture, "photo.png");
    free(picture.pixels);
    Run run = ZILCH("world", "photo.png", "-o", "out.pkg", "--preview", "seen.png");
    assert_refused(run, "add --reduce-colours");
    assert_contains(run.err, "out.faults.png marks the places");
    assert_true(file_exists("out.faults.png") && !file_exists("out.pkg") && !file_exists("seen.png"));
    run = ZILCH("world", "photo.png", "-o", "out.pkg", "--preview", "seen.png", "--reduce-colors",
                "--palettes", "3");
    assert_succeeded(run);
    assert_contains(run.err, "colours were reduced");
    assert_contains(run.err, "no screen needs more than 3 of the 3");
    assert_true(file_exists("out.pkg") && file_exists("seen.png"));
}

TEST(slips_are_refused_and_no_input_is_replaced)
{
    write_town();
    ZilchBytes tiles = test_read("my art/tiles.png");
    assert_refused(ZILCH("world", "town.TMX", "-o", "out.pkg", "--preview", "my art/tiles.png"), "tiles.png");
    assert_refused(ZILCH("world", "town.TMX", "-o", "my art/tiles.png"), "tiles.png");
    assert_memory_equal(test_read("my art/tiles.png").data, tiles.data, tiles.size);
    assert_refused(ZILCH("world", "town.TMX"), "needs -o");
    assert_refused(ZILCH("world", "town.TMX", "-o", "out.pkg", "--background", "red"), "takes a colour");
    assert_refused(ZILCH("world", "my art/tiles.tsx", "-o", "out.pkg"), "Tiled map");
    test_write_text("huge.tmj",
                    "{\"width\":4000,\"height\":4000,\"tilewidth\":16,\"tileheight\":16,\"layers\":[]}");
    assert_refused(ZILCH("world", "huge.tmj", "-o", "out.pkg"), "64000x64000 pixels");
    assert_false(file_exists("out.pkg"));
}
