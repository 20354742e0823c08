// Converts all of a project's assets side by side, and holds the conversions that take a few lines.
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "tools/assets/gzip.h"
#include "tools/assets/name_table.h"
#include "tools/assets/recording.h"
#include "tools/mml/mml.h"
#include "tools/project/asset.h"
#include "tools/project/convert_yychr.h"
#include "tools/project/files.h"
#include "zilch_music.h"

enum { MAX_THREADS = 16, DATA_MAX_SIZE = ZILCH_MAX_BANKS * ZILCH_BANK_SIZE };

static bool check_song(Asset *asset, ZilchBytes song)
{
    ZilchMusicStatus status = zilch_music_check(song);
    if (status != ZILCH_MUSIC_OK) {
        diag_error(&asset->diag, place_file(asset->path), "this song cannot be played: %s",
                   zilch_music_status_text(status));
        diag_help(&asset->diag, "%s", zilch_music_status_remedy(status));
        return false;
    }
    if (zilch_music_missing_chip(song)) {
        diag_warning(&asset->diag, place_file(asset->path),
                     "this song will play without its %s, which the console lacks",
                     zilch_music_missing_chip(song));
    }
    return true;
}

static bool convert_song(Asset *asset, Buffer *file, Buffer *song)
{
    Source source;
    if (path_has_extension(asset->path, ".mml .txt")) {
        return asset_read_text(asset, asset->path, MML_MAX_FILE_SIZE, file, &source) &&
               mml_compile(&source, song, &asset->diag);
    }
    return asset_read(asset, asset->path, ZILCH_MAX_PACKAGE_SIZE, song) &&
           gzip_inflate(song, ZILCH_MAX_PACKAGE_SIZE, asset->path, &asset->diag) &&
           check_song(asset, buffer_bytes(song));
}

static bool convert_sound(Asset *asset, Buffer *file, Buffer *effect)
{
    Recording recording;
    if (!asset_read(asset, asset->path, RECORDING_MAX_FILE_SIZE, file) ||
        !recording_decode(&recording, asset->path, buffer_bytes(file), &asset->diag)) {
        return false;
    }
    recording_append_effect(effect, &recording);
    recording_free(&recording);
    return true;
}

static bool convert_data(Asset *asset, Buffer *file, Buffer *data)
{
    if (!path_has_extension(asset->path, ".csv")) {
        return asset_read(asset, asset->path, DATA_MAX_SIZE, data);
    }
    Source source;
    TileMap map;
    if (!asset_read_text(asset, asset->path, MAP_MAX_FILE_SIZE, file, &source) ||
        !tile_map_parse(&map, &source, &asset->diag)) {
        return false;
    }
    bool ok =
        map.layer_count == 0 || name_table_append(data, NULL, &map, map.layers, asset->path, &asset->diag);
    tile_map_free(&map);
    return ok;
}

static bool convert(Asset *asset, const char *cache_folder)
{
    bool (*to_bytes)(Asset *, Buffer *, Buffer *) = NULL;
    switch (asset->kind) {
    case ASSET_SONG: to_bytes = convert_song; break;
    case ASSET_SOUND: to_bytes = convert_sound; break;
    case ASSET_DATA: to_bytes = convert_data; break;
    case ASSET_PATTERNS:
    case ASSET_COLOURS:
    case ASSET_PALETTES: return convert_yychr(asset);
    case ASSET_MAP: return convert_map(asset);
    case ASSET_WORLD: return convert_console_world(asset, cache_folder);
    default: return convert_picture(asset);
    }
    Buffer file = {0};
    bool ok = to_bytes(asset, &file, &asset_add_part(asset, PART_BYTES, span_of(""))->table);
    buffer_free(&file);
    return ok;
}

// ---- Side by side

typedef struct Work {
    Assets *assets;
    const char *cache_folder, *stamp;
    bool on_maps;  // or on all the rest
    atomic_size_t next;
} Work;

static bool is_tiled_map(const Asset *asset)
{
    return asset->kind == ASSET_MAP ||
           (asset->kind == ASSET_WORLD && path_has_extension(asset->path, ".tmx .tmj .json .xml"));
}

static void *work_through(void *context)
{
    Work *work = context;
    for (size_t i; (i = work->next++) < work->assets->list.count && !interrupt_requested();) {
        Asset *asset = &work->assets->list.items[i];
        if (asset->kind == ASSET_IGNORED || is_tiled_map(asset) != work->on_maps) {
            continue;
        }
        uLong number = crc32_z(0, (const Bytef *)asset->listed_path, strlen(asset->listed_path));
        char *cache_path = string_format("%s/%08lx", work->cache_folder, number);
        asset->from_cache = asset_cache_load(asset, cache_path, work->stamp);
        asset->converted = asset->from_cache || convert(asset, work->cache_folder);
        if (asset->converted && !asset->from_cache) {
            asset_cache_store(asset, cache_path, work->stamp);
        }
        free(cache_path);
    }
    return NULL;
}

static void run(Work *work)
{
    pthread_t helpers[MAX_THREADS];
    long processors = sysconf(_SC_NPROCESSORS_ONLN), started = 0;
    work->next = 0;
    while (started < MAX_THREADS && started + 1 < processors &&
           (size_t)started + 1 < work->assets->list.count &&
           pthread_create(&helpers[started], NULL, work_through, work) == 0) {
        started++;
    }
    work_through(work);
    while (started > 0) {
        pthread_join(helpers[--started], NULL);
    }
}

// A picture that a map uses is no asset of its own, unless a setting, or a folder other than worlds, gives it
// a kind. After a map has failed there is no telling which those are.
static void leave_out_tilesets(Assets *assets, const Asset *map)
{
    for (size_t i = 0; i < assets->list.count; i++) {
        Asset *asset = &assets->list.items[i];
        bool may_be_tileset =
            asset->kind == ASSET_PICTURE ||
            (asset->kind == ASSET_WORLD && !is_tiled_map(asset) && !json_object_get(asset->settings, "kind"));
        for (size_t k = 0; may_be_tileset && k < map->input_count; k++) {
            const char *input = buffer_text(&map->inputs[k].path);
            if (!map->converted ||
                (strcmp(path_name(input), path_name(asset->path)) == 0 && file_is_same(input, asset->path))) {
                asset->kind = ASSET_IGNORED;
            }
        }
    }
}

static void pass_on(const Diagnostics *from, Diagnostics *to)
{
    if (from->text.size > 0 && !diag_is_full(to)) {
        if (to->deliver) {
            to->deliver(buffer_text(&from->text));
        } else {
            buffer_append(&to->text, from->text.data, from->text.size);
        }
    }
    to->errors += from->errors;
    to->warnings += from->warnings;
}

bool assets_convert(Assets *assets, const char *cache_folder, const char *stamp, Diagnostics *diag)
{
    Work work = {.assets = assets, .cache_folder = cache_folder, .stamp = stamp, .on_maps = true};
    run(&work);
    for (size_t i = 0; i < assets->list.count; i++) {
        if (is_tiled_map(&assets->list.items[i])) {
            leave_out_tilesets(assets, &assets->list.items[i]);
        }
    }
    work.on_maps = false;
    run(&work);
    unsigned errors = diag->errors;
    for (size_t i = 0; i < assets->list.count; i++) {
        pass_on(&assets->list.items[i].diag, diag);
    }
    return interrupt_requested() ? diag_error(diag, NOWHERE, "interrupted, so the game stays as it was")
                                 : diag->errors == errors;
}
