// The console's proof: seeded walks over generated worlds show the source picture in every frame, on time.
#include "tests/world/console_rig.h"
#include "tests/world/generated.h"
#include "tools/asm/assembler.h"
#include "tools/assets/pack.h"
#include "tools/world/console.h"

enum {
    PIXEL = 16,
    CELL = 8 * PIXEL,
    TOP_SPEED = 8 * PIXEL,
    DRIVER_ADDRESS = 0x2000 - 256,
    REDRAW_FRAMES = 13,
    CELLS_CHANGED_A_FRAME = 30,  // more may make the game late
    FRAME_LIMIT = 30000,
    BLANK_LIMIT = 8000,
    SCREEN_PIXELS = ZILCH_SCREEN_WIDTH * ZILCH_SCREEN_HEIGHT,
};

// As tests/data/world/console_driver.asm has them.
typedef enum OrderKind { ORDER_FRAME, ORDER_SCROLL, ORDER_JUMP, ORDER_SOLID, ORDER_COPY } OrderKind;

typedef struct Point {
    int x, y;
} Point;

typedef struct Order {
    OrderKind kind;
    Point to, from;
    int columns, rows;
} Order;

typedef struct Walk {
    GeneratedWorld source;
    World world;
    uint64_t seed;
    int slots;
    unsigned change_odds, jump_odds;  // one frame in so many has one; 0 is never
    bool dashes;                      // it goes diagonally at top speed from a cell's corner

    Order order, plan[8];
    size_t planned, obeyed, bytes_sent, bytes_heard;
    uint8_t answer[5];

    int *origins;  // for each cell, the one of the source that it now is
    Point goal, camera, velocity;
    bool jumping, changed, may_redraw, is_shown;
    int frame, last_shown, cells_changed, changes, refusals, jumps;
    uint16_t shown[SCREEN_PIXELS], coming[SCREEN_PIXELS];  // in this frame, and from the next
    FrameCosts costs;
} Walk;

static int clamp(int value, int low, int high)
{
    return value > high ? (high > low ? high : low) : value < low ? low : value;
}

static int below(Walk *walk, int limit)
{
    return (int)random_below(&walk->seed, (uint32_t)limit);
}

static Point last_camera(const Walk *walk)
{
    return (Point){(walk->source.width - ZILCH_SCREEN_WIDTH) * PIXEL,
                   (walk->source.height - ZILCH_SCREEN_HEIGHT) * PIXEL};
}

// ---- What to do next

static Point any_point(Walk *walk)
{
    int x = below(walk, walk->source.width * PIXEL);
    return (Point){x, below(walk, walk->source.height * PIXEL)};
}

// Most are on the screen or about its edges.
static Point near_point(Walk *walk)
{
    int x = walk->camera.x + below(walk, 320 * PIXEL) - 60 * PIXEL;
    int y = walk->camera.y + below(walk, 272 * PIXEL) - 60 * PIXEL;
    return below(walk, 8) ? (Point){clamp(x, 0, UINT16_MAX), clamp(y, 0, UINT16_MAX)} : any_point(walk);
}

static void plan_change(Walk *walk)
{
    Order order = {.kind = ORDER_COPY, .to = near_point(walk)};
    int source = below(walk, 4), most = below(walk, 10) ? 3 : 12;
    order.from = source == 0 ? order.to : source == 1 ? any_point(walk) : near_point(walk);
    order.columns = 1 + below(walk, most);
    order.rows = 1 + below(walk, most);
    walk->plan[walk->planned++] = order;
    walk->plan[walk->planned++] = (Order){.kind = ORDER_SOLID, .to = order.to};
}

static int pick_speed(Walk *walk)
{
    int speed = below(walk, 4) ? PIXEL * below(walk, 9) : below(walk, TOP_SPEED + 2 * PIXEL);
    return (below(walk, 2) ? 1 : -1) * (walk->dashes ? TOP_SPEED : speed);
}

static void plan_frame(Walk *walk)
{
    walk->planned = walk->obeyed = 0;
    for (int i = 0; walk->change_odds && i < 2; i++) {
        if (random_below(&walk->seed, walk->change_odds) == 0) {
            plan_change(walk);
        }
    }
    if (below(walk, 30) == 0 || walk->frame < REDRAW_FRAMES) {
        walk->velocity.x = pick_speed(walk);
        walk->velocity.y = pick_speed(walk);
    }
    Order move = {.kind = ORDER_SCROLL,
                  .to = {clamp(walk->camera.x + walk->velocity.x, 0, UINT16_MAX),
                         clamp(walk->camera.y + walk->velocity.y, 0, UINT16_MAX)}};
    if (walk->jump_odds && random_below(&walk->seed, walk->jump_odds) == 0) {
        move = (Order){.kind = ORDER_JUMP, .to = any_point(walk)};
        move.to.x = below(walk, 4) ? move.to.x : UINT16_MAX;
        move.to.y = below(walk, 4) ? move.to.y : UINT16_MAX;
    }
    walk->plan[walk->planned++] = move;
    walk->plan[walk->planned++] = (Order){.kind = ORDER_FRAME};
}

// ---- What should come of it

static int cell_index(const Walk *walk, Point point)
{
    return point.y / CELL * walk->world.columns + point.x / CELL;
}

static bool is_within(const Walk *walk, Point point, int columns, int rows)
{
    return (point.x / CELL + columns - 1) * 8 < walk->source.width &&
           (point.y / CELL + rows - 1) * 8 < walk->source.height;
}

static void judge_change(Walk *walk, const Order *order, bool done)
{
    bool fits = is_within(walk, order->to, order->columns, order->rows) &&
                is_within(walk, order->from, order->columns, order->rows);
    assert_true(fits || !done);
    bool keeps_palettes = fits;
    int to = cell_index(walk, order->to), from = cell_index(walk, order->from);
    for (int i = 0; fits && i < order->columns * order->rows; i++) {
        int offset = i / order->columns * walk->world.columns + i % order->columns;
        keeps_palettes &= walk->world.cells[to + offset].palette == walk->world.cells[from + offset].palette;
        walk->origins[to + offset] = done ? from + offset : walk->origins[to + offset];
    }
    assert_true(done || !keeps_palettes);
    assert_true(done || !fits || walk->world.palette_count > (size_t)walk->slots);
    walk->may_redraw |= done && (walk->changed || order->columns > 3 || order->rows > 3);
    walk->changed |= done;
    walk->cells_changed += order->columns * order->rows;
    walk->changes += done && !keeps_palettes;
    walk->refusals += fits && !done;
}

// Copies part of a row. The source's edge is repeated to fill its last cells.
static void copy_pixels(const GeneratedWorld *source, int x, int y, int count, uint16_t *to)
{
    const uint16_t *row = source->pixels + clamp(y, 0, source->height - 1) * source->width;
    if (x + count <= source->width) {
        memcpy(to, row + x, (size_t)count * sizeof *to);
        return;
    }
    for (int i = 0; i < count; i++) {
        to[i] = row[clamp(x + i, 0, source->width - 1)];
    }
}

// It goes by runs of cells that are side by side in the source too.
static void draw_expected(Walk *walk)
{
    int columns = walk->world.columns, left = walk->camera.x / PIXEL, top = walk->camera.y / PIXEL;
    int right = left + ZILCH_SCREEN_WIDTH, bottom = top + ZILCH_SCREEN_HEIGHT;
    for (int row = top / 8; row * 8 < bottom; row++) {
        const int *origins = &walk->origins[row * columns];
        for (int x = left, end; x < right; x = end) {
            int origin = origins[x / 8];
            end = x / 8 * 8 + 8;
            while (end < right && origins[end / 8] == origins[end / 8 - 1] + 1 &&
                   origins[end / 8] % columns) {
                end += 8;
            }
            for (int y = clamp(row * 8, top, bottom); y < row * 8 + 8 && y < bottom; y++) {
                copy_pixels(&walk->source, origin % columns * 8 + x % 8, origin / columns * 8 + y % 8,
                            clamp(end, 0, right) - x,
                            &walk->coming[(y - top) * ZILCH_SCREEN_WIDTH + x - left]);
            }
        }
    }
}

// Only after a change to cells may an axis wait.
static void judge_axis(const Walk *walk, int before, int goal, int now, bool redrew)
{
    if (now != before || !walk->changed || redrew) {
        assert_int_equal(now, redrew ? goal : clamp(goal, before - TOP_SPEED, before + TOP_SPEED));
    }
}

static void judge_frame(Walk *walk, Point camera)
{
    int frames = walk->frame - walk->last_shown;
    bool redrew = walk->jumping || (walk->may_redraw && frames >= REDRAW_FRAMES);
    int due = redrew ? REDRAW_FRAMES : 1;
    if (walk->is_shown) {
        assert_in_range(frames, due, due + walk->cells_changed / CELLS_CHANGED_A_FRAME);
    }
    walk->cells_changed = 0;
    judge_axis(walk, walk->camera.x, walk->goal.x, camera.x, redrew);
    judge_axis(walk, walk->camera.y, walk->goal.y, camera.y, redrew);
    walk->jumps += walk->jumping;
    walk->camera = camera;
    walk->last_shown = walk->frame;
    draw_expected(walk);
    walk->jumping = walk->changed = walk->may_redraw = false;
}

static void judge_answer(Walk *walk)
{
    const Order *order = &walk->order;
    uint8_t result = walk->answer[0];
    if (order->kind == ORDER_FRAME) {
        assert_int_equal(result, 0);  // no palette lacked a slot
        judge_frame(walk, (Point){read_le16(walk->answer + 1), read_le16(walk->answer + 3)});
    } else if (order->kind == ORDER_COPY) {
        judge_change(walk, order, result);
    } else if (order->kind == ORDER_SOLID) {
        bool outside =
            order->to.x >= walk->source.width * PIXEL || order->to.y >= walk->source.height * PIXEL;
        assert_int_equal(result,
                         outside || walk->world.cells[walk->origins[cell_index(walk, order->to)]].solid);
    } else {
        walk->goal =
            (Point){clamp(order->to.x, 0, last_camera(walk).x), clamp(order->to.y, 0, last_camera(walk).y)};
        walk->jumping |= order->kind == ORDER_JUMP;
    }
}

// ---- The driver

static uint8_t send_order(void *context, uint8_t port)
{
    (void)port;
    Walk *walk = context;
    uint8_t bytes[11];
    if (walk->bytes_sent % sizeof bytes == 0) {
        if (walk->obeyed == walk->planned) {
            plan_frame(walk);
        }
        walk->order = walk->plan[walk->obeyed++];
    }
    const Order *order = &walk->order;
    const int words[] = {order->to.x, order->to.y, order->from.x, order->from.y,
                         order->rows << 8 | order->columns};
    bytes[0] = (uint8_t)order->kind;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        write_le16(bytes + 1 + 2 * i, (uint16_t)words[i]);
    }
    return bytes[walk->bytes_sent++ % sizeof bytes];
}

static void hear_answer(void *context, uint8_t port, uint8_t value)
{
    (void)port;
    Walk *walk = context;
    walk->answer[walk->bytes_heard++ % sizeof walk->answer] = value;
    if (walk->bytes_heard % sizeof walk->answer == 0) {
        judge_answer(walk);
    }
}

// Bank 0 has the driver, bank 1 the regions, and the world follows.
static ZilchBytes make_package(const Walk *walk)
{
    const World *world = &walk->world;
    unsigned first_slot = 16 - (unsigned)walk->slots;
    ConsoleWorld placed = {world->width, world->height, 2, first_slot, first_slot, .regions = {1, 0}};
    uint8_t header[WORLD_CONSOLE_HEADER_SIZE];
    world_console_header(&placed, header);
    test_write("header.bin", header, sizeof header);
    test_write_text("main.asm", "#include \"console_driver.asm\"\ndriven_world: #binary \"header.bin\"\n");
    const char *folders[] = {test_source_path("tests/data/world"), test_source_path("sdk/lib/world"),
                             test_source_path("sdk/asm")};
    AsmOptions options = {
        .path = "main.asm", .include_folders = folders, .include_folder_count = COUNT_OF(folders)};
    AsmProgram program;
    Diagnostics diag = {0};
    Buffer rom = {0}, file = {0};
    if (asm_assemble(&options, &program, &diag) != ASM_OK) {
        fail_msg("%s", buffer_text(&diag.text));
    }
    assert_true(pack_rom_part(&rom, program.image, "driver", &diag));
    world_console_regions(world, NULL, walk->slots, &rom);
    buffer_fill(&rom, 0, -rom.size % ZILCH_BANK_SIZE);
    assert_true(world_console_banks(world, &rom, &diag));
    world_console_relocate(&placed, rom.data + 2 * ZILCH_BANK_SIZE);
    assert_true(pack_package(&file, &(ZilchPackage){.rom = buffer_bytes(&rom)}, "walk", &diag));
    asm_program_free(&program);
    buffer_free(&rom);
    return (ZilchBytes){test_keep(file.data), file.size};
}

static Walk *walk_over(GeneratedWorld source, int peak, int slots)
{
    Walk *walk = test_keep(memory_new(1, sizeof(Walk)));
    *walk = (Walk){.source = source,
                   .seed = (uint64_t)source.width,
                   .slots = slots,
                   .jumping = true,
                   .costs.end = DRIVER_ADDRESS};
    test_keep(source.pixels);
    WorldOptions options = {.limits = world_console_limits};
    options.limits.window_palettes = peak;
    Diagnostics diag = {0};
    if (!world_convert_pixels(&walk->world, "walk", source.pixels, source.width, source.height, &options,
                              &diag)) {
        fail_msg("%s", buffer_text(&diag.text));
    }
    int cells = walk->world.columns * walk->world.rows;
    walk->origins = test_keep(memory_new((size_t)cells, sizeof(int)));
    for (int i = 0; i < cells; i++) {
        walk->origins[i] = i;
        walk->world.cells[i].solid = below(walk, 2);
    }
    return walk;
}

static Walk *walk_over_recipe(WorldRecipe recipe, int slots)
{
    return walk_over(generate_world(&world_console_limits, recipe), recipe.peak, slots);
}

// The first picture comes after the start, whose blank is not held to the limits.
static void run(Walk *walk, int frames)
{
    ZilchConsole *console =
        console_of(make_package(walk), &(ZilchHost){walk, send_order, hear_answer, NULL, NULL});
    for (; walk->frame < frames / SHORTENING; walk->frame++) {
        console_measure_frame(console, 0, &walk->costs);
        if (walk->is_shown) {
            assert_console_shows(console, walk->shown, walk->frame);
        } else {
            walk->costs.frame = walk->costs.blank = 0;
        }
        memcpy(walk->shown, walk->coming, sizeof walk->shown);
        walk->is_shown = walk->last_shown > 0;
        assert_true(walk->frame - walk->last_shown <= 2 * REDRAW_FRAMES);
    }
    assert_in_range(walk->costs.blank, 1, BLANK_LIMIT - 1);
    if (!walk->change_odds) {  // a change is a call of the game's, and takes its own time
        print_message("worst frame %u T-states, worst blank %u\n", walk->costs.frame, walk->costs.blank);
        assert_in_range(walk->costs.frame, 1, FRAME_LIMIT - 1);
    }
    world_free(&walk->world);
}

TEST(a_walk_with_jumps_shows_a_rich_world)
{
    Walk *walk = walk_over_recipe((WorldRecipe){.seed = 1, .width = 1200, .height = 1100, .peak = 16}, 16);
    assert_true(walk->world.pattern_count > 10000 && walk->world.palette_count > 200);
    assert_int_equal(walk->world.peak_palettes, 16);
    walk->jump_odds = 100;
    run(walk, 1600);
    assert_true(walk->jumps > 10 / SHORTENING);
}

TEST(changed_cells_stay_changed_and_never_exhaust_the_palettes)
{
    Walk *walk = walk_over_recipe((WorldRecipe){.seed = 2, .width = 1403, .height = 1197, .peak = 12}, 16);
    assert_true(walk->world.pattern_count > 10000 && walk->world.palette_count > 200);
    walk->jump_odds = 150;
    walk->change_odds = 4;
    run(walk, 1600);
    assert_true(walk->changes > 20 / SHORTENING && walk->refusals > 20 / SHORTENING);
}

TEST(with_a_slot_for_every_palette_no_change_is_refused)
{
    Walk *walk =
        walk_over_recipe((WorldRecipe){.seed = 3, .width = 700, .height = 301, .palettes = 9, .peak = 9}, 9);
    walk->change_odds = 3;
    run(walk, 500);
    assert_true(walk->changes > 50 / SHORTENING);
}

TEST(the_largest_world_reaches_its_far_edges)
{
    WorldRecipe recipe = {.seed = 4,
                          .width = 4096,
                          .height = 4096 / (SHORTENING * SHORTENING),
                          .tiles = 20,
                          .palettes = 300,
                          .peak = 6};
    Walk *walk = walk_over_recipe(recipe, 8);
    walk->jump_odds = 30;
    walk->change_odds = 10;
    run(walk, 500);
}

TEST(worlds_hardly_larger_than_the_screen_scroll)
{
    const Point sizes[] = {{240, 192}, {241, 600}, {600, 193}, {249, 201}, {513, 257}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Walk *walk =
            walk_over_recipe((WorldRecipe){.width = sizes[i].x, .height = sizes[i].y, .peak = 16}, 16);
        walk->jump_odds = 50;
        run(walk, 120);
    }
}

// Every 31st column has 15 palettes of its own, so one step drops 15 and loads 15.
TEST(the_costliest_steps_fit_the_frame)
{
    enum { SIDE = 1024 };
    GeneratedWorld source = {SIDE, SIDE, memory_new(SIDE * SIDE, sizeof(uint16_t))};
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE / 8, row = i / SIDE / 8;
        int palette = column % 31 ? 0 : 1 + column / 31 * 15 + row % 15;
        source.pixels[i] = (uint16_t)(palette * 16 + i % 8 + i / SIDE % 2 * 8);
    }
    Walk *walk = walk_over(source, 16, 16);
    walk->dashes = true;
    run(walk, 500);
}
