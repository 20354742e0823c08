// Reduces colours in a picture that nearly fits. The cells that were left out take the nearest palettes that
// no window objects to, and only the palettes that take them in may change.
#include <string.h>

#include "tools/world/reduce.h"
#include "tools/world/tenancy.h"

enum { ROUNDS = 3 };

typedef struct Patcher {
    const Reducer *reducer;
    Tenancy tenancy;
    ColourSet *palettes;
} Patcher;

// Moves all the cells of one palette to another, which can only lower a window's count.
static void hand_over(Tenancy *tenancy, uint32_t from, uint32_t to)
{
    uint32_t count = tenancy->homes[from].cell_count, *cells = memory_new(count, sizeof *cells);
    for (uint32_t i = 0; i < count; i++) {
        tenancy_leave(tenancy, cells[i] = tenancy->homes[from].first_cell);
    }
    for (uint32_t i = 0; i < count; i++) {
        tenancy_enter(tenancy, cells[i], to);
    }
    free(cells);
}

// Brings a palette into every full window that holds a cell, in place of that window's least used.
static void force_way(Tenancy *tenancy, uint32_t cell, uint32_t home)
{
    const PackJob *job = tenancy->job;
    Windows blocked;
    while (tenancy_obstacles(tenancy, cell, home, &blocked) && windows_any(&blocked)) {
        int left, top;
        windows_pick(&blocked, true, &left, &top);
        uint32_t least = NO_HOME;
        for (int i = 0; i < job->window_columns * job->window_rows; i++) {
            uint32_t other = tenancy->home_of[(top + i / job->window_columns) * job->columns + left +
                                              i % job->window_columns];
            if (other != NO_HOME &&
                (least == NO_HOME || tenancy->homes[other].cell_count < tenancy->homes[least].cell_count)) {
                least = other;
            }
        }
        hand_over(tenancy, least, home);
    }
}

// The palette that suits a cell best of some, or NO_HOME. `error` gets the cell's in it.
static uint32_t best_of(const Patcher *patcher, uint32_t cell, const uint32_t *homes, int count, bool forcing,
                        uint32_t *error)
{
    uint32_t best = NO_HOME;
    *error = UINT32_MAX;
    for (int i = 0; i < count; i++) {
        if (forcing || tenancy_admits(&patcher->tenancy, cell, homes[i])) {
            uint32_t own = cell_error(patcher->reducer, cell, &patcher->palettes[homes[i]], *error);
            best = own < *error ? homes[i] : best;
            *error = own < *error ? own : *error;
        }
    }
    return best;
}

static void lodge(Patcher *patcher, uint32_t cell)
{
    Tenancy *tenancy = &patcher->tenancy;
    uint32_t homes[MAX_NEIGHBOURS], error;
    int count = tenancy_neighbours(tenancy, cell, homes);
    uint32_t best = best_of(patcher, cell, homes, count, false, &error);
    if (error > 0 && tenancy->homes_in_use < tenancy->job->max_palettes &&
        tenancy_admits(tenancy, cell, NO_HOME)) {
        // Room for palettes is scarce, so a new one must be much better.
        ColourSet own = palette_for_cell(patcher->reducer, cell);
        if (4 * cell_error(patcher->reducer, cell, &own, UINT32_MAX) + WORLD_CELL_PIXELS < error) {
            patcher->palettes[tenancy_enter(tenancy, cell, NO_HOME)] = own;
            return;
        }
    }
    // Only the limit on palettes in all can leave a cell with none nearby.
    for (uint32_t home = 0; best == NO_HOME && count < MAX_NEIGHBOURS && home < tenancy->homes_made; home++) {
        if (tenancy->homes[home].cell_count > 0 && (count == 0 || tenancy_admits(tenancy, cell, home))) {
            homes[count++] = home;
        }
    }
    if (best == NO_HOME) {
        best = best_of(patcher, cell, homes, count, false, &error);
    }
    if (best == NO_HOME) {
        best = best_of(patcher, cell, homes, count, true, &error);
        force_way(tenancy, cell, best);
    }
    tenancy_enter(tenancy, cell, best);
}

static void take_packing(Patcher *patcher, const Packing *packing)
{
    uint32_t *homes = memory_new(packing->palette_count, sizeof *homes);
    memset(homes, 0xFF, packing->palette_count * sizeof *homes);
    for (uint32_t cell = 0; cell < job_cells(patcher->tenancy.job); cell++) {
        uint32_t old = packing->homes[cell];
        if (old != NO_HOME) {
            homes[old] = tenancy_enter(&patcher->tenancy, cell, homes[old]);
            patcher->palettes[homes[old]] = packing->palettes[old];
        }
    }
    free(homes);
}

Approximation patch_packing(const Reducer *reducer, const Packing *packing)
{
    size_t cells = job_cells(reducer->job);
    Patcher patcher = {.reducer = reducer, .tenancy = tenancy_new(reducer->job)};
    Tenancy *tenancy = &patcher.tenancy;
    patcher.palettes = memory_new(tenancy->home_limit, sizeof(ColourSet));
    take_packing(&patcher, packing);
    Approximation result = {.homes = tenancy->home_of, .palettes = patcher.palettes};
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (packing->homes[cell] != NO_HOME) {
                continue;
            }
            if (round > 0) {
                tenancy_leave(tenancy, cell);
            }
            lodge(&patcher, cell);
        }
        result.palette_count = tenancy->homes_made;
        refit_palettes(reducer, &result);
    }
    for (size_t cell = 0; cell < cells; cell++) {
        result.error += cell_error(reducer, cell, &result.palettes[result.homes[cell]], UINT32_MAX);
    }
    tenancy->home_of = NULL;
    tenancy_free(tenancy);
    return result;
}
