// Lloyd's method, in whole steps of a channel, so a colour that most of its pixels have stays just as it is.
// Between its rounds, the least useful colour of the palette may be traded for the worst served.
#include "tools/world/quantise.h"

enum { CHANNELS = 3, MAX_ROUNDS = 6 };

// What the pixels that are nearest to one colour of the palette add up to.
typedef struct Share {
    uint64_t pixels, sums[CHANNELS];
    uint64_t use;  // how much the error would grow without the colour
} Share;

typedef struct Survey {
    Share shares[WORLD_MAX_COLOURS];
    uint16_t worst;  // the colour whose pixels have most error between them
    uint64_t worst_error;
} Survey;

static Survey survey(const Census *census, const ColourSet *palette)
{
    Survey found = {0};
    for (int i = 0; i < census->count; i++) {
        uint16_t colour = census->colours[i];
        uint64_t pixels = census->pixels[colour];
        int nearest = 0, least = INT16_MAX, second = INT16_MAX;
        for (int k = 0; k < palette->count; k++) {
            int distance = colour_distance(palette->colours[k], colour);
            int farther = distance > least ? distance : least;
            second = farther < second ? farther : second;
            nearest = distance < least ? k : nearest;
            least = distance < least ? distance : least;
        }
        Share *share = &found.shares[nearest];
        share->pixels += pixels;
        share->use += pixels * (uint64_t)(second - least);
        for (int channel = 0; channel < CHANNELS; channel++) {
            share->sums[channel] += pixels * (uint64_t)colour_channel(colour, channel);
        }
        if (pixels * (uint64_t)least > found.worst_error) {
            found.worst_error = pixels * (uint64_t)least;
            found.worst = colour;
        }
    }
    return found;
}

static uint16_t mean_of(const Share *share)
{
    uint64_t colour = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        colour = colour << 5 | (share->sums[channel] + share->pixels / 2) / share->pixels;
    }
    return (uint16_t)colour;
}

static ColourSet improve(const Census *census, const ColourSet *palette, int limit)
{
    Survey found = survey(census, palette);
    int idlest = 0;
    for (int i = 0; i < palette->count; i++) {
        idlest = found.shares[i].use < found.shares[idlest].use ? i : idlest;
    }
    bool trades = found.shares[idlest].use < found.worst_error;
    ColourSet better = {0};
    for (int i = 0; i < palette->count; i++) {
        if (found.shares[i].pixels > 0 && !(trades && i == idlest)) {
            set_add(&better, mean_of(&found.shares[i]), limit);
        }
    }
    set_add(&better, found.worst, limit);
    return better;
}

// Adds the worst served colours, one by one, until a palette is full.
static void fill(const Census *census, ColourSet *palette, int limit)
{
    int *errors = memory_new((size_t)census->count, sizeof *errors);
    for (int i = 0; i < census->count; i++) {
        uint16_t colour = census->colours[i];
        errors[i] = palette->count ? colour_distance(set_nearest(palette, colour), colour) : INT16_MAX;
    }
    while (palette->count < limit) {
        uint64_t most = 0;
        uint16_t worst = 0;
        for (int i = 0; i < census->count; i++) {
            uint64_t error = (uint64_t)errors[i] * census->pixels[census->colours[i]];
            worst = error > most ? census->colours[i] : worst;
            most = error > most ? error : most;
        }
        set_add(palette, worst, limit);
        for (int i = 0; i < census->count; i++) {
            int distance = colour_distance(worst, census->colours[i]);
            errors[i] = distance < errors[i] ? distance : errors[i];
        }
    }
    free(errors);
}

ColourSet quantise(Census *census, const ColourSet *start, int limit)
{
    ColourSet palette = {0};
    if (census->count <= limit) {
        for (int i = 0; i < census->count; i++) {
            set_add(&palette, census->colours[i], limit);
        }
    } else {
        palette = *start;
        for (int round = 0, changes = 1; round < MAX_ROUNDS && changes > 0; round++) {
            if (palette.count < limit) {
                fill(census, &palette, limit);
            }
            ColourSet better = improve(census, &palette, limit);
            changes = set_lacks(&palette, &better);
            palette = better;
        }
    }
    while (census->count > 0) {
        census->pixels[census->colours[--census->count]] = 0;
    }
    return palette;
}
