// Weighs the ways of giving a cell a palette, and carries them out.
#include "tools/world/lodging.h"

#include <limits.h>

Lodging lodging_new(const PackJob *job, Arena *memory)
{
    Lodging lodging = {
        .job = job,
        .tenancy = tenancy_new(job),
        .palette_cap = UINT32_MAX,
        .weights = arena_new(memory, job_cells(job), sizeof(uint32_t)),
        .evicted = pile_new(job, memory),
        .moved = pile_new(job, memory),
        .has_moved = arena_new(memory, job_cells(job), sizeof(bool)),
    };
    lodging.drafts = arena_new(memory, lodging.tenancy.home_limit, sizeof(Draft));
    lodging.tallies = arena_new(memory, lodging.tenancy.home_limit, sizeof(uint64_t));
    for (size_t i = 0; i < job_cells(job); i++) {
        lodging.weights[i] = 1;
        lodging.homeless += job->needs[i].count > 0;
    }
    return lodging;
}

// ---- Moving cells

static void note_move(Lodging *lodging, uint32_t cell, Draft *draft, int sign)
{
    const ColourSet *need = &lodging->job->needs[cell];
    uint64_t change = (uint64_t)(sign * (int64_t)lodging->weights[cell]);
    draft->weight += change;
    for (int i = 0, place = 0; i < need->count; i++) {
        while (draft->set.colours[place] != need->colours[i]) {
            place++;
        }
        draft->weights[place] += change;
    }
    if (!lodging->has_moved[cell]) {
        lodging->has_moved[cell] = true;
        pile_add(&lodging->moved, cell);
    }
    lodging->homeless -= (size_t)sign;
    lodging->moves++;
    lodging->work += 250;
}

void lodging_evict(Lodging *lodging, uint32_t cell)
{
    note_move(lodging, cell, &lodging->drafts[lodging->tenancy.home_of[cell]], -1);
    tenancy_leave(&lodging->tenancy, cell);
    pile_add(&lodging->evicted, cell);
}

// The place of the lightest colour but for those in `passed`, which are not all.
static int lightest_colour(const Draft *draft, uint32_t passed)
{
    int lightest = __builtin_ctz(~passed);
    for (int i = lightest + 1; i < draft->set.count; i++) {
        if (!(passed >> i & 1) && draft->weights[i] < draft->weights[lightest]) {
            lightest = i;
        }
    }
    return lightest;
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
static void make_room_in_palette(Lodging *lodging, uint32_t home, const ColourSet *need)
{
    Draft *draft = &lodging->drafts[home];
    int limit = lodging->job->colours;
    uint32_t dropped = 0, needed = set_places(&draft->set, need->colours, need->count);
    int excess = draft->set.count + need->count - __builtin_popcount(needed) - limit;
    for (; excess > 0; excess--) {
        int place = lightest_colour(draft, needed | dropped);
        dropped |= 1U << place;
        for (uint32_t cell = lodging->tenancy.homes[home].first_cell, next; draft->weights[place];
             cell = next) {
            next = lodging->tenancy.tenants[cell].next;
            lodging->work += 15;
            if (set_find(&lodging->job->needs[cell], draft->set.colours[place]) >= 0) {
                lodging_evict(lodging, cell);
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

const Lightest *lodging_lightest(Lodging *lodging, int left, int top)
{
    Lightest *lightest = &lodging->remembered[(left + 7 * top) % REMEMBERED_WINDOWS];
    if (lightest->found_at == lodging->moves && lightest->left == left && lightest->top == top) {
        return lightest;
    }
    const PackJob *job = lodging->job;
    uint32_t present[MAX_WINDOW_PALETTES + 1] = {0};
    size_t count = 0;
    for (int row = top; row < top + job->window_rows; row++) {
        for (int cell = row * job->columns + left, end = cell + job->window_columns; cell < end; cell++) {
            uint32_t home = lodging->tenancy.home_of[cell];
            if (home != NO_HOME) {
                present[count] = home;
                count += lodging->tallies[home] == 0;
                lodging->tallies[home] += lodging->weights[cell];
            }
        }
    }
    lodging->work += 2 * (uint64_t)(job->window_rows * job->window_columns);
    *lightest = (Lightest){lodging->moves, left, top, NO_HOME, UINT64_MAX};
    for (size_t i = 0; i < count; i++) {
        if (lodging->tallies[present[i]] < lightest->weight) {
            lightest->weight = lodging->tallies[present[i]];
            lightest->home = present[i];
        }
        lodging->tallies[present[i]] = 0;
    }
    return lightest;
}

static const Lightest *lightest_at_end(Lodging *lodging, const Windows *windows, bool first)
{
    int left, top;
    windows_pick(windows, first, &left, &top);
    return lodging_lightest(lodging, left, top);
}

// Turns the lightest palettes out of the full windows, until a cell can bring its own to them.
static void make_room_in_windows(Lodging *lodging, uint32_t cell, uint32_t home)
{
    const PackJob *job = lodging->job;
    Windows blocked;
    while (tenancy_obstacles(&lodging->tenancy, cell, home, &blocked) && windows_any(&blocked)) {
        Lightest victim = *lightest_at_end(lodging, &blocked, pack_random(&lodging->seed, 2));
        for (int row = victim.top; row < victim.top + job->window_rows; row++) {
            for (int other = row * job->columns + victim.left, end = other + job->window_columns; other < end;
                 other++) {
                if (lodging->tenancy.home_of[other] == victim.home) {
                    lodging_evict(lodging, (uint32_t)other);
                }
            }
        }
    }
}

void lodging_house(Lodging *lodging, uint32_t cell, uint32_t home, const ColourSet *guess)
{
    if (home != NO_HOME) {
        make_room_in_palette(lodging, home, &lodging->job->needs[cell]);
    }
    // A palette that has lost all of its cells is no more.
    home = home != NO_HOME && lodging->tenancy.homes[home].cell_count ? home : NO_HOME;
    make_room_in_windows(lodging, cell, home);
    uint32_t taken = tenancy_enter(&lodging->tenancy, cell, home);
    if (home == NO_HOME) {
        lodging->drafts[taken] = (Draft){.set = *guess};
    }
    note_move(lodging, cell, &lodging->drafts[taken], 1);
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

static void consider(Lodging *lodging, uint32_t cell, uint32_t home, Offer *best)
{
    const PackJob *job = lodging->job;
    const ColourSet *need = &job->needs[cell];
    Offer offer = {.home = home, .exists = true};
    int lacking = need->count;
    if (home != NO_HOME) {
        const Draft *draft = &lodging->drafts[home];
        uint32_t needed = set_places(&draft->set, need->colours, need->count);
        lacking -= __builtin_popcount(needed);
        int excess = draft->set.count + lacking - job->colours;
        lodging->work += 60;
        if (excess > 0 && draft->weights[lightest_colour(draft, needed)] > best->weight) {
            return;
        }
        offer.weight = weight_to_drop(draft, needed, excess);
    }
    if (offer.weight > best->weight) {
        return;
    }
    Windows blocked;
    int gaining = tenancy_obstacles(&lodging->tenancy, cell, home, &blocked);
    lodging->work += 150;
    if (windows_any(&blocked)) {
        if (offer.weight >= best->weight) {
            return;
        }
        uint64_t first = lightest_at_end(lodging, &blocked, true)->weight;
        uint64_t last =
            offer.weight + first > best->weight ? 0 : lightest_at_end(lodging, &blocked, false)->weight;
        offer.weight += first > last ? first : last;
    }
    offer.waste =
        1024 * gaining / (blocked.across * blocked.down) + 2048 * lacking / job->colours + (home == NO_HOME);
    if (offer.weight < best->weight || (offer.weight == best->weight && offer.waste < best->waste)) {
        *best = offer;
    }
}

Offer lodging_best_offer(Lodging *lodging, uint32_t cell, uint64_t most)
{
    uint32_t homes[MAX_NEIGHBOURS];
    int count = tenancy_neighbours(&lodging->tenancy, cell, homes);
    lodging->work += 400;
    Offer best = {NO_HOME, most, INT_MAX, false};
    int start = most ? (int)pack_random(&lodging->seed, (size_t)count) : 0;
    for (int i = 0; i < count && (best.weight > 0 || best.waste > 0); i++) {
        consider(lodging, cell, homes[(start + i) % count], &best);
    }
    if (lodging->tenancy.homes_in_use < lodging->palette_cap) {
        consider(lodging, cell, NO_HOME, &best);
    }
    return best;
}

bool lodging_has_room(const Lodging *lodging, uint32_t home, const ColourSet *need)
{
    const Draft *draft = &lodging->drafts[home];
    uint32_t needed = set_places(&draft->set, need->colours, need->count);
    return weight_to_drop(draft, needed,
                          draft->set.count + need->count - __builtin_popcount(needed) -
                              lodging->job->colours) == 0;
}
