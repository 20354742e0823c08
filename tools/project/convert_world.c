// Converts a picture or a Tiled map into a world for the console: docs/worlds.md.
#include <stdio.h>

#include "base/output.h"
#include "tools/project/asset.h"
#include "tools/world/console.h"
#include "tools/world/console_changes.h"

enum { USUAL_PALETTES = 10, USUAL_SPARE_PALETTES = 1, MAX_OBJECTS = 1024 };

static int number_setting(const Asset *asset, const char *key, int usual)
{
    const json_t *value = json_object_get(asset->settings, key);
    return value ? (int)json_integer_value(value) : usual;
}

// A picture from an earlier build is removed, as its faults are mended.
static void keep_fault_picture(Asset *asset, const char *cache_folder, const Buffer *picture)
{
    char *name = string_format("WORLD_%s.faults.png", asset->name), *path = path_beside(cache_folder, name);
    if (picture->size == 0) {
        remove(path);
    } else if (file_write(path, buffer_bytes(picture), &asset->diag)) {
        diag_note(&asset->diag, place_file(path), "this picture marks the places");
    }
    free(path);
    free(name);
}

static void add_changes(Asset *asset, const World *world, const WorldCell *after)
{
    for (size_t i = 0; i < world->object_count; i++) {
        if (object_is_change(&world->objects[i])) {
            Rectangle block = change_block(world, &world->objects[i]);
            Part *part = asset_add_part(asset, PART_CHANGE, span_of(world->objects[i].name));
            part->facts = (PartFacts){PART_CHANGE, block.x * WORLD_CELL_SIDE, block.y * WORLD_CELL_SIDE,
                                      .columns = block.width, .rows = block.height};
            world_console_change(world, after, block, &part->table);
        }
    }
}

static bool add_parts(Asset *asset, const World *world, const WorldCell *after)
{
    if (world->object_count > MAX_OBJECTS) {
        diag_error(&asset->diag, place_file(asset->path), "the map has %zu objects, and a world may have %d",
                   world->object_count, MAX_OBJECTS);
        diag_help(&asset->diag, "split it, or make some of them tiles of a layer");
        return false;
    }
    int slots =
        world_console_peak(world, after) + number_setting(asset, "spare_palettes", USUAL_SPARE_PALETTES);
    slots = (size_t)slots < world->palette_count ? slots : (int)world->palette_count;
    Part *part = asset_add_part(asset, PART_WORLD, span_of(""));
    part->facts = (PartFacts){PART_WORLD, .width = world->width, .height = world->height, .count = slots,
                              .covers_screen = true};
    if (!world_console_banks(world, &part->table, &asset->diag)) {
        return false;
    }
    world_console_regions(world, after, slots, &asset_add_part(asset, PART_REGIONS, span_of(""))->table);
    add_changes(asset, world, after);
    convert_objects(asset, world->objects, world->object_count);
    return true;
}

bool convert_console_world(Asset *asset, const char *cache_folder)
{
    Buffer faults = {0};
    WorldOptions options = {
        .limits = world_console_limits,
        .files = asset_file_reader(asset),
        .background = asset->background,
        .transparent = json_string_value(json_object_get(asset->settings, "transparent")),
        .reduce_colours = json_is_true(json_object_get(asset->settings, "reduce_colours")),
        .reduce_hint = "give it the setting \"reduce_colours\": true in " MANIFEST_NAME,
        .fault_picture = &faults,
    };
    options.limits.window_palettes = number_setting(asset, "palettes", USUAL_PALETTES);
    World world;
    bool ok = world_convert(&world, asset->path, &options, &asset->diag);
    if (faults.size > 0) {
        diag_help(&asset->diag, "its setting \"palettes\" says how many a screen may use, and is %d",
                  options.limits.window_palettes);
    }
    keep_fault_picture(asset, cache_folder, &faults);
    buffer_free(&faults);
    if (ok) {
        WorldCell *after;
        ok = world_read_changes(&world, &options, &after, &asset->diag) && add_parts(asset, &world, after);
        free(after);
        world_free(&world);
    }
    return ok;
}
