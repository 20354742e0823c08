// Tells a map's format by its content, and looks things up in a map.
#include "tools/assets/tile_map.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "tools/assets/file_kind.h"
#include "tools/assets/map_reader.h"

enum { MAX_LAYERS_LISTED = 20 };

static bool parse(MapReader *reader)
{
    static const char *const wanted[] = {"a CSV, TMX or TMJ map", "a TSX or TSJ tileset",
                                         "a TX or TJ template"};
    Span text = reader->source->text;
    ZilchBytes bytes = {(const uint8_t *)text.start, text.length};
    if (file_kind(bytes) != FILE_UNKNOWN || memchr(text.start, '\0', text.length)) {
        file_kind_refuse(reader->source->path, bytes, wanted[reader->wanted], reader->diag);
        diag_help(reader->diag, "save it in one of those formats, as UTF-8 text");
        return false;
    }
    while (text.length > 0 && isspace((unsigned char)*text.start)) {
        text = span_after(text, 1);
    }
    switch (text.length > 0 ? *text.start : '\0') {
    case '<': return tmx_parse(reader, text);
    case '{': return tmj_parse(reader);
    default: return reader->wanted != DOCUMENT_MAP ? map_refuse_kind(reader) : csv_parse(reader);
    }
}

static bool parse_file(TileMap *map, const Source *source, Document wanted, Diagnostics *diag)
{
    *map = (TileMap){0};
    MapReader reader = {
        .map = map, .source = source, .place = place_file(source->path), .diag = diag, .wanted = wanted};
    bool ok = parse(&reader) && map_finish(&reader);
    map_reader_free(&reader);
    if (!ok) {
        tile_map_free(map);
    }
    return ok;
}

bool tile_map_parse(TileMap *map, const Source *source, Diagnostics *diag)
{
    return parse_file(map, source, DOCUMENT_MAP, diag);
}

bool object_template_parse(TileMap *map, const Source *source, Diagnostics *diag)
{
    if (!parse_file(map, source, DOCUMENT_TEMPLATE, diag)) {
        return false;
    }
    if (map->object_count == 0) {
        tile_map_free(map);
        return diag_error(diag, place_file(source->path), "this template holds no object");
    }
    return true;
}

bool tileset_parse(Tileset *tileset, const Source *source, Diagnostics *diag)
{
    TileMap holder;
    if (!parse_file(&holder, source, DOCUMENT_TILESET, diag)) {
        return false;
    }
    // The two change places, but for what only the map knows.
    Tileset before = *tileset, *described = &holder.tilesets[0];
    *tileset = *described;
    *described = before;
    described->source = tileset->source;
    tileset->source = before.source;
    tileset->first_id = before.first_id;
    tile_map_free(&holder);
    return true;
}

bool tile_map_read(TileMap *map, const char *path, Diagnostics *diag)
{
    Buffer content = {0};
    Source source;
    bool ok = file_read_text(path, MAP_MAX_FILE_SIZE, &content, &source, diag) &&
              tile_map_parse(map, &source, diag);
    buffer_free(&content);
    return ok;
}

void tile_map_free(TileMap *map)
{
    for (size_t i = 0; i < map->layer_count; i++) {
        free(map->layers[i].path);
        free(map->layers[i].cells);
    }
    free(map->layers);
    map_free_items(map);
    *map = (TileMap){0};
}

const Tileset *tile_map_tileset(const TileMap *map, uint32_t cell)
{
    size_t low = 0, high = map->tileset_count;  // those before `low` begin at or below the cell's ID
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (map->tilesets[middle].first_id <= (cell & CELL_ID)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &map->tilesets[low - 1] : NULL;
}

const MapObject *tile_map_description(const TileMap *map, uint32_t cell)
{
    const Tileset *tileset = tile_map_tileset(map, cell);
    if (!tileset || tileset->described_count == 0) {
        return NULL;
    }
    MapObject wanted = {.id = (cell & CELL_ID) - tileset->first_id};
    return bsearch(&wanted, tileset->described, tileset->described_count, sizeof wanted, map_compare_ids);
}

static void list_layers(const TileMap *map, Diagnostics *diag)
{
    Buffer list = {0};
    for (size_t i = 0; i < map->layer_count && i < MAX_LAYERS_LISTED; i++) {
        buffer_printf(&list, "%s\"%s\"", i ? ", " : "", map->layers[i].path);
    }
    diag_help(diag, "its tile layers are %s%s", buffer_text(&list),
              map->layer_count > MAX_LAYERS_LISTED ? ", ..." : "");
    buffer_free(&list);
}

static size_t count_matches(const TileMap *map, const char *name, bool whole_path, const TileLayer **match)
{
    size_t count = 0;
    for (size_t i = 0; i < map->layer_count; i++) {
        if (strcmp(whole_path ? map->layers[i].path : map->layers[i].name, name) == 0) {
            *match = &map->layers[i];
            count++;
        }
    }
    return count;
}

const TileLayer *tile_map_find_layer(const TileMap *map, const char *name, const char *path,
                                     Diagnostics *diag)
{
    const TileLayer *match = NULL;
    size_t count = count_matches(map, name, true, &match);
    count = count ? count : count_matches(map, name, false, &match);
    if (count == 1) {
        return match;
    }
    if (count == 0) {
        diag_error(diag, place_file(path), "the map has no tile layer called \"%s\"", name);
    } else {
        diag_error(diag, place_file(path), "the map has %zu tile layers called \"%s\"", count, name);
        diag_help(diag, "give the layer with its groups, or rename it");
    }
    if (map->layer_count == 1 && !*map->layers[0].path) {
        diag_help(diag, "its only layer has no name, so leave the name out");
    } else {
        list_layers(map, diag);
    }
    return NULL;
}
