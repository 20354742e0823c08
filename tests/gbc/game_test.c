// The proof for the Game Boy Color's runtime. Every step of the puppet checks the whole screen, actors too,
// and that no frame was late.
#include "tests/gbc/puppet.h"

enum { STEP = 8 * UNIT, LAST_X = LAND_WIDTH - HANDHELD_WIDTH, LAST_Y = LAND_HEIGHT - HANDHELD_HEIGHT };

static void rest(Order order, int frames)
{
    for (int i = 0; i < frames; i++) {
        puppet_step(order, 0, 0);
    }
}

static int count_actors_of(const Scene *scene, int object)
{
    int count = 0;
    for (int i = 0; i < MAX_ACTORS; i++) {
        count += scene->actors[i].is_alive && scene->actors[i].object == object;
    }
    return count;
}

static void assert_objects_in_view_are_here(const Scene *scene)
{
    for (int object = 0; object < OBJECT_COUNT; object++) {
        int x = object_x(object) - scene->camera_x, y = object_y(object) - scene->camera_y;
        bool is_in_view = x > -16 && x < HANDHELD_WIDTH + 16 && y > -6 && y < HANDHELD_HEIGHT + 26;
        assert_in_range(count_actors_of(scene, object), is_in_view, 1);
    }
}

static int step_towards(int from, int to)
{
    return to > from + 8 ? from + 8 : to < from - 8 ? from - 8 : to;
}

static void scroll_to(const Puppet *puppet, int x, int y)
{
    const Scene *scene = &puppet->scene;
    while (scene->camera_x != x || scene->camera_y != y) {
        int next_x = step_towards(scene->camera_x, x), next_y = step_towards(scene->camera_y, y);
        puppet_step(SCROLL, x * UNIT, y * UNIT);
        assert_int_equal(scene->camera_x, next_x);
        assert_int_equal(scene->camera_y, next_y);
        assert_objects_in_view_are_here(scene);
    }
}

TEST(actors_come_and_go_on_a_random_tour_at_full_speed)
{
    const Puppet *puppet = puppet_start();
    uint64_t seed = 1;
    for (int leg = 0; leg < 12; leg++) {
        int x = (int)random_below(&seed, LAST_X + 1), y = (int)random_below(&seed, LAST_Y + 1);
        scroll_to(puppet, leg == 5 ? LAST_X : x, leg == 5 ? LAST_Y : y);
        rest(REST, (int)random_below(&seed, 10));
    }
    print_message("at most %d cycles of VBlank and %d of a frame; a cel waited %d frames\n",
                  puppet->handheld->most_in_vblank, puppet->handheld->most_in_frame, puppet->longest_delay);
}

TEST(at_a_running_pace_cels_are_on_time)
{
    const Puppet *puppet = puppet_start();
    for (int i = 0; i < 2 * 300; i += 2) {
        puppet_step(SCROLL, i * UNIT, i * UNIT);
        assert_objects_in_view_are_here(&puppet->scene);
    }
    assert_in_range(puppet->longest_delay, 0, 2);
}

TEST(a_jump_shows_any_place)
{
    const Puppet *puppet = puppet_start();
    uint64_t seed = 2;
    for (int i = 0; i < 12; i++) {
        int x = (int)random_below(&seed, LAND_WIDTH), y = (int)random_below(&seed, LAND_HEIGHT);
        puppet_step(JUMP, x * UNIT, y * UNIT);
        assert_int_equal(puppet->scene.camera_x, x < LAST_X ? x : LAST_X);
        assert_int_equal(puppet->scene.camera_y, y < LAST_Y ? y : LAST_Y);
        assert_objects_in_view_are_here(&puppet->scene);
        scroll_to(puppet, abs(puppet->scene.camera_x - 30), abs(puppet->scene.camera_y - 30));
    }
}

static int count_gaps(const Scene *scene)
{
    bool is_used[128] = {0};
    for (const PuppetActor *actor = scene->actors; actor < scene->actors + MAX_ACTORS; actor++) {
        if (actor->is_alive && actor->frame != NO_FRAME && !actor->is_resident) {
            assert_in_range(actor->tile + actor->tile_count, 0, COUNT_OF(is_used));
            memset(is_used + actor->tile, true, (size_t)actor->tile_count);
        }
    }
    int gaps = 0;
    for (size_t i = 1; i < COUNT_OF(is_used); i++) {
        gaps += is_used[i] && !is_used[i - 1];
    }
    return gaps;
}

TEST(the_heap_compacts_in_idle_time)
{
    const Puppet *puppet = puppet_start();
    int gaps = 0;
    for (int leg = 1; leg <= 6; leg++) {
        scroll_to(puppet, leg * 200, leg * 130);
        gaps += count_gaps(&puppet->scene);
        rest(FREEZE, 25);
        assert_int_equal(count_gaps(&puppet->scene), 0);
    }
    assert_true(gaps >= 6 && puppet->slides >= 6);
}

static bool is_blocked(const Scene *scene, const PuppetActor *box)
{
    bool hits = box->x < box->half_width || box->y < box->half_height;
    for (int row = (box->y - box->half_height) / STEP; row <= (box->y + box->half_height - 1) / STEP; row++) {
        for (int column = (box->x - box->half_width) / STEP; column <= (box->x + box->half_width - 1) / STEP;
             column++) {
            hits |= land_is_solid(column, row);
        }
    }
    for (const PuppetActor *other = scene->actors + 1; other < scene->actors + MAX_ACTORS; other++) {
        hits |= other->is_alive && abs(other->x - box->x) < other->half_width + box->half_width &&
                abs(other->y - box->y) < other->half_height + box->half_height;
    }
    return hits;
}

// A sixteenth of a pixel at a time. Returns whether something stopped it.
static bool slide(const Scene *scene, PuppetActor *box, int *position, int distance)
{
    for (int unit = distance < 0 ? -1 : 1; distance != 0; distance -= unit) {
        *position += unit;
        if (is_blocked(scene, box)) {
            *position -= unit;
            return true;
        }
    }
    return false;
}

TEST(the_player_walks_up_to_walls_and_actors_with_resident_cels)
{
    const Puppet *puppet = puppet_start();
    const PuppetActor *hero = puppet->scene.actors;
    unsigned blocked_at = puppet_symbol("blocked");
    uint64_t seed = 3;
    int stops = 0;
    for (int leg = 0; leg < 90; leg++) {
        int dx = STEP - (int)random_below(&seed, 7 * STEP / 4),
            dy = STEP - (int)random_below(&seed, 7 * STEP / 4);
        for (int i = 0; i < 8; i++) {
            PuppetActor box = *hero;
            int blocked = slide(&puppet->scene, &box, &box.x, leg ? dx : -STEP);
            blocked |= slide(&puppet->scene, &box, &box.y, leg ? dy : -STEP) << 1;
            puppet_step(WALK, leg ? dx : -STEP, leg ? dy : -STEP);
            assert_int_equal(hero->x, box.x);
            assert_int_equal(hero->y, box.y);
            assert_int_equal(handheld_read(blocked_at), blocked);
            assert_true(hero->is_resident);
            assert_int_equal(hero->frame, (hero->ticks - 1) / 6);
            stops += blocked != 0;
        }
    }
    assert_true(stops > 50);
    assert_int_equal(puppet->scene.camera_x, hero->x / UNIT - HANDHELD_WIDTH / 2);
    puppet_step(PLACE, (LAND_WIDTH - 10) * UNIT, (LAND_HEIGHT - 10) * UNIT);
    assert_int_equal(puppet->scene.camera_x, LAST_X);
}

TEST(an_animation_may_end_and_an_actor_may_hide)
{
    const PuppetActor *hero = puppet_start()->scene.actors;
    rest(ONCE, 40);
    assert_int_equal(hero->ticks, 18);
    assert_int_equal(hero->frame, 2);
    puppet_step(HIDE, 0, 0);
    rest(REST, 2);
    assert_int_equal(hero->frame, NO_FRAME);
    puppet_step(HIDE, 0, 0);
    assert_int_equal(hero->frame, 2);
    rest(REST, 2);
}

// The first in the hardware's list is in front.
TEST(the_lowest_actor_is_in_front)
{
    puppet_start();
    puppet_step(CROWD, MAX_ACTORS, 1);
    rest(REST, MAX_ACTORS);
    for (unsigned entry = 0xFE04; entry < 0xFE00 + 2 * MAX_ACTORS * 4; entry += 4) {
        assert_in_range(handheld_read(entry), 1, handheld_read(entry - 4));
    }
}

TEST(a_removed_object_does_not_come_again)
{
    const Puppet *puppet = puppet_start();
    assert_int_equal(count_actors_of(&puppet->scene, 0), 1);
    puppet_step(REMOVE, 0, 0);
    puppet_step(JUMP, 800 * UNIT, 0);
    assert_int_equal(count_actors_of(&puppet->scene, 1), 0);
    puppet_step(JUMP, 0, 0);
    assert_int_equal(count_actors_of(&puppet->scene, 0), 0);
    assert_int_equal(count_actors_of(&puppet->scene, 1), 1);
}

static int count_drawn(const Scene *scene)
{
    int count = 0;
    for (int i = 0; i < MAX_ACTORS; i++) {
        count += scene->actors[i].is_alive && scene->actors[i].frame != NO_FRAME;
    }
    return count;
}

TEST(a_crowd_shares_cels_and_palettes)
{
    const Puppet *puppet = puppet_start();
    puppet_step(CROWD, MAX_ACTORS, 3);
    rest(REST, 60);
    assert_int_equal(count_drawn(&puppet->scene), MAX_ACTORS);
    assert_in_range(puppet->longest_delay, 0, 2);
    rest(FREEZE, 20);
    assert_int_equal(puppet->scene.actors[0].tile, puppet->scene.actors[3].tile);
}

TEST(an_actor_for_which_there_is_no_palette_is_not_drawn)
{
    const Puppet *puppet = puppet_start();
    puppet_step(CROWD, 9, 9);
    rest(FREEZE, 20);
    assert_int_equal(count_drawn(&puppet->scene), 8);
    assert_int_equal(handheld_read(puppet_symbol("actors_unseen")), 1);
}

static const char *read_string(unsigned address, size_t limit)
{
    char *text = test_keep(memory_new(limit + 1, 1));
    for (unsigned i = 0; i < limit; i++) {
        text[i] = (char)handheld_read(address + i);
    }
    return text;
}

TEST(text_is_wrapped_and_covers_only_its_box)
{
    Puppet *puppet = puppet_start();
    scroll_to(puppet, 0, 30);
    puppet_step(SAY, 0, 0);
    puppet->text_height = 36;
    scroll_to(puppet, 100, 100);
    unsigned names = 0xC780;
    assert_string_equal(read_string(names + 32, 20), " One two three four ");
    assert_string_equal(read_string(names + 64, 20), " five               ");
    assert_string_equal(read_string(names + 96, 20), " abcdefghijklmnopqr ");
    assert_string_equal(read_string(puppet_symbol("found_text"), 40), "stuvwxyz");
    int inked = 0;
    const uint16_t *box = puppet->handheld->picture + HANDHELD_PIXELS - 28 * HANDHELD_WIDTH;
    for (int i = 0; i < 28 * HANDHELD_WIDTH; i++) {
        assert_true(box[i] == box[0] || box[i] == 0x7FFC);
        inked += box[i] != box[0];
    }
    assert_true(inked > 400);
    puppet_step(HUSH, 0, 0);
    puppet->text_height = 0;
    rest(REST, 2);
}

TEST(objects_texts_and_data_can_be_read)
{
    puppet_start();
    unsigned found = puppet_symbol("found");
    static const int offsets[] = {0, 0x3FFE, 0x4000, DATA_SIZE - 4};
    for (int i = 0; i < 4; i++) {
        int object = i * (OBJECT_COUNT - 1) / 3;
        puppet_step(READ, object, offsets[i]);
        assert_int_equal(handheld_read_word(found), object_x(object) - 6);
        assert_int_equal(handheld_read_word(found + 2), (uint16_t)-object);
        assert_int_equal(handheld_read_word(found + 4), offsets[i]);
        assert_int_equal(handheld_read_word(found + 6), offsets[i] + 2);
        assert_string_equal(read_string(puppet_symbol("found_text"), 40), test_format("I am %d", object));
    }
}
