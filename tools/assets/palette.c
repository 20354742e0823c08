// Packing sets of colours into palettes is bin packing with overlaps, for which no quick exact method is
// known. Palettes are grown one at a time round the largest need that is left, by each of a few rules.
#include "tools/assets/palette.h"

#include <string.h>

enum { HOMELESS = PALETTE_COUNT + 1, NO_SLOT = -1 };

static bool has_slot(unsigned slots, unsigned slot)
{
    return slots >> slot & 1;
}

static int size_of(const Palette *palette)
{
    return __builtin_popcount(palette->used);
}

static int find_colour(const Palette *palette, uint16_t colour, bool zero_too)
{
    for (unsigned slot = 1; slot < COLOURS_PER_PALETTE; slot++) {
        if (palette->colours[slot] == colour && has_slot(palette->used, slot)) {
            return (int)slot;
        }
    }
    return zero_too && has_slot(palette->used, 0) && palette->colours[0] == colour ? 0 : NO_SLOT;
}

static bool pin(Palette *palette, unsigned slot, uint16_t colour)
{
    if (has_slot(palette->used, slot) && palette->colours[slot] != colour) {
        return false;
    }
    palette->colours[slot] = colour;
    palette->used |= (uint16_t)(1 << slot);
    palette->pinned |= (uint16_t)(1 << slot);
    return true;
}

// Colours that may go anywhere are added after all the pinned ones.
static bool add(Palette *palette, uint16_t colour, ZeroUse zero)
{
    if (find_colour(palette, colour, zero == ZERO_SOLID) != NO_SLOT) {
        return true;
    }
    unsigned vacant = ~(unsigned)palette->used & 0xFFFE;
    if (!vacant && (zero != ZERO_SOLID || has_slot(palette->used, 0))) {
        return false;
    }
    int slot = vacant ? __builtin_ctz(vacant) : 0;
    palette->colours[slot] = colour;
    palette->used |= (uint16_t)(1 << slot);
    return true;
}

// Pins the inks that ask for one of the first `slots` slots, and adds the rest.
static bool gather(Palette *need, const Drawing *drawing, ZeroUse zero, uint16_t background, unsigned slots)
{
    *need = (Palette){0};
    for (int pinning = 1; pinning >= 0; pinning--) {
        for (size_t i = 0; i < drawing_area(drawing); i++) {
            Ink ink = drawing->inks[i];
            if (i > 0 && ink == drawing->inks[i - 1]) {
                continue;
            }
            bool ok = true;
            if (ink == INK_CLEAR) {
                ok = zero != ZERO_BACKGROUND || pin(need, 0, background);
            } else if ((ink & INK_PINNED) && ink_slot(ink) < slots) {
                ok = pin(need, ink_slot(ink), ink & INK_COLOUR);
            } else if (!pinning) {
                ok = add(need, ink & INK_COLOUR, zero);
            }
            if (!ok) {
                return false;
            }
        }
    }
    return true;
}

bool palette_of(Palette *need, const Drawing *drawing, ZeroUse zero, uint16_t background)
{
    // Inks of several pictures or rows may ask for one slot. They then give way, slot 0 last of all.
    return gather(need, drawing, zero, background, COLOURS_PER_PALETTE) ||
           gather(need, drawing, zero, background, 1) || gather(need, drawing, zero, background, 0);
}

size_t palette_count_colours(const Drawing *drawing)
{
    bool *seen = memory_new(INK_COLOUR + 1, sizeof(bool));
    size_t count = 0;
    for (size_t i = 0; i < drawing_area(drawing); i++) {
        Ink ink = drawing->inks[i];
        if (ink != INK_CLEAR && !seen[ink & INK_COLOUR]) {
            seen[ink & INK_COLOUR] = true;
            count++;
        }
    }
    free(seen);
    return count;
}

bool palette_covers(const Palette *palette, const Palette *need)
{
    for (unsigned slot = 0; slot < COLOURS_PER_PALETTE; slot++) {
        uint16_t colour = need->colours[slot];
        if (has_slot(need->pinned, slot)
                ? !has_slot(palette->used, slot) || palette->colours[slot] != colour
                : has_slot(need->used, slot) && find_colour(palette, colour, false) == NO_SLOT) {
            return false;
        }
    }
    return true;
}

static bool merge(Palette *merged, const Palette *first, const Palette *second, ZeroUse zero)
{
    const Palette *const parts[] = {first, second};
    *merged = (Palette){0};
    for (int part = 0; part < 2; part++) {
        for (unsigned slots = parts[part]->pinned; slots; slots &= slots - 1) {
            unsigned slot = (unsigned)__builtin_ctz(slots);
            if (!pin(merged, slot, parts[part]->colours[slot])) {
                return false;
            }
        }
    }
    for (int part = 0; part < 2; part++) {
        for (unsigned slots = parts[part]->used & ~(unsigned)parts[part]->pinned; slots; slots &= slots - 1) {
            if (!add(merged, parts[part]->colours[__builtin_ctz(slots)], zero)) {
                return false;
            }
        }
    }
    return true;
}

// ---- Fitting

typedef enum Rule { BY_SHARE, BY_FEWEST_NEW, BY_MOST_SHARED, RULE_COUNT } Rule;

typedef struct Fitting {
    const Palette *needs;
    size_t count;
    ZeroUse zero;
    Rule rule;
    uint8_t *homes;
    bool *refused;  // by the palette that is growing
} Fitting;

// How good a companion a need is, which has `shared` of a palette's colours and brings `added` more.
static int merit(Rule rule, int shared, int added)
{
    if (shared == 0) {
        return added;
    }
    switch (rule) {
    case BY_SHARE: return 32 + 1024 * shared / (shared + added);
    case BY_FEWEST_NEW: return 1024 - 32 * added + shared;
    default: return 32 + 32 * shared - added;
    }
}

// Takes in the needs that cost nothing, and then the best of the rest. Returns false if none of those fits.
static bool grow(Fitting *fitting, Palette *palette, uint8_t number)
{
    size_t best = 0;
    int best_merit = 0;
    for (size_t i = 0; i < fitting->count; i++) {
        Palette merged;
        if (fitting->homes[i] != HOMELESS || fitting->refused[i]) {
            continue;
        }
        if (!merge(&merged, palette, &fitting->needs[i], fitting->zero)) {
            fitting->refused[i] = true;
            continue;
        }
        int added = size_of(&merged) - size_of(palette);
        if (added <= 0) {
            *palette = merged;
            fitting->homes[i] = number;
            continue;
        }
        int its_merit = merit(fitting->rule, size_of(&fitting->needs[i]) - added, added);
        if (its_merit > best_merit) {
            best = i;
            best_merit = its_merit;
        }
    }
    Palette merged;
    if (best_merit > 0 && merge(&merged, palette, &fitting->needs[best], fitting->zero)) {
        *palette = merged;
        fitting->homes[best] = number;
    }
    return best_merit > 0;
}

static size_t fit_by_rule(Fitting *fitting, Palette *palettes)
{
    memset(fitting->homes, HOMELESS, fitting->count);
    uint8_t made = 0;
    for (; memchr(fitting->homes, HOMELESS, fitting->count); made++) {
        if (made == PALETTE_COUNT) {
            return HOMELESS;
        }
        palettes[made] = (Palette){0};
        memset(fitting->refused, false, fitting->count);
        while (grow(fitting, &palettes[made], made)) {
        }
        palettes[made].pinned |= palettes[made].used & 1;  // no other palette could take it elsewhere
    }
    return made;
}

size_t palette_fit(Palette *palettes, const Palette *needs, size_t count, ZeroUse zero, uint8_t *homes)
{
    if (count == 0) {
        return 0;
    }
    Fitting fitting = {needs, count, zero, BY_SHARE, memory_new(count, 1), memory_new(count, sizeof(bool))};
    size_t best = SIZE_MAX;
    for (; fitting.rule < RULE_COUNT && best > 1; fitting.rule++) {
        Palette tried[PALETTE_COUNT] = {0};
        size_t made = fit_by_rule(&fitting, tried);
        if (made < best) {
            best = made;
            memcpy(palettes, tried, sizeof tried);
            memcpy(homes, fitting.homes, count);
        }
    }
    free(fitting.homes);
    free(fitting.refused);
    return best;
}

// ---- Patterns

uint8_t palette_slot(const Palette *palette, Ink ink)
{
    unsigned slot = ink_slot(ink);
    if (ink == INK_CLEAR || ((ink & INK_PINNED) && has_slot(palette->used, slot) &&
                             palette->colours[slot] == (ink & INK_COLOUR))) {
        return (uint8_t)slot;
    }
    int found = find_colour(palette, ink & INK_COLOUR, false);
    return found == NO_SLOT ? 0 : (uint8_t)found;
}

void palette_append_patterns(Buffer *patterns, const Drawing *drawing, const Palette *palette)
{
    for (int top = 0; top < drawing->height; top += TILE_SIZE) {
        for (int left = 0; left < drawing->width; left += TILE_SIZE) {
            uint8_t *out = buffer_extend(patterns, PATTERN_SIZE);
            for (int y = top; y < top + TILE_SIZE; y++) {
                const Ink *row = drawing->inks + y * drawing->width + left;
                for (int x = 0; x < TILE_SIZE; x += 2) {
                    *out++ =
                        (uint8_t)(palette_slot(palette, row[x]) << 4 | palette_slot(palette, row[x + 1]));
                }
            }
        }
    }
}

void palette_translation(uint8_t table[256], const Palette *from, const Palette *to)
{
    uint8_t slots[COLOURS_PER_PALETTE] = {0};
    for (unsigned slot = 1; slot < COLOURS_PER_PALETTE; slot++) {
        slots[slot] =
            has_slot(from->pinned, slot) ? (uint8_t)slot : palette_slot(to, INK_SOLID | from->colours[slot]);
    }
    for (int byte = 0; byte < 256; byte++) {
        table[byte] = (uint8_t)(slots[byte >> 4] << 4 | slots[byte & 0x0F]);
    }
}
