#include "tests/world/console_game.h"

#include "tools/world/console.h"

enum { KEY = 0x7C1F, ORDER_SIZE = 9 };

GeneratedWorld field_picture, cave_picture, title_picture;
const uint16_t *game_expected;
int game_frames, game_saves;

static Buffer package, names;
static Stepper stepper;
static uint8_t order[ORDER_SIZE], answer[2];
static size_t sent, heard;

// ---- The art

FieldObject field_object(int index)
{
    uint64_t seed = (uint64_t)index + 1;
    int x = 20 + (int)random_below(&seed, 680), y = 30 + (int)random_below(&seed, FIELD_HEIGHT - 60);
    // Only every fifth has a type, which keeps the actors near any place to fewer than there is room for.
    return (FieldObject){x, y, index % 5 ? -1 : index / 5 % (SPRITE_KINDS + 1)};
}

bool field_is_solid(int column, int row)
{
    uint64_t seed = (uint64_t)row * 1000 + (uint64_t)column;
    return random_below(&seed, 40) == 0;
}

int sprite_width(int kind)
{
    return 9 + 3 * kind;
}

int sprite_height(int kind)
{
    return 30 - 2 * kind;
}

uint16_t sprite_pixel(int kind, int frame, int x, int y)
{
    int place = (x * 7 + y * 3 + frame * 5 + x * y / 9) % 16;
    return place ? (uint16_t)(kind << 10 | place << 5 | place) : NO_PIXEL;
}

static void write_sprite(int kind)
{
    int width = sprite_width(kind);
    GeneratedWorld sheet = {width * SPRITE_FRAMES, sprite_height(kind), NULL};
    sheet.pixels = test_keep(memory_new((size_t)sheet.width * (size_t)sheet.height, sizeof(uint16_t)));
    for (int i = 0; i < sheet.width * sheet.height; i++) {
        uint16_t pixel = sprite_pixel(kind, i % sheet.width / width, i % width, i / sheet.width);
        sheet.pixels[i] = pixel == NO_PIXEL ? KEY : pixel;
    }
    generated_world_save(&sheet, test_format("game/assets/%s/s%d.%dx%d.png",
                                             kind == SPRITE_KINDS - 1 ? "sprites" : "actors", kind, width,
                                             sheet.height));
}

static void write_field(void)
{
    Buffer map = {0};
    buffer_printf(
        &map, "<map orientation='orthogonal' width='17' height='100' tilewidth='59' tileheight='8'>"
              "<imagelayer name='art'><image source='art.png'/></imagelayer><objectgroup name='collision'>");
    for (int i = 0; i < 125 * 100; i++) {
        if (field_is_solid(i % 125, i / 125)) {
            buffer_printf(&map, "<object x='%d' y='%d' width='8' height='8'/>", i % 125 * 8, i / 125 * 8);
        }
    }
    buffer_printf(&map, "</objectgroup><objectgroup name='things'>");
    for (int i = 0; i < FIELD_OBJECTS; i++) {
        FieldObject object = field_object(i);
        buffer_printf(&map, "<object x='%d' y='%d' ", object.x, object.y);
        if (object.kind == SPRITE_KINDS) {
            buffer_printf(&map, "type='zone' width='%d' height='%d'/>", ZONE_WIDTH, ZONE_HEIGHT);
        } else if (object.kind >= 0) {
            buffer_printf(&map,
                          "type='s%d'><properties><property name='solid' type='bool' "
                          "value='%s'/></properties></object>",
                          object.kind, object.kind ? "true" : "false");
        } else {
            buffer_printf(&map, "/>");
        }
    }
    buffer_printf(&map, "</objectgroup></map>");
    test_write_text("game/assets/worlds/field.tmx", buffer_text(&map));
    buffer_free(&map);
}

static GeneratedWorld write_picture(const char *path, WorldRecipe recipe)
{
    GeneratedWorld picture = generate_world(&world_console_limits, recipe);
    generated_world_save(&picture, test_format("game/assets/%s", path));
    return picture;
}

static void build(void)
{
    test_write_text("game/zilch.json",
                    "{\"format\": 1, \"settings\": {\"assets/actors\": {\"transparent\": \"#ff00ff\"},"
                    "\"assets/sprites\": {\"transparent\": \"#ff00ff\"}, \"assets/worlds/cave.png\": "
                    "{\"palettes\": 6}}}");
    test_write_text("game/src/main.c", test_read_text(test_source_path("tests/data/world/console_game.c")));
    field_picture = write_picture(
        "worlds/art.png",
        (WorldRecipe){.seed = 1, .width = FIELD_WIDTH, .height = FIELD_HEIGHT, .tiles = 50, .peak = 9});
    cave_picture = write_picture(
        "worlds/cave.png", (WorldRecipe){.seed = 2, .width = 4096, .height = 400, .tiles = 9, .peak = 6});
    title_picture =
        write_picture("images/title.png", (WorldRecipe){.seed = 3, .width = 240, .height = 192, .peak = 4});
    uint16_t glyph[8 * 8];
    for (size_t i = 0; i < COUNT_OF(glyph); i++) {
        glyph[i] = TEXT_COLOUR;
    }
    generated_world_save(&(GeneratedWorld){8, 8, glyph}, "game/assets/fonts/text.png");
    for (int kind = 0; kind < SPRITE_KINDS; kind++) {
        write_sprite(kind);
    }
    write_field();
    assert_succeeded(ZILCH("build", "game"));
    ZilchBytes file = test_read("game/build/game.pkg");
    buffer_append(&package, file.data, file.size);
    buffer_printf(&names, "%s", test_read_text("game/build/generated/assets.h"));
}

// ---- Playing

static uint8_t send_byte(void *context, uint8_t port)
{
    (void)context;
    (void)port;
    return order[sent++];
}

static void hear_byte(void *context, uint8_t port, uint8_t value)
{
    (void)context;
    (void)port;
    answer[heard++] = value;
}

static bool count_save(void *context, unsigned save, ZilchBytes content)
{
    (void)context;
    (void)save;
    (void)content;
    return ++game_saves;
}

void game_begin(void)
{
    test_need_program("sdcc");
    if (package.size == 0) {
        build();
    }
    stepper = (Stepper){.console = console_of(buffer_bytes(&package),
                                              &(ZilchHost){NULL, send_byte, hear_byte, NULL, count_save})};
    game_expected = NULL;
    game_frames = game_saves = 0;
}

int game_name(const char *name)
{
    const char *start = test_format("#define %s ", name);
    assert_contains(buffer_text(&names), start);
    return (int)strtol(strstr(buffer_text(&names), start) + strlen(start), NULL, 10);
}

int game_order(const int words[5])
{
    order[0] = (uint8_t)words[0];
    for (int i = 0; i < 4; i++) {
        write_le16(order + 1 + 2 * i, (uint16_t)words[i + 1]);
    }
    int deadline = game_frames + 20;
    for (sent = heard = 0; heard < sizeof answer;) {
        bool was_drawing = debug_beam(stepper.console).line < CONSOLE_BLANK_LINE;
        stepper_step(&stepper, 0);
        if (was_drawing && debug_beam(stepper.console).line >= CONSOLE_BLANK_LINE) {
            stepper_draw(&stepper);
            assert_true(++game_frames < deadline);
            if (game_expected) {
                assert_console_shows(stepper.console, game_expected, game_frames);
            }
        }
    }
    return read_le16(answer);
}

int game_word(int address)
{
    return debug_peek(stepper.console, (Address){NO_BANK, (uint16_t)address}) |
           debug_peek(stepper.console, (Address){NO_BANK, (uint16_t)(address + 1)}) << 8;
}

void game_set_word(int address, int value)
{
    debug_poke(stepper.console, (Address){NO_BANK, (uint16_t)address}, (uint8_t)value);
    debug_poke(stepper.console, (Address){NO_BANK, (uint16_t)(address + 1)}, (uint8_t)(value >> 8));
}
