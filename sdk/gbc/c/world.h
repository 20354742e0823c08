// Worlds of up to 4096 x 4096 pixels on the Game Boy Color, and their actors: docs/game-boy-color.md.
//
//     world_start(WORLD_ISLAND);
//     Actor *hero = actor_add(ANIM_HERO_IDLE, PIXELS(100), PIXELS(80));
//     world_follow(hero);
//     for (;;) {
//         actor_move(hero, pad_held & BUTTON_RIGHT ? PIXELS(1) : 0, 0);
//         world_frame();
//     }
//
// Every position and distance is in 12.4 fixed point: sixteenths of a pixel, from the world's top left.
// Names that begin with gb_ are the runtime's.
// SPDX-License-Identifier: MIT-0
#ifndef ZILCH_WORLD_H
#define ZILCH_WORLD_H

#include <stdbool.h>
#include <stddef.h>

#include "assets.h"

/// Whole pixels as a position or a distance, and back.
#define PIXELS(n) ((uint16_t)(n) << 4)
#define TO_PIXELS(position) ((uint16_t)(position) >> 4)

/// The value of a name such as WORLD_ISLAND or ANIM_HERO_WALK.
typedef uint16_t Asset;

// ---- The world

/// Opens a WORLD_, with no actors and the camera at its top left. The next world_frame shows it.
void world_start(Asset world);

/// Ends a frame: moves the camera, lets actors come and go, waits for VBlank, shows it all and reads the pad.
/// After a start or a jump the screen is first white for a few frames.
void world_frame(void);

/// Counts the frames that missed their VBlank, and so were shown at the next.
extern uint16_t world_late_frames;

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

// ---- Actors

#define MAX_ACTORS 16
#define ACTOR_NO_OBJECT 0xFFFF

#define ACTOR_ALIVE 0x01   ///< This entry of `actors` is in use.
#define ACTOR_SOLID 0x02   ///< It stops, and is stopped by, other solid actors.
#define ACTOR_HIDDEN 0x04  ///< It is not drawn.
#define ACTOR_NEW 0x08     ///< It came from the map in the last world_frame.

#define FLIP_X 0x20  ///< Mirrors a sprite left to right.

typedef struct Actor {
    uint8_t flags;            ///< ACTOR_ bits
    uint8_t flip;             ///< 0 or FLIP_X
    uint16_t x, half_width;   ///< The centre of its box, and half of its size
    uint16_t y, half_height;  ///< The sprite stands on the box's bottom edge.
    uint16_t ticks;           ///< How far its animation has got. One that does not loop stops at its _TICKS.
    uint8_t engine[27];       ///< The runtime's
    Asset animation;          ///< An ANIM_, or 0 for none
    uint16_t type;            ///< Its object's TYPE_, or 0
    uint16_t object;          ///< Its index among the world's OBJECTS_, or ACTOR_NO_OBJECT
    uint8_t data[10];         ///< Yours. It starts as zeros.
} Actor;

/// Each of the map's objects that has a type is here while the camera is near it.
extern Actor actors[MAX_ACTORS];
/// How many actors the last world_frame left undrawn, as they wait for a palette or for room for their tiles.
extern uint8_t actors_unseen;

/// Adds a solid actor, which stays wherever the camera goes. Returns NULL if there is no room.
Actor *actor_add(Asset animation, uint16_t x, uint16_t y);
/// Removes an actor. If it came from the map, it does not come again.
void actor_remove(Actor *actor);
/// Does the same for one of the world's objects, here or not.
void world_remove_object(uint16_t object);

/// Starts an animation, unless the actor has it already.
void actor_play(Actor *actor, Asset animation);

#define BLOCKED_X 0x01
#define BLOCKED_Y 0x02

/// Moves by up to 8 pixels on each axis, as far as solid cells and actors allow. Returns BLOCKED_ bits.
uint8_t actor_move(Actor *actor, int16_t dx, int16_t dy);
/// The distance between two actors' boxes, on the axis where it is greater; 0 if they touch or overlap.
uint16_t actor_gap(const Actor *a, const Actor *b);

/// Keeps an actor in the middle of the screen, until world_scroll_to, world_jump or a NULL here. If the
/// camera is ever over 128 pixels behind, as when the actor goes through a door, it jumps.
/// This actor is the player: from the next start or jump on, all of its sprite's cels stay in video memory.
void world_follow(const Actor *actor);

// ---- The pad

#define BUTTON_A 0x01
#define BUTTON_B 0x02
#define BUTTON_SELECT 0x04
#define BUTTON_START 0x08
#define BUTTON_RIGHT 0x10
#define BUTTON_LEFT 0x20
#define BUTTON_UP 0x40
#define BUTTON_DOWN 0x80

/// The buttons that were down at the end of the last world_frame, and those of them that had just gone down.
extern uint8_t pad_held, pad_pressed;

// ---- Text

/// Shows ASCII text in a box at the screen's bottom: 3 lines of 18 characters, broken at spaces and at '\n'.
/// Returns what did not fit, for the next call, or NULL.
const char *show_text(const char *text);
void hide_text(void);

// ---- Assets

/// Reads one of a world's OBJECTS_, counted from 0.
void read_object(Asset objects, uint16_t index, MapObject *object);
/// The text of an object's string property. It lasts until the next call.
const char *read_text(int16_t property);
/// Copies part of some DATA_ to RAM.
void read_data(Asset data, uint16_t offset, uint16_t size, void *to);

#endif
