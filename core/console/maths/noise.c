#include "core/console/maths/noise.h"

enum { RESET_SCALE = 64, MAX_OCTAVES = 32 };

void noise_reset(Noise *noise)
{
    noise->x_scale = noise->y_scale = RESET_SCALE;
    noise_seed(noise, 0);
}

void noise_seed(Noise *noise, uint16_t seed)
{
    noise->seed = seed;
    noise->has_hashes = false;
}

// Perlin masks the hash to four bits. The original does not, and games show the result (probe ports-noise).
static double corner(const Noise *noise, uint8_t x, uint8_t y, double p, double q)
{
    uint8_t hash = noise->hashes[noise->hashes[(uint8_t)(noise->hashes[x] + y)]];
    double u = hash < 8 ? p : q;
    double w = hash < 4 ? q : hash == 12 || hash == 14 ? p : 0;
    return (hash & 1 ? -u : u) + (hash & 2 ? -w : w);
}

static double blend(double fraction, double a, double b)
{
    double t = fraction * fraction * fraction * (fraction * (fraction * 6 - 15) + 10);
    return a + t * (b - a);
}

// The coordinates are not negative, and below 2^47.
static double octave(const Noise *noise, double x, double y)
{
    int64_t whole_x = (int64_t)x, whole_y = (int64_t)y;
    double p = x - (double)whole_x, q = y - (double)whole_y;
    uint8_t left = (uint8_t)whole_x, right = (uint8_t)(whole_x + 1);
    uint8_t top = (uint8_t)whole_y, bottom = (uint8_t)(whole_y + 1);
    return blend(q, blend(p, corner(noise, left, top, p, q), corner(noise, right, top, p - 1, q)),
                 blend(p, corner(noise, left, bottom, p, q - 1), corner(noise, right, bottom, p - 1, q - 1)));
}

uint8_t noise_sample(Noise *noise, RandomTables *random, uint16_t x, uint16_t y, unsigned octaves)
{
    if (!noise->has_hashes) {
        noise->has_hashes = true;
        for (int i = 0; i < 256; i++) {
            noise->hashes[i] = random_noise_byte(random, (uint16_t)(noise->seed + i));
        }
    }
    double across = (double)x / noise->x_scale, down = (double)y / noise->y_scale, weight = 1, sum = 0;
    for (unsigned i = 0; i < octaves && i < MAX_OCTAVES; i++) {
        sum += octave(noise, across, down) * weight;
        across *= 2;
        down *= 2;
        weight /= 2;
    }
    return (uint8_t)(int)(255 * (sum * 0.5 + 0.5));
}

static void walk_scale(uint16_t *scale, StateWalk *walk)
{
    uint16_t given = state_u16(walk, scale);
    state_require(walk, given % 2 == 1 || given == RESET_SCALE);
}

void noise_walk_state(Noise *noise, StateWalk *walk)
{
    state_u16(walk, &noise->seed);
    walk_scale(&noise->x_scale, walk);
    walk_scale(&noise->y_scale, walk);
    if (walk->pass == STATE_READ) {
        noise->has_hashes = false;
    }
}
