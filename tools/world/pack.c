// Tries the ways of packing in turn, from the one whose result is best to have. See docs/world-maps.md.
#include "tools/world/pack.h"

#include <string.h>

#include "tools/world/catalogue.h"
#include "tools/world/search.h"

#define MILLISECOND UINT64_C(1000000)  // of work, roughly

// ---- Packings

typedef struct Ranked {
    uint32_t home, rank;
} Ranked;

static int compare_ranks(const void *a, const void *b)
{
    const Ranked *first = a, *second = b;
    return first->rank != second->rank ? (first->rank < second->rank) - (first->rank > second->rank)
                                       : (first->home > second->home) - (first->home < second->home);
}

// A bit for each of a set's colours, by a hash. It rules most pairs out at once.
static uint64_t signature_of(const ColourSet *set)
{
    uint64_t signature = 0;
    for (int i = 0; i < set->count; i++) {
        signature |= UINT64_C(1) << (set->colours[i] * 40503U >> 10 & 63);
    }
    return signature;
}

// Folds each palette into one that has all of its colours or, to `squeeze`, that has room for them. That
// never adds to a window's count. Empty palettes go.
static void merge_palettes(const PackJob *job, Packing *packing, bool squeeze)
{
    uint32_t count = packing->palette_count, kept = 0;
    Ranked *order = memory_new(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (Ranked){i, packing->palettes[i].count};
    }
    qsort(order, count, sizeof *order, compare_ranks);
    ColourSet *palettes = memory_new(count, sizeof *palettes);
    uint64_t *signatures = memory_new(count, sizeof *signatures);
    uint32_t *numbers = memory_new(count, sizeof *numbers);
    for (uint32_t i = 0; i < count && order[i].rank > 0; i++) {
        const ColourSet *set = &packing->palettes[order[i].home];
        uint64_t signature = signature_of(set);
        uint32_t best = kept;
        for (uint32_t k = 0, fewest = set->count + 1U; k < kept && fewest > 0; k++) {
            int room = squeeze ? job->colours - palettes[k].count : 0;
            uint64_t strange = signature & ~signatures[k];
            int lacking = strange && !room ? 1 : set_lacks(&palettes[k], set);
            if (lacking <= room && (uint32_t)lacking < fewest) {
                fewest = (uint32_t)lacking;
                best = k;
            }
        }
        kept += best == kept;
        set_join(&palettes[best], set, job->colours);
        signatures[best] |= signature;
        numbers[order[i].home] = best;
    }
    for (size_t i = 0; i < job_cells(job); i++) {
        packing->homes[i] = packing->homes[i] == NO_HOME ? NO_HOME : numbers[packing->homes[i]];
    }
    free(packing->palettes);
    packing->palettes = palettes;
    packing->palette_count = kept;
    free(order);
    free(signatures);
    free(numbers);
}

Packing packing_from_homes(const PackJob *job, uint32_t *homes, uint32_t bound)
{
    Packing packing = {homes, memory_new(bound, sizeof(ColourSet)), bound, 0, 0};
    for (size_t i = 0; i < job_cells(job); i++) {
        if (homes[i] != NO_HOME) {
            set_join(&packing.palettes[homes[i]], &job->needs[i], job->colours);
        }
        packing.homeless += homes[i] == NO_HOME && job->needs[i].count;
    }
    merge_palettes(job, &packing, false);
    if (packing.palette_count > job->max_palettes) {
        merge_palettes(job, &packing, true);
    }
    return packing;
}

void packing_free(Packing *packing)
{
    free(packing->homes);
    free(packing->palettes);
    *packing = (Packing){0};
}

// ---- Cells that share their palettes wherever they are

static int count_colours(const ColourSet *sets, size_t count)
{
    bool *is_met = memory_new(ALL_COLOURS, sizeof *is_met);
    int colours = 0;
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < sets[i].count; k++) {
            colours += !is_met[sets[i].colours[k]];
            is_met[sets[i].colours[k]] = true;
        }
    }
    free(is_met);
    return colours;
}

// Lists the different needs of a part of the grid. `numbers` gets each cell's, in rows.
static Catalogue list_needs(const PackJob *job, Rectangle part, uint32_t *numbers)
{
    Catalogue needs = catalogue_new(sizeof(ColourSet), (size_t)part.width * (size_t)part.height);
    for (int i = 0; i < part.width * part.height; i++) {
        numbers[i] = catalogue_number(
            &needs, &job->needs[(part.y + i / part.width) * job->columns + part.x + i % part.width]);
    }
    return needs;
}

// Colours outnumber the palettes' places, or some cells cannot share a palette with one another.
static int least_palettes(const Catalogue *needs, int colours, int enough)
{
    const ColourSet *sets = needs->records, **apart = memory_new((size_t)enough, sizeof(ColourSet *));
    int count = 0;
    for (int size = colours; size > 0; size--) {
        for (size_t i = 0; i < needs->count && count < enough; i++) {
            int k = 0;
            while (sets[i].count == size && k < count &&
                   apart[k]->count + set_lacks(apart[k], &sets[i]) > colours) {
                k++;
            }
            if (sets[i].count == size && k == count) {
                apart[count++] = &sets[i];
            }
        }
    }
    free(apart);
    int by_colours = (count_colours(sets, needs->count) + colours - 1) / colours;
    return count > by_colours ? count : by_colours;
}

int pack_lower_bound(const PackJob *job, Rectangle part)
{
    int area = part.width * part.height;
    uint32_t *numbers = memory_new((size_t)area, sizeof *numbers);
    Catalogue needs = list_needs(job, part, numbers);
    int least = least_palettes(&needs, job->colours, area);
    catalogue_free(&needs);
    free(numbers);
    return least;
}

// A long list is judged by a sample, which is far quicker to search, and then begins from the sample's
// palettes.
static Packing pack_list(const PackJob *list, Effort effort)
{
    enum { SAMPLE = 2000 };
    size_t step = job_cells(list) / SAMPLE;
    if (step < 2) {
        return search_packing(list, NULL, effort);
    }
    ColourSet *needs = memory_new(SAMPLE, sizeof *needs);
    for (size_t i = 0; i < SAMPLE; i++) {
        needs[i] = list->needs[i * step];
    }
    PackJob sample = *list;
    sample.columns = sample.window_columns = SAMPLE;
    sample.needs = needs;
    Packing packing = search_packing(&sample, NULL, effort);
    free(needs);
    if (packing.homeless > 0) {
        return packing;
    }
    Packing start = packing;
    start.homes = memory_new(job_cells(list), sizeof(uint32_t));
    for (size_t i = 0; i < job_cells(list); i++) {
        start.homes[i] = i % step == 0 && i / step < SAMPLE ? packing.homes[i / step] : NO_HOME;
    }
    free(packing.homes);
    packing = search_packing(list, &start, (Effort){effort.patience, 2 * effort.usual});
    packing_free(&start);
    return packing;
}

// Packs a part of the grid into so many palettes, numbered from `first`. Cells of the same colours count as
// one.
static bool pack_together(const PackJob *job, Rectangle part, int palettes, uint32_t first, uint32_t *homes,
                          Effort effort)
{
    uint32_t *numbers = memory_new((size_t)part.width * (size_t)part.height, sizeof *numbers);
    Catalogue needs = list_needs(job, part, numbers);
    bool ok = least_palettes(&needs, job->colours, palettes + 1) <= palettes;
    if (ok) {
        PackJob list = {(int)needs.count, 1,        (int)needs.count,   1,
                        job->colours,     palettes, (uint32_t)palettes, needs.records,
                        .is_list = true};
        Packing packing = pack_list(&list, effort);
        ok = packing.homeless == 0;
        for (int i = 0; ok && i < part.width * part.height; i++) {
            uint32_t home = packing.homes[numbers[i]];
            homes[(part.y + i / part.width) * job->columns + part.x + i % part.width] =
                home == NO_HOME ? NO_HOME : first + home;
        }
        packing_free(&packing);
    }
    catalogue_free(&needs);
    free(numbers);
    return ok;
}

// Cuts the grid into blocks, and packs each by itself into so many palettes.
static bool pack_blocks(const PackJob *job, int width, int height, int palettes, Effort effort,
                        Packing *packing)
{
    uint32_t *homes = memory_new(job_cells(job), sizeof *homes), count = 0;
    bool ok = palettes > 0;
    for (int y = 0; ok && y < job->rows; y += height) {
        for (int x = 0; ok && x < job->columns; x += width, count += (uint32_t)palettes) {
            Rectangle block = {x, y, x + width < job->columns ? width : job->columns - x,
                               y + height < job->rows ? height : job->rows - y};
            ok = pack_together(job, block, palettes, count, homes, effort);
        }
    }
    if (ok) {
        packing_free(packing);
        *packing = packing_from_homes(job, homes, count);
    } else {
        free(homes);
    }
    return ok;
}

bool pack_in_blocks(const PackJob *job, Packing *packing)
{
    return pack_blocks(job, job->window_columns, job->window_rows, job->palettes / 4,
                       (Effort){10 * MILLISECOND, 20 * MILLISECOND}, packing);
}

// ---- The order of attempts

// Looks for a window that no packing can serve, among some that cover the grid.
static bool is_hopeless(const PackJob *job)
{
    int across = job->columns - job->window_columns, down = job->rows - job->window_rows;
    uint32_t *numbers = memory_new((size_t)job->window_columns * (size_t)job->window_rows, sizeof *numbers);
    bool hopeless = false;
    for (int y = 0; !hopeless && y < down + job->window_rows; y += job->window_rows) {
        for (int x = 0; !hopeless && x < across + job->window_columns; x += job->window_columns) {
            Rectangle window = {x < across ? x : across, y < down ? y : down, job->window_columns,
                                job->window_rows};
            Catalogue needs = list_needs(job, window, numbers);
            hopeless = least_palettes(&needs, job->colours, job->palettes + 1) > job->palettes;
            catalogue_free(&needs);
        }
    }
    free(numbers);
    return hopeless;
}

// Does away with the least used palettes, and looks for other homes for their cells.
static void cut_palettes(const PackJob *job, Packing *packing, Effort effort)
{
    Ranked *order = memory_new(packing->palette_count, sizeof *order);
    for (size_t i = 0; i < job_cells(job); i++) {
        if (packing->homes[i] != NO_HOME) {
            order[packing->homes[i]] = (Ranked){packing->homes[i], order[packing->homes[i]].rank + 1};
        }
    }
    qsort(order, packing->palette_count, sizeof *order, compare_ranks);
    bool *stays = memory_new(packing->palette_count, sizeof *stays);
    for (uint32_t i = 0; i < job->max_palettes; i++) {
        stays[order[i].home] = true;
    }
    Packing start = *packing;
    start.homes = memory_new(job_cells(job), sizeof(uint32_t));
    for (size_t i = 0; i < job_cells(job); i++) {
        start.homes[i] =
            packing->homes[i] != NO_HOME && stays[packing->homes[i]] ? packing->homes[i] : NO_HOME;
    }
    Packing fewer = search_packing(job, &start, effort);
    fewer.palettes_wanted = fewer.homeless > packing->homeless ? packing->palette_count : 0;
    packing_free(packing);
    *packing = fewer;
    free(start.homes);
    free(stays);
    free(order);
}

Packing pack_palettes(const PackJob *job)
{
    Packing packing = {0};
    int all = job->max_palettes < (uint32_t)job->palettes ? (int)job->max_palettes : job->palettes;
    if (pack_blocks(job, job->columns, job->rows, all, (Effort){40 * MILLISECOND, 80 * MILLISECOND},
                    &packing)) {
        return packing;
    }
    bool hopeless = is_hopeless(job);
    uint64_t scale = (job_cells(job) + UINT16_MAX) >> 16;
    Effort full = {250 * MILLISECOND, scale * 400 * MILLISECOND},
           brief = {50 * MILLISECOND, scale * 150 * MILLISECOND};
    packing = search_map(job, hopeless ? brief : full);
    if (packing.homeless > 0 && !hopeless) {
        pack_in_blocks(job, &packing);
    }
    if (packing.palette_count > job->max_palettes) {
        cut_palettes(job, &packing, brief);
    }
    return packing;
}
