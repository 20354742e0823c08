// Begins with tiny regions, and improves them in rounds. In each, a region takes the colours that
// most of its cells have as its palette, regions with like palettes merge, and each cell joins the region
// nearby that it most likely comes from, or founds one.
#include "tools/world/regions.h"

// These were tuned on the pictures of tests/world/convert_puzzles.c. None is critical.
enum {
    EAGER_ROUNDS = 6,  // the last, in which regions that fit together are ever more apt to merge
    CALM_ROUNDS = 2,   // the last, in which chance has no say
    FAR_LOOKS = 4,     // at cells up to FAR away, which is how a region crosses a gap
    FAR = 6,
    SCOUTS = 12,   // about so many cells of a region look round for a partner
    SMALLEST = 3,  // of the regions that are believed in, in cells
    MAX_CHOICES = 9 + FAR_LOOKS,
};
#define NEIGHBOUR_ODDS 1.8  // for a region, by each cell of it after the first that is next to a cell
#define FAR_ODDS 0.2        // for one that has no such cell
#define FOUNDING_ODDS 0.03
#define MERGER_ODDS 5.0
#define LOSS_ODDS 0.01     // for a merger, by each use of a colour that it would lose
#define OPENNESS 4.0       // a region expects new colours as if it had seen so many
#define FULL_OPENNESS 0.4  // and so many once its palette is full

typedef struct Region {
    ColourSet palette;
    uint32_t uses[WORLD_MAX_COLOURS];  // how many of its cells have each colour
    uint32_t mentions;                 // the sum of its cells' numbers of colours
    uint32_t first_cell, cell_count;
    uint32_t successor;  // the region that it has merged into, or itself
    uint32_t seen_by;    // the last region to weigh a merger with it, plus 1
} Region;

typedef struct Survey {
    const PackJob *job;
    Region *regions;
    uint32_t region_count;
    uint32_t *region_of, *next_cell;  // for each cell; NO_HOME if it has no colours, or is its region's last
    float *rarity;                    // for each colour: one in so many palettes near it has it
    uint32_t *tally;                  // for each colour, and 0 between uses
    uint16_t *met;                    // the colours that have a tally
    double crowding[WORLD_MAX_COLOURS + 1];  // the odds against one palette having so many colours
    uint64_t seed;
} Survey;

static uint32_t roll(Survey *survey, uint32_t limit)
{
    return pack_random(&survey->seed, limit);
}

static void count_use(Survey *survey, uint16_t colour, uint32_t uses, int *met)
{
    survey->met[*met] = colour;
    *met += survey->tally[colour] == 0;
    survey->tally[colour] += uses;
}

// Compares how often a colour occurs with how often it could, in the blocks of a window's size that have it.
static void measure_rarity(Survey *survey)
{
    const PackJob *job = survey->job;
    float *chances = memory_new(ALL_COLOURS, sizeof *chances);
    uint32_t *uses = memory_new(ALL_COLOURS, sizeof *uses);
    for (int top = 0; top < job->rows; top += job->window_rows) {
        for (int left = 0; left < job->columns; left += job->window_columns) {
            int width = smaller(job->window_columns, job->columns - left), mentions = 0, met = 0;
            for (int i = 0; i < width * smaller(job->window_rows, job->rows - top); i++) {
                const ColourSet *need = &job->needs[(top + i / width) * job->columns + left + i % width];
                for (int k = 0; k < need->count; k++, mentions++) {
                    count_use(survey, need->colours[k], 1, &met);
                }
            }
            while (met > 0) {
                uint16_t colour = survey->met[--met];
                chances[colour] += (float)mentions / (float)job->colours;
                uses[colour] += survey->tally[colour];
                survey->tally[colour] = 0;
            }
        }
    }
    for (int colour = 0; colour < ALL_COLOURS; colour++) {
        survey->rarity[colour] =
            chances[colour] > (float)uses[colour] ? chances[colour] / (float)uses[colour] : 1;
    }
    free(chances);
    free(uses);
}

// A square is one region if one palette holds its colours. Otherwise each cell is, as a region that has two
// palettes' cells may never part.
static void begin_square(Survey *survey, int left, int top, int side)
{
    const PackJob *job = survey->job;
    int width = smaller(side, job->columns - left), area = width * smaller(side, job->rows - top);
    int corner = top * job->columns + left;
    ColourSet colours = {0};
    bool is_one = true;
    for (int i = 0; is_one && i < area; i++) {
        is_one = set_join(&colours, &job->needs[corner + i / width * job->columns + i % width], job->colours);
    }
    for (int i = 0; i < area; i++) {
        int cell = corner + i / width * job->columns + i % width;
        survey->region_of[cell] = job->needs[cell].count ? (uint32_t)(is_one ? corner : cell) : NO_HOME;
    }
}

// ---- Palettes

// Gives a region the colours with the highest tallies, and clears those.
static void take_commonest(Survey *survey, Region *region, int met)
{
    uint16_t *colours = survey->met;
    region->palette = (ColourSet){0};
    for (int i = 0; i < met && i < survey->job->colours; i++) {
        for (int k = i + 1; met > survey->job->colours && k < met; k++) {
            if (survey->tally[colours[k]] > survey->tally[colours[i]]) {
                uint16_t commoner = colours[k];
                colours[k] = colours[i];
                colours[i] = commoner;
            }
        }
        set_add(&region->palette, colours[i], WORLD_MAX_COLOURS);
    }
    for (int i = 0; i < region->palette.count; i++) {
        region->uses[i] = survey->tally[region->palette.colours[i]];
    }
    for (int i = 0; i < met; i++) {
        survey->tally[colours[i]] = 0;
    }
}

// Numbers the regions that have cells afresh, and works out their palettes.
static void describe_regions(Survey *survey)
{
    const PackJob *job = survey->job;
    uint32_t *numbers = memory_new(survey->region_count, sizeof *numbers);  // plus 1
    survey->region_count = 0;
    for (uint32_t cell = 0; cell < job_cells(job); cell++) {
        if (survey->region_of[cell] == NO_HOME) {
            continue;
        }
        uint32_t *number = &numbers[survey->region_of[cell]];
        if (*number == 0) {
            survey->regions[survey->region_count] =
                (Region){.first_cell = NO_HOME, .successor = survey->region_count};
            *number = ++survey->region_count;
        }
        Region *region = &survey->regions[survey->region_of[cell] = *number - 1];
        survey->next_cell[cell] = region->first_cell;
        region->first_cell = cell;
        region->cell_count++;
        region->mentions += job->needs[cell].count;
    }
    free(numbers);
    for (Region *region = survey->regions; region < survey->regions + survey->region_count; region++) {
        int met = 0;
        for (uint32_t cell = region->first_cell; cell != NO_HOME; cell = survey->next_cell[cell]) {
            for (int i = 0; i < job->needs[cell].count; i++) {
                count_use(survey, job->needs[cell].colours[i], 1, &met);
            }
        }
        take_commonest(survey, region, met);
    }
}

// ---- What is near a cell

typedef struct Choices {
    uint32_t regions[MAX_CHOICES];
    double odds[MAX_CHOICES];
    int count;
} Choices;

static void add_choice(const Survey *survey, Choices *choices, int column, int row, bool is_next)
{
    const PackJob *job = survey->job;
    if (column < 0 || column >= job->columns || row < 0 || row >= job->rows) {
        return;
    }
    uint32_t region = survey->region_of[row * job->columns + column];
    int i = 0;
    while (i < choices->count && choices->regions[i] != region) {
        i++;
    }
    if (i < choices->count) {
        choices->odds[i] *= is_next ? NEIGHBOUR_ODDS : 1;
    } else if (region != NO_HOME) {
        choices->regions[choices->count] = region;
        choices->odds[choices->count++] = is_next ? 1 : FAR_ODDS;
    }
}

// The regions of the cells next to one, and of a few that are further off.
static void list_choices(Survey *survey, uint32_t cell, Choices *choices)
{
    int column = (int)cell % survey->job->columns, row = (int)cell / survey->job->columns;
    choices->count = 0;
    for (int i = 0; i < 9; i++) {
        if (i != 4) {
            add_choice(survey, choices, column + i % 3 - 1, row + i / 3 - 1, true);
        }
    }
    add_choice(survey, choices, column, row, false);
    for (int i = 0; i < FAR_LOOKS; i++) {
        add_choice(survey, choices, column + (int)roll(survey, 2 * FAR + 1) - FAR,
                   row + (int)roll(survey, 2 * FAR + 1) - FAR, false);
    }
}

// ---- Merging

// The odds that two regions have one palette. Sharing a rare colour speaks for it, and each use of a colour
// that would not fit speaks against.
static double merger_odds(const Survey *survey, const Region *a, const Region *b, double eagerness)
{
    uint32_t uses[2 * WORLD_MAX_COLOURS] = {0};
    int count = 0, limit = survey->job->colours;
    double odds = survey->crowding[a->palette.count] * survey->crowding[b->palette.count];
    for (int i = 0, k = 0; i < a->palette.count || k < b->palette.count; count++) {
        int first = i < a->palette.count ? a->palette.colours[i] : ALL_COLOURS;
        int second = k < b->palette.count ? b->palette.colours[k] : ALL_COLOURS;
        odds *= first == second ? survey->rarity[first] : 1;
        uses[count] = first <= second ? a->uses[i++] : 0;
        uses[count] += second <= first ? b->uses[k++] : 0;
    }
    odds *= (count <= limit ? eagerness : MERGER_ODDS) / survey->crowding[smaller(count, limit)];
    while (count > limit && odds > 1) {
        int least = 0;
        for (int i = 1; i < count; i++) {
            least = uses[i] < uses[least] ? i : least;
        }
        for (uint32_t lost = uses[least]; lost > 0 && odds > 1; lost--) {
            odds *= LOSS_ODDS;
        }
        uses[least] = uses[--count];
    }
    return odds;
}

typedef struct Merger {
    uint32_t region, partner;
    double odds;
} Merger;

static int compare_mergers(const void *a, const void *b)
{
    const Merger *first = a, *second = b;
    return first->odds != second->odds ? (first->odds < second->odds) - (first->odds > second->odds)
                                       : (first->region > second->region) - (first->region < second->region);
}

static Merger best_merger(Survey *survey, uint32_t number, double eagerness)
{
    Region *region = &survey->regions[number];
    Merger best = {number, number, 1};
    region->seen_by = number + 1;
    for (uint32_t cell = region->first_cell; cell != NO_HOME; cell = survey->next_cell[cell]) {
        if (roll(survey, region->cell_count) >= SCOUTS) {
            continue;
        }
        Choices choices;
        list_choices(survey, cell, &choices);
        for (int i = 0; i < choices.count; i++) {
            Region *other = &survey->regions[choices.regions[i]];
            if (other->seen_by != number + 1) {
                other->seen_by = number + 1;
                double odds = merger_odds(survey, region, other, eagerness);
                best = odds > best.odds ? (Merger){number, choices.regions[i], odds} : best;
            }
        }
    }
    return best;
}

static uint32_t last_successor(Survey *survey, uint32_t number)
{
    Region *regions = survey->regions;
    while (regions[number].successor != number) {
        number = regions[number].successor = regions[regions[number].successor].successor;
    }
    return number;
}

static void absorb(Survey *survey, Region *region, Region *other)
{
    int met = 0;
    for (int i = 0; i < region->palette.count; i++) {
        count_use(survey, region->palette.colours[i], region->uses[i], &met);
    }
    for (int i = 0; i < other->palette.count; i++) {
        count_use(survey, other->palette.colours[i], other->uses[i], &met);
    }
    take_commonest(survey, region, met);
    region->mentions += other->mentions;
    other->successor = region->successor;
}

// The likeliest mergers go first, and may rule out later ones.
static void merge_regions(Survey *survey, double eagerness)
{
    Merger *mergers = memory_new(survey->region_count, sizeof *mergers);
    size_t count = 0;
    for (uint32_t i = 0; i < survey->region_count; i++) {
        mergers[count] = best_merger(survey, i, eagerness);
        count += mergers[count].partner != i;
    }
    qsort(mergers, count, sizeof *mergers, compare_mergers);
    for (size_t i = 0; i < count; i++) {
        Region *region = &survey->regions[last_successor(survey, mergers[i].region)];
        Region *partner = &survey->regions[last_successor(survey, mergers[i].partner)];
        if (region != partner && merger_odds(survey, region, partner, eagerness) > 1) {
            absorb(survey, region, partner);
        }
    }
    free(mergers);
    for (size_t cell = 0; cell < job_cells(survey->job); cell++) {
        if (survey->region_of[cell] != NO_HOME) {
            survey->region_of[cell] = last_successor(survey, survey->region_of[cell]);
        }
    }
}

// ---- Moving cells

// How much likelier some colours are in a region than in one of which nothing is known. A cell is no
// evidence for itself.
static double likeness(const Survey *survey, const Region *region, const ColourSet *need, bool is_own)
{
    double odds = 1, share = 1 / (region->mentions - (is_own ? need->count : 0) + OPENNESS);
    double unseen = region->palette.count == survey->job->colours ? FULL_OPENNESS : OPENNESS;
    for (int i = 0; i < need->count; i++) {
        int place = set_find(&region->palette, need->colours[i]);
        double worth = survey->job->colours * (double)survey->rarity[need->colours[i]];
        odds *= share * (place < 0 ? unseen : (region->uses[place] - is_own) * worth + OPENNESS);
    }
    return odds;
}

static uint32_t found_region(Survey *survey, const ColourSet *need)
{
    Region *region = &survey->regions[survey->region_count];
    *region = (Region){.palette = *need, .mentions = need->count};
    for (int i = 0; i < need->count; i++) {
        region->uses[i] = 1;
    }
    return survey->region_count++;
}

// Chance lets a region get out of a poor shape.
static void move_cell(Survey *survey, uint32_t cell, bool by_chance)
{
    const ColourSet *need = &survey->job->needs[cell];
    Choices choices;
    list_choices(survey, cell, &choices);
    uint32_t chosen = NO_HOME;
    double total = FOUNDING_ODDS, most = FOUNDING_ODDS;
    for (int i = 0; i < choices.count; i++) {
        uint32_t region = choices.regions[i];
        double odds = choices.odds[i] *
                      likeness(survey, &survey->regions[region], need, region == survey->region_of[cell]);
        total += odds;
        if (by_chance ? roll(survey, 1 << 16) * total < odds * (1 << 16) : odds > most) {
            chosen = region;
            most = odds;
        }
    }
    survey->region_of[cell] = chosen == NO_HOME ? found_region(survey, need) : chosen;
}

// ---- The result

// A cell has its region's colours and three of its cells round it, and no other region next to it would
// serve.
static bool is_certain(Survey *survey, uint32_t cell)
{
    const ColourSet *need = &survey->job->needs[cell];
    Choices choices;
    list_choices(survey, cell, &choices);
    bool certain = true;
    for (int i = 0; certain && i < choices.count; i++) {
        const Region *region = &survey->regions[choices.regions[i]];
        bool serves = set_lacks(&region->palette, need) == 0;
        if (choices.regions[i] == survey->region_of[cell]) {
            certain = serves && region->cell_count >= SMALLEST && choices.odds[i] > NEIGHBOUR_ODDS;
        } else {
            certain = !serves || choices.odds[i] < 1;
        }
    }
    return certain;
}

static Packing list_certain_cells(Survey *survey)
{
    Packing packing = {.homes = memory_new(job_cells(survey->job), sizeof(uint32_t)),
                       .palettes = memory_new(survey->region_count, sizeof(ColourSet)),
                       .palette_count = survey->region_count};
    for (uint32_t i = 0; i < survey->region_count; i++) {
        packing.palettes[i] = survey->regions[i].palette;
    }
    for (uint32_t cell = 0; cell < job_cells(survey->job); cell++) {
        uint32_t region = survey->region_of[cell];
        packing.homes[cell] = region != NO_HOME && is_certain(survey, cell) ? region : NO_HOME;
    }
    return packing;
}

Packing find_regions(const PackJob *job, int side, int rounds)
{
    Arena memory = {0};
    size_t cells = job_cells(job);
    Survey survey = {
        .job = job,
        .regions = memory_new(2 * cells, sizeof(Region)),  // each cell may leave one and found another
        .region_count = (uint32_t)cells,
        .region_of = arena_new(&memory, cells, sizeof(uint32_t)),
        .next_cell = arena_new(&memory, cells, sizeof(uint32_t)),
        .rarity = arena_new(&memory, ALL_COLOURS, sizeof(float)),
        .tally = arena_new(&memory, ALL_COLOURS, sizeof(uint32_t)),
        .met = arena_new(&memory, ALL_COLOURS + 1, sizeof(uint16_t)),
        .crowding = {1},
    };
    for (int i = 0; i < job->colours; i++) {
        survey.crowding[i + 1] = survey.crowding[i] * job->colours / (job->colours - i);
    }
    measure_rarity(&survey);
    for (int top = 0; top < job->rows; top += side) {
        for (int left = 0; left < job->columns; left += side) {
            begin_square(&survey, left, top, side);
        }
    }
    double eagerness = MERGER_ODDS;
    for (int left = rounds; left > 0; left--) {
        describe_regions(&survey);
        merge_regions(&survey, eagerness);
        eagerness *= left <= EAGER_ROUNDS ? 2 : 1;
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (job->needs[cell].count) {
                move_cell(&survey, cell, left > CALM_ROUNDS);
            }
        }
    }
    describe_regions(&survey);
    Packing packing = list_certain_cells(&survey);
    free(survey.regions);
    arena_free(&memory);
    return packing;
}
