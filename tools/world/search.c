// No limit is ever broken here; cells wait for a home instead. First each cell, those with most colours
// first, takes a palette that has room. Then one that is left over forces its way in where that turns out the
// least weight of others, which wait in their turn. A cell gets heavier each time that it has to force its
// way, so the hard ones end up settled and the easy ones move round them.
#include "tools/world/search.h"

#include <limits.h>
#include <string.h>

#include "tools/world/guess.h"
#include "tools/world/tenancy.h"

enum { MAX_WEIGHT = 1 << 20, REMEMBERED_WINDOWS = 64 };

// A colour that weighs nothing is only expected, and gives way to any other.
typedef struct Draft {
    ColourSet set;
    uint64_t weights[WORLD_MAX_COLOURS];  // of the cells that have each colour
    uint64_t weight;                      // of all its cells
} Draft;

typedef struct Pile {
    uint32_t *cells;
    size_t count;
} Pile;

// The palette whose cells in a window weigh least.
typedef struct Lightest {
    uint64_t found_at;  // the number of the move
    int left, top;
    uint32_t home;
    uint64_t weight;
} Lightest;

typedef struct Search {
    const PackJob *job;
    Tenancy tenancy;
    Guesser *guesser;
    Draft *drafts;
    uint32_t palette_cap;
    uint32_t *weights;  // for each cell
    uint64_t *tallies;  // for each palette, and 0 between uses
    Pile untried, stuck;
    Lightest remembered[REMEMBERED_WINDOWS];
    uint64_t work, moves, seed;

    uint32_t *best;  // the homes at the best moment so far
    Pile changed;    // the cells that have moved since
    bool *has_changed;
} Search;

// A way to house a cell.
typedef struct Offer {
    uint32_t home;    // NO_HOME is a new palette
    uint64_t weight;  // of the cells that must leave
    int waste;        // of room in windows and in the palette
} Offer;

static uint32_t random_below(Search *search, size_t limit)
{
    search->seed = search->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((search->seed >> 32) * limit >> 32);
}

// ---- Moving cells

static void note_move(Search *search, uint32_t cell, Draft *draft, int sign)
{
    const ColourSet *need = &search->job->needs[cell];
    uint64_t change = (uint64_t)(sign * (int64_t)search->weights[cell]);
    draft->weight += change;
    for (int i = 0, place = 0; i < need->count; i++) {
        while (draft->set.colours[place] != need->colours[i]) {
            place++;
        }
        draft->weights[place] += change;
    }
    if (!search->has_changed[cell]) {
        search->has_changed[cell] = true;
        search->changed.cells[search->changed.count++] = cell;
    }
    search->moves++;
    search->work += 250;
}

static void evict(Search *search, uint32_t cell)
{
    note_move(search, cell, &search->drafts[search->tenancy.home_of[cell]], -1);
    tenancy_leave(&search->tenancy, cell);
    search->untried.cells[search->untried.count++] = cell;
}

// The place of the lightest colour that a cell does not need, leaving aside the places in `passed`.
static int lightest_colour(const Draft *draft, uint32_t passed)
{
    int lightest = -1;
    for (int i = 0; i < draft->set.count; i++) {
        if (!(passed >> i & 1) && (lightest < 0 || draft->weights[i] < draft->weights[lightest])) {
            lightest = i;
        }
    }
    return lightest;
}

// A bit for each place of a palette whose colour is needed.
static uint32_t needed_places(const ColourSet *set, const ColourSet *need)
{
    uint32_t places = 0;
    for (int i = 0, k = 0; i < set->count && k < need->count;) {
        uint16_t held = set->colours[i], wanted = need->colours[k];
        places |= (uint32_t)(held == wanted) << i;
        i += held <= wanted;
        k += wanted <= held;
    }
    return places;
}

// Gives a palette other colours, which include all that weigh anything.
static void recolour(Draft *draft, const ColourSet *set)
{
    Draft old = *draft;
    draft->set = *set;
    for (int i = 0; i < set->count; i++) {
        int place = set_find(&old.set, set->colours[i]);
        draft->weights[i] = place < 0 ? 0 : old.weights[place];
    }
}

// Turns out the cells of the lightest colours, until a palette can take what is needed.
static void make_room_in_palette(Search *search, uint32_t home, const ColourSet *need)
{
    Draft *draft = &search->drafts[home];
    int limit = search->job->colours;
    uint32_t dropped = 0, needed = needed_places(&draft->set, need);
    int excess = draft->set.count + need->count - __builtin_popcount(needed) - limit;
    for (; excess > 0; excess--) {
        int place = lightest_colour(draft, needed | dropped);
        dropped |= 1U << place;
        for (uint32_t cell = search->tenancy.homes[home].first_cell, next; draft->weights[place];
             cell = next) {
            next = search->tenancy.tenants[cell].next;
            search->work += 15;
            if (set_find(&search->job->needs[cell], draft->set.colours[place]) >= 0) {
                evict(search, cell);
            }
        }
    }
    if (__builtin_popcount(needed) < need->count) {
        ColourSet set = *need;
        for (int i = 0; i < draft->set.count; i++) {
            if (!(dropped >> i & 1)) {
                set_add(&set, draft->set.colours[i], limit);
            }
        }
        recolour(draft, &set);
    }
}

static const Lightest *find_lightest(Search *search, int left, int top)
{
    Lightest *lightest = &search->remembered[(left + 7 * top) % REMEMBERED_WINDOWS];
    if (lightest->found_at == search->moves && lightest->left == left && lightest->top == top) {
        return lightest;
    }
    const PackJob *job = search->job;
    uint32_t present[MAX_WINDOW_PALETTES + 1];
    size_t count = 0;
    for (int row = top; row < top + job->window_rows; row++) {
        for (int cell = row * job->columns + left, end = cell + job->window_columns; cell < end; cell++) {
            uint32_t home = search->tenancy.home_of[cell];
            if (home != NO_HOME) {
                present[count] = home;
                count += search->tallies[home] == 0;
                search->tallies[home] += search->weights[cell];
            }
        }
    }
    search->work += 2 * (uint64_t)(job->window_rows * job->window_columns);
    *lightest = (Lightest){search->moves, left, top, NO_HOME, UINT64_MAX};
    for (size_t i = 0; i < count; i++) {
        if (search->tallies[present[i]] < lightest->weight) {
            lightest->weight = search->tallies[present[i]];
            lightest->home = present[i];
        }
        search->tallies[present[i]] = 0;
    }
    return lightest;
}

static const Lightest *lightest_at_end(Search *search, const Windows *windows, bool first)
{
    int left, top;
    windows_pick(windows, first, &left, &top);
    return find_lightest(search, left, top);
}

// Turns the lightest palettes out of the full windows, until a cell can bring its own to them.
static void make_room_in_windows(Search *search, uint32_t cell, uint32_t home)
{
    const PackJob *job = search->job;
    Windows blocked;
    while (tenancy_obstacles(&search->tenancy, cell, home, &blocked) && windows_any(&blocked)) {
        Lightest victim = *lightest_at_end(search, &blocked, random_below(search, 2));
        for (int row = victim.top; row < victim.top + job->window_rows; row++) {
            for (int other = row * job->columns + victim.left, end = other + job->window_columns; other < end;
                 other++) {
                if (search->tenancy.home_of[other] == victim.home) {
                    evict(search, (uint32_t)other);
                }
            }
        }
    }
}

// A new palette expects the colours of `guess`.
static void house(Search *search, uint32_t cell, uint32_t home, const ColourSet *guess)
{
    if (home != NO_HOME) {
        make_room_in_palette(search, home, &search->job->needs[cell]);
    }
    // A palette that has lost all of its cells is no more.
    home = home != NO_HOME && search->tenancy.homes[home].cell_count ? home : NO_HOME;
    make_room_in_windows(search, cell, home);
    uint32_t taken = tenancy_enter(&search->tenancy, cell, home);
    if (home == NO_HOME) {
        search->drafts[taken] = (Draft){.set = *guess};
    }
    note_move(search, cell, &search->drafts[taken], 1);
}

// ---- Choosing

// About how much must leave a palette for it to lose some colours, if cells have colours by chance.
static uint64_t weight_to_drop(const Draft *draft, uint32_t needed, int excess)
{
    uint64_t staying = draft->weight;
    for (; excess > 0; excess--) {
        int place = lightest_colour(draft, needed);
        needed |= 1U << place;
        staying = (uint64_t)((double)staying * (double)(draft->weight - draft->weights[place]) /
                             (double)draft->weight);
    }
    return draft->weight - staying;
}

static void consider(Search *search, uint32_t cell, uint32_t home, Offer *best)
{
    const PackJob *job = search->job;
    const ColourSet *need = &job->needs[cell];
    Offer offer = {.home = home};
    int lacking = need->count;
    if (home != NO_HOME) {
        const Draft *draft = &search->drafts[home];
        uint32_t needed = needed_places(&draft->set, need);
        lacking -= __builtin_popcount(needed);
        int excess = draft->set.count + lacking - job->colours;
        search->work += 60;
        if (excess > 0 && draft->weights[lightest_colour(draft, needed)] > best->weight) {
            return;
        }
        offer.weight = weight_to_drop(draft, needed, excess);
    }
    if (offer.weight > best->weight) {
        return;
    }
    Windows blocked;
    int gaining = tenancy_obstacles(&search->tenancy, cell, home, &blocked);
    search->work += 150;
    if (windows_any(&blocked)) {
        if (offer.weight >= best->weight) {
            return;
        }
        uint64_t first = lightest_at_end(search, &blocked, true)->weight;
        uint64_t last =
            offer.weight + first > best->weight ? 0 : lightest_at_end(search, &blocked, false)->weight;
        offer.weight += first > last ? first : last;
    }
    offer.waste =
        1024 * gaining / (blocked.across * blocked.down) + 2048 * lacking / job->colours + (home == NO_HOME);
    if (offer.weight < best->weight || (offer.weight == best->weight && offer.waste < best->waste)) {
        *best = offer;
    }
}

// Finds the best offer that turns out no more than `most`. If there is none, the waste is INT_MAX.
static Offer best_offer(Search *search, uint32_t cell, uint64_t most)
{
    uint32_t homes[MAX_NEIGHBOURS];
    int count = tenancy_neighbours(&search->tenancy, cell, homes);
    search->work += 400;
    Offer best = {NO_HOME, most, INT_MAX};
    int start = most ? (int)random_below(search, (size_t)count) : 0;
    for (int i = 0; i < count && (best.weight > 0 || best.waste > 0); i++) {
        consider(search, cell, homes[(start + i) % count], &best);
    }
    if (search->tenancy.homes_in_use < search->palette_cap) {
        consider(search, cell, NO_HOME, &best);
    }
    return best;
}

// Houses a cell for the first time. Unless a palette close by has its colours, this guesses the one that it
// was drawn from, and joins one like that or else begins it.
static void settle(Search *search, uint32_t cell)
{
    enum { CLOSE = 256 };
    const PackJob *job = search->job;
    Offer offer = best_offer(search, cell, 0);
    if (offer.waste == INT_MAX) {
        search->stuck.cells[search->stuck.count++] = cell;
        return;
    }
    bool is_served =
        offer.home != NO_HOME && set_lacks(&search->drafts[offer.home].set, &job->needs[cell]) == 0;
    if ((is_served && offer.waste < CLOSE) || !tenancy_admits(&search->tenancy, cell, NO_HOME)) {
        house(search, cell, offer.home, &job->needs[cell]);
        return;
    }
    ColourSet guess = guess_palette(search->guesser, search->tenancy.home_of, cell, &search->work);
    uint32_t homes[MAX_NEIGHBOURS], home = NO_HOME;
    int count = tenancy_neighbours(&search->tenancy, cell, homes), fewest = job->colours / 4 + 1;
    for (int i = 0; i < count; i++) {
        const Draft *draft = &search->drafts[homes[i]];
        uint32_t needed = needed_places(&draft->set, &job->needs[cell]);
        int excess = draft->set.count + job->needs[cell].count - __builtin_popcount(needed) - job->colours;
        int lacking = set_lacks(&draft->set, &guess);
        if (lacking < fewest && weight_to_drop(draft, needed, excess) == 0) {
            fewest = lacking;
            home = homes[i];
        }
    }
    house(search, cell, home, &guess);
}

// ---- The whole search

static void keep_as_best(Search *search)
{
    while (search->changed.count) {
        uint32_t cell = search->changed.cells[--search->changed.count];
        search->best[cell] = search->tenancy.home_of[cell];
        search->has_changed[cell] = false;
    }
}

static void repair(Search *search, Effort effort)
{
    size_t fewest = SIZE_MAX;
    uint64_t last_gain = search->work = 0;
    for (;;) {
        while (search->untried.count) {
            uint32_t cell = search->untried.cells[--search->untried.count];
            Offer offer = best_offer(search, cell, 0);
            if (offer.waste == INT_MAX) {
                search->stuck.cells[search->stuck.count++] = cell;
            } else {
                house(search, cell, offer.home, &search->job->needs[cell]);
            }
        }
        if (search->stuck.count < fewest) {
            fewest = search->stuck.count;
            last_gain = search->work;
            keep_as_best(search);
        }
        if (fewest == 0 || search->work > effort.most || search->work - last_gain > effort.patience) {
            return;
        }
        job_report(search->job, (unsigned)(search->job->is_list ? 0 : 60 * search->work / effort.most));
        uint32_t *picked = &search->stuck.cells[random_below(search, search->stuck.count)], cell = *picked;
        Offer offer = best_offer(search, cell, UINT64_MAX);
        if (offer.waste != INT_MAX) {
            *picked = search->stuck.cells[--search->stuck.count];
            uint32_t *weight = &search->weights[cell];
            *weight += offer.weight && *weight < MAX_WEIGHT ? 1 + *weight / 8 : 0;
            house(search, cell, offer.home, &search->job->needs[cell]);
        }
    }
}

static void take_start(Search *search, const Packing *start)
{
    uint32_t *homes = memory_new(start->palette_count, sizeof *homes);
    memset(homes, 0xFF, start->palette_count * sizeof *homes);
    for (uint32_t cell = 0; cell < job_cells(search->job); cell++) {
        uint32_t old = start->homes[cell];
        if (old != NO_HOME) {
            house(search, cell, homes[old], &start->palettes[old]);
            homes[old] = search->tenancy.home_of[cell];
        } else if (search->job->needs[cell].count) {
            search->untried.cells[search->untried.count++] = cell;
        }
    }
    free(homes);
}

Packing search_packing(const PackJob *job, const Packing *start, Effort effort)
{
    size_t cells = job_cells(job);
    Arena memory = {0};
    Search search = {
        .job = job,
        .tenancy = tenancy_new(job),
        .guesser = guesser_new(job),
        .palette_cap = start ? job->max_palettes : UINT32_MAX,
        .weights = arena_new(&memory, cells, sizeof(uint32_t)),
        .untried.cells = arena_new(&memory, cells, sizeof(uint32_t)),
        .stuck.cells = arena_new(&memory, cells, sizeof(uint32_t)),
        .changed.cells = arena_new(&memory, cells, sizeof(uint32_t)),
        .has_changed = arena_new(&memory, cells, sizeof(bool)),
        .best = memory_new(cells, sizeof(uint32_t)),
    };
    search.drafts = arena_new(&memory, search.tenancy.home_limit, sizeof(Draft));
    search.tallies = arena_new(&memory, search.tenancy.home_limit, sizeof(uint64_t));
    for (size_t i = 0; i < cells; i++) {
        search.weights[i] = 1;
        search.best[i] = NO_HOME;
    }
    if (start) {
        take_start(&search, start);
    }
    for (int size = job->colours; !start && size > 0; size--) {
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (job->needs[cell].count == size) {
                settle(&search, cell);
            }
        }
    }
    repair(&search, effort);
    Packing packing = packing_from_homes(job, search.best, search.tenancy.homes_made);
    tenancy_free(&search.tenancy);
    guesser_free(search.guesser);
    arena_free(&memory);
    return packing;
}
