// What no region takes, scene by scene. A growing region counts at its worst case, and a pool as full.
#include <inttypes.h>
#include <string.h>

#include "tools/layout/stages.h"

typedef struct Taken {
    Stretch stretch;
    const Region *region;
} Taken;

static int compare_taken(const void *a, const void *b)
{
    int64_t first = ((const Taken *)a)->stretch.start, second = ((const Taken *)b)->stretch.start;
    return (first > second) - (first < second);
}

static void add_free(FreeSpace *space, const LayoutMemory *memory, int64_t start, int64_t end)
{
    start = round_up(start, memory->unit_bytes);
    end = end < memory->size ? end - end % memory->unit_bytes : memory->size;
    space->total += end > start ? end - start : 0;
    if (end - start > space->longest.end - space->longest.start) {
        space->longest = (Stretch){start, end};
    }
}

void layout_free_space(const Layout *layout, const LayoutMemory *memory, FreeSpace *spaces)
{
    Arena arena = {0};
    LIST_OF(Taken) taken = {0};
    for (size_t i = 0; i < memory->regions.count; i++) {
        const Region *region = memory->regions.items[i];
        for (size_t k = 0; k < region->stretches.count && !region_room(region); k++) {
            LIST_ADD(&arena, taken) = (Taken){region->stretches.items[k], region};
        }
    }
    LIST_ADD(&arena, taken) = (Taken){{INT64_MAX, INT64_MAX}, NULL};
    qsort(taken.items, taken.count, sizeof(Taken), compare_taken);
    for (size_t scene = 0; scene < layout->scene_names.count; scene++) {
        int64_t reached = 0;
        spaces[scene] = (FreeSpace){0};
        for (const Taken *next = taken.items; next < taken.items + taken.count; next++) {
            if (!next->region || scenes_have(next->region->live, scene)) {
                add_free(&spaces[scene], memory, reached, next->stretch.start);
                reached = next->stretch.end > reached ? next->stretch.end : reached;
            }
        }
    }
    arena_free(&arena);
}

static void report_memory(Layout *layout, const LayoutMemory *memory, int width, Buffer *out)
{
    FreeSpace spaces[LAYOUT_MAX_SCENES] = {0};
    layout_free_space(layout, memory, spaces);
    buffer_printf(out, "%s: %s\n  %-*s  %6s  %6s  longest free run\n", memory->name,
                  words_size(layout, memory, memory->size), width, "scene", "taken", "free");
    for (size_t i = 0; i < layout->scene_names.count; i++) {
        const char *name = layout->scene_names.items[i];
        Stretch longest = spaces[i].longest;
        buffer_printf(out, "  %s%*s  %6" PRId64 "  %6" PRId64, name, width - (int)words_width(span_of(name)),
                      "", (memory->size - spaces[i].total) / memory->unit_bytes,
                      spaces[i].total / memory->unit_bytes);
        if (spaces[i].total > 0) {
            buffer_printf(out, "  %" PRId64 " at %s", (longest.end - longest.start) / memory->unit_bytes,
                          words_position(layout, memory, longest.start));
        }
        buffer_append_u8(out, '\n');
    }
}

void layout_report(Layout *layout, Buffer *out)
{
    size_t width = strlen("scene");
    for (size_t i = 0; i < layout->scene_names.count; i++) {
        size_t length = words_width(span_of(layout->scene_names.items[i]));
        width = length > width ? length : width;
    }
    for (size_t i = 0; i < layout->memories.count; i++) {
        report_memory(layout, layout->memories.items[i], (int)width, out);
    }
}
