// Converts a Game Boy Color project's maps.
//
// So that the cache can keep it, a converted world is an asset's parts: a picture, whose buffers hold the
// World's arrays, and then each object and its properties. A property's `type` is its text.
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "base/output.h"
#include "tools/project/files.h"
#include "tools/project/gbc_assets.h"
#include "tools/world/gbc.h"

static void keep_world(Asset *asset, const World *world)
{
    Part *part = asset_add_part(asset, PART_PICTURE, span_of(""));
    part->facts = (PartFacts){PART_PICTURE,
                              .width = world->width,
                              .height = world->height,
                              .columns = world->columns,
                              .rows = world->rows,
                              .count = (int)world->object_count,
                              .value = world->peak_palettes};
    buffer_append(&part->table, world->cells, (size_t)(world->columns * world->rows) * sizeof(WorldCell));
    buffer_append(&part->patterns, world->patterns, world->pattern_count * sizeof(WorldPattern));
    buffer_append(&part->palettes, world->palettes, world->palette_count * sizeof(WorldPalette));
    for (size_t i = 0; i < world->object_count; i++) {
        const WorldObject *object = &world->objects[i];
        part = asset_add_part(asset, PART_OBJECT, span_of(object->name));
        part->facts = (PartFacts){PART_OBJECT,   object->x,      object->y,
                                  object->width, object->height, .value = object->tile};
        buffer_printf(&part->type, "%s", object->type);
        for (size_t k = 0; k < object->property_count; k++) {
            const WorldProperty *property = &object->properties[k];
            part = asset_add_part(asset, PART_PROPERTY, span_of(property->name));
            part->facts.value = property->text ? 0 : property->value;
            buffer_printf(&part->type, "%s", property->text ? property->text : "");
        }
    }
}

World gbc_kept_world(const Part *part)
{
    return (World){.width = part->facts.width,
                   .height = part->facts.height,
                   .columns = part->facts.columns,
                   .rows = part->facts.rows,
                   .cells = (void *)part->table.data,
                   .patterns = (void *)part->patterns.data,
                   .palettes = (void *)part->palettes.data,
                   .pattern_count = part->patterns.size / sizeof(WorldPattern),
                   .palette_count = part->palettes.size / sizeof(WorldPalette)};
}

static bool check_palette_settings(Asset *asset, json_int_t palettes)
{
    if (palettes > GBC_MAP_PALETTES) {
        diag_error(&asset->diag, place_file(asset->path),
                   "its \"palettes\" is %d, and a Game Boy Color's map has at most %d at a time",
                   (int)palettes, GBC_MAP_PALETTES);
    } else if (json_object_get(asset->settings, "spare_palettes")) {
        diag_error(&asset->diag, place_file(asset->path),
                   "\"spare_palettes\" means nothing on the Game Boy Color, where cells cannot change");
    } else {
        return true;
    }
    diag_help(&asset->diag, "remove that from \"settings\" in " MANIFEST_NAME);
    return false;
}

static bool convert_world(Asset *asset, const char *faults_folder)
{
    Buffer faults = {0};
    WorldOptions options = {
        .limits = world_gbc_limits,
        .files = asset_file_reader(asset),
        .background = asset->background,
        .transparent = json_string_value(json_object_get(asset->settings, "transparent")),
        .reduce_colours = json_is_true(json_object_get(asset->settings, "reduce_colours")),
        .reduce_hint = "give it the setting \"reduce_colours\": true in " MANIFEST_NAME,
        .fault_picture = &faults,
    };
    json_int_t palettes = json_integer_value(json_object_get(asset->settings, "palettes"));
    options.limits.window_palettes = palettes > 0 ? (int)palettes : GBC_MAP_PALETTES;
    World world;
    bool ok =
        check_palette_settings(asset, palettes) && world_convert(&world, asset->path, &options, &asset->diag);
    if (ok) {
        keep_world(asset, &world);
        world_free(&world);
    }
    char *marked = string_format("%s/WORLD_%s.faults.png", faults_folder, asset->name);
    if (faults.size == 0) {
        remove(marked);
    } else if (file_write(marked, buffer_bytes(&faults), &asset->diag)) {
        diag_note(&asset->diag, place_file(marked), "this picture marks the places");
    }
    free(marked);
    buffer_free(&faults);
    return ok;
}

static bool is_world_picture(const Asset *asset)
{
    bool is_among_maps = false;
    for (Span rest = span_of(asset->listed_path), folder; span_take_word(&rest, "/", &folder);) {
        is_among_maps |= word_is_among(folder, "maps worlds");
    }
    return asset->kind == ASSET_IMAGE || (asset->kind == ASSET_PICTURE && is_among_maps);
}

static bool is_input_of(const Asset *map, const Asset *picture)
{
    size_t i = 0;
    while (i < map->input_count && !file_is_same(buffer_text(&map->inputs[i].path), picture->path)) {
        i++;
    }
    return i < map->input_count;
}

static bool convert_or_load(Asset *asset, const char *cache_folder, const char *faults_folder,
                            const char *stamp)
{
    uLong number = crc32_z(0, (const Bytef *)asset->listed_path, strlen(asset->listed_path));
    char *cache_path = string_format("%s/%08lx.gbc", cache_folder, number);
    asset->from_cache = asset_cache_load(asset, cache_path, stamp);
    asset->converted = asset->from_cache || convert_world(asset, faults_folder);
    if (asset->converted && !asset->from_cache) {
        asset_cache_store(asset, cache_path, stamp);
    }
    free(cache_path);
    asset->kind = ASSET_IGNORED;
    return asset->converted;
}

// Tiled's maps go first, to show which pictures are only their tilesets. After a failure there is no telling.
bool gbc_convert_worlds(Assets *assets, const char *cache_folder, const char *faults_folder,
                        const char *stamp)
{
    bool ok = true;
    Asset *list = assets->list.items;
    for (size_t i = 0; i < assets->list.count; i++) {
        if (list[i].kind != ASSET_MAP) {
            continue;
        }
        ok &= convert_or_load(&list[i], cache_folder, faults_folder, stamp);
        for (size_t k = 0; k < assets->list.count; k++) {
            if (list[k].kind == ASSET_PICTURE && (!ok || is_input_of(&list[i], &list[k]))) {
                list[k].kind = ASSET_IGNORED;
            }
        }
    }
    for (size_t i = 0; i < assets->list.count; i++) {
        if (is_world_picture(&list[i])) {
            ok &= convert_or_load(&list[i], cache_folder, faults_folder, stamp);
        }
    }
    return ok;
}
