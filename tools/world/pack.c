// Packs the largest sets of colours first.
#include "tools/world/pack.h"

Packing packing_from_homes(const PackJob *job, uint32_t *homes, uint32_t bound)
{
    Packing packing = {homes, memory_new(bound, sizeof(ColourSet)), bound, 0};
    for (size_t i = 0; i < job_cells(job); i++) {
        if (homes[i] != NO_HOME) {
            set_join(&packing.palettes[homes[i]], &job->needs[i], job->colours);
        }
        packing.homeless += homes[i] == NO_HOME && job->needs[i].count;
    }
    return packing;
}

Packing pack_palettes(const PackJob *job)
{
    uint32_t *homes = memory_new(job_cells(job), sizeof *homes), count = 0;
    ColourSet *palettes = memory_new(job->max_palettes + 1, sizeof *palettes);
    for (int size = job->colours; size >= 0; size--) {
        for (size_t i = 0; i < job_cells(job); i++) {
            if (job->needs[i].count == size) {
                uint32_t home = 0;
                while (home < count && !set_join(&palettes[home], &job->needs[i], job->colours)) {
                    home++;
                }
                homes[i] = size && home < job->max_palettes ? home : NO_HOME;
                count += homes[i] == count && set_join(&palettes[home], &job->needs[i], job->colours);
            }
        }
    }
    free(palettes);
    return packing_from_homes(job, homes, count);
}

void packing_free(Packing *packing)
{
    free(packing->homes);
    free(packing->palettes);
    *packing = (Packing){0};
}
