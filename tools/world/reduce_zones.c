// Reduces colours in a picture that is far from fitting, such as a photograph.
//
// Each of a window's places for a palette has a lattice of zones, too far apart for a window to touch two,
// and each zone has one palette. So every window fits, whichever of the zones that cover it a cell takes. The
// lattices are staggered, so that no seam runs through the picture. Then by turns the cells take the best
// palette, and the palettes are fitted to their cells.
#include <string.h>

#include "tools/world/reduce.h"

enum { FEWEST_ROUNDS = 2, MOST_ROUNDS = 8, CELL_ROUNDS = 1 << 17 };

typedef struct Zoning {
    Approximation fit;
    Rectangle *zones;  // for each palette, in cells
    uint32_t *errors;  // for each cell
} Zoning;

static void zoning_free(Zoning *zoning)
{
    approximation_free(&zoning->fit);
    free(zoning->zones);
    free(zoning->errors);
}

static Zoning zoning_new(const PackJob *job, size_t most_zones)
{
    size_t cells = job_cells(job);
    Zoning zoning = {{memory_new(cells, sizeof(uint32_t)), memory_new(most_zones, sizeof(ColourSet)), 0, 0},
                     memory_new(most_zones, sizeof(Rectangle)),
                     memory_new(cells, sizeof(uint32_t))};
    memset(zoning.errors, 0xFF, cells * sizeof(uint32_t));
    return zoning;
}

static uint16_t mean_colour(const Reducer *reducer, size_t cell)
{
    int colour = 0;
    for (int channel = 0; channel < 3; channel++) {
        int sum = WORLD_CELL_PIXELS / 2;
        for (uint32_t i = reducer->starts[cell]; i < reducer->starts[cell + 1]; i++) {
            sum += reducer->tints[i].pixels * colour_channel(reducer->tints[i].colour, channel);
        }
        colour = colour << 5 | sum / WORLD_CELL_PIXELS;
    }
    return (uint16_t)colour;
}

// Every zone is the whole picture. Cells begin in groups by their mean colour.
static Zoning one_zone_each(const Reducer *reducer)
{
    const PackJob *job = reducer->job;
    uint32_t count =
        job->max_palettes < (uint32_t)job->palettes ? job->max_palettes : (uint32_t)job->palettes;
    Zoning zoning = zoning_new(job, count);
    for (; zoning.fit.palette_count < count; zoning.fit.palette_count++) {
        zoning.zones[zoning.fit.palette_count] = (Rectangle){0, 0, job->columns, job->rows};
    }
    uint32_t *homes = zoning.fit.homes;
    for (size_t cell = 0; cell < job_cells(job); cell++) {
        homes[cell] = mean_colour(reducer, cell);
        census_add(reducer->census, (uint16_t)homes[cell], 1);
    }
    ColourSet means = quantise(reducer->census, &(ColourSet){0}, (int)count);
    for (size_t cell = 0; cell < job_cells(job); cell++) {
        homes[cell] = (uint32_t)set_find(&means, set_nearest(&means, (uint16_t)homes[cell]));
    }
    return zoning;
}

// Cells begin in the zone whose middle is nearest.
static void add_zone(Zoning *zoning, const PackJob *job, Rectangle whole)
{
    int left = whole.x < 0 ? 0 : whole.x,
        right = whole.x + whole.width < job->columns ? whole.x + whole.width : job->columns;
    int top = whole.y < 0 ? 0 : whole.y,
        bottom = whole.y + whole.height < job->rows ? whole.y + whole.height : job->rows;
    if (left >= right || top >= bottom) {
        return;
    }
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            int across = x - whole.x - whole.width / 2, down = y - whole.y - whole.height / 2,
                cell = y * job->columns + x;
            uint32_t distance = (uint32_t)(across * across + down * down);
            if (distance < zoning->errors[cell]) {
                zoning->errors[cell] = distance;
                zoning->fit.homes[cell] = zoning->fit.palette_count;
            }
        }
    }
    zoning->zones[zoning->fit.palette_count++] = (Rectangle){left, top, right - left, bottom - top};
}

// Zones are `size` times as wide as the gaps between them. Returns false if they are too many, or miss a
// cell.
static bool stagger_zones(Zoning *zoning, const PackJob *job, int size)
{
    int gap_x = job->window_columns - 1, gap_y = job->window_rows - 1;
    int step_x = (size + 1) * gap_x + 1, step_y = (size + 1) * gap_y + 1, skip = job->palettes % 5 ? 5 : 3;
    *zoning = zoning_new(job, (size_t)job->palettes *
                                  (size_t)((job->columns / step_x + 2) * (job->rows / step_y + 2)));
    for (int place = 0; place < job->palettes; place++) {
        for (int y = -(place * skip % job->palettes) * step_y / job->palettes; y < job->rows; y += step_y) {
            for (int x = -place * step_x / job->palettes; x < job->columns; x += step_x) {
                add_zone(zoning, job, (Rectangle){x, y, step_x - gap_x, step_y - gap_y});
            }
        }
    }
    bool ok = zoning->fit.palette_count <= job->max_palettes;
    for (size_t cell = 0; cell < job_cells(job); cell++) {
        ok &= zoning->errors[cell] != UINT32_MAX;
    }
    if (!ok) {
        zoning_free(zoning);
    }
    return ok;
}

// Moves to a palette the cells of its zone that it suits better. `known` is room for each colour's error
// plus 1.
static void offer_palette(const Reducer *reducer, Zoning *zoning, uint32_t home, uint16_t *known)
{
    const ColourSet *palette = &zoning->fit.palettes[home];
    Rectangle zone = zoning->zones[home];
    memset(known, 0, ALL_COLOURS * sizeof *known);
    for (int y = zone.y; y < zone.y + zone.height; y++) {
        for (int cell = y * reducer->job->columns + zone.x, end = cell + zone.width; cell < end; cell++) {
            uint32_t error = 0, least = zoning->errors[cell];
            for (uint32_t i = reducer->starts[cell]; i < reducer->starts[cell + 1] && error < least; i++) {
                Tint tint = reducer->tints[i];
                if (!known[tint.colour]) {
                    known[tint.colour] =
                        (uint16_t)(1 + colour_distance(set_nearest(palette, tint.colour), tint.colour));
                }
                error += tint.pixels * (known[tint.colour] - 1U);
            }
            if (error < least) {
                zoning->errors[cell] = error;
                zoning->fit.homes[cell] = home;
            }
        }
    }
}

static size_t worst_cell(const Zoning *zoning, int columns, Rectangle zone)
{
    int worst = zone.y * columns + zone.x;
    for (int i = 0; i < zone.width * zone.height; i++) {
        int cell = (zone.y + i / zone.width) * columns + zone.x + i % zone.width;
        worst = zoning->errors[cell] > zoning->errors[worst] ? cell : worst;
    }
    return (size_t)worst;
}

static void improve_zoning(const Reducer *reducer, Zoning *zoning, int rounds, unsigned percent)
{
    Approximation *fit = &zoning->fit;
    size_t cells = job_cells(reducer->job);
    uint16_t *known = memory_new(ALL_COLOURS, sizeof *known);
    for (int round = 0; round < rounds; round++) {
        job_report(reducer->job, percent);
        refit_palettes(reducer, fit);
        memset(zoning->errors, 0xFF, cells * sizeof(uint32_t));
        for (uint32_t home = 0; home < fit->palette_count; home++) {
            if (fit->palettes[home].count > 0) {
                offer_palette(reducer, zoning, home, known);
            }
        }
        // A palette that no cell wanted starts again where it is needed most.
        for (uint32_t home = 0; home < fit->palette_count; home++) {
            if (fit->palettes[home].count == 0) {
                fit->palettes[home] =
                    palette_for_cell(reducer, worst_cell(zoning, reducer->job->columns, zoning->zones[home]));
                offer_palette(reducer, zoning, home, known);
            }
        }
    }
    free(known);
    fit->error = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        fit->error += zoning->errors[cell];
    }
}

Approximation fit_zones(const Reducer *reducer)
{
    const PackJob *job = reducer->job;
    int rounds = larger(FEWEST_ROUNDS, smaller(CELL_ROUNDS / (job->columns * job->rows), MOST_ROUNDS));
    Zoning best = one_zone_each(reducer), local;
    improve_zoning(reducer, &best, rounds, 60);
    for (int size = 2;
         size * job->window_columns < 2 * job->columns || size * job->window_rows < 2 * job->rows; size++) {
        if (stagger_zones(&local, job, size)) {
            // With the same palettes everywhere, tiles that were equal stay so. That is worth a little error.
            improve_zoning(reducer, &local, rounds, 70);
            bool is_better = local.fit.error < best.fit.error - best.fit.error / 8;
            zoning_free(is_better ? &best : &local);
            best = is_better ? local : best;
            break;
        }
    }
    improve_zoning(reducer, &best, rounds, 80);
    free(best.zones);
    free(best.errors);
    return best.fit;
}
