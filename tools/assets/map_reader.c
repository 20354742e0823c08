// Builds a map from its parts, within the limits, and unpacks Tiled's base64 layers.
#include "tools/assets/map_reader.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "core/bytes.h"
#include "tools/assets/gzip.h"

enum { CELL_SIZE = 4, LONGEST_PATH = 4096 };

// By Document.
static const char *const kinds[] = {"map", "tileset", "template"};
static const char *const extensions[] = {".tmx or .tmj", ".tsx or .tsj", ".tx or .tj"};

bool map_damaged(MapReader *reader, const char *cause)
{
    diag_error(reader->diag, reader->place, "cannot read this %s: %s", kinds[reader->wanted], cause);
    diag_help(reader->diag, "save it again from Tiled");
    return false;
}

bool map_refuse_kind(MapReader *reader)
{
    const char *kind = kinds[reader->wanted];
    diag_error(reader->diag, reader->place, "this is not a Tiled %s", kind);
    diag_help(reader->diag, "give the %s's own file, which usually ends in %s", kind,
              extensions[reader->wanted]);
    return false;
}

bool map_check_orientation(MapReader *reader, const char *orientation)
{
    if (!orientation || span_is(span_of(orientation), "orthogonal")) {
        return true;
    }
    diag_error(reader->diag, reader->place, "the map is %s, and the console draws only orthogonal maps",
               orientation);
    diag_help(reader->diag, "change its orientation under Map > Map Properties");
    return false;
}

bool map_begin_group(MapReader *reader, const char *name, bool visible)
{
    if (reader->group_depth == MAP_MAX_NESTING || reader->group.size + strlen(name) > LONGEST_PATH) {
        return diag_error(reader->diag, reader->place,
                          "groups may nest %d deep, with %d bytes of names in all", MAP_MAX_NESTING,
                          LONGEST_PATH);
    }
    reader->shown_depth += visible && reader->shown_depth == reader->group_depth;
    reader->group_starts[reader->group_depth++] = reader->group.size;
    reader->group_offsets[reader->group_depth] = reader->offset;
    buffer_printf(&reader->group, "%s/", name);
    return true;
}

void map_end_group(MapReader *reader)
{
    buffer_truncate(&reader->group, reader->group_starts[--reader->group_depth]);
    reader->shown_depth -= reader->shown_depth > reader->group_depth;
}

char *map_new_layer_path(MapReader *reader, const char *name)
{
    const TileMap *map = reader->map;
    if (map->layer_count + map->image_layer_count + map->object_layer_count == MAP_MAX_LAYERS) {
        diag_error(reader->diag, reader->place, "the map has too many layers: the limit is %d",
                   MAP_MAX_LAYERS);
        return NULL;
    }
    return string_format("%s%s", buffer_text(&reader->group), name);
}

bool map_begin_layer(MapReader *reader, const char *name, bool visible)
{
    TileMap *map = reader->map;
    char *path = map_new_layer_path(reader, name);
    if (!path) {
        return false;
    }
    map->layers = memory_grow(map->layers, &reader->layer_capacity, map->layer_count + 1, sizeof(TileLayer));
    map->layers[map->layer_count++] = (TileLayer){
        .path = path,
        .name = path + reader->group.size,
        .shown = visible && reader->shown_depth == reader->group_depth,
        .offset = reader->offset,
    };
    reader->chunk_count = reader->finished_cells = 0;
    buffer_truncate(&reader->cells, 0);
    return true;
}

static TileLayer *current_layer(const MapReader *reader)
{
    return &reader->map->layers[reader->map->layer_count - 1];
}

// Checks that an area fits in the map beside `taken` cells.
static bool check_area(MapReader *reader, Area area, uint64_t taken)
{
    if (area.width < 0 || area.height < 0 || llabs(area.x) > INT32_MAX || llabs(area.y) > INT32_MAX) {
        return map_damaged(reader, "a layer's size or position is absurd");
    }
    if (area.width <= MAP_MAX_CELLS && area.height <= MAP_MAX_CELLS &&
        (uint64_t)(area.width * area.height) + taken <= MAP_MAX_CELLS) {
        return true;
    }
    diag_error(reader->diag, reader->place,
               "the map is too large: layer \"%s\" claims %" PRId64 "x%" PRId64 " cells",
               current_layer(reader)->path, area.width, area.height);
    diag_help(reader->diag, "the limit for all layers together is as many cells as 4096x4096; split the map");
    return false;
}

void map_add_cell(MapReader *reader, uint32_t cell)
{
    buffer_append_le32(&reader->cells, cell);
}

bool map_end_chunk(MapReader *reader, Area area)
{
    if (!check_area(reader, area, reader->map_cells + reader->finished_cells)) {
        return false;
    }
    size_t count = (size_t)(area.width * area.height),
           size = reader->cells.size - reader->finished_cells * CELL_SIZE;
    if (size != count * CELL_SIZE) {
        char *cause = string_format("layer \"%s\" has %zu cells where %" PRId64 "x%" PRId64 " should be",
                                    current_layer(reader)->path, size / CELL_SIZE, area.width, area.height);
        map_damaged(reader, cause);
        free(cause);
        return false;
    }
    if (count > 0) {
        reader->chunks =
            memory_grow(reader->chunks, &reader->chunk_capacity, reader->chunk_count + 1, sizeof area);
        reader->chunks[reader->chunk_count++] = area;
        reader->finished_cells += count;
    }
    return true;
}

static bool decode_base64(Span text, Buffer *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0, bit_count = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *digit = memchr(digits, text.start[i], sizeof digits - 1);
        if (digit) {
            bits = bits << 6 | (unsigned)(digit - digits);
            bit_count += 6;
        } else if (text.start[i] != '=' && !isspace((unsigned char)text.start[i])) {
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            buffer_append_u8(bytes, (uint8_t)(bits >> bit_count));
        }
    }
    return true;
}

// Appends what `packed` holds. Returns false if it is damaged, or holds more than `size` bytes.
static bool unpack(Buffer *cells, Buffer *packed, size_t size, const char *compression)
{
    size_t start = cells->size;
    if (strcmp(compression, "zlib") == 0) {
        uLongf made = size;
        bool ok = uncompress(buffer_extend(cells, size), &made, packed->data, packed->size) == Z_OK;
        buffer_truncate(cells, start + made);
        return ok;
    }
    if (strcmp(compression, "zstd") == 0) {
        size_t made = ZSTD_decompress(buffer_extend(cells, size), size, packed->data, packed->size);
        buffer_truncate(cells, ZSTD_isError(made) ? start : start + made);
        return !ZSTD_isError(made);
    }
    Diagnostics unheard = {0};  // the caller's message has the place
    bool ok = !*compression ||
              (gzip_is_compressed(buffer_bytes(packed)) && gzip_inflate(packed, size, "", &unheard));
    diag_free(&unheard);
    buffer_append(cells, packed->data, packed->size);
    return ok;
}

bool map_add_base64_chunk(MapReader *reader, Area area, Span text, const char *compression)
{
    if (*compression && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0 &&
        strcmp(compression, "zstd") != 0) {
        return map_damaged(reader, "a layer's compression is not zlib, gzip or zstd");
    }
    if (!check_area(reader, area, reader->map_cells + reader->finished_cells)) {
        return false;
    }
    Buffer packed = {0};
    bool ok = decode_base64(text, &packed) &&
              unpack(&reader->cells, &packed, (size_t)(area.width * area.height) * CELL_SIZE, compression);
    buffer_free(&packed);
    return ok ? map_end_chunk(reader, area)
              : map_damaged(reader, "a layer's base64 data is damaged, or too long for it");
}

static Area enclose(Area a, Area b)
{
    int64_t right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    int64_t bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    int64_t x = a.x < b.x ? a.x : b.x, y = a.y < b.y ? a.y : b.y;
    return (Area){x, y, right - x, bottom - y};
}

bool map_end_layer(MapReader *reader)
{
    Area bounds = {0};
    for (size_t i = 0; i < reader->chunk_count; i++) {
        bounds = i == 0 ? reader->chunks[0] : enclose(bounds, reader->chunks[i]);
    }
    if (!check_area(reader, bounds, reader->map_cells)) {
        return false;
    }
    TileLayer *layer = current_layer(reader);
    layer->area = bounds;
    layer->cell_count = (size_t)(bounds.width * bounds.height);
    layer->cells = memory_new(layer->cell_count, sizeof *layer->cells);
    reader->map_cells += layer->cell_count;
    const uint8_t *from = reader->cells.data;
    for (size_t i = 0; i < reader->chunk_count; i++) {
        Area chunk = reader->chunks[i];
        for (int64_t y = 0; y < chunk.height; y++) {
            uint32_t *row = layer->cells + (chunk.y - bounds.y + y) * bounds.width + (chunk.x - bounds.x);
            for (int64_t x = 0; x < chunk.width; x++, from += CELL_SIZE) {
                row[x] = read_le32(from) & ~CELL_HEXAGONAL_TURN;
            }
        }
    }
    return true;
}

static int compare_tilesets(const void *a, const void *b)
{
    return (int)((const Tileset *)a)->first_id - (int)((const Tileset *)b)->first_id;
}

bool map_finish(MapReader *reader)
{
    TileMap *map = reader->map;
    reader->place = place_file(reader->source->path);
    if (map->tileset_count > 0) {
        qsort(map->tilesets, map->tileset_count, sizeof(Tileset), compare_tilesets);
    }
    for (size_t i = 0; i < map->tileset_count; i++) {
        if (map->tilesets[i].described_count > 0) {
            qsort(map->tilesets[i].described, map->tilesets[i].described_count, sizeof(MapObject),
                  map_compare_ids);
        }
    }
    for (size_t i = 0; i < map->layer_count; i++) {
        for (size_t k = 0; k < map->layers[i].cell_count; k++) {
            uint32_t cell = map->layers[i].cells[k];
            if ((cell & CELL_ID) && !tile_map_tileset(map, cell)) {
                return map_damaged(reader, "a cell's tile belongs to no tileset");
            }
        }
    }
    return true;
}

void map_reader_free(MapReader *reader)
{
    buffer_free(&reader->group);
    buffer_free(&reader->cells);
    free(reader->chunks);
}
