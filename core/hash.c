#include "core/hash.h"

#include "core/bytes.h"

#define PRIME_1 UINT64_C(0x9E3779B185EBCA87)
#define PRIME_2 UINT64_C(0xC2B2AE3D27D4EB4F)
#define PRIME_3 UINT64_C(0x165667B19E3779F9)
#define PRIME_4 UINT64_C(0x85EBCA77C2B2AE63)
#define PRIME_5 UINT64_C(0x27D4EB2F165667C5)

enum { STRIPE_SIZE = 32 };

static uint64_t rotate(uint64_t value, int bits)
{
    return value << bits | value >> (64 - bits);
}

static uint64_t absorb(uint64_t lane, uint64_t word)
{
    return rotate(lane + word * PRIME_2, 31) * PRIME_1;
}

static uint64_t hash_stripes(const uint8_t *at, size_t count, uint64_t seed)
{
    uint64_t a = seed + PRIME_1 + PRIME_2, b = seed + PRIME_2, c = seed, d = seed - PRIME_1;
    for (; count > 0; count--, at += STRIPE_SIZE) {
        a = absorb(a, read_le64(at));
        b = absorb(b, read_le64(at + 8));
        c = absorb(c, read_le64(at + 16));
        d = absorb(d, read_le64(at + 24));
    }
    uint64_t hash = rotate(a, 1) + rotate(b, 7) + rotate(c, 12) + rotate(d, 18);
    const uint64_t lanes[] = {a, b, c, d};
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        hash = (hash ^ absorb(0, lanes[i])) * PRIME_1 + PRIME_4;
    }
    return hash;
}

uint64_t hash_xxh64(ZilchBytes bytes, uint64_t seed)
{
    size_t stripes = bytes.size / STRIPE_SIZE, at = stripes * STRIPE_SIZE;
    uint64_t hash = (stripes ? hash_stripes(bytes.data, stripes, seed) : seed + PRIME_5) + bytes.size;
    for (; at + 8 <= bytes.size; at += 8) {
        hash = rotate(hash ^ absorb(0, read_le64(bytes.data + at)), 27) * PRIME_1 + PRIME_4;
    }
    for (; at + 4 <= bytes.size; at += 4) {
        hash = rotate(hash ^ read_le32(bytes.data + at) * PRIME_1, 23) * PRIME_2 + PRIME_3;
    }
    for (; at < bytes.size; at++) {
        hash = rotate(hash ^ bytes.data[at] * PRIME_5, 11) * PRIME_1;
    }
    hash = (hash ^ hash >> 33) * PRIME_2;
    hash = (hash ^ hash >> 29) * PRIME_3;
    return hash ^ hash >> 32;
}
