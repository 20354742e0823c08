// A Game Boy Color game that does what tests/gbc/game_test.c writes into `order`.
#include <string.h>

#include "world.h"

enum { REST, SCROLL, JUMP, WALK, FREEZE, PLACE, REMOVE, CROWD, SAY, HUSH, READ, ONCE, HIDE };

volatile struct {
    uint16_t kind, x, y;
} order;
uint8_t blocked;
uint16_t found[4];
char found_text[40];

static const Asset animations[] = {ANIM_K0, ANIM_K1, ANIM_K2, ANIM_K3, ANIM_K4,  ANIM_K5,
                                   ANIM_K6, ANIM_K7, ANIM_K8, ANIM_K9, ANIM_K10, ANIM_K11};
static Actor *hero;

static void mark_newcomers(void)
{
    for (Actor *actor = actors; actor < actors + MAX_ACTORS; actor++) {
        if (actor->flags & ACTOR_NEW) {
            actor->data[0] = actor->type - TYPE_K0;
            actor->flip = actor->object & 4 ? FLIP_X : 0;
        }
        if (order.kind == FREEZE) {
            actor->ticks = 0;
        }
    }
}

// Rows of 4 actors that have `kinds` different sprites.
static void gather_crowd(uint8_t count, uint8_t kinds)
{
    world_start(WORLD_PLAIN);
    for (uint8_t i = 0; i < count; i++) {
        hero = actor_add(animations[i % kinds], PIXELS(28 + i % 4 * 36), PIXELS(28 + i / 4 * 34));
        hero->data[0] = i % kinds;
    }
}

static void read_assets(uint16_t index, uint16_t offset)
{
    MapObject object;
    read_object(OBJECTS_LAND, index, &object);
    found[0] = object.x;
    found[1] = object.properties[PROPERTY_NUMBER];
    strcpy(found_text, read_text(object.properties[PROPERTY_SAYS]));
    read_data(DATA_COUNTING, offset, 4, found + 2);
}

void main(void)
{
    world_start(WORLD_LAND);
    hero = actor_add(ANIM_K0, PIXELS(OBJECT_LAND_START_X), PIXELS(OBJECT_LAND_START_Y));
    world_follow(hero);
    for (;;) {
        world_frame();
        mark_newcomers();
        switch (order.kind) {
        case SCROLL: world_scroll_to(order.x, order.y); break;
        case JUMP: world_jump(order.x, order.y); break;
        case WALK: blocked = actor_move(hero, order.x, order.y); break;
        case PLACE:
            hero->x = order.x;
            hero->y = order.y;
            break;
        case REMOVE: world_remove_object(order.x); break;
        case CROWD: gather_crowd(order.x, order.y); break;
        case SAY: strcpy(found_text, show_text("One two three four five\nabcdefghijklmnopqrstuvwxyz")); break;
        case ONCE: actor_play(hero, ANIM_K0_ONCE); break;
        case HIDE: hero->flags ^= ACTOR_HIDDEN; break;
        case HUSH: hide_text(); break;
        case READ: read_assets(order.x, order.y); break;
        }
        order.kind = REST;
    }
}
