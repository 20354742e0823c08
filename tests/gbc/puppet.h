// A project of generated art round tests/data/gbc/puppet.c, and what its screen should show.
#ifndef ZILCH_TESTS_GBC_PUPPET_H
#define ZILCH_TESTS_GBC_PUPPET_H

#include "tests/gbc/handheld.h"

enum {
    LAND_WIDTH = 1536,
    LAND_HEIGHT = 1024,
    PITCH_X = 96,  // of the objects, which so never put more than 10 hardware sprites on a line
    PITCH_Y = 88,
    OBJECTS_ACROSS = LAND_WIDTH / PITCH_X,
    OBJECT_COUNT = OBJECTS_ACROSS * (LAND_HEIGHT / PITCH_Y),
    MAX_ACTORS = 16,
    UNIT = 16,  // of positions, to a pixel
    NO_FRAME = 0xFF,
    NO_OBJECT = 0xFFFF,
    DATA_SIZE = 40000,
};

typedef enum Order {
    REST,
    SCROLL,
    JUMP,
    WALK,
    FREEZE,
    PLACE,
    REMOVE,
    CROWD,
    SAY,
    HUSH,
    READ,
    ONCE,
    HIDE
} Order;

typedef struct PuppetActor {
    bool is_alive, is_flipped, is_resident;
    int x, y, half_width, half_height, ticks, object;
    int kind, frame, tile, tile_count;
} PuppetActor;

// What the game has ready for the next frame.
typedef struct Scene {
    int camera_x, camera_y;  // in pixels
    PuppetActor actors[MAX_ACTORS];
} Scene;

typedef struct Puppet {
    Handheld *handheld;
    Scene scene;
    int text_height;  // lines at the bottom that are not compared

    // What has been seen so far
    int slides;         // of a cel that stayed on show
    int longest_delay;  // in frames, of an actor on the screen that was not showing the cel that was due
} Puppet;

// The project is built once for all tests.
Puppet *puppet_start(void);

// Runs a frame, and checks that it shows the scene from before it, pixel for pixel. An order that turns the
// screen off is followed until it is on again.
void puppet_step(Order order, int x, int y);

unsigned puppet_symbol(const char *name);

bool land_is_solid(int column, int row);

// The centre, in pixels. Its rectangle is 12 pixels a side.
static inline int object_x(int object)
{
    return object % OBJECTS_ACROSS * PITCH_X + 60;
}

static inline int object_y(int object)
{
    return object / OBJECTS_ACROSS * PITCH_Y + 70;
}

#endif
