// Takes a picture through the stages of conversion, and trusts the result only once it has been checked.
#include <inttypes.h>

#include "tools/world/stages.h"

static PackJob plan_packing(const CellPicture *picture, const WorldOptions *options, const ColourSet *needs)
{
    const WorldLimits *limits = &options->limits;
    int columns = world_window_columns(limits), rows = world_window_rows(limits);
    return (PackJob){
        .columns = picture->columns,
        .rows = picture->rows,
        .window_columns = columns < picture->columns ? columns : picture->columns,
        .window_rows = rows < picture->rows ? rows : picture->rows,
        .colours = limits->palette_colours,
        .palettes = limits->window_palettes,
        .max_palettes = limits->max_palettes,
        .needs = needs,
        .progress = options->progress,
        .progress_context = options->progress_context,
    };
}

static void warn_of_changes(const World *world, const CellPicture *picture, Diagnostics *diag)
{
    const WorldChanges *changes = &world->changes;
    double share = (double)changes->pixels / (picture->width * picture->height);
    diag_warning(diag, place_file(world->path),
                 "colours were reduced: %zu pixels (%.2f%%) changed in %zu of %zu cells, by %.1f of a "
                 "channel's 31 steps on average",
                 changes->pixels, 100 * share, changes->cells, cell_count(picture),
                 changes->mean_error / share);
}

static bool find_palettes(World *world, CellPicture *picture, Packing *packing, const WorldOptions *options,
                          Diagnostics *diag)
{
    ColourSet *needs = list_cell_colours(picture, options->limits.palette_colours);
    size_t overfull = 0;
    for (size_t i = 0; i < cell_count(picture); i++) {
        overfull += needs[i].count == 0;
    }
    PackJob job = plan_packing(picture, options, needs);
    if (overfull <= cell_count(picture) / 2) {
        *packing = pack_palettes(&job);
    }
    bool fits = overfull == 0 && packing->homeless == 0;
    if (!fits && options->reduce_colours) {
        world->changes = reduce_colours(picture, &job, packing);
    }
    job_report(&job, 100);
    if (world->changes.pixels > 0) {
        warn_of_changes(world, picture, diag);
    } else if (!fits && !options->reduce_colours) {
        refuse_colours(picture, &job, packing, world->path, options, diag);
    }
    free(needs);
    return fits || options->reduce_colours;
}

static bool check_world(World *world, const CellPicture *picture, Diagnostics *diag)
{
    const WorldLimits *limits = &world->limits;
    if (world->pattern_count > limits->max_patterns) {
        diag_error(diag, place_file(world->path),
                   "the map has %zu different tiles, and a world on %s has room for %" PRIu32,
                   world->pattern_count, limits->machine, limits->max_patterns);
        diag_help(diag, "repeat more of it on the 8x8 grid (mirrored and recoloured tiles are free), or cut "
                        "it into several worlds");
        return false;
    }
    world->peak_palettes = world_peak_palettes(world);
    if (world->peak_palettes > limits->window_palettes || world->palette_count > limits->max_palettes ||
        !world_shows_picture(world, picture)) {
        diag_error(diag, place_file(world->path), "the converted world failed its check");
        diag_help(diag, "this is a fault in Zilch, not in the map: please report it");
        return false;
    }
    return true;
}

// Ends a conversion either way.
static bool convert(World *world, bool was_read, CellPicture *picture, const WorldOptions *options,
                    Diagnostics *diag)
{
    Packing packing = {0};
    bool ok = was_read && find_palettes(world, picture, &packing, options, diag);
    if (ok) {
        surround_picture(picture, &packing, options);
        world->width = picture->width;
        world->height = picture->height;
        world->columns = picture->columns;
        world->rows = picture->rows;
        make_patterns(world, picture, &packing);
        ok = check_world(world, picture, diag);
    }
    packing_free(&packing);
    cell_picture_free(picture);
    if (!ok) {
        world_free(world);
    }
    return ok;
}

static void begin_world(World *world, const char *path, const WorldOptions *options)
{
    *world = (World){.limits = options->limits};
    world->path = arena_string(&world->memory, span_of(path));
}

bool world_convert(World *world, const char *path, const WorldOptions *options, Diagnostics *diag)
{
    CellPicture picture = {0};
    begin_world(world, path, options);
    return convert(world, source_read(&picture, world, options, diag), &picture, options, diag);
}

bool world_convert_pixels(World *world, const char *name, const uint16_t *pixels, int width, int height,
                          const WorldOptions *options, Diagnostics *diag)
{
    CellPicture picture = {0};
    begin_world(world, name, options);
    return convert(world, source_take_pixels(&picture, world, pixels, width, height, diag), &picture, options,
                   diag);
}

void world_free(World *world)
{
    free(world->cells);
    free(world->patterns);
    free(world->palettes);
    arena_free(&world->memory);
    *world = (World){0};
}
