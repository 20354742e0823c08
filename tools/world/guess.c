// Grows a palette a colour at a time. Each cell nearby votes for the colours that it has and the palette
// lacks, as strongly as it is likely to come from that palette: the nearer it is, the more of its neighbours
// are served, the more rare colours it shares and the fewer it lacks, the likelier.
#include "tools/world/guess.h"

#include <string.h>

// These were tuned on the pictures of tests/world/convert_puzzles.c. A stranger has several colours, and
// shares none.
enum { MAX_VOTERS = 1024, STRANGER_DOUBT = 10, FEW_MENTIONS = 10, SPOTS = 40 };
#define COMPANY_ODDS 0.25F
#define LEAST_VOTE 0.005F

typedef struct Voter {
    const ColourSet *need;
    float nearness, likeness;  // odds by its place, and the factor by which its colours change them
    int spot;                  // in `company`
    int lacking;
} Voter;

struct Guesser {
    const PackJob *job;
    Voter voters[MAX_VOTERS];
    int voter_count, mention_count;
    uint16_t mentions[ALL_COLOURS];  // how many voters have each colour
    uint8_t company[SPOTS * SPOTS];  // for each cell nearby, how many next to it the palette serves
    float votes[ALL_COLOURS];
    bool chosen[ALL_COLOURS];
};

Guesser *guesser_new(const PackJob *job)
{
    Guesser *guesser = memory_new(1, sizeof *guesser);
    guesser->job = job;
    return guesser;
}

void guesser_free(Guesser *guesser)
{
    free(guesser);
}

static void add_voter(Guesser *guesser, const ColourSet *need, int distance_squared, int spot)
{
    guesser->voters[guesser->voter_count++] =
        (Voter){need, 4.0F / (float)(2 + distance_squared), 1, spot, need->count};
    guesser->mention_count += need->count;
    for (int i = 0; i < need->count; i++) {
        guesser->mentions[need->colours[i]]++;
    }
}

static void gather_voters(Guesser *guesser, const uint32_t *homes, uint32_t cell)
{
    enum { FAR = 64 };
    const PackJob *job = guesser->job;
    int column = (int)cell % job->columns, row = (int)cell / job->columns;
    Rectangle near = job_surroundings(job, cell);
    guesser->voter_count = guesser->mention_count = 0;
    memset(guesser->company, 0, sizeof guesser->company);
    for (int y = near.y; y < near.y + near.height; y++) {
        for (int x = near.x; x < near.x + near.width && guesser->voter_count < MAX_VOTERS; x++) {
            int other = y * job->columns + x;
            if (homes[other] == NO_HOME && job->needs[other].count) {
                add_voter(guesser, &job->needs[other],
                          job->is_list ? FAR : (x - column) * (x - column) + (y - row) * (y - row),
                          job->is_list ? 0 : (y - near.y + 1) * SPOTS + x - near.x + 1);
            }
        }
    }
}

static void choose(Guesser *guesser, uint16_t colour)
{
    // How much likelier a cell of this palette is to have the colour than any other cell.
    float rarity =
        (float)guesser->mention_count / (float)(guesser->job->colours * (guesser->mentions[colour] + 1));
    rarity = rarity < 1 ? 1 : rarity > 16 ? 16 : rarity;
    guesser->chosen[colour] = true;
    for (int i = 0; i < guesser->voter_count; i++) {
        Voter *voter = &guesser->voters[i];
        if (set_find(voter->need, colour) >= 0) {
            voter->likeness *= rarity;
            voter->lacking--;
            for (int k = 0; voter->lacking == 0 && voter->spot && k < 9; k++) {
                guesser->company[voter->spot + (k / 3 - 1) * SPOTS + k % 3 - 1]++;
            }
        }
    }
}

// Dismisses the voters that are served or cannot be, and returns the colour that the others want most, or -1.
static int hold_vote(Guesser *guesser, int room)
{
    float chances[WORLD_MAX_COLOURS + 1] = {1};  // that so many colours of a cell are all among those to come
    for (int i = 0; i < room; i++) {
        chances[i + 1] = chances[i] * (float)(room - i) / (float)(guesser->job->colours - i);
    }
    int best = -1, kept = 0;
    float most = LEAST_VOTE;
    for (int i = 0; i < guesser->voter_count; i++) {
        Voter voter = guesser->voters[i];
        if (voter.lacking == 0 || voter.lacking > room) {
            continue;
        }
        guesser->voters[i] = guesser->voters[kept];
        guesser->voters[kept++] = voter;
        float by_company = COMPANY_ODDS * (float)guesser->company[voter.spot];
        float odds = (voter.nearness + by_company) * voter.likeness * chances[voter.lacking];
        float belief = odds / (1 + odds) /
                       (voter.lacking > 1 && voter.lacking == voter.need->count ? STRANGER_DOUBT : 1);
        for (int k = 0; k < voter.need->count; k++) {
            // A colour that is common gets many votes for that reason alone.
            uint16_t colour = voter.need->colours[k];
            if (!guesser->chosen[colour] &&
                (guesser->votes[colour] += belief / (float)(FEW_MENTIONS + guesser->mentions[colour])) >
                    most) {
                most = guesser->votes[colour];
                best = colour;
            }
        }
    }
    guesser->voter_count = kept;
    for (int i = 0; i < kept; i++) {
        for (int k = 0; k < guesser->voters[i].need->count; k++) {
            guesser->votes[guesser->voters[i].need->colours[k]] = 0;
        }
    }
    return best;
}

ColourSet guess_palette(Guesser *guesser, const uint32_t *homes, uint32_t cell, uint64_t *work)
{
    int limit = guesser->job->colours;
    ColourSet palette = guesser->job->needs[cell];
    if (palette.count == limit) {
        return palette;
    }
    gather_voters(guesser, homes, cell);
    int everyone = guesser->voter_count;
    *work += 2 * (uint64_t)MAX_VOTERS + (uint64_t)guesser->mention_count * (palette.count + 2U);
    for (int i = 0; i < palette.count; i++) {
        choose(guesser, palette.colours[i]);
    }
    for (int colour; palette.count < limit && (colour = hold_vote(guesser, limit - palette.count)) >= 0;) {
        *work += (uint64_t)guesser->voter_count * 20;
        set_add(&palette, (uint16_t)colour, limit);
        choose(guesser, (uint16_t)colour);
    }
    for (int i = 0; i < palette.count; i++) {
        guesser->chosen[palette.colours[i]] = false;
    }
    for (int i = 0; i < everyone; i++) {
        for (int k = 0; k < guesser->voters[i].need->count; k++) {
            guesser->mentions[guesser->voters[i].need->colours[k]] = 0;
        }
    }
    return palette;
}
