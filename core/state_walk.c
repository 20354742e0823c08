#include "core/state_walk.h"

#include <string.h>

static bool is_incoming(const StateWalk *walk)
{
    return walk->pass == STATE_CHECK || walk->pass == STATE_READ;
}

// Passes over one number, and returns it as the state has it.
static uint64_t walk_number(StateWalk *walk, uint64_t current, size_t size)
{
    uint64_t incoming = 0;
    for (size_t i = 0; i < size; i++, walk->offset++) {
        if (walk->pass == STATE_WRITE) {
            walk->out[walk->offset] = (uint8_t)(current >> 8 * i);
        } else if (is_incoming(walk)) {
            incoming |= (uint64_t)walk->in[walk->offset] << 8 * i;
        }
    }
    return is_incoming(walk) ? incoming : current;
}

#define DEFINE_FIELD_WALK(name, Type)                                         \
    Type name(StateWalk *walk, Type(*field))                                  \
    {                                                                         \
        Type value = (Type)walk_number(walk, (uint64_t)*field, sizeof(Type)); \
        if (walk->pass == STATE_READ) {                                       \
            *field = value;                                                   \
        }                                                                     \
        return value;                                                         \
    }

DEFINE_FIELD_WALK(state_u8, uint8_t)
DEFINE_FIELD_WALK(state_u16, uint16_t)
DEFINE_FIELD_WALK(state_u32, uint32_t)

bool state_bool(StateWalk *walk, bool *field)
{
    uint8_t byte = *field;
    bool value = state_u8_below(walk, &byte, 2);
    *field = byte;
    return value;
}

void state_bytes(StateWalk *walk, uint8_t *field, size_t size)
{
    if (walk->pass == STATE_WRITE) {
        memcpy(walk->out + walk->offset, field, size);
    } else if (walk->pass == STATE_READ) {
        memcpy(field, walk->in + walk->offset, size);
    }
    walk->offset += size;
}

uint8_t state_u8_below(StateWalk *walk, uint8_t *field, unsigned limit)
{
    uint8_t value = state_u8(walk, field);
    state_require(walk, value < limit);
    return value;
}

uint16_t state_u16_below(StateWalk *walk, uint16_t *field, unsigned limit)
{
    uint16_t value = state_u16(walk, field);
    state_require(walk, value < limit);
    return value;
}

uint32_t state_u32_below(StateWalk *walk, uint32_t *field, uint64_t limit)
{
    uint32_t value = state_u32(walk, field);
    state_require(walk, value < limit);
    return value;
}

int32_t state_i32_within(StateWalk *walk, int32_t *field, int32_t min, int32_t max)
{
    int32_t value = (int32_t)state_u32(walk, (uint32_t *)field);
    state_require(walk, value >= min && value <= max);
    return value;
}

void state_require(StateWalk *walk, bool condition)
{
    walk->refused |= !condition;
}

void state_pad_to(StateWalk *walk, size_t end)
{
    if (walk->offset >= end) {
        return;
    }
    size_t size = end - walk->offset;
    if (walk->pass == STATE_WRITE) {
        memset(walk->out + walk->offset, 0, size);
    } else if (walk->pass == STATE_CHECK) {
        const uint8_t *bytes = walk->in + walk->offset;
        state_require(walk, bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
    }
    walk->offset = end;
}
