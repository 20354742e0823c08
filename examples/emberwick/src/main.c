// Emberwick: Pip walks round an island to fetch a flame for its lighthouse. This is the walking.
//
// The island is assets/worlds/isle.tmx. Start `zilch watch`, and move a tree or an islander in Tiled.
#include "game.h"

enum {
    SAVE_VERSION = 1,
    WALK_SPEED = 20,  // in sixteenths of a pixel
    RUN_SPEED = 40,
    REACH = PIXELS(8),
};

// One is for people and animals, and one for what glows.
_Static_assert(WORLD_ISLE_ACTOR_PALETTES >= 2, "the map leaves the actors too few palettes");

Progress progress;
Actor *pip;

bool save(void)
{
    progress.x = pip->x;
    progress.y = pip->y;
    bool saved = save_write(&progress.seal, sizeof progress, SAVE_VERSION);
    if (!saved) {
        announce("Could not save!");
    }
    return saved;
}

static SaveResult load(void)
{
    SaveResult result = save_read(&progress.seal, sizeof progress, SAVE_VERSION);
    return progress.chapter < CHAPTER_COUNT && progress.region < REGION_COUNT ? result : SAVE_REFUSED;
}

void enter_world(void)
{
    world_start(WORLD_ISLE);
    restore_story();
    pip = actor_add(ANIM_PIP_DOWN, progress.x, progress.y);
    pip->half_width = PIXELS(5);
    world_follow(pip);
    fade_in(0);
    draw_status();
}

static void walk(void)
{
    int8_t across = !!(pad & VGS0_JOYPAD_RI) - !!(pad & VGS0_JOYPAD_LE);
    int8_t down = !!(pad & VGS0_JOYPAD_DW) - !!(pad & VGS0_JOYPAD_UP);
    if (!across && !down) {
        return;
    }
    int8_t speed = pad & PAD_B ? RUN_SPEED : WALK_SPEED;
    if (across && down) {
        speed -= speed / 5;
    }
    actor_play(pip, across ? ANIM_PIP_SIDE : down < 0 ? ANIM_PIP_UP : ANIM_PIP_DOWN);
    pip->flip = across < 0 ? FLIP_X : 0;
    actor_walk(pip, across * speed, down * speed);
}

// Notices the region, and returns what Pip could talk to or touch, or NULL.
static Actor *look_around(void)
{
    Actor *near = NULL;
    for (Actor *actor = actors; actor < actors + MAX_ACTORS; actor++) {
        if (!(actor->flags & ACTOR_ALIVE) || actor == pip) {
            continue;
        }
        uint16_t gap = actor_gap(pip, actor);
        if (actor->type == TYPE_REGION) {
            if (gap == 0 && number_of(actor) != progress.region) {
                enter_region(number_of(actor));
                save();
            }
        } else if (gap < REACH && (actor->flags & ACTOR_SOLID || actor->type == TYPE_LIGHTHOUSE)) {
            near = actor;
        }
    }
    return near && !near->data[FOUND] ? near : NULL;
}

static void play(void)
{
    for (Actor *near = NULL;;) {
        next_frame();
        hide_sprite(SLOT_MARKS);
        if (near && pressed & PAD_A) {
            if (meet(near)) {
                return;
            }
        } else if (pressed & PAD_SELECT) {
            save();
            show_chart();
        } else if (pressed & PAD_START && save()) {
            announce("Saved");
            vgs0_se_play(SOUND_CHOOSE);
        } else if (near) {
            draw_sprite(SLOT_MARKS, SPRITE_MARK, frame_at(ANIM_MARK_TALK, ticks), screen_x(near->x) - 8,
                        screen_y(near->y) - 34, 0);
        }
        walk();
        near = look_around();
    }
}

void main(void)
{
    for (;;) {
        bool continues = show_title(load());
        if (!continues) {
            static const Progress start = {.x = PIXELS(OBJECT_ISLE_START_X),
                                           .y = PIXELS(OBJECT_ISLE_START_Y)};
            progress = start;
        }
        enter_region(progress.region);
        enter_world();
        if (!continues) {
            wait(45);
            say("Gran", opening);
            save();
        }
        play();
        show_ending();
    }
}
