// Acorn Isle. Walk with the pad, run with B, talk with A, and find the five acorns.
// The map is assets/worlds/island.tmx. An object there whose class is "cat" is an actor that looks like
// assets/actors/cat.aseprite, and its property "says" is what it says.
#include <stdlib.h>

#include "world.h"

#define ACORNS 5
#define REACH PIXELS(4)
#define CAT_SPEED 8  // sixteenths of a pixel

enum { CAT_STEP, CAT_TIME };  // what a cat keeps in its `data`

static Actor *hero;
static uint8_t acorns;

// The world stands still until the last page has been read.
static void say(const char *text)
{
    while (text) {
        text = show_text(text);
        do {
            world_frame();
        } while (!(pad_pressed & BUTTON_A));
    }
    hide_text();
    pad_pressed = 0;
}

static void walk(void)
{
    int16_t speed = pad_held & BUTTON_B ? PIXELS(2) : PIXELS(1);
    int16_t dx = pad_held & BUTTON_RIGHT ? speed : pad_held & BUTTON_LEFT ? -speed : 0;
    int16_t dy = pad_held & BUTTON_DOWN ? speed : pad_held & BUTTON_UP ? -speed : 0;
    if (dx || dy) {
        actor_play(hero, dx ? ANIM_HERO_SIDE : dy < 0 ? ANIM_HERO_UP : ANIM_HERO_DOWN);
        hero->flip = dx < 0 ? FLIP_X : 0;
        actor_move(hero, dx, dy);
    } else {
        hero->ticks = 0;
    }
}

static void prowl(Actor *cat)
{
    if (cat->data[CAT_TIME]-- == 0) {
        cat->data[CAT_TIME] = 30 + (rand() & 63);
        cat->data[CAT_STEP] = rand() & 3;  // left, right, or else a rest
    }
    if (cat->data[CAT_STEP] < 2) {
        cat->flip = cat->data[CAT_STEP] ? 0 : FLIP_X;
        actor_move(cat, cat->flip ? -CAT_SPEED : CAT_SPEED, 0);
    } else {
        cat->ticks = 0;
    }
}

static void pick_up(Actor *acorn)
{
    static char news[] = "An acorn! That makes ? of 5.";
    actor_remove(acorn);
    news[21] = '0' + ++acorns;
    say(acorns == ACORNS ? "That is all five!\nNow make this island your own." : news);
}

static void talk_to(const Actor *actor)
{
    MapObject object;
    read_object(OBJECTS_ISLAND, actor->object, &object);
    say(read_text(object.properties[PROPERTY_SAYS]));
}

static void act(Actor *actor)
{
    if (actor->type == TYPE_CAT) {
        prowl(actor);
    }
    if (actor->type == TYPE_ACORN) {
        if (actor_gap(actor, hero) == 0) {
            pick_up(actor);
        }
    } else if ((pad_pressed & BUTTON_A) && actor_gap(actor, hero) <= REACH) {
        talk_to(actor);
    }
}

void main(void)
{
    world_start(WORLD_ISLAND);
    hero = actor_add(ANIM_HERO_DOWN, PIXELS(OBJECT_ISLAND_START_X), PIXELS(OBJECT_ISLAND_START_Y));
    world_follow(hero);
    for (;;) {
        world_frame();
        walk();
        for (Actor *actor = actors; actor < actors + MAX_ACTORS; actor++) {
            if ((actor->flags & ACTOR_ALIVE) && actor != hero) {
                act(actor);
            }
        }
    }
}
