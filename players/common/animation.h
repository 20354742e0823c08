// Records a machine's pictures as an animated PNG, with their exact colours and 60 frames a second.
#ifndef ZILCH_PLAYERS_ANIMATION_H
#define ZILCH_PLAYERS_ANIMATION_H

#include "base/buffer.h"

enum { ANIMATION_MAX_SIZE = 256 << 20 };

typedef struct Animation Animation;

// Its pictures are no larger than the console's, and have that pitch.
Animation *animation_new(int width, int height);

// Adds a frame. Returns false, and adds nothing, once the file has reached its limit.
bool animation_add(Animation *animation, const uint16_t *picture);

uint32_t animation_frames(const Animation *animation);

// Gives the file of an animation that has a frame to an empty buffer. No more can be added.
void animation_finish(Animation *animation, Buffer *png);

// `animation` may be NULL.
void animation_free(Animation *animation);

#endif
