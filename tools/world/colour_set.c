// Small sorted sets of colours.
#include "tools/world/colour_set.h"

bool set_add(ColourSet *set, uint16_t colour, int limit)
{
    if (set_find(set, colour) >= 0) {
        return true;
    }
    if (set->count >= limit) {
        return false;
    }
    int place = set->count++;
    for (; place > 0 && set->colours[place - 1] > colour; place--) {
        set->colours[place] = set->colours[place - 1];
    }
    set->colours[place] = colour;
    return true;
}

bool set_join(ColourSet *set, const ColourSet *other, int limit)
{
    int lacking = set_lacks(set, other);
    if (set->count + lacking > limit) {
        return false;
    }
    for (int i = 0; lacking > 0 && i < other->count; i++) {
        set_add(set, other->colours[i], limit);
    }
    return true;
}

ColourSet set_of_pixels(const uint16_t *pixels, int limit)
{
    ColourSet set = {0};
    uint16_t met[256] = {0};  // by a hash of the colour, and with the top bit set; it saves most searches
    for (int i = 0; i < WORLD_CELL_PIXELS; i++) {
        uint16_t *last = &met[pixels[i] * 40503U >> 8 & 255];
        if (*last != (pixels[i] | ALL_COLOURS) && !set_add(&set, pixels[i], limit)) {
            return (ColourSet){0};
        }
        *last = pixels[i] | ALL_COLOURS;
    }
    return set;
}

uint16_t set_nearest(const ColourSet *set, uint16_t colour)
{
    uint16_t best = set->colours[0];
    int least = colour_distance(best, colour);
    for (int i = 1; i < set->count; i++) {
        int distance = colour_distance(set->colours[i], colour);
        if (distance < least) {
            least = distance;
            best = set->colours[i];
        }
    }
    return best;
}
