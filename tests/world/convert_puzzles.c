// First gives each cell a palette, then gives the palettes colours, and then draws each cell with some of
// them.
#include "tests/world/convert_puzzles.h"

#include <math.h>
#include <string.h>

#include "tests/support/random.h"

enum { MAX_PALETTES = 8192 };

typedef struct Plan {
    Puzzle puzzle;
    int limit, columns, rows;  // of a window
    int *homes;                // for each cell
    int places[MAX_PALETTES];  // for each palette: how far it is from the top left
    int count;
    uint64_t seed;
} Plan;

static int below(Plan *plan, int limit)
{
    return (int)random_below(&plan->seed, limit > 1 ? (uint32_t)limit : 1);
}

static void lay_grid(Plan *plan, int limit)
{
    int down = limit >= 16  ? 4
               : limit >= 9 ? 3
               : limit >= 4 ? 2
                            : 1,
        across = limit / down, side = plan->puzzle.side;
    int width = across > 1 ? (plan->columns + across - 3) / (across - 1) : side;
    int height = down > 1 ? (plan->rows + down - 3) / (down - 1) : side;
    for (int i = 0; i < side * side; i++) {
        int x = i % side / width, y = i / side / height;
        plan->homes[i] = y * (side / width + 1) + x;
        plan->places[plan->homes[i]] = x * width + y * height;
    }
    plan->count = (side / height + 1) * (side / width + 1);
}

// Whether the windows that touch a square are within the limit.
static bool windows_fit(const Plan *plan, int left, int top, int size)
{
    static int uses[MAX_PALETTES];
    int side = plan->puzzle.side, first = left < plan->columns ? 0 : left - plan->columns + 1;
    for (int y = top < plan->rows ? 0 : top - plan->rows + 1; y < top + size && y + plan->rows <= side; y++) {
        memset(uses, 0, sizeof *uses * (size_t)(plan->count + 1));
        for (int x = first, present = 0; x < left + size + plan->columns - 1 && x < side; x++) {
            for (const int *cell = &plan->homes[y * side + x]; cell < &plan->homes[(y + plan->rows) * side];
                 cell += side) {
                present -= x - plan->columns >= first && --uses[cell[-plan->columns]] == 0;
            }
            for (int row = y; row < y + plan->rows; row++) {
                present += uses[plan->homes[row * side + x]]++ == 0;
            }
            if (present > plan->limit) {
                return false;
            }
        }
    }
    return true;
}

static void add_blob(Plan *plan, int *before)
{
    int side = plan->puzzle.side, radius = 2 + below(plan, plan->columns / 3), size = 2 * radius + 1;
    int left = below(plan, side - size), top = below(plan, side - size);
    for (int i = 0; i < size * size; i++) {
        int x = i % size - radius, y = i / size - radius,
            *home = &plan->homes[(top + i / size) * side + left + i % size];
        before[i] = *home;
        if (x * x + y * y <= radius * radius &&
            (plan->puzzle.layout == LAYOUT_PATCHES || below(plan, 3) == 0)) {
            *home = plan->count;
        }
    }
    if (windows_fit(plan, left, top, size)) {
        plan->places[plan->count++] = left + top + size;
        return;
    }
    for (int i = 0; i < size * size; i++) {
        plan->homes[(top + i / size) * side + left + i % size] = before[i];
    }
}

static void lay_out(Plan *plan)
{
    int area = plan->puzzle.side * plan->puzzle.side, before[32 * 32] = {0};
    if (plan->puzzle.layout == LAYOUT_STREWN) {
        for (int i = 0; i < area; i++) {
            plan->homes[i] = below(plan, plan->limit);
        }
        for (; plan->count < plan->limit; plan->count++) {
            plan->places[plan->count] = 8 * plan->count;
        }
        return;
    }
    lay_grid(plan, plan->puzzle.layout == LAYOUT_GRID ? plan->limit : 4);
    for (int i = 0; plan->puzzle.layout != LAYOUT_GRID && i < area / 48; i++) {
        add_blob(plan, before);
    }
}

static void shuffle_front(Plan *plan, uint16_t *items, int count, int front)
{
    for (int i = 0; i < front; i++) {
        int other = i + below(plan, count - i);
        uint16_t item = items[other];
        items[other] = items[i];
        items[i] = item;
    }
}

static void choose_colours(Plan *plan, int home, uint16_t *colours, int count)
{
    PuzzleColours kind = plan->puzzle.colours;
    uint16_t master[4 * WORLD_MAX_COLOURS] = {0};
    for (int i = 0; i < 4 * count; i++) {
        master[i] = (uint16_t)i;
    }
    shuffle_front(plan, master, 4 * count, count);
    int start =
        100 + (kind == COLOURS_DRIFTING ? (plan->places[home] + below(plan, 16)) * count / 16 : home * count);
    for (int i = 0; i < count; i++) {
        int number = kind == COLOURS_MASTER                      ? master[i]
                     : kind == COLOURS_OUTLINED && i < count / 4 ? i
                                                                 : start + i;
        colours[i] = (uint16_t)(number * 12345 & 0x7FFF);
    }
}

GeneratedWorld draw_puzzle(const WorldLimits *limits, Puzzle puzzle)
{
    int side = puzzle.side, pixels = side * WORLD_CELL_SIDE, colours = limits->palette_colours;
    Plan plan = {puzzle,
                 limits->window_palettes,
                 world_window_columns(limits),
                 world_window_rows(limits),
                 memory_new((size_t)side * (size_t)side, sizeof(int)),
                 .seed = puzzle.seed};
    lay_out(&plan);
    uint16_t(*palettes)[WORLD_MAX_COLOURS] = memory_new((size_t)plan.count, sizeof *palettes);
    for (int i = 0; i < plan.count; i++) {
        choose_colours(&plan, i, palettes[i], colours);
    }
    GeneratedWorld world = {pixels, pixels, memory_new((size_t)pixels * (size_t)pixels, sizeof(uint16_t))};
    for (int cell = 0; cell < side * side; cell++) {
        uint16_t *palette = palettes[plan.homes[cell]];
        int used = puzzle.fewest + below(&plan, puzzle.most - puzzle.fewest + 1);
        shuffle_front(&plan, palette, colours, used);
        for (int i = 0; i < WORLD_CELL_PIXELS; i++) {
            int x = cell % side * WORLD_CELL_SIDE + i % WORLD_CELL_SIDE,
                y = cell / side * WORLD_CELL_SIDE + i / WORLD_CELL_SIDE;
            world.pixels[y * pixels + x] = palette[i % used];
        }
    }
    free(palettes);
    free(plan.homes);
    return world;
}

GeneratedWorld draw_photograph(int width, int height)
{
    GeneratedWorld world = {width, height, memory_new((size_t)width * (size_t)height, sizeof(uint16_t))};
    uint64_t seed = 1;
    for (int i = 0; i < width * height; i++) {
        int row = i / width;
        double x = i % width, y = row, shade = 3 * sin(x / 9 + 2 * sin(y / 14));
        uint32_t grain = random_next(&seed);
        for (int channel = 0; channel < 3; channel++) {
            double hill = sin(x / (70 + 31 * channel) + channel) * cos(y / (110 - 23 * channel));
            world.pixels[i] = (uint16_t)(world.pixels[i] << 5 | (int)(15 + 11 * hill + shade +
                                                                      (grain >> 8 * channel & 255) / 160.0));
        }
    }
    return world;
}
