// Begins a search from a packing that may be partial, or may break the limit on windows.
#include <string.h>

#include "tools/world/lodging.h"

typedef struct Claim {
    uint32_t cell;
    float doubt;
} Claim;

static int compare_claims(const void *a, const void *b)
{
    const Claim *first = a, *second = b;
    return first->doubt != second->doubt ? (first->doubt > second->doubt) - (first->doubt < second->doubt)
                                         : (first->cell > second->cell) - (first->cell < second->cell);
}

// Lists the cells that have homes. Those at the edge of a home, or in a small one, are the likeliest to be
// astray, and come last.
static size_t list_claims(const PackJob *job, const Packing *start, Claim *claims)
{
    enum { SMALLNESS = 20 };
    struct {
        uint32_t size, columns, rows;
    } *sums = memory_new(start->palette_count, sizeof *sums);
    uint32_t width = (uint32_t)job->columns;
    size_t count = 0;
    for (uint32_t cell = 0; cell < job_cells(job); cell++) {
        uint32_t home = start->homes[cell];
        if (home != NO_HOME) {
            claims[count++].cell = cell;
            sums[home].size++;
            sums[home].columns += cell % width;
            sums[home].rows += cell / width;
        }
    }
    for (Claim *claim = claims; claim < claims + count; claim++) {
        uint32_t home = start->homes[claim->cell], column = claim->cell % width, row = claim->cell / width;
        float size = (float)sums[home].size;
        float x = (float)column - (float)sums[home].columns / size,
              y = (float)row - (float)sums[home].rows / size;
        claim->doubt = (x * x + y * y + SMALLNESS) / size;
    }
    free(sums);
    qsort(claims, count, sizeof *claims, compare_claims);
    return count;
}

// Gives cells the homes that they have in `start`, as far as the windows allow.
static void grant_claims(Lodging *lodging, const Packing *start)
{
    uint32_t *numbers = memory_new(start->palette_count, sizeof *numbers);
    memset(numbers, 0xFF, start->palette_count * sizeof *numbers);
    Claim *claims = memory_new(job_cells(lodging->job), sizeof *claims);
    for (size_t i = 0, count = list_claims(lodging->job, start, claims); i < count; i++) {
        uint32_t cell = claims[i].cell, home = start->homes[cell];
        if (tenancy_admits(&lodging->tenancy, cell, numbers[home])) {
            lodging_house(lodging, cell, numbers[home], &start->palettes[home]);
            numbers[home] = lodging->tenancy.home_of[cell];
        }
    }
    free(numbers);
    free(claims);
}

// Houses the cells whose colours some palette has, if it need come to few more windows for that.
static void house_cheaply(Lodging *lodging, int most_waste)
{
    for (uint32_t cell = 0; cell < job_cells(lodging->job); cell++) {
        if (lodging_is_homeless(lodging, cell)) {
            Offer offer = lodging_best_offer(lodging, cell, 0);
            if (offer.home != NO_HOME && offer.waste <= most_waste) {
                lodging_house(lodging, cell, offer.home, NULL);
            }
        }
    }
}

void lodging_take_start(Lodging *lodging, const Packing *start)
{
    enum { LITTLE_WASTE = 64 };
    grant_claims(lodging, start);
    house_cheaply(lodging, 0);
    house_cheaply(lodging, LITTLE_WASTE);
}
