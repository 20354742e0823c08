// Finds what is wrong with a layout whose regions all have their places.
#include <inttypes.h>

#include "tools/layout/stages.h"

#define FEWER_SHEETS "give each sheet only the \"scenes\" that show it, or move some to a pool"

static Place place_of(const Layout *layout, const Region *region)
{
    return layout_place_of(layout, region->span);
}

static const char *where(Layout *layout, const Region *region)
{
    const char *stretch = words_stretch(layout, region->memory, region_stretch(region));
    return region_is_rectangle(region)
               ? words_format(layout, "%d x %d within %s", region->columns, region->rows, stretch)
               : stretch;
}

static const char *size_in(Layout *layout, const Region *region, int64_t bytes)
{
    return words_size(layout, region->memory, bytes);
}

// The growing region whose worst case decides where this one ends.
static const Region *grower_of(const Region *region)
{
    return region->size.grower ? region->size.grower : region->start.grower;
}

static void note_basis(Layout *layout, Basis *basis, int *room)
{
    if (basis->last_visit == layout->diag->errors) {
        return;
    }
    basis->last_visit = layout->diag->errors;
    const Region *region = basis->region;
    if (basis->file && (*room)-- > 0) {
        diag_note(layout->diag, place_file(basis->file), "%s",
                  region ? words_format(layout, "this file makes \"%s\" take %s", region->path,
                                        words_taken(layout, region))
                         : "a sum takes a number from this file");
    }
    for (size_t i = 0; i < basis->others.count; i++) {
        note_basis(layout, basis->others.items[i], room);
    }
}

// Adds to the last error the files whose sizes decide where a region lies. The nearest come first.
static void note_files(Layout *layout, const Region *region)
{
    enum { MOST_FILES = 16 };
    Region *own = layout->regions.items[region->index];
    int room = MOST_FILES;
    note_basis(layout, &own->size_basis, &room);
    note_basis(layout, &own->start_basis, &room);
}

// The remedy for a region that ends so many bytes too late, which may be the fault of a growing one.
static void advise_shrinking(Layout *layout, const Region *region, const Region *grower, int64_t excess,
                             const char *otherwise)
{
    if (grower && grower->max.value && grower->size.value > excess) {
        if (grower != region) {
            diag_note(layout->diag, layout_place_of(layout, grower->max.key),
                      "\"%s\" is pushed there when \"%s\" grows to its worst case of %s", region->path,
                      grower->path, size_in(layout, grower, grower->size.value));
        }
        diag_help(layout->diag, "cap \"%s\" at %s, or %s", grower->path,
                  size_in(layout, grower, grower->size.value - excess), otherwise);
    } else if (excess < region->size.value && !region_is_rectangle(region)) {
        diag_help(layout->diag, "shrink \"%s\" by %s, or %s", region->path, size_in(layout, region, excess),
                  otherwise);
    } else {
        diag_help(layout->diag, "%s", otherwise);
    }
}

// ---- One region

static void check_alignment(Layout *layout, const Region *region)
{
    const LayoutMemory *memory = region->memory;
    int64_t start = region->start.value, step = region->alignment;
    if (start % step != 0) {
        diag_error(layout->diag, place_of(layout, region),
                   "\"%s\" is at %s, and must begin at a multiple of %s", region->path, where(layout, region),
                   size_in(layout, region, step));
        note_files(layout, region);
        diag_help(layout->diag, "move it down by %s or up by %s, or change its \"align\"",
                  size_in(layout, region, start % step), size_in(layout, region, step - start % step));
    } else if (region_is_rectangle(region) &&
               start / memory->unit_bytes % memory->row + region->columns > memory->row) {
        diag_error(layout->diag, place_of(layout, region),
                   "\"%s\" is %d wide and begins in column %d, so it passes the end of a row of %d",
                   region->path, region->columns, (int)(start / memory->unit_bytes % memory->row),
                   memory->row);
        note_files(layout, region);
        diag_help(layout->diag, "begin it by column %d, or place it \"after\" another",
                  memory->row - region->columns);
    }
    if (region->size.value % region->segment_size != 0) {
        diag_error(layout->diag, place_of(layout, region),
                   "the pool \"%s\" has %s, which is not whole segments of %s", region->path,
                   size_in(layout, region, region->size.value),
                   size_in(layout, region, region->segment_size));
        diag_help(layout->diag, "give it %s",
                  size_in(layout, region, round_up(region->size.value, region->segment_size)));
    }
}

// A part that sticks out pushes out all that follow it, so only the first is reported, with the whole excess.
static void check_held(Layout *layout, const Region *holder, const Regions *held)
{
    Stretch room = region_stretch(holder);
    const Region *first = NULL, *furthest = NULL;
    for (size_t i = 0; i < held->count; i++) {
        const Region *region = held->items[i];
        if (region->start.value < room.start || region_stretch(region).end > room.end) {
            first = first ? first : region;
            furthest =
                furthest && region_stretch(furthest).end >= region_stretch(region).end ? furthest : region;
        }
    }
    if (!first) {
        return;
    }
    diag_error(layout->diag, place_of(layout, first), "\"%s\" does not fit in \"%s\" %s: it takes %s",
               first->path, holder->path, words_scenes(layout, first->live), where(layout, first));
    diag_note(layout->diag, place_of(layout, holder), "\"%s\" has %s: %s", holder->path,
              size_in(layout, holder, holder->size.value), where(layout, holder));
    note_files(layout, furthest);
    note_files(layout, holder);
    int64_t excess = region_stretch(furthest).end - room.end;
    if (first->start.value < room.start) {
        diag_help(layout->diag, "\"at\" counts from the memory's start; \"offset\" counts from the region's");
    } else {
        diag_help(layout->diag, "give \"%s\" %s, or shrink what it holds by %s", holder->path,
                  size_in(layout, holder, holder->size.value + excess), size_in(layout, holder, excess));
    }
}

static void check_end(Layout *layout, const Region *region)
{
    const LayoutMemory *memory = region->memory;
    int64_t excess = region_stretch(region).end - memory->size;
    if (!region->holder && excess > 0) {
        diag_error(layout->diag, place_of(layout, region),
                   "\"%s\" runs %s past the end of \"%s\" %s: it takes %s", region->path,
                   size_in(layout, region, excess), memory->name, words_scenes(layout, region->live),
                   where(layout, region));
        note_files(layout, region);
        advise_shrinking(layout, region, grower_of(region), excess,
                         words_format(layout, "move it down: the last %s is %s", memory->unit,
                                      words_position(layout, memory, memory->size - 1)));
    }
}

static void check_asset(Layout *layout, const Region *region)
{
    const LayoutAsset *asset = region->asset;
    const LayoutMemory *memory = region->memory;
    const char *need = NULL, *room = size_in(layout, region, region->size.value);
    if (memory->row && asset->frames) {
        int64_t column = region->start.value / memory->unit_bytes % memory->row;
        int64_t skipped = column + asset->columns > memory->row ? memory->row - column : 0;
        int64_t reach = (skipped + (asset->rows - 1) * memory->row + asset->columns) * memory->unit_bytes;
        if (region->columns ? asset->columns > region->columns || asset->rows > region->rows
                            : reach > region->size.value) {
            need = words_format(layout, "%d x %d %s", asset->columns, asset->rows, memory->units);
        }
    } else if (asset->bytes > (region_is_rectangle(region) && region->columns < memory->row
                                   ? region->columns * memory->unit_bytes  // tiles are loaded as one run
                                   : region->size.value)) {
        need = size_in(layout, region, asset->bytes);
    }
    if (need) {
        room = region->columns ? words_format(layout, "%d x %d", region->columns, region->rows) : room;
        diag_error(layout->diag, layout_place_of(layout, region->written_asset.text),
                   "%s has outgrown \"%s\": it needs %s, and the region has %s, at %s", asset->path,
                   region->path, need, room, where(layout, region));
        diag_help(layout->diag,
                  "make %s smaller, or give the region more; with no size, it takes the asset's",
                  asset->name);
    }
}

static void check_worst_case(Layout *layout, const Region *region)
{
    Figure now = amount_value(layout, region->written_size, region_context(region));
    if (now.value > region->size.value) {
        diag_error(layout->diag, layout_place_of(layout, region->written_size.key),
                   "\"%s\" has %s already, which is more than its worst case of %s", region->path,
                   size_in(layout, region, now.value), size_in(layout, region, region->size.value));
        diag_help(layout->diag, "raise its \"max\"");
    }
}

static void note_sprites(Layout *layout, const Region *region, size_t scene)
{
    const Regions *sprites = region->is_pool ? &region->objects : &region->sheets;
    for (size_t i = 0, noted = 0; i < sprites->count && noted < LAYOUT_MAX_LOADED_SHEETS; i++) {
        const Region *sprite = sprites->items[i];
        if (scenes_have(sprite->live, scene)) {
            diag_note(layout->diag, place_file(sprite->asset ? sprite->asset->path : layout->source.path),
                      "\"%s\" takes %s", sprite->path, words_taken(layout, sprite));
            noted++;
        }
    }
    if (region->written_size.value || region->max.value || region->until.value) {
        note_files(layout, region);
    }
}

static void check_sprites(Layout *layout, const Region *region)
{
    int64_t most = region->most_sheets;
    Scenes too_large = {0}, too_many = {0};
    Packing worst = {0};
    size_t worst_scene = 0;
    for (size_t i = 0; i < layout->scene_names.count; i++) {
        Packing packing = region_pack(region, i, region->start.value, NULL);
        if (packing.size > region->size.value) {
            scenes_add(&too_large, i);
        }
        if (region->has_sheets && (int64_t)packing.count > most) {
            scenes_add(&too_many, i);
        }
        worst_scene = packing.size > worst.size ? i : worst_scene;
        worst.size = packing.size > worst.size ? packing.size : worst.size;
        worst.count = packing.count > worst.count ? packing.count : worst.count;
    }
    if (scenes_count(too_large) > 0) {
        diag_error(layout->diag, place_of(layout, region),
                   "the %s of \"%s\" do not fit %s: they need %s, and it has %s, at %s",
                   region->is_pool ? "objects" : "sheets", region->path, words_scenes(layout, too_large),
                   size_in(layout, region, worst.size), size_in(layout, region, region->size.value),
                   where(layout, region));
        note_sprites(layout, region, worst_scene);
        diag_help(layout->diag, "give it more, or keep some out of \"%s\"%s",
                  layout->scene_names.items[worst_scene],
                  region->memory->row ? "; rectangles pack best with the tallest first" : "");
    }
    if (scenes_count(too_many) > 0) {
        diag_error(layout->diag, place_of(layout, region),
                   "\"%s\" has up to %zu sheets %s, and may have %" PRId64, region->path, worst.count,
                   words_scenes(layout, too_many), most);
        diag_help(layout->diag, FEWER_SHEETS);
    }
}

// The overlay that takes the place of some part of a region in one of these scenes, if any.
static const Region *overlay_within(const Region *region, Scenes scenes)
{
    if (scenes_count(scenes_in_both(region->overlaid, scenes)) == 0) {
        return NULL;
    }
    const Region *found = NULL;
    for (size_t i = 0; i < region->overlays.count && !found; i++) {
        const Region *overlay = region->overlays.items[i];
        found = scenes_count(scenes_in_both(overlay->live, scenes)) ? overlay : NULL;
    }
    for (size_t i = 0; i < region->parts.count && !found; i++) {
        found = overlay_within(region->parts.items[i], scenes);
    }
    return found;
}

static void check_borrowing(Layout *layout, const Region *region, Written name)
{
    const Region *lender =
        layout_find_region(layout, region_context(region), json_span(name.value), name.text);
    if (!lender) {
        return;
    }
    Scenes missing = scenes_without(region->live, lender->live);
    const Region *overlay = overlay_within(lender, region->live);
    if (overlay && scenes_count(missing) == 0) {
        missing = scenes_in_both(overlay->live, region->live);
    }
    if (scenes_count(missing) > 0) {
        const Region *placed = region_has_place(lender) ? lender : lender->holder;
        diag_error(layout->diag, layout_place_of(layout, name.text),
                   "\"%s\" borrows \"%s\", which is not loaded %s", region->path, lender->path,
                   words_scenes(layout, missing));
        diag_note(layout->diag, place_of(layout, lender), "\"%s\" is at %s", lender->path,
                  where(layout, placed));
        if (overlay) {
            diag_note(layout->diag, place_of(layout, overlay), "\"%s\" overlays it", overlay->path);
        }
        diag_help(layout->diag, "keep \"%s\" loaded there, or give \"%s\" a copy of its own", lender->path,
                  region->path);
    }
}

// ---- Two regions

const Region *region_room(const Region *region)
{
    const Region *holder = region->holder;
    if (holder && holder->is_gap) {
        while (holder && holder->is_gap) {
            holder = holder->holder;
        }
        return holder ? region_room(holder) : NULL;
    }
    return holder && region->role == ROLE_OVERLAY ? region_room(holder) : holder;
}

static int compare_stretches(const void *a, const void *b)
{
    int64_t first = ((const Stretch *)a)->start, second = ((const Stretch *)b)->start;
    return (first > second) - (first < second);
}

static void add_stretch(Layout *layout, Region *region, int64_t start, int64_t end)
{
    if (start < end) {
        LIST_ADD(&layout->arena, region->stretches) = (Stretch){start, end};
    }
}

// A gap takes nothing; but one that is a part must keep clear of the other parts.
static void find_stretches(Layout *layout, Region *region)
{
    const LayoutMemory *memory = region->memory;
    Stretch rest = region_stretch(region);
    if (region->is_gap && (!region->holder || region->holder->is_gap)) {
        return;
    }
    for (int i = 1; region_is_rectangle(region) && i < region->rows; i++) {
        add_stretch(layout, region, rest.start, rest.start + region->columns * memory->unit_bytes);
        rest.start += memory->row * memory->unit_bytes;
    }
    Stretch *gaps = memory_new(region->parts.count + 1, sizeof *gaps);
    size_t count = 0;
    for (size_t i = 0; i < region->parts.count && !region->is_gap; i++) {
        if (region->parts.items[i]->is_gap) {
            gaps[count++] = region_stretch(region->parts.items[i]);
        }
    }
    qsort(gaps, count, sizeof *gaps, compare_stretches);
    for (size_t i = 0; i < count; i++) {
        add_stretch(layout, region, rest.start, gaps[i].start < rest.end ? gaps[i].start : rest.end);
        rest.start = gaps[i].end > rest.start ? gaps[i].end : rest.start;
    }
    add_stretch(layout, region, rest.start, rest.end);
    free(gaps);
}

// The first stretch that both take, or an empty one.
static Stretch stretch_in_both(const Region *a, const Region *b)
{
    for (size_t i = 0, k = 0; i < a->stretches.count && k < b->stretches.count;) {
        Stretch first = a->stretches.items[i], second = b->stretches.items[k];
        Stretch both = {first.start > second.start ? first.start : second.start,
                        first.end < second.end ? first.end : second.end};
        if (both.start < both.end) {
            return both;
        }
        i += first.end == both.end;
        k += second.end == both.end;
    }
    return (Stretch){0};
}

// What an overlay takes the place of; any other region is its own.
static const Region *host_of(const Region *region)
{
    while (region->role == ROLE_OVERLAY) {
        region = region->holder;
    }
    return region;
}

static void report_clash(Layout *layout, Clash clash)
{
    const Region *lower = clash.first, *upper = clash.second;
    bool grows = lower->max.value && lower->start.value < upper->start.value;
    diag_error(layout->diag, place_of(layout, lower), "%s\"%s\" %s \"%s\" %s, at %s",
               grows ? "at its worst case, " : "", lower->path, grows ? "reaches" : "overlaps", upper->path,
               words_scenes(layout, clash.scenes), words_stretch(layout, lower->memory, clash.stretch));
    diag_note(layout->diag, place_of(layout, upper), "\"%s\" takes %s, and \"%s\" takes %s", upper->path,
              where(layout, upper), lower->path, where(layout, lower));
    note_files(layout, lower);
    note_files(layout, upper);
    if (host_of(upper) == host_of(lower)) {
        diag_help(layout->diag,
                  "an overlay needs scenes of its own: take those from one of the two, as with \"except\"");
    } else if (region_is_rectangle(lower) || region_is_rectangle(upper)) {
        diag_help(layout->diag, "move one of the two, or give them different \"scenes\"");
    } else {
        const Region *grower = grower_of(lower) == upper->start.grower ? NULL : grower_of(lower);
        advise_shrinking(layout, lower, grower, region_stretch(lower).end - upper->start.value,
                         "move one of the two, or give them different \"scenes\"");
    }
    LIST_ADD(&layout->arena, layout->clashes) = clash;
}

static void check_overlaps(Layout *layout, const LayoutMemory *memory)
{
    for (size_t i = 0; i < memory->regions.count; i++) {
        const Region *a = memory->regions.items[i], *room = region_room(a);
        for (size_t k = i + 1; k < memory->regions.count && !diag_is_full(layout->diag); k++) {
            const Region *b = memory->regions.items[k];
            if (region_stretch(a).end <= b->start.value || region_stretch(b).end <= a->start.value) {
                continue;
            }
            Scenes scenes = scenes_in_both(a->live, b->live);
            Stretch both =
                scenes_count(scenes) > 0 && region_room(b) == room ? stretch_in_both(a, b) : (Stretch){0};
            if (both.start < both.end) {
                bool in_order = a->start.value <= b->start.value;
                report_clash(layout, (Clash){in_order ? a : b, in_order ? b : a, both, scenes});
            }
        }
    }
}

static void check_region(Layout *layout, Region *region)
{
    find_stretches(layout, region);
    check_alignment(layout, region);
    check_end(layout, region);
    check_held(layout, region, &region->parts);
    for (size_t i = 0; i < region->overlays.count; i++) {
        check_held(layout, region, &(Regions){.items = &region->overlays.items[i], .count = 1});
    }
    if (region->asset) {
        check_asset(layout, region);
    }
    if (region->max.value && region->written_size.value) {
        check_worst_case(layout, region);
    }
    if (region->sheets.count || region->objects.count) {
        check_sprites(layout, region);
    }
    for (size_t i = 0; i < region->borrows.count && !diag_is_full(layout->diag); i++) {
        check_borrowing(layout, region, region->borrows.items[i]);
    }
}

static void check_loaded_sheets(Layout *layout, const LayoutMemory *memory)
{
    Scenes too_many = {0};
    for (size_t scene = 0; scene < layout->scene_names.count; scene++) {
        size_t count = 0;
        for (size_t i = 0; i < memory->regions.count; i++) {
            const Region *region = memory->regions.items[i];
            count += region->role == ROLE_SHEET && scenes_have(region->live, scene);
        }
        if (count > LAYOUT_MAX_LOADED_SHEETS) {
            scenes_add(&too_many, scene);
        }
    }
    if (scenes_count(too_many) > 0) {
        diag_error(layout->diag, layout_place_of(layout, memory->span),
                   "\"%s\" has more sheets %s than the %d that the library keeps", memory->name,
                   words_scenes(layout, too_many), LAYOUT_MAX_LOADED_SHEETS);
        diag_help(layout->diag, FEWER_SHEETS);
    }
}

void layout_check(Layout *layout)
{
    for (size_t i = 0; i < layout->memories.count; i++) {
        const LayoutMemory *memory = layout->memories.items[i];
        for (size_t k = 0; k < memory->regions.count && !diag_is_full(layout->diag); k++) {
            if (region_has_place(memory->regions.items[k])) {
                check_region(layout, memory->regions.items[k]);
            }
        }
        check_overlaps(layout, memory);
        if (memory->is_pattern_bank) {
            check_loaded_sheets(layout, memory);
        }
    }
}
