// Actors, and worlds beside the rest of a game, through the library's C interface and against a plain model.
#include "tests/world/console_game.h"

enum {
    PIXEL = 16,
    CELL = 8 * PIXEL,
    MAX_ACTORS = 32,
    ACTOR_SIZE = 32,
    ALIVE = 1,
    SOLID = 2,
    HIDDEN = 4,
    NEW = 8,
    NO_OBJECT = 0xFFFF,
    SCREEN_PIXELS = ZILCH_SCREEN_WIDTH * ZILCH_SCREEN_HEIGHT,
};

enum { AT_HALF = 4, AT_TYPE = 12, AT_ANIMATION = 14, AT_TICKS = 16, AT_OBJECT = 18, AT_FLAGS = 20 };

typedef struct Actor {
    int address, at[2], half[2], ticks, object, flags, flip;
    int kind;  // of its sprite, or -1
} Actor;

static uint16_t picture[SCREEN_PIXELS];
static int actors_address, animations[SPRITE_KINDS];

static void begin(void)
{
    game_begin();
    actors_address = ORDER(DO_FIND_ACTORS);
    for (int kind = 0; kind < SPRITE_KINDS; kind++) {
        animations[kind] = game_name(test_format("ANIM_S%d", kind));
    }
}

static Actor actor_at(int address)
{
    Actor actor = {address,
                   {game_word(address), game_word(address + 2)},
                   {game_word(address + AT_HALF), game_word(address + AT_HALF + 2)},
                   game_word(address + AT_TICKS),
                   game_word(address + AT_OBJECT),
                   game_word(address + AT_FLAGS) & 0xFF,
                   game_word(address + AT_FLAGS) >> 8,
                   -1};
    for (int kind = 0; kind < SPRITE_KINDS; kind++) {
        actor.kind = game_word(address + AT_ANIMATION) == animations[kind] ? kind : actor.kind;
    }
    return actor;
}

static Actor actor_number(int number)
{
    return actor_at(actors_address + number * ACTOR_SIZE);
}

static int count_actors_of(int object)
{
    int count = 0;
    for (int i = 0; i < MAX_ACTORS; i++) {
        count += (actor_number(i).flags & ALIVE) && actor_number(i).object == object;
    }
    return count;
}

// ---- Pictures

static void draw_view(const GeneratedWorld *world, int left, int top)
{
    generated_world_view(world, left, top, ZILCH_SCREEN_WIDTH, ZILCH_SCREEN_HEIGHT, 0, picture);
    game_expected = picture;
}

static int feet_of(const Actor *actor)
{
    return (actor->at[1] + actor->half[1]) / PIXEL;
}

static int compare_depths(const void *first, const void *second)
{
    const Actor *a = first, *b = second;
    return feet_of(a) != feet_of(b) ? feet_of(a) - feet_of(b) : b->address - a->address;
}

// Returns whether its rectangle meets the screen.
static bool draw_actor(const Actor *actor, int camera_x, int camera_y, bool for_real)
{
    int width = sprite_width(actor->kind), height = sprite_height(actor->kind);
    int left = actor->at[0] / PIXEL - width / 2 - camera_x, top = feet_of(actor) - height - camera_y;
    bool meets = false;
    for (int i = 0; i < width * height; i++) {
        int x = left + i % width, y = top + i / width;
        if (x >= 0 && x < ZILCH_SCREEN_WIDTH && y >= 0 && y < ZILCH_SCREEN_HEIGHT) {
            uint16_t pixel = sprite_pixel(actor->kind, (actor->ticks - 1) / FRAME_TICKS,
                                          actor->flip & FLIP_X ? width - 1 - i % width : i % width,
                                          actor->flip & FLIP_Y ? height - 1 - i / width : i / width);
            if (for_real && pixel != NO_PIXEL) {
                picture[y * ZILCH_SCREEN_WIDTH + x] = pixel;
            }
            meets = true;
        }
    }
    return meets;
}

// Ends a frame, and works out the picture that follows. Kinds that were seen keep their palettes, and the
// others get what is left in the order of the actors. Returns how many get none.
static int end_frame(const GeneratedWorld *world, int palettes, unsigned *seen_kinds)
{
    ORDER(DO_FRAME);
    int left = ORDER(DO_READ_CAMERA, 0) / PIXEL, top = ORDER(DO_READ_CAMERA, 1) / PIXEL, count = 0,
        unseen = 0;
    draw_view(world, left, top);
    Actor shown[MAX_ACTORS];
    unsigned wanted = 0;
    for (int i = 0; i < MAX_ACTORS; i++) {
        shown[count] = actor_number(i);
        const Actor *actor = &shown[count];
        if ((actor->flags & (ALIVE | HIDDEN)) == ALIVE && actor->kind >= 0 &&
            draw_actor(actor, left, top, false)) {
            wanted |= 1U << shown[count++].kind;
        }
    }
    const unsigned fixed = 1U << (SPRITE_KINDS - 1);
    *seen_kinds = (*seen_kinds & wanted) | fixed;
    for (int i = 0; i < count; i++) {
        *seen_kinds |= __builtin_popcount(*seen_kinds) <= palettes ? 1U << shown[i].kind : 0;
    }
    qsort(shown, (size_t)count, sizeof(Actor), compare_depths);
    for (int i = 0; i < count; i++) {
        bool is_seen = *seen_kinds >> shown[i].kind & 1;
        draw_actor(&shown[i], left, top, is_seen);
        unseen += !is_seen;
    }
    assert_int_equal(ORDER(DO_COUNT_UNSEEN), unseen);
    return unseen;
}

// An object within 8 pixels of the screen has one actor, and one far from it has none.
static void check_who_is_here(int removed)
{
    int left = ORDER(DO_READ_CAMERA, 0) / PIXEL, top = ORDER(DO_READ_CAMERA, 1) / PIXEL;
    for (int i = 0; i < FIELD_OBJECTS; i += i < 5 ? 1 : 5) {
        FieldObject object = field_object(i);
        bool is_zone = object.kind == SPRITE_KINDS;
        int gaps[] = {left - object.x - (is_zone ? ZONE_WIDTH : 15),
                      object.x - 15 - left - ZILCH_SCREEN_WIDTH, top - object.y - (is_zone ? ZONE_HEIGHT : 4),
                      object.y - 26 - top - ZILCH_SCREEN_HEIGHT};
        int gap = 0;
        for (size_t k = 0; k < COUNT_OF(gaps); k++) {
            gap = gaps[k] > gap ? gaps[k] : gap;
        }
        if (object.kind < 0 || i == removed || gap > 160) {
            assert_int_equal(count_actors_of(i), 0);
        } else {
            assert_in_range(count_actors_of(i), gap < 8, 1);
        }
    }
}

TEST(objects_come_and_go_and_are_drawn_in_order_of_depth)
{
    begin();
    int palettes = game_name("WORLD_FIELD_ACTOR_PALETTES"), unseen = 0, x = 0, y = 0;
    assert_in_range(palettes, 2, SPRITE_KINDS - 3);
    ORDER(DO_START, game_name("WORLD_FIELD"));
    ORDER(DO_REMOVE_OBJECT, 15);
    unsigned kinds = 0;
    uint64_t seed = 5;
    for (int frame = 0; frame < 600; frame++) {
        if (frame % 40 == 0) {
            x = (int)random_below(&seed, FIELD_WIDTH * PIXEL);
            y = (int)random_below(&seed, FIELD_HEIGHT * PIXEL);
        }
        ORDER(frame % 120 ? DO_SCROLL : DO_JUMP, x, y);
        Actor actor = actor_number((int)random_below(&seed, MAX_ACTORS));
        int flags = (actor.flags & ~HIDDEN) | (random_below(&seed, 8) ? 0 : HIDDEN);
        game_set_word(actor.address + AT_FLAGS, flags | (int)random_below(&seed, 4) * FLIP_Y << 8);
        int before = game_frames;
        unseen += end_frame(&field_picture, palettes, &kinds);
        assert_int_equal(game_frames - before, frame % 120 ? 1 : 13);
        check_who_is_here(15);
    }
    assert_true(unseen > 0);
}

TEST(an_object_gives_its_actor_a_type_a_box_and_flags)
{
    begin();
    ORDER(DO_START, game_name("WORLD_FIELD"));
    for (int index = 0; index <= 5 * SPRITE_KINDS; index += 5) {
        FieldObject object = field_object(index);
        ORDER(DO_JUMP, object.x * PIXEL, object.y * PIXEL);
        ORDER(DO_FRAME);
        int number = 0;
        while (number < MAX_ACTORS &&
               !((actor_number(number).flags & ALIVE) && actor_number(number).object == index)) {
            number++;
        }
        Actor actor = actor_number(number);
        bool is_zone = object.kind == SPRITE_KINDS;
        assert_int_equal(game_word(actor.address + AT_TYPE),
                         game_name(is_zone ? "TYPE_ZONE" : test_format("TYPE_S%d", object.kind)));
        assert_int_equal(actor.kind, is_zone ? -1 : object.kind);
        assert_int_equal(actor.at[0], (object.x + (is_zone ? ZONE_WIDTH / 2 : 0)) * PIXEL);
        assert_int_equal(actor.half[1], (is_zone ? ZONE_HEIGHT / 2 : 4) * PIXEL);
        assert_int_equal(actor.flags & SOLID, is_zone || object.kind == 0 ? 0 : SOLID);
        assert_true(index > 0 || (actor.flags & NEW));
        ORDER(DO_FRAME);
        assert_false(actor_at(actor.address).flags & NEW);

        ORDER(DO_REMOVE, actor.address);
        ORDER(DO_JUMP, UINT16_MAX, UINT16_MAX);
        ORDER(DO_FRAME);
        ORDER(DO_JUMP, object.x * PIXEL, object.y * PIXEL);
        ORDER(DO_FRAME);
        assert_int_equal(count_actors_of(index), 0);
    }
}

// ---- Moving

static int gap_between(const Actor *a, const Actor *b)
{
    int x = abs(a->at[0] - b->at[0]) - a->half[0] - b->half[0],
        y = abs(a->at[1] - b->at[1]) - a->half[1] - b->half[1];
    return x > y ? x : y;
}

static bool is_clear_of_cells(const Actor *actor)
{
    int left = actor->at[0] - actor->half[0], right = actor->at[0] + actor->half[0];
    int top = actor->at[1] - actor->half[1], bottom = actor->at[1] + actor->half[1];
    bool is_clear = left >= 0 && top >= 0 && right <= FIELD_WIDTH * PIXEL && bottom <= FIELD_HEIGHT * PIXEL;
    for (int row = top / CELL; row * CELL < bottom; row++) {
        for (int column = left / CELL; column * CELL < right; column++) {
            is_clear &= column >= 125 || !field_is_solid(column, row);
        }
    }
    return is_clear;
}

static bool is_clear(const Actor *crowd, int count, const Actor *actor)
{
    bool clear = is_clear_of_cells(actor);
    for (int i = 0; i < count; i++) {
        clear &= &crowd[i] == actor || !(crowd[i].flags & actor->flags & SOLID) ||
                 gap_between(&crowd[i], actor) >= 0;
    }
    return clear;
}

// A sixteenth of a pixel at a time. Returns whether it was stopped.
static bool creep(const Actor *crowd, int count, Actor *actor, int axis, int distance)
{
    for (int left = abs(distance) < CELL ? abs(distance) : CELL; left > 0; left--) {
        actor->at[axis] += distance < 0 ? -1 : 1;
        if (!is_clear(crowd, count, actor)) {
            actor->at[axis] -= distance < 0 ? -1 : 1;
            return true;
        }
    }
    return false;
}

TEST(actors_stop_flush_against_cells_edges_and_each_other)
{
    begin();
    ORDER(DO_START, game_name("WORLD_FIELD"));
    Actor crowd[MAX_ACTORS];
    uint64_t seed = 9;
    for (int count = 0; count < MAX_ACTORS;) {  // in two corners
        int x = (int)random_below(&seed, 150 * PIXEL), y = (int)random_below(&seed, 120 * PIXEL);
        crowd[count] =
            actor_at(ORDER(DO_ADD, animations[count % SPRITE_KINDS], count % 2 ? x : FIELD_WIDTH * PIXEL - x,
                           count % 2 ? y : FIELD_HEIGHT * PIXEL - y));
        game_set_word(crowd[count].address + AT_FLAGS, crowd[count].flags &= count % 7 ? ~0 : ~SOLID);
        if (is_clear(crowd, count, &crowd[count])) {
            count++;
        } else {
            ORDER(DO_REMOVE, crowd[count].address);
        }
    }
    assert_int_equal(ORDER(DO_ADD, animations[0]), 0);
    int stops = 0;
    for (int turn = 0; turn < 3000; turn++) {
        Actor *actor = &crowd[random_below(&seed, MAX_ACTORS)],
              *other = &crowd[random_below(&seed, MAX_ACTORS)];
        int dx = (int)random_below(&seed, 300) - 150, dy = turn % 9 ? (int)random_below(&seed, 300) - 150 : 0;
        int blocked = creep(crowd, MAX_ACTORS, actor, 0, dx);
        blocked |= creep(crowd, MAX_ACTORS, actor, 1, dy) << 1;
        assert_int_equal(ORDER(DO_MOVE, actor->address, dx, dy), blocked);
        Actor moved = actor_at(actor->address);
        assert_memory_equal(moved.at, actor->at, sizeof moved.at);
        int gap = gap_between(actor, other);
        assert_int_equal(ORDER(DO_GAP, actor->address, other->address), gap > 0 ? gap : 0);
        stops += blocked != 0;
    }
    assert_in_range(stops, 300, 2700);
}

TEST(the_camera_follows_an_actor_and_jumps_after_it)
{
    begin();
    ORDER(DO_START, game_name("WORLD_CAVE"));
    int hero = ORDER(DO_ADD, animations[1], 4000 * PIXEL, 200 * PIXEL);
    ORDER(DO_FOLLOW, hero);
    unsigned kinds = 0;
    for (int frame = 0; frame < 40; frame++) {
        int before = game_frames, x = actor_at(hero).at[0] - 120 * PIXEL;
        end_frame(&cave_picture, 1, &kinds);
        assert_int_equal(game_frames - before, frame % 20 ? 1 : 13);
        assert_int_equal(ORDER(DO_READ_CAMERA, 0), x < (4096 - 240) * PIXEL ? x : (4096 - 240) * PIXEL);
        ORDER(DO_MOVE, hero, CELL, -7);
        ORDER(DO_PLAY, hero, animations[frame / 10]);
        if (frame == 19) {
            assert_int_equal(actor_at(hero).at[0] + actor_at(hero).half[0], 4096 * PIXEL);
            game_set_word(hero, 1000 * PIXEL);
        }
    }
}

// ---- The rest of a game

static void print_on_picture(void)
{
    ORDER(DO_PRINT);
    for (int i = 0; i < 8 * 8; i++) {
        picture[(8 + i / 8) * ZILCH_SCREEN_WIDTH + 8 + i % 8] = TEXT_COLOUR;
    }
}

static void show_title(void)
{
    ORDER(DO_SHOW_BG, game_name("IMAGE_TITLE"));
    draw_view(&title_picture, 0, 0);
    ORDER(DO_WAIT);
    ORDER(DO_FRAME);
}

// Every frame of this is checked, so each picture stays until the next is whole.
TEST(a_title_two_worlds_text_a_save_and_an_ending_follow_one_another)
{
    begin();
    ORDER(DO_WAIT);
    show_title();
    for (int round = 0; round < 2; round++) {
        unsigned kinds = 0;
        ORDER(DO_START, game_name("WORLD_CAVE"));
        ORDER(DO_JUMP, 3000 * PIXEL, 77 * PIXEL);
        end_frame(&cave_picture, 0, &kinds);
        print_on_picture();
        for (int frame = 0; frame < 3; frame++) {  // a game may wait by itself
            int before = game_frames;
            ORDER(DO_WAIT);
            assert_int_equal(game_frames, before + 1);
        }
        assert_int_equal(ORDER(DO_SAVE), 0);
        ORDER(DO_CLEAR_FG);
        draw_view(&cave_picture, 3000, 77);

        ORDER(DO_START, game_name("WORLD_FIELD"));
        int column = 1;
        while (!field_is_solid(column, 60) || field_is_solid(column - 1, 60)) {
            column++;
        }
        assert_int_equal(ORDER(DO_SOLID, column * CELL, 60 * CELL), 1);  // the last round's change is gone
        assert_int_equal(ORDER(DO_COPY, column * CELL, 60 * CELL, (column - 1) * CELL, 60 * CELL), 1);
        assert_int_equal(ORDER(DO_SOLID, column * CELL, 60 * CELL), 0);
        assert_int_equal(ORDER(DO_SOLID, (column + 1) * CELL, 60 * CELL), 1);
        end_frame(&field_picture, game_name("WORLD_FIELD_ACTOR_PALETTES"), &kinds);
        ORDER(DO_STOP);
        show_title();
    }
    assert_int_equal(game_saves, 2);
}
