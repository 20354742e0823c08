// Worlds of up to 4096 x 4096 pixels that scroll with no loading screens, and their actors: docs/worlds.md.
//
//     world_start(WORLD_ISLAND);
//     Actor *hero = actor_add(ANIM_HERO_IDLE, PIXELS(100), PIXELS(80));
//     world_follow(hero);
//     for (;;) {
//         actor_move(hero, PIXELS(1), 0);
//         world_frame();
//     }
//
// Every position and distance is in 12.4 fixed point: sixteenths of a pixel, from the world's top left.
// SPDX-License-Identifier: MIT-0
#ifndef ZILCH_WORLD_H
#define ZILCH_WORLD_H

#include <stdbool.h>

#include "assets.h"

/// Whole pixels as a position or a distance, and back.
#define PIXELS(n) ((uint16_t)(n) << 4)
#define TO_PIXELS(position) ((uint16_t)(position) >> 4)

// ---- The world

/// Opens a WORLD_ as it was drawn, with no actors and the camera at its top left. The screen keeps what it
/// has, be that a title or another world, until the next world_frame.
void world_start(Asset world);
/// Gives back BG, empty, and the line interrupt. It returns at the start of a vertical blank.
void world_stop(void);

/// Ends a frame, in place of vgs0_wait_vsync: moves the camera, lets actors come and go, waits for the
/// vertical blank and shows it all. After a start or a jump it takes 13 frames, while the old picture stays.
void world_frame(void);

/// The screen's top left. Read it; the calls below move it, and stop it at the world's edges.
extern struct WorldCamera {
    uint16_t x, y;
} world_camera;

/// Sends the screen's top left towards a point, at up to 8 pixels a frame on each axis.
void world_scroll_to(uint16_t x, uint16_t y);
/// Puts it there with the next world_frame, however far that is.
void world_jump(uint16_t x, uint16_t y);

/// Whether a point is in a solid cell, or outside the world.
bool world_solid(uint16_t x, uint16_t y);

/// Makes a CHANGE_ of this world: its cells become as the map's `after` layers have them, until the next
/// world_start.
void world_change(Asset change);
/// Makes its cells as they were drawn again.
void world_restore(Asset change);

/// Makes a block of 8 x 8 cells look and collide as another block did when the world was drawn, until the
/// next world_start. The points are in the blocks' top left cells. Returns false, and changes nothing, if a
/// block leaves the world or if some screen could run out of palettes. Copying a block to itself restores it.
bool world_copy(uint16_t to_x, uint16_t to_y, uint16_t from_x, uint16_t from_y, uint8_t columns,
                uint8_t rows);

// ---- Actors

#define MAX_ACTORS 32
#define ACTOR_NO_OBJECT 0xFFFF

#define ACTOR_ALIVE 0x01   ///< This entry of `actors` is in use.
#define ACTOR_SOLID 0x02   ///< It stops, and is stopped by, other solid actors.
#define ACTOR_HIDDEN 0x04  ///< It is not drawn.
#define ACTOR_NEW 0x08     ///< It came from the map in the last world_frame.

typedef struct Actor {
    uint16_t x, y;                     ///< The centre of its box. The sprite stands on the box's bottom edge.
    uint16_t half_width, half_height;  ///< Of the box
    uint8_t home[4];                   ///< The engine's
    uint16_t type;                     ///< Its object's TYPE_, or 0
    Asset animation;                   ///< An ANIM_, or 0 for none
    uint16_t ticks;                    ///< How far that has got. One that does not loop stops at its _TICKS.
    uint16_t object;                   ///< Its index among the world's OBJECTS_, or ACTOR_NO_OBJECT
    uint8_t flags;                     ///< ACTOR_ bits
    uint8_t flip;                      ///< 0, FLIP_X, FLIP_Y or their sum
    uint8_t data[10];                  ///< Yours. It starts as zeros.
} Actor;

/// Each of the map's objects that has a type is here while the camera is near it.
extern Actor actors[MAX_ACTORS];
/// How many actors the last world_frame left undrawn for want of a palette.
extern uint8_t actors_unseen;

/// Adds a solid actor, which stays wherever the camera goes. Returns NULL if there is no room.
Actor *actor_add(Asset animation, uint16_t x, uint16_t y);
/// Removes an actor. If it came from the map, it does not come again.
void actor_remove(Actor *actor);
/// Does the same for one of the world's objects, here or not, such as to restore a saved game.
void world_remove_object(uint16_t object);

/// Starts an animation, unless the actor has it already.
void actor_play(Actor *actor, Asset animation);

#define BLOCKED_X 0x01
#define BLOCKED_Y 0x02

/// Moves by up to 8 pixels on each axis, as far as solid cells and actors allow. Returns BLOCKED_ bits.
uint8_t actor_move(Actor *actor, int16_t dx, int16_t dy);
/// The same for a player: an actor that goes straight at a corner of solid cells, and would clear it from up
/// to 8 pixels to one side, steps that way.
uint8_t actor_walk(Actor *actor, int16_t dx, int16_t dy);
/// The distance between two actors' boxes, on the axis where it is greater; 0 if they touch or overlap.
uint16_t actor_gap(const Actor *a, const Actor *b);

/// Keeps an actor in the middle of the screen, until world_scroll_to, world_jump or a NULL here. If the
/// camera is ever over 128 pixels behind, as when the actor goes through a door, it jumps.
void world_follow(const Actor *actor);

#endif
