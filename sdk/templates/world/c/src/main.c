// An island to explore: walk with the pad, talk with A, and find the key to the garden.
//
// The island is assets/worlds/island.tmx. Each of its objects that has a class is an actor while the camera
// is near, and looks like the sprite of that name in assets/actors. Start `zilch watch`, and add a cat in
// Tiled.
#include "world.h"

enum {
    WALK_SPEED = 24,  // in sixteenths of a pixel, like every distance here
    CAT_SPEED = 6,
    REACH = PIXELS(6),
    MESSAGE_FRAMES = 150,
};

enum { CAT_TIMER, CAT_HEADING };  // what a cat keeps in its `data`

Actor *hero;
bool has_key, has_won;
uint8_t message_frames;

static void say(const char *text)
{
    clear_fg();
    print_fg(FONT_TEXT, 1, 22, text);
    message_frames = MESSAGE_FRAMES;
    vgs0_log(text);
}

static void move_hero(uint8_t pad)
{
    int16_t dx = pad & VGS0_JOYPAD_LE ? -WALK_SPEED : pad & VGS0_JOYPAD_RI ? WALK_SPEED : 0;
    int16_t dy = pad & VGS0_JOYPAD_UP ? -WALK_SPEED : pad & VGS0_JOYPAD_DW ? WALK_SPEED : 0;
    if (dx == 0 && dy == 0) {
        hero->ticks = 0;  // the first frame of each walk is a stand
        return;
    }
    actor_play(hero, dx ? ANIM_HERO_SIDE : dy < 0 ? ANIM_HERO_UP : ANIM_HERO_DOWN);
    hero->flip = dx < 0 ? FLIP_X : 0;
    actor_walk(hero, dx, dy);
}

// About once a second it picks one of four ways to go, or sits.
static void move_cat(Actor *cat)
{
    static const int8_t steps[][2] = {{-CAT_SPEED, 0}, {CAT_SPEED, 0}, {0, -CAT_SPEED}, {0, CAT_SPEED}};
    if (cat->data[CAT_TIMER]-- == 0) {
        cat->data[CAT_TIMER] = 60;
        cat->data[CAT_HEADING] = vgs0_rand8() % 8;
    }
    uint8_t heading = cat->data[CAT_HEADING];
    actor_play(cat, heading < 4 ? ANIM_CAT_WALK : ANIM_CAT_IDLE);
    if (heading < 4) {
        cat->flip = heading % 2 ? 0 : FLIP_X;
        actor_move(cat, steps[heading][0], steps[heading][1]);
    }
}

static void meet(Actor *actor, bool talks)
{
    switch (actor->type) {
    case TYPE_KEEPER:
        if (talks) {
            say(has_key ? "My key! Try it in the gate." : "I lost my key in the woods.");
        }
        break;
    case TYPE_CAT:
        if (talks) {
            say("Mrrp?");
        }
        break;
    case TYPE_KEY:
        has_key = true;
        actor_remove(actor);
        say("You found a key.");
        break;
    case TYPE_GATE:
        if (has_key) {  // the gate's 4 x 2 cells become like the path below it
            world_copy(PIXELS(OBJECT_ISLAND_GATE_X), PIXELS(OBJECT_ISLAND_GATE_Y),
                       PIXELS(OBJECT_ISLAND_PATH_X), PIXELS(OBJECT_ISLAND_PATH_Y), 4, 2);
            actor_remove(actor);
            say("The gate swings open.");
        } else if (talks) {
            say("It is locked.");
        }
        break;
    case TYPE_GARDEN:
        has_won = true;
        actor_remove(actor);
        say("The garden at last!");
        break;
    }
}

void main(void)
{
    load_assets();
    world_start(WORLD_ISLAND);
    hero = actor_add(ANIM_HERO_DOWN, PIXELS(OBJECT_ISLAND_START_X), PIXELS(OBJECT_ISLAND_START_Y));
    world_follow(hero);
    vgs0_bgm_play(SONG_ISLAND);
    for (uint8_t last_pad = 0;;) {
        world_frame();
        if (message_frames > 0 && --message_frames == 0) {
            clear_fg();
        }
        uint8_t pad = vgs0_joypad_get();
        bool talks = pad & ~last_pad & VGS0_JOYPAD_T1;
        last_pad = pad;
        move_hero(pad);
        for (Actor *actor = actors; actor < actors + MAX_ACTORS; actor++) {
            if (!(actor->flags & ACTOR_ALIVE)) {
                continue;
            }
            if (actor->type == TYPE_CAT) {
                move_cat(actor);
            }
            if (actor_gap(hero, actor) < REACH) {
                meet(actor, talks);
            }
        }
    }
}
