// Gives every region its scenes, its size and its place. Each figure is worked out when another first needs
// it, so a file may list its regions in any order.
#include <inttypes.h>
#include <string.h>

#include "tools/layout/stages.h"

static const Figure failed = {.stage = STAGE_FAILED};

static Figure known(int64_t value)
{
    return (Figure){.stage = STAGE_KNOWN, .value = value};
}

static bool is_known(Figure figure)
{
    return figure.stage == STAGE_KNOWN;
}

// `a` plus or minus `b`.
static Figure combine(Figure a, int sign, Figure b)
{
    return is_known(a) && is_known(b)
               ? (Figure){STAGE_KNOWN, a.value + sign * b.value, b.grower ? b.grower : a.grower}
               : failed;
}

static Figure extreme(Figure a, int sign, Figure b)
{
    return !is_known(a) || !is_known(b) ? failed : sign * b.value > sign * a.value ? b : a;
}

static Figure refuse(Layout *layout, Span span, const Region *region, const char *message, const char *remedy)
{
    diag_error(layout->diag, layout_place_of(layout, span), "\"%s\" %s", region->path, message);
    diag_help(layout->diag, "%s", remedy);
    return failed;
}

static Figure amount_of(Layout *layout, const Region *region, Written amount)
{
    return amount_value(layout, amount, region_context(region));
}

// For an alignment or a segment.
static Figure step_of(Layout *layout, const Region *region, Written amount, int64_t usual)
{
    Figure step = amount.value ? amount_of(layout, region, amount) : known(usual);
    return is_known(step) && step.value == 0
               ? refuse(layout, amount.text, region, "cannot go in steps of 0", "give 1 or more")
               : step;
}

// ---- Scenes

static void settle_scenes(Layout *layout, Region *region)
{
    const Region *outer = region->holder;
    while (outer && region->role == ROLE_OVERLAY && outer->role == ROLE_OVERLAY) {
        outer = outer->holder;
    }
    outer = outer && region->role == ROLE_OVERLAY ? outer->holder : outer;
    Scenes possible = outer ? outer->live : (Scenes){0};
    for (size_t i = 0; !outer && i < layout->scene_names.count; i++) {
        scenes_add(&possible, i);
    }
    region->live = scenes_without(region->lists_scenes ? region->listed : possible, region->excepted);
    if (scenes_count(region->live) == 0 && scenes_count(region->excepted) > 0) {
        refuse(layout, region->span, region, "is loaded in no scene, so nothing about it can be checked",
               "take a scene out of its \"except\", or remove it");
    }
    for (size_t i = 0; !region->lists_scenes && i < region->overlays.count; i++) {
        const Region *overlay = region->overlays.items[i];
        region->live = scenes_without(region->live, scenes_without(overlay->listed, overlay->excepted));
    }
    for (Region *host = region->holder; host && region->role == ROLE_OVERLAY;
         host = host->role == ROLE_PART ? host->holder : NULL) {
        host->overlaid = scenes_in_either(host->overlaid, region->live);
    }
    Scenes impossible = scenes_without(region->live, possible);
    if (outer && scenes_count(impossible) > 0) {
        refuse(layout, region->span, region,
               words_format(layout, "is wanted %s, where \"%s\" is not loaded",
                            words_scenes(layout, impossible), outer->path),
               "leave that out with \"except\", or keep what holds it loaded there");
    }
}

// ---- Assets

static void refuse_asset(Layout *layout, const Region *region, const LayoutAssets *assets)
{
    Span name = json_span(region->written_asset.value);
    Suggestion suggestion = {.word = name};
    diag_error(layout->diag, layout_place_of(layout, region->written_asset.text),
               "there is no picture or data called \"%.*s\"", SPAN_ARGS(name));
    for (size_t i = 0; assets && i < assets->list.count && !diag_is_full(layout->diag); i++) {
        suggestion_offer(&suggestion, span_of(assets->list.items[i].name));
    }
    if (diag_suggest(layout->diag, &suggestion)) {
        return;
    }
    if (assets && assets->list.count > 0) {
        diag_help(layout->diag, "name it as assets.h does, such as \"%s\"", assets->list.items[0].name);
    } else {
        diag_help(layout->diag,
                  "assets come from a project: keep the layout in one that has it, or give a \"size\"");
    }
}

static bool settle_asset(Layout *layout, Region *region)
{
    if (!region->memory->holds_assets) {
        refuse(layout, region->written_asset.key, region, "is in a memory that holds no patterns or data",
               "give it a \"size\"; that may be a constant of the assets, such as \"FIRST_FREE_PALETTE\"");
        return false;
    }
    const LayoutAssets *assets = layout_assets(layout);
    for (size_t i = 0; assets && i < assets->list.count && !region->asset; i++) {
        if (span_is(json_span(region->written_asset.value), assets->list.items[i].name)) {
            region->asset = &assets->list.items[i];
        }
    }
    if (!region->asset) {
        refuse_asset(layout, region, assets);
        return false;
    }
    bool has_size = region->written_size.value || region->max.value || region->until.value || region->columns;
    region->size_basis.file = has_size ? NULL : region->asset->path;
    if (!has_size && region->memory->row) {
        region->columns = region->asset->columns;
        region->rows = region->asset->rows;
    }
    return true;
}

// ---- Sizes

// Where a name of "before" or "until" begins. "end" is the end of the memory, or of the region that has this
// part.
static Figure limit_named(Layout *layout, const Region *region, Written name)
{
    Span text = json_span(name.value);
    if (span_is(text, "end") && !layout_seek_region(layout, region_context(region), text)) {
        return region->holder ? region_end(layout, region->holder, name.text) : known(region->memory->size);
    }
    Region *other = layout_find_region(layout, region_context(region), text, name.text);
    return other ? region_start(layout, other, name.text) : failed;
}

static Figure shape_size(Layout *layout, const Region *region)
{
    const LayoutMemory *memory = region->memory;
    if (memory->row && region->columns > memory->row) {
        return refuse(layout, region->span, region,
                      words_format(layout, "is %d wide, and a row of \"%s\" has %d", region->columns,
                                   memory->name, memory->row),
                      "make it narrower");
    }
    int stride = memory->row && region_has_place(region) ? memory->row : region->columns;
    return known(((region->rows - 1) * stride + region->columns) * memory->unit_bytes);
}

static Figure sprite_size(Layout *layout, Region *sprite)
{
    const LayoutAsset *asset = sprite->asset;
    if (asset ? asset->frames == 0
              : !sprite->columns && (sprite->memory->row || !sprite->written_size.value)) {
        return refuse(layout, sprite->span, sprite, "has no size of frame",
                      "give it a sprite as its \"asset\", or a \"frame\" such as [2, 2]");
    }
    Figure copies = sprite->count.value ? amount_value(layout, sprite->count, (AmountContext){0})
                                        : known(asset && sprite->role == ROLE_SHEET ? asset->frames : 1);
    Figure one = sprite->columns ? shape_size(layout, sprite)
                 : asset         ? known(asset->bytes)
                                 : amount_of(layout, sprite, sprite->written_size);
    if (!is_known(copies) || !is_known(one)) {
        return failed;
    }
    if (sprite->role == ROLE_SHEET && (copies.value == 0 || (asset && copies.value > asset->frames))) {
        return refuse(layout, sprite->count.text, sprite, "cannot have this many frames",
                      asset ? words_format(layout, "%s has %d", asset->path, asset->frames)
                            : "give 1 or more");
    }
    sprite->copies = copies.value;
    return one.value > LAYOUT_MAX_NUMBER ? one : known(one.value * copies.value);
}

static bool settle_sprites(Layout *layout, Region *region)
{
    const LayoutMemory *memory = region->memory;
    if (memory->row && region->segment.value) {
        refuse(layout, region->segment.key, region,
               "is in a memory with rows, whose pools give out rectangles", "take \"segment\" away");
        return false;
    }
    Figure segment = step_of(layout, region, region->segment, 1);
    Figure most = region->max_sheets.value ? amount_value(layout, region->max_sheets, (AmountContext){0})
                                           : known(LAYOUT_MAX_REGIONS);
    region->segment_size = segment.value;
    region->most_sheets = most.value;
    bool ok = is_known(segment) && is_known(most);
    const Regions *sprites = region->is_pool ? &region->objects : &region->sheets;
    for (size_t i = 0; i < sprites->count; i++) {
        ok &= is_known(region_size(layout, sprites->items[i], region->span));
    }
    return ok;
}

static bool only_follows(const Region *part)
{
    return !part->at.value && !part->address.value && !part->offset.value && !part->beside.value &&
           !part->after.count && !part->before.count && !part->align.value &&
           !(part->memory->row && (part->columns || part->has_sheets || part->is_pool));
}

// Parts that only follow each other are measured without their places, so the whole may go "before" another.
static Figure size_of_parts(Layout *layout, Region *region)
{
    bool in_a_row = !region->align.value;
    for (size_t i = 0; i < region->parts.count; i++) {
        in_a_row &= only_follows(region->parts.items[i]);
    }
    Figure size = known(0);
    for (size_t i = 0; i < region->parts.count && is_known(size); i++) {
        Region *part = region->parts.items[i];
        if (in_a_row) {
            size = combine(known(round_up(size.value, region->memory->unit_bytes)), 1,
                           region_size(layout, part, part->span));
        } else {
            Figure start = region_start(layout, region, part->span);
            size = extreme(
                size, 1, is_known(start) ? combine(region_end(layout, part, part->span), -1, start) : failed);
        }
    }
    return size;
}

static Figure work_out_size(Layout *layout, Region *region)
{
    if (!region_has_place(region)) {
        return sprite_size(layout, region);
    }
    if (!settle_sprites(layout, region)) {
        return failed;
    }
    if (region->max.value || region->written_size.value || region->until.value) {
        region->size_basis.others.count = 0;  // its sprites have no say in it
    }
    if (region->max.value) {
        Figure worst = amount_of(layout, region, region->max);
        worst.grower = region;
        return worst;
    }
    if (region->written_size.value) {
        return amount_of(layout, region, region->written_size);
    }
    if (region->until.value) {
        Figure start = region_start(layout, region, region->until.text);
        Figure size = combine(limit_named(layout, region, region->until), -1, start);
        return size.value >= 0 ? size
                               : refuse(layout, region->until.text, region,
                                        words_format(layout, "begins %s after \"%s\", where it should end",
                                                     words_size(layout, region->memory, -size.value),
                                                     json_string_value(region->until.value)),
                                        "shrink what comes before it, or move one of the two");
    }
    if (region->columns) {
        return shape_size(layout, region);
    }
    if (region->asset) {
        return known(region->asset->bytes);
    }
    if (region->parts.count) {
        return size_of_parts(layout, region);
    }
    if (region->sheets.count || region->objects.count) {
        Figure size = known(0);
        for (size_t i = 0; i < layout->scene_names.count; i++) {
            size = extreme(size, 1, known(region_pack(region, i, 0, NULL).size));
        }
        if (region->memory->row) {
            size.value = round_up(size.value, region->memory->row * region->memory->unit_bytes);
        }
        return size;
    }
    return region->role == ROLE_OVERLAY
               ? region_size(layout, region->holder, region->span)
               : refuse(layout, region->span, region, "has no size",
                        "give it a \"size\", a worst case as \"max\", an \"asset\", \"parts\" or \"until\"");
}

// ---- Places

static Figure start_beside(Layout *layout, const Region *region)
{
    Written name = region->beside;
    Region *other = layout_find_region(layout, region_context(region), json_span(name.value), name.text);
    if (other && !region_is_rectangle(other)) {
        return refuse(layout, name.text, other, "is no rectangle in a memory with rows", "use \"after\"");
    }
    return other ? combine(region_start(layout, other, name.text), 1,
                           known(other->columns * other->memory->unit_bytes))
                 : failed;
}

static Figure start_of_holder(Layout *layout, const Region *region)
{
    return region->holder ? region_start(layout, region->holder, region->span) : known(0);
}

// For a region that says exactly where it goes. The checks see whether that is aligned.
static Figure fixed_start(Layout *layout, const Region *region)
{
    const LayoutMemory *memory = region->memory;
    if (region->at.value) {
        return amount_of(layout, region, region->at);
    }
    if (region->offset.value) {
        return combine(start_of_holder(layout, region), 1, amount_of(layout, region, region->offset));
    }
    if (region->beside.value) {
        return start_beside(layout, region);
    }
    Figure start =
        combine(amount_value(layout, region->address, (AmountContext){memory, region->holder, true}), -1,
                known(memory->address));
    return start.value >= 0 ? start
                            : refuse(layout, region->address.text, region, "lies below its memory",
                                     words_format(layout, "\"%s\" begins at address 0x%04" PRIX64,
                                                  memory->name, (uint64_t)memory->address));
}

// How far a rectangle that began here would stick out of its row.
static int64_t overhang(const Region *region, int64_t start)
{
    const LayoutMemory *memory = region->memory;
    int64_t excess = region_is_rectangle(region)
                         ? start / memory->unit_bytes % memory->row + region->columns - memory->row
                         : 0;
    return excess > 0 ? excess * memory->unit_bytes : 0;
}

static Figure start_before(Layout *layout, Region *region, int64_t step)
{
    Figure limit = limit_named(layout, region, region->before.items[0]);
    for (size_t i = 1; i < region->before.count; i++) {
        limit = extreme(limit, -1, limit_named(layout, region, region->before.items[i]));
    }
    Written name = region->before.items[0];
    Figure start = combine(limit, -1, region_size(layout, region, name.text));
    if (start.value < 0) {
        return refuse(layout, name.text, region,
                      words_format(layout, "needs %s more than there is before \"%s\"",
                                   words_size(layout, region->memory, -start.value),
                                   json_string_value(name.value)),
                      "shrink it, or move the other up");
    }
    start.value -= overhang(region, start.value) < start.value ? overhang(region, start.value) : 0;
    start.value -= start.value % step;
    return start;
}

static Figure start_after(Layout *layout, const Region *region, int64_t step)
{
    Figure start = region->after.count ? known(0)
                   : region->previous  ? region_end(layout, region->previous, region->span)
                                       : start_of_holder(layout, region);
    for (size_t i = 0; i < region->after.count; i++) {
        Written name = region->after.items[i];
        Region *other = layout_find_region(layout, region_context(region), json_span(name.value), name.text);
        start = extreme(start, 1, other ? region_end(layout, other, name.text) : failed);
    }
    start.value = round_up(start.value, step);
    if (overhang(region, start.value) > 0) {
        start.value = round_up(round_up(start.value, region->memory->row * region->memory->unit_bytes), step);
    }
    return start;
}

static Figure work_out_start(Layout *layout, Region *region)
{
    const LayoutMemory *memory = region->memory;
    bool is_fixed = region->at.value || region->address.value || region->offset.value || region->beside.value;
    bool takes_rows =
        memory->row && (region->has_sheets || region->is_pool) && !is_fixed && region->role != ROLE_OVERLAY;
    Figure step = step_of(layout, region, region->align, memory->unit_bytes * (takes_rows ? memory->row : 1));
    region->alignment = step.value;
    return !is_known(step)        ? failed
           : is_fixed             ? fixed_start(layout, region)
           : region->before.count ? start_before(layout, region, step.value)
                                  : start_after(layout, region, step.value);
}

// ---- Working out on demand

static Figure settle(Layout *layout, Region *region, Figure *figure, Span asker)
{
    bool is_size = figure == &region->size;
    Basis *outer = layout->basis, *basis = is_size ? &region->size_basis : &region->start_basis;
    layout_rest_on(layout, basis);
    if (figure->stage == STAGE_UNDER_WAY) {
        diag_error(layout->diag, layout_place_of(layout, asker), "the %s of \"%s\" depends on itself",
                   is_size ? "size" : "place", region->path);
        diag_note(layout->diag, layout_place_of(layout, region->span), "the circle begins here");
        diag_help(layout->diag,
                  "give a region in the circle %s; one with no place follows the one listed before it",
                  is_size ? "a \"size\" of its own" : "an \"at\" of its own");
        return failed;
    }
    if (figure->stage == STAGE_UNKNOWN) {
        if (!layout_descend(layout, asker)) {
            return failed;
        }
        figure->stage = STAGE_UNDER_WAY;
        basis->region = region;
        layout->basis = basis;
        *figure = is_size ? work_out_size(layout, region) : work_out_start(layout, region);
        layout->basis = outer;
        layout->depth--;
        if (figure->value > LAYOUT_MAX_NUMBER) {
            *figure = refuse(layout, region->span, region, is_size ? "is too large" : "lies too far out",
                             "numbers, and sizes in bytes, go up to 2147483647");
        }
    }
    return *figure;
}

Figure region_size(Layout *layout, Region *region, Span asker)
{
    return settle(layout, region, &region->size, asker);
}

Figure region_start(Layout *layout, Region *region, Span asker)
{
    return region_has_place(region) ? settle(layout, region, &region->start, asker)
                                    : refuse(layout, asker, region, "has no place until the game runs",
                                             "name the region that holds it");
}

Figure region_end(Layout *layout, Region *region, Span asker)
{
    Figure start = region_start(layout, region, asker);
    return is_known(start) ? combine(start, 1, region_size(layout, region, asker)) : failed;
}

static bool settle_memory(Layout *layout, LayoutMemory *memory)
{
    // Until it has a size, no sum can name its regions.
    Figure size = memory->written_size.value
                      ? amount_value(layout, memory->written_size, (AmountContext){.memory = memory})
                      : known(memory->size);
    Figure address = memory->written_address.value
                         ? amount_value(layout, memory->written_address, (AmountContext){memory, NULL, true})
                         : known(memory->address);
    if (!is_known(size) || !is_known(address)) {
        return false;
    }
    memory->size = size.value;
    memory->address = address.value;
    const char *remedy =
        size.value == 0 || size.value % memory->unit_bytes != 0 ? "its size must be one or more whole units"
        : address.value + size.value - 1 > LAYOUT_MAX_NUMBER    ? "its addresses must end by 0x7FFFFFFF"
        : memory->row && (size.value / memory->unit_bytes > LAYOUT_MAX_GRID ||
                          memory->sheet_count + memory->object_count > LAYOUT_MAX_GRID_SHEETS)
            ? "a memory with a \"row\" may have 1024 units, and 256 sheets and objects"
            : NULL;
    if (remedy) {
        diag_error(layout->diag, layout_place_of(layout, memory->span),
                   "the memory \"%s\" cannot be like this", memory->name);
        diag_help(layout->diag, "%s", remedy);
    }
    return !remedy;
}

bool layout_place(Layout *layout)
{
    unsigned errors = layout->diag->errors;
    for (size_t i = 0; i < layout->variables.count; i++) {
        variable_value(layout, &layout->variables.items[i], (Span){0});
    }
    for (size_t i = 0; i < layout->regions.count; i++) {
        Region *region = layout->regions.items[i];
        settle_scenes(layout, region);
        if (region->written_asset.value && !settle_asset(layout, region)) {
            region->size = failed;
        }
    }
    for (size_t i = 0; i < layout->memories.count; i++) {
        LayoutMemory *memory = layout->memories.items[i];
        size_t count = settle_memory(layout, memory) ? memory->regions.count : 0;
        for (size_t k = 0; k < count && !diag_is_full(layout->diag); k++) {
            Region *region = memory->regions.items[k];
            if (region_has_place(region)) {
                region_start(layout, region, region->span);
            }
            region_size(layout, region, region->span);
        }
    }
    return layout->diag->errors == errors;
}
