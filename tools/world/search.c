// First each cell, those with most colours first, takes a palette that has room. Then the search makes trials
// round the cells that are left over, and undoes each trial that leaves more of them out. Of two kinds:
//
// - A chain: the cell forces its way in, then one that it turned out does, and so on. A cell gets heavier
//   each time, so the hard ones end up settled and the easy ones move round them.
// - A clearance: a few palettes nearby are emptied, and their cells are settled again in another order.
#include "tools/world/search.h"

#include <string.h>

#include "tools/world/guess.h"
#include "tools/world/lodging.h"
#include "tools/world/regions.h"

enum {
    MAX_WEIGHT = 1 << 20,
    LONGEST_CHAIN = 16,
    WORST_SETBACK = 50,
    MOST_CLEARED = 4,
    STUBBORN = 16,
    LEEWAY = 3,
    OVERTIME = 3,
    FEW_LEFT_OUT = 1000,  // one cell in so many
    MANY_LEFT_OUT = 150,
    COARSE_SIDE = 4,
    SMALL_MAP = 128 * 128,  // in cells: it has time for more
    REGION_ROUNDS = 15,
};

typedef struct Search {
    const PackJob *job;
    Lodging lodging;
    Guesser *guesser;
    Pile stuck;         // cells that found no room in this trial
    Pile agenda;        // cells that are due a trial
    Pile batch;         // cells that are being settled
    uint32_t *kept;     // for each cell, its home before this trial
    uint32_t *renamed;  // for each palette, while a trial is undone
    Arena memory;
} Search;

static uint32_t roll(Search *search, size_t limit)
{
    return pack_random(&search->lodging.seed, limit);
}

static uint32_t take_any(Search *search, Pile *pile)
{
    uint32_t *place = &pile->cells[roll(search, pile->count)], cell = *place;
    *place = pile->cells[--pile->count];
    return cell;
}

static ColourSet guess_for(Search *search, uint32_t cell)
{
    return guess_palette(search->guesser, search->lodging.tenancy.home_of, cell, &search->lodging.work);
}

static void accept(Search *search, uint32_t cell, Offer offer)
{
    ColourSet guess = offer.home == NO_HOME ? guess_for(search, cell) : search->job->needs[cell];
    lodging_house(&search->lodging, cell, offer.home, &guess);
}

// ---- Settling

// Unless a palette close by has a cell's colours, this guesses the one that it was drawn from, and joins one
// that lacks no more of that than `tolerance`, or else begins it. A cell that can do neither waits, as it
// would only spoil a palette that others are about to need.
static void settle(Search *search, uint32_t cell, int tolerance)
{
    enum { CLOSE = 256 };
    Lodging *lodging = &search->lodging;
    const ColourSet *need = &search->job->needs[cell];
    Offer offer = lodging_best_offer(lodging, cell, 0);
    if (!offer.exists) {
        pile_add(&search->stuck, cell);
        return;
    }
    if (offer.home != NO_HOME && offer.waste < CLOSE &&
        set_lacks(&lodging->drafts[offer.home].set, need) == 0) {
        accept(search, cell, offer);
        return;
    }
    if (lodging->tenancy.homes_in_use >= lodging->palette_cap ||
        !tenancy_admits(&lodging->tenancy, cell, NO_HOME)) {
        pile_add(&lodging->evicted, cell);
        return;
    }
    ColourSet guess = guess_for(search, cell);
    uint32_t homes[MAX_NEIGHBOURS], home = NO_HOME;
    for (int i = tenancy_neighbours(&lodging->tenancy, cell, homes); i-- > 0;) {
        int lacking = set_lacks(&lodging->drafts[homes[i]].set, &guess);
        if (lacking <= tolerance && lodging_has_room(lodging, homes[i], need)) {
            tolerance = lacking - 1;
            home = homes[i];
        }
    }
    lodging_house(lodging, cell, home, &guess);
}

// Gives the waiting cells whatever room there is.
static void house_evicted(Search *search)
{
    Pile *evicted = &search->lodging.evicted;
    while (evicted->count > 0) {
        uint32_t cell = evicted->cells[--evicted->count];
        Offer offer = lodging_best_offer(&search->lodging, cell, 0);
        if (offer.exists) {
            accept(search, cell, offer);
        } else {
            pile_add(&search->stuck, cell);
        }
    }
}

static void settle_batch(Search *search, int tolerance)
{
    for (int size = search->job->colours; size > 0; size--) {
        for (size_t i = 0; i < search->batch.count; i++) {
            if (search->job->needs[search->batch.cells[i]].count == size) {
                settle(search, search->batch.cells[i], tolerance);
            }
        }
    }
    search->batch.count = 0;
    house_evicted(search);
}

// ---- Trials

// The other cells that are left out nearby take part in a trial, as room for one is often room for all.
static void gather_homeless(Search *search, uint32_t cell)
{
    const PackJob *job = search->job;
    Rectangle near = job_surroundings(job, cell);
    for (int y = near.y; y < near.y + near.height; y++) {
        for (uint32_t other = (uint32_t)(y * job->columns + near.x), end = other + (uint32_t)near.width;
             other < end; other++) {
            if (other != cell && lodging_is_homeless(&search->lodging, other)) {
                pile_add(&search->lodging.evicted, other);
            }
        }
    }
    search->lodging.work += (uint64_t)(near.width * near.height);
}

static void try_chain(Search *search, uint32_t cell)
{
    Lodging *lodging = &search->lodging;
    size_t before = lodging->homeless;
    for (uint32_t links = 1 + roll(search, LONGEST_CHAIN);; cell = take_any(search, &search->stuck)) {
        Offer offer = lodging_best_offer(lodging, cell, UINT64_MAX);
        if (offer.exists) {
            uint32_t *weight = &lodging->weights[cell];
            *weight += offer.weight > 0 && *weight < MAX_WEIGHT ? 1 + *weight / 8 : 0;
            accept(search, cell, offer);
        }
        house_evicted(search);
        if (lodging->homeless < before || lodging->homeless > before + WORST_SETBACK ||
            search->stuck.count == 0 || --links == 0) {
            return;
        }
    }
}

// Picks a palette that is in a cell's way, or that has some of its colours, or any nearby. It may find none.
static uint32_t pick_to_clear(Search *search, uint32_t cell)
{
    Lodging *lodging = &search->lodging;
    uint32_t way = roll(search, 10);
    Windows blocked;
    tenancy_obstacles(&lodging->tenancy, cell, NO_HOME, &blocked);
    while (way < 3 && windows_any(&blocked)) {
        int x = (int)roll(search, (size_t)blocked.across), y = (int)roll(search, (size_t)blocked.down);
        if (blocked.rows[y] >> x & 1) {
            return lodging_lightest(lodging, blocked.left + x, blocked.top + y)->home;
        }
    }
    uint32_t homes[MAX_NEIGHBOURS], best = NO_HOME;
    for (int i = tenancy_neighbours(&lodging->tenancy, cell, homes), least = INT16_MAX; i-- > 0;) {
        int lacking = way < 8 ? set_lacks(&lodging->drafts[homes[i]].set, &search->job->needs[cell]) : 0;
        int unlikeness = 100 * lacking + (int)roll(search, 150);
        best = unlikeness < least ? homes[i] : best;
        least = smaller(unlikeness, least);
    }
    return best;
}

// Only the cells that share a window with `centre` leave.
static void clear_palette(Search *search, uint32_t home, uint32_t centre)
{
    const PackJob *job = search->job;
    const Tenancy *tenancy = &search->lodging.tenancy;
    for (uint32_t cell = tenancy->homes[home].first_cell, next; cell != NO_CELL; cell = next) {
        next = tenancy->tenants[cell].next;
        search->lodging.work += 10;
        if (abs((int)cell % job->columns - (int)centre % job->columns) < job->window_columns &&
            abs((int)cell / job->columns - (int)centre / job->columns) < job->window_rows) {
            lodging_evict(&search->lodging, cell);
        }
    }
}

static void try_clearance(Search *search, uint32_t cell)
{
    Pile *evicted = &search->lodging.evicted;
    pile_add(evicted, cell);
    for (uint32_t left = 1 + roll(search,
                                  search->lodging.weights[cell] < STUBBORN ? MOST_CLEARED : 3 * MOST_CLEARED),
                  home;
         left > 0 && (home = pick_to_clear(search, cell)) != NO_HOME; left--) {
        clear_palette(search, home, cell);
        cell = roll(search, 2) ? evicted->cells[roll(search, evicted->count)] : cell;
    }
    while (evicted->count > 0) {
        pile_add(&search->batch, take_any(search, evicted));
    }
    settle_batch(search, (int)roll(search, (size_t)search->job->colours / 4 + 1));
}

static void keep_trial(Search *search)
{
    Lodging *lodging = &search->lodging;
    while (lodging->moved.count > 0) {
        uint32_t cell = lodging->moved.cells[--lodging->moved.count];
        search->kept[cell] = lodging->tenancy.home_of[cell];
        lodging->has_moved[cell] = false;
    }
    search->stuck.count = 0;
}

// A palette that lost all of its cells comes back under whatever number is free.
static void undo_trial(Search *search)
{
    Lodging *lodging = &search->lodging;
    const Pile *moved = &lodging->moved;
    for (size_t i = 0; i < moved->count; i++) {
        if (!lodging_is_homeless(&search->lodging, moved->cells[i])) {
            lodging_evict(lodging, moved->cells[i]);
        }
    }
    lodging->evicted.count = 0;
    for (size_t i = 0; i < moved->count; i++) {
        uint32_t home = search->kept[moved->cells[i]];
        if (home != NO_HOME) {
            search->renamed[home] = lodging->tenancy.homes[home].cell_count > 0 ? home : NO_HOME;
        }
    }
    for (size_t i = 0; i < moved->count; i++) {
        uint32_t cell = moved->cells[i], home = search->kept[cell];
        if (home != NO_HOME) {
            lodging_house(lodging, cell, search->renamed[home], &search->job->needs[cell]);
            search->renamed[home] = lodging->tenancy.home_of[cell];
        }
    }
}

// Takes the cells that are left out in turn, in no order. There is one.
static uint32_t next_for_trial(Search *search)
{
    for (;;) {
        while (search->agenda.count > 0) {
            uint32_t cell = take_any(search, &search->agenda);
            if (lodging_is_homeless(&search->lodging, cell)) {
                return cell;
            }
        }
        for (uint32_t cell = 0; cell < job_cells(search->job); cell++) {
            if (lodging_is_homeless(&search->lodging, cell)) {
                pile_add(&search->agenda, cell);
            }
        }
        search->lodging.work += job_cells(search->job);
    }
}

static void repair(Search *search, Effort effort)
{
    Lodging *lodging = &search->lodging;
    lodging->work = 0;
    uint64_t last_gain = 0;
    size_t fewest = lodging->homeless;
    uint64_t last_review = 0;
    size_t at_last_review = fewest;
    while (lodging->homeless > 0 && lodging->work - last_gain < effort.patience) {
        if (lodging->work - last_review > effort.usual / 3) {
            bool is_closing_in = fewest <= at_last_review * 7 / 8;
            if (lodging->work > (is_closing_in ? OVERTIME : 1) * effort.usual) {
                return;
            }
            last_review = lodging->work;
            at_last_review = fewest;
        }
        job_report(search->job,
                   search->job->is_list ? 0 : (unsigned)(50 * lodging->work / (OVERTIME * effort.usual)));
        size_t before = lodging->homeless;
        uint32_t cell = next_for_trial(search);
        gather_homeless(search, cell);
        (roll(search, 2) ? try_chain : try_clearance)(search, cell);
        // A small step back may lead out of a dead end, while there is patience enough to come forward again.
        bool is_bold = lodging->work - last_gain < effort.patience * 3 / 4 && roll(search, 4) == 0;
        if (lodging->homeless > before && !(is_bold && lodging->homeless <= fewest + LEEWAY)) {
            undo_trial(search);
        }
        keep_trial(search);
        if (lodging->homeless < fewest) {
            fewest = lodging->homeless;
            last_gain = lodging->work;
        }
    }
}

// ---- Beginning and ending

// Settles every cell that finds room. `start` may be NULL.
static Search *begin_search(const PackJob *job, const Packing *start, uint32_t palette_cap)
{
    Search *search = memory_new(1, sizeof *search);
    Arena *memory = &search->memory;
    Lodging *lodging = &search->lodging;
    search->job = job;
    *lodging = lodging_new(job, memory);
    lodging->palette_cap = palette_cap;
    search->guesser = guesser_new(job);
    search->stuck = pile_new(job, memory);
    search->agenda = pile_new(job, memory);
    search->batch = pile_new(job, memory);
    search->kept = arena_new(memory, job_cells(job), sizeof(uint32_t));
    search->renamed = arena_new(memory, lodging->tenancy.home_limit, sizeof(uint32_t));
    if (start) {
        lodging_take_start(lodging, start);
    }
    for (uint32_t cell = 0; cell < job_cells(job); cell++) {
        search->kept[cell] = NO_HOME;
        if (lodging_is_homeless(&search->lodging, cell)) {
            pile_add(&search->batch, cell);
        }
    }
    settle_batch(search, job->colours / 8);
    keep_trial(search);
    return search;
}

static void search_free(Search *search)
{
    tenancy_free(&search->lodging.tenancy);
    guesser_free(search->guesser);
    arena_free(&search->memory);
    free(search);
}

static Packing end_search(Search *search)
{
    uint32_t *homes = memory_new(job_cells(search->job), sizeof *homes);
    memcpy(homes, search->kept, job_cells(search->job) * sizeof *homes);
    Packing packing = packing_from_homes(search->job, homes, search->lodging.tenancy.homes_made);
    search_free(search);
    return packing;
}

Packing search_packing(const PackJob *job, const Packing *start, Effort effort)
{
    Search *search = begin_search(job, start, job->max_palettes);
    repair(search, effort);
    return end_search(search);
}

static Search *begin_from_regions(const PackJob *job, int side)
{
    Packing regions =
        find_regions(job, side, job_cells(job) <= SMALL_MAP ? 2 * REGION_ROUNDS : REGION_ROUNDS);
    Search *search = begin_search(job, &regions, UINT32_MAX);
    packing_free(&regions);
    return search;
}

static Search *begin_informed(const PackJob *job)
{
    Search *coarse = begin_from_regions(job, COARSE_SIDE);
    if (coarse->lodging.homeless <= job_cells(job) / MANY_LEFT_OUT) {
        return coarse;
    }
    Search *fine = begin_from_regions(job, 1);
    if (fine->lodging.homeless < coarse->lodging.homeless) {
        search_free(coarse);
        return fine;
    }
    search_free(fine);
    return coarse;
}

Packing search_map(const PackJob *job, Effort effort)
{
    Search *plain = begin_search(job, NULL, UINT32_MAX);
    if (plain->lodging.homeless <= job_cells(job) / FEW_LEFT_OUT) {
        repair(plain, (Effort){effort.patience / 4, effort.usual / 8});
    }
    if (plain->lodging.homeless == 0) {
        return end_search(plain);
    }
    Search *searches[2] = {plain, begin_informed(job)};
    int better = searches[1]->lodging.homeless <= searches[0]->lodging.homeless;
    repair(searches[better], effort);
    // The worse start can still end better: painted art has no regions to find.
    size_t left_out = searches[better]->lodging.homeless;
    if (left_out > 0 && (job_cells(job) <= SMALL_MAP || left_out <= job_cells(job) / FEW_LEFT_OUT)) {
        repair(searches[!better], effort);
        better = searches[1]->lodging.homeless <= searches[0]->lodging.homeless;
    }
    search_free(searches[!better]);
    return end_search(searches[better]);
}
