// Actors: their coming and going with the camera, and their movement.
// SPDX-License-Identifier: MIT-0
#include <string.h>

#include "gb_runtime.h"

#define CELL PIXELS(8)
#define BANDS 3       // the rows of chunks that the near rectangle can touch
#define FAR_MARGIN 1  // further out than that, actors go
#define TO_SPOT(position) ((uint8_t)((position) >> 8))

Actor actors[MAX_ACTORS];
Actor *gb_order[MAX_ACTORS + 1];
uint8_t gb_actor_count;
uint8_t gb_taken[256];
uint8_t gb_near_left, gb_near_top;
Spot gb_spot;

static bool has_new;
static uint8_t bands_left;  // to be searched since the near rectangle last moved

// ---- Coming and going

void gb_actors_clear(void)
{
    memset(actors, 0, sizeof actors);
    memset(gb_order, 0, sizeof gb_order);
    memset(gb_taken, 0, sizeof gb_taken);
    gb_actor_count = 0;
    gb_player = NULL;
}

Actor *actor_add(Asset animation, uint16_t x, uint16_t y)
{
    if (gb_actor_count == MAX_ACTORS) {
        return NULL;
    }
    static Actor *actor;
    for (actor = actors; actor->flags & ACTOR_ALIVE; actor++) {
    }
    memset(actor, 0, sizeof *actor);
    actor->flags = ACTOR_ALIVE | ACTOR_SOLID;
    actor->x = x;
    actor->y = y;
    actor->half_width = actor->half_height = PIXELS(4);
    if (animation) {
        gb_far_size = sizeof(Animation);
        gb_read_entry(animation, &LOOK(actor)->animation);
        LOOK(actor)->loaded = animation;
        actor->half_width = LOOK(actor)->animation.columns * PIXELS(3);
    }
    actor->animation = animation;
    actor->object = ACTOR_NO_OBJECT;
    LOOK(actor)->frame = LOOK(actor)->due = NO_FRAME;
    gb_order[gb_actor_count++] = actor;
    return actor;
}

void actor_remove(Actor *actor)
{
    if (!(actor->flags & ACTOR_ALIVE)) {
        return;
    }
    actor->flags = 0;
    gb_cels_drop(LOOK(actor));
    if (actor == gb_player) {
        gb_player = NULL;
    }
    Actor **place = gb_order;
    while (*place != actor) {
        place++;
    }
    for (; *place; place++) {
        *place = place[1];
    }
    gb_actor_count--;
}

static uint8_t bit_of(uint16_t object)
{
    return 1 << (object & 7);
}

void world_remove_object(uint16_t object)
{
    if (object / 8 >= sizeof gb_taken) {
        return;
    }
    gb_taken[object / 8] |= bit_of(object);
    for (Actor *actor = actors; actor < actors + MAX_ACTORS; actor++) {
        if (actor->object == object) {
            actor_remove(actor);
        }
    }
}

static void bring_in_spot(void)
{
    static Birth birth;
    static Actor *actor;
    gb_read_record(gb_world + 1, gb_spot.object, sizeof birth, &birth);
    actor = actor_add(0, 0, 0);
    memcpy(actor, &birth, offsetof(Birth, animation));
    actor->animation = birth.animation;
    actor->type = birth.type;
    actor->object = gb_spot.object;
    LOOK(actor)->home_x = gb_spot.x;
    LOOK(actor)->home_y = gb_spot.y;
    gb_taken[gb_spot.object / 8] |= bit_of(gb_spot.object);
    has_new = true;
}

static bool is_far(uint8_t x, uint8_t y)
{
    return x + FAR_MARGIN < gb_near_left || x >= gb_near_left + NEAR_SIDE + FAR_MARGIN ||
           y + FAR_MARGIN < gb_near_top || y >= gb_near_top + NEAR_SIDE + FAR_MARGIN;
}

// One that has wandered off stays while its home is near, or it would come again in plain view.
static void let_go_if_far(Actor *actor)
{
    if ((actor->flags & ACTOR_ALIVE) && actor->object != ACTOR_NO_OBJECT &&
        is_far(TO_SPOT(actor->x), TO_SPOT(actor->y)) && is_far(LOOK(actor)->home_x, LOOK(actor)->home_y)) {
        gb_taken[actor->object / 8] &= ~bit_of(actor->object);
        actor_remove(actor);
    }
}

static uint8_t near_start(uint16_t camera)
{
    uint8_t start = TO_SPOT(camera) > NEAR_MARGIN ? TO_SPOT(camera) - NEAR_MARGIN : 0;
    return start < 256 - NEAR_SIDE ? start : 256 - NEAR_SIDE;
}

// A frame looks at one actor, or a few if there is no room for more; and a jump at all.
void gb_actors_go(bool after_jump)
{
    static Actor *next = actors;
    uint8_t left = near_start(world_camera.x), top = near_start(world_camera.y);
    if (after_jump || left != gb_near_left || top != gb_near_top) {
        gb_near_left = left;
        gb_near_top = top;
        bands_left = BANDS;
    }
    for (uint8_t turns = after_jump                         ? MAX_ACTORS
                         : gb_actor_count >= MAX_ACTORS - 1 ? 4
                                                            : 1;
         turns > 0; turns--) {
        let_go_if_far(next);
        next = next == actors + MAX_ACTORS - 1 ? actors : next + 1;
    }
}

// Those for whom there is no time or no room come later.
void gb_actors_come(void)
{
    static uint8_t band;
    for (Actor **actor = gb_order; has_new && *actor; actor++) {
        (*actor)->flags &= ~ACTOR_NEW;
    }
    has_new = false;
    for (; bands_left > 0; bands_left--) {
        for (;;) {
            if (gb_actor_count == MAX_ACTORS || !gb_has_time()) {
                return;
            }
            if (!gb_find_spot(band)) {
                break;
            }
            bring_in_spot();
        }
        band = band == BANDS - 1 ? 0 : band + 1;
    }
}

void actor_play(Actor *actor, Asset animation)
{
    if (actor->animation != animation) {
        actor->animation = animation;
        actor->ticks = 0;
    }
}

// ---- Movement

// An actor's x and half_width, or its y and half_height. The box ends just before centre + half.
typedef struct Axis {
    uint16_t centre, half;
} Axis;

// The move that is being made. SDCC reaches a static far faster than a local.
static Actor *mover;
static Axis *along, *across;
static bool is_down_or_up;

static bool is_wall(uint16_t edge)
{
    uint16_t first = across->centre > across->half ? across->centre - across->half : 0;
    uint16_t last = across->centre + across->half - 1;
    for (first &= ~(CELL - 1);; first += CELL) {
        if (is_down_or_up ? world_solid(first, edge) : world_solid(edge, first)) {
            return true;
        }
        if (last - first < CELL) {
            return false;
        }
    }
}

// The part of a step, of at most a cell, that walls and the world's edges leave.
static uint8_t clear_of_walls(bool is_forward, uint8_t step)
{
    uint16_t edge = is_forward ? along->centre + along->half - 1 : along->centre - along->half;
    uint8_t room = (is_forward ? ~edge : edge) & (CELL - 1);  // within the edge's own cell
    if (is_forward) {
        uint16_t to_end = PIXELS(is_down_or_up ? gb_map.height : gb_map.width) - 1 - edge;
        step = to_end < step ? to_end : step;
    }
    if (step <= room || ((is_forward || edge >= step) && !is_wall(is_forward ? edge + step : edge - step))) {
        return step;
    }
    return room;
}

// Returns whether something was in the way. Actors that overlap already may pass through each other.
static bool move_along(int16_t distance)
{
    bool is_forward = distance > 0;
    uint16_t wish = is_forward ? distance : -distance;
    wish = wish < CELL ? wish : CELL;
    uint8_t step = clear_of_walls(is_forward, wish);
    uint16_t start = along->centre;
    along->centre = is_forward ? start + step : start - step;
    const Actor *other = NULL;
    while ((mover->flags & ACTOR_SOLID) && (other = gb_find_overlap(mover, other))) {
        const Axis *axis = (const Axis *)(is_down_or_up ? &other->y : &other->x);
        uint16_t reach = axis->half + along->half;
        uint16_t gap = (is_forward ? axis->centre - start : start - axis->centre) - reach;
        if (gap < step) {
            step = gap;
            along->centre = is_forward ? start + step : start - step;
        }
    }
    return step != wish;
}

uint8_t actor_move(Actor *actor, int16_t dx, int16_t dy)
{
    uint8_t blocked = 0;
    mover = actor;
    along = (Axis *)&mover->x;
    across = (Axis *)&mover->y;
    is_down_or_up = false;
    if (dx && move_along(dx)) {
        blocked = BLOCKED_X;
    }
    along = across;
    across = (Axis *)&mover->x;
    is_down_or_up = true;
    if (dy && move_along(dy)) {
        blocked |= BLOCKED_Y;
    }
    return blocked;
}

static uint16_t gap_along(const Axis *a, const Axis *b)
{
    uint16_t distance = a->centre > b->centre ? a->centre - b->centre : b->centre - a->centre;
    uint16_t reach = a->half + b->half;
    return distance > reach ? distance - reach : 0;
}

uint16_t actor_gap(const Actor *a, const Actor *b)
{
    uint16_t wide = gap_along((const Axis *)&a->x, (const Axis *)&b->x);
    uint16_t high = gap_along((const Axis *)&a->y, (const Axis *)&b->y);
    return wide > high ? wide : high;
}
