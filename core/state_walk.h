// The walk that lists a chip's state once, and so measures, writes, checks and reads it.
//
// Each chip has a `NAME_walk_state` function that calls these for every field that is not a pointer, a cache
// or a setting of the host. The bytes are little-endian, and their number is constant for a loaded game.
//
// STATE_CHECK goes before STATE_READ and changes no field, so a refused state changes nothing. Each function
// returns the value as it is in the state; a walk must decide by that, and never by the field.
//
// People keep states. To change what a walk lists, raise its section's version in console/state.c, and go on
// reading the old layout when `version` is lower.
#ifndef ZILCH_CORE_STATE_WALK_H
#define ZILCH_CORE_STATE_WALK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum StatePass { STATE_MEASURE, STATE_WRITE, STATE_CHECK, STATE_READ } StatePass;

typedef struct StateWalk {
    StatePass pass;
    uint8_t *out;       // for STATE_WRITE
    const uint8_t *in;  // for STATE_CHECK and STATE_READ; the caller has checked its size
    size_t offset;
    uint32_t version;  // of the section that is being walked
    bool refused;
} StateWalk;

bool state_bool(StateWalk *walk, bool *field);
uint8_t state_u8(StateWalk *walk, uint8_t *field);
uint16_t state_u16(StateWalk *walk, uint16_t *field);
uint32_t state_u32(StateWalk *walk, uint32_t *field);
void state_bytes(StateWalk *walk, uint8_t *field, size_t size);

// These refuse a state whose value is `limit` or more.
uint8_t state_u8_below(StateWalk *walk, uint8_t *field, unsigned limit);
uint16_t state_u16_below(StateWalk *walk, uint16_t *field, unsigned limit);
uint32_t state_u32_below(StateWalk *walk, uint32_t *field, uint64_t limit);

// Refuses a state whose value is outside `min` to `max`.
int32_t state_i32_within(StateWalk *walk, int32_t *field, int32_t min, int32_t max);

// Refuses the state unless `condition` holds.
void state_require(StateWalk *walk, bool condition);

// Zeros up to offset `end`, which give the shorter members of a union the size of the longest.
void state_pad_to(StateWalk *walk, size_t end);

#endif
