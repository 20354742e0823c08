// Orders the colours of each palette, and stores each pattern once.
//
// A cell's shape is its pixels without their colours. Where a palette meets a shape that already has a
// pattern, it puts its colours where that pattern wants them, so a recoloured tile costs nothing.
#include <string.h>

#include "tools/world/catalogue.h"
#include "tools/world/stages.h"

enum { NOWHERE_YET = 0xFF };

typedef struct Shape {
    WorldPattern pattern;                 // numbers the colours in the order in which they first appear
    uint16_t colours[WORLD_MAX_COLOURS];  // in that order
    uint8_t count, flips;
} Shape;

// Where each colour of a shape is in a palette.
typedef struct Places {
    uint8_t of[WORLD_MAX_COLOURS];
} Places;

typedef struct Maker {
    World *world;
    const CellPicture *picture;
    const Packing *packing;
    Catalogue shapes;
    uint32_t *shape_numbers;  // for each cell
    Shape *looks;             // likewise
    Places *first_places;     // for each shape, in the first palette that had it
    bool *is_placed;          // likewise
} Maker;

// Of the four ways round, takes the least, so that mirror images get the same shape.
static Shape shape_of(const uint16_t *pixels, const ColourSet *palette, uint8_t *ranks)
{
    for (int i = 0; i < palette->count; i++) {
        ranks[palette->colours[i]] = (uint8_t)i;
    }
    static const uint8_t flips[] = {0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y}, turns[] = {0, 007, 070, 077};
    Shape best = {0};
    for (size_t way = 0; way < sizeof flips; way++) {
        Shape shape = {.flips = flips[way]};
        uint8_t numbers[WORLD_MAX_COLOURS] = {0};
        int order = way == 0 ? -1 : 0;
        for (int i = 0; i < WORLD_CELL_PIXELS && order <= 0; i++) {
            uint16_t colour = pixels[i ^ turns[way]];
            uint8_t *number = &numbers[ranks[colour]];
            if (!*number) {
                shape.colours[shape.count] = colour;
                *number = ++shape.count;
            }
            shape.pattern.pixels[i] = *number - 1;
            order = order ? order : shape.pattern.pixels[i] - best.pattern.pixels[i];
        }
        if (order < 0 || (order == 0 && memcmp(shape.colours, best.colours, sizeof shape.colours) < 0)) {
            best = shape;
        }
    }
    return best;
}

// Puts a shape's colours at the given places, unless that would move a colour or take another's place.
static void adopt(uint8_t *places, uint32_t *taken, const ColourSet *palette, const Shape *shape,
                  const Places *wanted)
{
    for (int i = 0; i < shape->count; i++) {
        uint8_t place = places[set_find(palette, shape->colours[i])];
        if (place == NOWHERE_YET ? *taken >> wanted->of[i] & 1 : place != wanted->of[i]) {
            return;
        }
    }
    for (int i = 0; i < shape->count; i++) {
        places[set_find(palette, shape->colours[i])] = wanted->of[i];
        *taken |= 1U << wanted->of[i];
    }
}

// Colours that no pattern has placed go from light to dark, as most recolourings keep that order.
static void place_the_rest(uint8_t *places, uint32_t taken, const ColourSet *palette)
{
    for (int place = 0; place < WORLD_MAX_COLOURS; place++) {
        int lightest = -1, most = -1;
        for (int i = 0; !(taken >> place & 1) && i < palette->count; i++) {
            int light = colour_distance(palette->colours[i], 0);
            if (places[i] == NOWHERE_YET && light > most) {
                lightest = i;
                most = light;
            }
        }
        if (lightest >= 0) {
            places[lightest] = (uint8_t)place;
        }
    }
}

// `cells` are all of the palette's, those with most colours first.
static void make_palette(Maker *maker, uint32_t number, const uint32_t *cells, size_t count,
                         Catalogue *patterns)
{
    const ColourSet *set = &maker->packing->palettes[number];
    uint8_t places[WORLD_MAX_COLOURS];
    uint32_t taken = 0;
    memset(places, NOWHERE_YET, sizeof places);
    for (size_t i = 0; i < count && __builtin_popcount(taken) < set->count; i++) {
        uint32_t shape = maker->shape_numbers[cells[i]];
        if (maker->is_placed[shape]) {
            adopt(places, &taken, set, &maker->looks[cells[i]], &maker->first_places[shape]);
        }
    }
    place_the_rest(places, taken, set);
    WorldPalette *palette = &maker->world->palettes[number];
    for (int i = 0; i < set->count; i++) {
        palette->colours[places[i]] = set->colours[i];
        palette->count = places[i] >= palette->count ? (uint8_t)(places[i] + 1) : palette->count;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = cells[i], shape = maker->shape_numbers[cell];
        const Shape *look = &maker->looks[cell];
        Places own = {0};
        for (int k = 0; k < look->count; k++) {
            own.of[k] = places[set_find(set, look->colours[k])];
        }
        WorldPattern pattern;
        for (int k = 0; k < WORLD_CELL_PIXELS; k++) {
            pattern.pixels[k] = own.of[look->pattern.pixels[k]];
        }
        if (!maker->is_placed[shape]) {
            maker->is_placed[shape] = true;
            maker->first_places[shape] = own;
        }
        maker->world->cells[cell] = (WorldCell){catalogue_number(patterns, &pattern), number, look->flips,
                                                maker->picture->solid[cell], maker->picture->in_front[cell]};
    }
}

// Lists the cells by palette, and within each by falling number of colours. `ends` gets where each run ends.
static uint32_t *sort_cells(const Maker *maker, size_t *ends)
{
    size_t count = cell_count(maker->picture);
    const uint32_t *homes = maker->packing->homes;
    for (size_t i = 0; i < count; i++) {
        ends[homes[i] + 1]++;
    }
    for (uint32_t i = 1; i < maker->packing->palette_count; i++) {
        ends[i] += ends[i - 1];
    }
    uint32_t *cells = memory_new(count, sizeof *cells);
    for (int colours = WORLD_MAX_COLOURS; colours > 0; colours--) {
        for (uint32_t i = 0; i < count; i++) {
            if (maker->looks[i].count == colours) {
                cells[ends[homes[i]]++] = i;
            }
        }
    }
    return cells;
}

void make_patterns(World *world, const CellPicture *picture, const Packing *packing)
{
    size_t count = cell_count(picture);
    Arena memory = {0};
    Maker maker = {world,
                   picture,
                   packing,
                   catalogue_new(sizeof(WorldPattern), count),
                   arena_new(&memory, count, sizeof(uint32_t)),
                   arena_new(&memory, count, sizeof(Shape)),
                   arena_new(&memory, count, sizeof(Places)),
                   arena_new(&memory, count, sizeof(bool))};
    uint8_t *ranks = arena_new(&memory, ALL_COLOURS, 1);
    for (size_t i = 0; i < count; i++) {
        maker.looks[i] = shape_of(picture->pixels[i], &packing->palettes[packing->homes[i]], ranks);
        maker.shape_numbers[i] = catalogue_number(&maker.shapes, &maker.looks[i].pattern);
    }
    catalogue_free(&maker.shapes);

    world->cells = memory_new(count, sizeof(WorldCell));
    world->palettes = memory_new(packing->palette_count, sizeof(WorldPalette));
    world->palette_count = packing->palette_count;
    size_t *ends = arena_new(&memory, packing->palette_count + 1, sizeof *ends);
    uint32_t *cells = sort_cells(&maker, ends);
    Catalogue patterns = catalogue_new(sizeof(WorldPattern), count);
    for (uint32_t i = 0; i < packing->palette_count; i++) {
        size_t start = i ? ends[i - 1] : 0;
        make_palette(&maker, i, cells + start, ends[i] - start, &patterns);
    }
    world->patterns = patterns.records;
    world->pattern_count = patterns.count;
    patterns.records = NULL;
    catalogue_free(&patterns);
    free(cells);
    arena_free(&memory);
}
