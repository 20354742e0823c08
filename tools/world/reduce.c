// Changes colours, as little as it can, until a picture fits: docs/world-maps.md, "Reducing colours".
#include "tools/world/reduce.h"

#include <string.h>

uint32_t cell_error(const Reducer *reducer, size_t cell, const ColourSet *palette, uint32_t enough)
{
    uint32_t error = 0;
    for (uint32_t i = reducer->starts[cell]; i < reducer->starts[cell + 1] && error < enough; i++) {
        Tint tint = reducer->tints[i];
        error += tint.pixels * (uint32_t)colour_distance(set_nearest(palette, tint.colour), tint.colour);
    }
    return error;
}

static void count_cell(const Reducer *reducer, size_t cell)
{
    for (uint32_t i = reducer->starts[cell]; i < reducer->starts[cell + 1]; i++) {
        census_add(reducer->census, reducer->tints[i].colour, reducer->tints[i].pixels);
    }
}

ColourSet palette_for_cell(const Reducer *reducer, size_t cell)
{
    count_cell(reducer, cell);
    return quantise(reducer->census, &(ColourSet){0}, reducer->job->colours);
}

void refit_palettes(const Reducer *reducer, Approximation *approximation)
{
    // Each palette's cells are chained together, by their numbers plus 1.
    size_t cells = job_cells(reducer->job);
    uint32_t *firsts = memory_new(approximation->palette_count, sizeof *firsts),
             *nexts = memory_new(cells, sizeof *nexts);
    for (uint32_t cell = 0; cell < cells; cell++) {
        nexts[cell] = firsts[approximation->homes[cell]];
        firsts[approximation->homes[cell]] = cell + 1;
    }
    for (uint32_t home = 0; home < approximation->palette_count; home++) {
        for (uint32_t link = firsts[home]; link; link = nexts[link - 1]) {
            count_cell(reducer, link - 1);
        }
        approximation->palettes[home] =
            quantise(reducer->census, &approximation->palettes[home], reducer->job->colours);
    }
    free(firsts);
    free(nexts);
}

void approximation_free(Approximation *approximation)
{
    free(approximation->homes);
    free(approximation->palettes);
    *approximation = (Approximation){0};
}

static Reducer reducer_new(const CellPicture *picture, const PackJob *job)
{
    size_t cells = cell_count(picture);
    Reducer reducer = {job, memory_new(cells * WORLD_CELL_PIXELS, sizeof(Tint)),
                       memory_new(cells + 1, sizeof(uint32_t)), memory_new(1, sizeof(Census))};
    Census *census = reducer.census;
    for (size_t cell = 0; cell < cells; cell++) {
        for (int i = 0; i < WORLD_CELL_PIXELS; i++) {
            census_add(census, picture->pixels[cell][i], 1);
        }
        uint32_t end = reducer.starts[cell];
        while (census->count > 0) {
            uint16_t colour = census->colours[--census->count];
            reducer.tints[end++] = (Tint){colour, (uint16_t)census->pixels[colour]};
            census->pixels[colour] = 0;
        }
        reducer.starts[cell + 1] = end;
    }
    return reducer;
}

// Patching leaves most of the picture exact, which is worth some error in the rest.
static Approximation approximate(const Reducer *reducer, const Packing *packing)
{
    size_t cells = job_cells(reducer->job), lost = 0;
    for (size_t i = 0; i < cells; i++) {
        lost += !packing->homes || packing->homes[i] == NO_HOME;
    }
    if (lost > cells / 2) {
        return fit_zones(reducer);
    }
    Approximation patched = patch_packing(reducer, packing);
    if (lost <= cells / 32) {
        return patched;
    }
    Approximation fresh = fit_zones(reducer);
    bool keeps_patched = patched.error <= 2 * fresh.error;
    approximation_free(keeps_patched ? &fresh : &patched);
    return keeps_patched ? patched : fresh;
}

static WorldChanges repaint(CellPicture *picture, const Reducer *reducer, const Approximation *approximation)
{
    WorldChanges changes = {0};
    uint64_t steps = 0;
    uint16_t *nearest = memory_new(ALL_COLOURS, sizeof *nearest);
    for (size_t cell = 0; cell < cell_count(picture); cell++) {
        for (uint32_t i = reducer->starts[cell]; i < reducer->starts[cell + 1]; i++) {
            uint16_t colour = reducer->tints[i].colour;
            nearest[colour] = set_nearest(&approximation->palettes[approximation->homes[cell]], colour);
        }
        size_t before = changes.pixels;
        bool is_whole = cell_has_pixel(picture, cell, WORLD_CELL_PIXELS - 1);
        for (int i = 0; i < WORLD_CELL_PIXELS; i++) {
            uint16_t old = picture->pixels[cell][i], new = picture->pixels[cell][i] = nearest[old];
            if (new != old && (is_whole || cell_has_pixel(picture, cell, i))) {
                changes.pixels++;
                for (int channel = 0; channel < 3; channel++) {
                    steps += (uint64_t)abs(colour_channel(old, channel) - colour_channel(new, channel));
                }
            }
        }
        changes.cells += changes.pixels > before;
    }
    free(nearest);
    changes.mean_error = (double)steps / (3.0 * picture->width * picture->height);
    return changes;
}

WorldChanges reduce_colours(CellPicture *picture, const PackJob *job, Packing *packing)
{
    Reducer reducer = reducer_new(picture, job);
    Approximation approximation = approximate(&reducer, packing);
    WorldChanges changes = repaint(picture, &reducer, &approximation);
    free(reducer.tints);
    free(reducer.starts);
    free(reducer.census);

    PackJob repainted = *job;
    ColourSet *needs = list_cell_colours(picture, job->colours);
    repainted.needs = needs;
    packing_free(packing);
    *packing = packing_from_homes(&repainted, approximation.homes, approximation.palette_count);
    free(approximation.palettes);
    free(needs);
    return changes;
}
