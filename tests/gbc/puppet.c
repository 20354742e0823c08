#include "tests/gbc/puppet.h"

#include "base/canvas.h"
#include "tests/world/generated.h"

enum {
    KINDS = 12,
    FRAMES = 4,  // the last mirrors the first
    TICKS_PER_FRAME = 6,
    CLEAR = 0x7C1F,
    MIRRORED = 0x80,
    ACTOR_SIZE = 55,
    WALL_SIDE = 8,
    MOST_FRAMES_TO_JUMP = 10,
};

static const WorldLimits limits = {"", HANDHELD_WIDTH, HANDHELD_HEIGHT, 4, .window_palettes = 7};

// The first is the player's. A crowd takes the first few.
static const struct {
    int width, height;
} sizes[KINDS] = {{16, 16}, {16, 16}, {8, 8},  {16, 32}, {12, 14}, {16, 24},
                  {8, 16},  {16, 8},  {8, 24}, {32, 32}, {24, 16}, {24, 32}};

static struct {
    GeneratedWorld land;
    Buffer rom, symbols;
} built;

static struct {
    Puppet seen;
    unsigned order, actors, camera, late_frames;
    bool is_on_land;
    int delays[MAX_ACTORS];
} game;

__attribute__((destructor)) static void forget_project(void)
{
    free(built.land.pixels);
    buffer_free(&built.rom);
    buffer_free(&built.symbols);
}

// ---- The project

static uint16_t sprite_pixel(int kind, int frame, int x, int y)
{
    x = frame == FRAMES - 1 ? sizes[kind].width - 1 - x : x;
    uint64_t seed = (uint64_t)(kind << 24 | frame % (FRAMES - 1) << 16 | x << 8 | y);
    unsigned shade = random_below(&seed, 4);
    return shade ? (uint16_t)RGB555(shade * 9, (unsigned)kind * 2 + 1, 30 - shade) : CLEAR;
}

static void write_sprite(int kind)
{
    int width = sizes[kind].width, height = sizes[kind].height;
    GeneratedWorld sheet = {width, height * FRAMES, test_keep(memory_new((size_t)width * FRAMES, 2 * 32))};
    for (int i = 0; i < width * sheet.height; i++) {
        sheet.pixels[i] = sprite_pixel(kind, i / width / height, i % width, i / width % height);
    }
    const char *path = test_format("puppet/assets/sprites/k%d.%dx%d.png", kind, width, height);
    test_write_text(path, "");
    generated_world_save(&sheet, path);
}

bool land_is_solid(int column, int row)
{
    uint64_t seed = (uint64_t)(row << 16 | column);
    return column < 0 || row < 0 || column >= LAND_WIDTH / WALL_SIDE || row >= LAND_HEIGHT / WALL_SIDE ||
           (column + row > 8 && random_below(&seed, 50) == 0);
}

static void write_map(void)
{
    int columns = LAND_WIDTH / WALL_SIDE, rows = LAND_HEIGHT / WALL_SIDE;
    Buffer map = {0};
    buffer_printf(&map,
                  "<map orientation='orthogonal' width='%d' height='%d' tilewidth='8' tileheight='8'>"
                  "<tileset firstgid='1' tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
                  "<image source='ground.png'/></tileset>"
                  "<imagelayer name='ground'><image source='ground.png'/></imagelayer>"
                  "<layer name='collision' width='%d' height='%d'><data encoding='csv'>",
                  columns, rows, columns, rows);
    for (int i = 0; i < columns * rows; i++) {
        buffer_printf(&map, "%s%d", i ? "," : "", land_is_solid(i % columns, i / columns));
    }
    buffer_printf(&map, "</data></layer><objectgroup>");
    for (int i = 0; i < OBJECT_COUNT; i++) {
        buffer_printf(&map,
                      "<object id='%d' type='k%d' x='%d' y='%d' width='12' height='12'><properties>"
                      "<property name='number' type='int' value='%d'/><property name='says' value='I am %d'/>"
                      "</properties></object>",
                      i + 1, (i + i / OBJECTS_ACROSS) % KINDS, object_x(i) - 6, object_y(i) - 6, -i, i);
    }
    buffer_printf(&map, "<object id='999' name='start' x='12' y='12'/></objectgroup></map>");
    test_write_text("puppet/assets/maps/land.tmx", buffer_text(&map));
    buffer_free(&map);
}

static void build_project(void)
{
    test_write_text("puppet/zilch.json",
                    "{\"format\": 1, \"machine\": \"gbc\", \"settings\": {\"assets/sprites\": {"
                    "\"transparent\": \"#ff00ff\", "
                    "\"animations\": {\"once\": {\"frames\": [0, 1, 2], \"loop\": false}}}}}");
    test_write_text("puppet/src/main.c", test_read_text(test_source_path("tests/data/gbc/puppet.c")));
    write_map();
    built.land =
        generate_world(&limits, (WorldRecipe){.seed = 9, .width = LAND_WIDTH, .height = LAND_HEIGHT});
    generated_world_save(&built.land, "puppet/assets/maps/ground.png");
    GeneratedWorld plain = {HANDHELD_WIDTH, HANDHELD_HEIGHT, test_keep(memory_new(HANDHELD_PIXELS, 2))};
    generated_world_save(&plain, "puppet/assets/maps/plain.png");
    for (int kind = 0; kind < KINDS; kind++) {
        write_sprite(kind);
    }
    uint8_t *counting = test_keep(memory_new(DATA_SIZE, 1));
    for (size_t i = 0; i < DATA_SIZE; i += 2) {
        write_le16(counting + i, (uint16_t)i);
    }
    test_write("puppet/assets/data/counting.bin", counting, DATA_SIZE);
    Run run = ZILCH("build", "puppet");
    assert_succeeded(run);
    assert_string_equal(run.err, "");
    ZilchBytes rom = test_read("puppet/build/game.gbc");
    buffer_append(&built.rom, rom.data, rom.size);
    buffer_printf(&built.symbols, "%s", test_read_text("puppet/build/game.sym"));
}

// ---- The screen

unsigned puppet_symbol(const char *name)
{
    return handheld_symbol(buffer_text(&built.symbols), name);
}

static void read_scene(Scene *scene)
{
    scene->camera_x = handheld_read_word(game.camera) / UNIT;
    scene->camera_y = handheld_read_word(game.camera + 2) / UNIT;
    for (unsigned i = 0; i < MAX_ACTORS; i++) {
        unsigned at = game.actors + i * ACTOR_SIZE;
        int kind = handheld_read(at + 45), frame = handheld_read(at + 32);
        scene->actors[i] = (PuppetActor){
            .is_alive = handheld_read(at) & 1,
            .is_flipped = handheld_read(at + 1),
            .x = handheld_read_word(at + 2),
            .half_width = handheld_read_word(at + 4),
            .y = handheld_read_word(at + 6),
            .half_height = handheld_read_word(at + 8),
            .ticks = handheld_read_word(at + 10),
            .tile = handheld_read(at + 30),
            .is_resident = handheld_read(at + 31) & 8,
            .frame = frame == MIRRORED ? FRAMES - 1 : frame,
            .object = handheld_read_word(at + 43),
            .kind = kind,
            .tile_count = (sizes[kind].width + 7) / 8 * ((sizes[kind].height + 15) / 16 * 2),
        };
    }
}

static Area area_of(const Scene *scene, const PuppetActor *actor)
{
    int width = sizes[actor->kind].width, height = sizes[actor->kind].height;
    return (Area){actor->x / UNIT - width / 2 - scene->camera_x,
                  (actor->y + actor->half_height - 1) / UNIT + 1 - height - scene->camera_y, width, height};
}

// Where actors overlap, any of them may be in front.
static void assert_shown(const Scene *scene)
{
    static uint16_t view[HANDHELD_PIXELS];
    const uint16_t *picture = game.seen.handheld->picture;
    generated_world_view(game.is_on_land ? &built.land : &(GeneratedWorld){0}, scene->camera_x,
                         scene->camera_y, HANDHELD_WIDTH, HANDHELD_HEIGHT, 0, view);
    static bool is_right[HANDHELD_PIXELS];
    memset(is_right, 0, sizeof is_right);
    for (const PuppetActor *actor = scene->actors; actor < scene->actors + MAX_ACTORS; actor++) {
        Area area = area_of(scene, actor);
        for (int i = 0; actor->is_alive && actor->frame != NO_FRAME && i < area.width * area.height; i++) {
            int u = i % area.width, x = area.left + u, y = area.top + i / area.width,
                at = y * HANDHELD_WIDTH + x;
            if (x < 0 || x >= HANDHELD_WIDTH || y < 0 || y >= HANDHELD_HEIGHT || is_right[at]) {
                continue;
            }
            uint16_t colour = sprite_pixel(actor->kind, actor->frame,
                                           actor->is_flipped ? area.width - 1 - u : u, i / area.width);
            if (colour != CLEAR) {
                view[at] = colour;
                is_right[at] = picture[at] == colour;
            }
        }
    }
    if (memcmp(view, picture,
               (size_t)(HANDHELD_HEIGHT - game.seen.text_height) * HANDHELD_WIDTH * sizeof *view) != 0) {
        int at = 0;
        while (view[at] == picture[at]) {
            at++;
        }
        fail_msg("with the camera at %d, %d, the screen is wrong at %d, %d", scene->camera_x, scene->camera_y,
                 at % HANDHELD_WIDTH, at / HANDHELD_WIDTH);
    }
}

static void watch_cels(const Scene *before, const Scene *now)
{
    for (int i = 0; i < MAX_ACTORS; i++) {
        const PuppetActor *old = &before->actors[i], *actor = &now->actors[i];
        Area area = area_of(now, actor);
        bool is_in_view = actor->is_alive && area.left > -area.width && area.left < HANDHELD_WIDTH &&
                          area.top > -area.height && area.top < HANDHELD_HEIGHT;
        bool is_due = actor->frame == (actor->ticks - 1) / TICKS_PER_FRAME;
        game.delays[i] = is_in_view && !is_due ? game.delays[i] + 1 : 0;
        if (game.delays[i] > game.seen.longest_delay) {
            game.seen.longest_delay = game.delays[i];
        }
        game.seen.slides += is_in_view && old->is_alive && old->object == actor->object &&
                            actor->frame != NO_FRAME && old->frame == actor->frame && actor->tile < old->tile;
    }
}

static void wait_for_screen(bool is_on)
{
    for (int i = 0; game.seen.handheld->was_on != is_on; i++) {
        assert_in_range(i, 0, MOST_FRAMES_TO_JUMP);
        handheld_run_frame(0);
    }
    read_scene(&game.seen.scene);
}

void puppet_step(Order order, int x, int y)
{
    const int words[] = {(int)order, x, y};
    for (unsigned i = 0; i < 2 * COUNT_OF(words); i++) {
        handheld_write(game.order + i, (uint8_t)(words[i / 2] >> i % 2 * 8));
    }
    Scene before = game.seen.scene;
    handheld_run_frame(0);
    assert_shown(&before);
    read_scene(&game.seen.scene);
    if (order == JUMP || order == PLACE || order == CROWD) {
        game.is_on_land &= order != CROWD;
        wait_for_screen(false);
        wait_for_screen(true);
    } else {
        assert_true(game.seen.handheld->was_on);
        watch_cels(&before, &game.seen.scene);
    }
    assert_int_equal(handheld_read_word(game.late_frames), 0);
}

Puppet *puppet_start(void)
{
    test_need_program("sdcc");
    if (built.rom.size == 0) {
        build_project();
    }
    memset(&game, 0, sizeof game);
    game.order = puppet_symbol("order");
    game.actors = puppet_symbol("actors");
    game.camera = puppet_symbol("world_camera");
    game.late_frames = puppet_symbol("world_late_frames");
    game.is_on_land = true;
    game.seen.handheld = handheld_start(buffer_bytes(&built.rom), true);
    wait_for_screen(true);
    return &game.seen;
}
