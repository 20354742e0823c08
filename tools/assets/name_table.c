// A map's cells into bytes, with a word about whatever the bytes cannot hold.
#include "tools/assets/name_table.h"

#include <inttypes.h>
#include <string.h>

#include "tools/assets/chr.h"

enum { ATTRIBUTE_VISIBLE = 0x80, ATTRIBUTE_MIRRORED = 0x40, ATTRIBUTE_UPSIDE_DOWN = 0x20 };

// A new string that names a cell by the position that Tiled shows for it.
static char *describe_cell(const TileLayer *layer, size_t index)
{
    Area area = layer->area;
    if (area.width == 0) {
        return string_format("cell %zu", index + 1);
    }
    return string_format("the cell at x=%" PRId64 ", y=%" PRId64 "%s%s%s",
                         area.x + (int64_t)index % area.width, area.y + (int64_t)index / area.width,
                         *layer->path ? " of layer \"" : "", layer->path, *layer->path ? "\"" : "");
}

// Counts the tiles that have any of the flags, and describes the first in a new string.
static size_t find_flagged(const TileLayer *layer, uint32_t flags, char **first)
{
    size_t count = 0;
    for (size_t i = 0; i < layer->cell_count; i++) {
        if ((layer->cells[i] & flags) && (layer->cells[i] & CELL_ID) && count++ == 0) {
            *first = describe_cell(layer, i);
        }
    }
    return count;
}

static bool check_flags(const TileLayer *layer, bool keeps_flips, Place place, Diagnostics *diag)
{
    char *first = NULL;
    size_t rotated = find_flagged(layer, CELL_DIAGONAL, &first);
    size_t lost = rotated || keeps_flips ? 0 : find_flagged(layer, CELL_MIRRORED | CELL_UPSIDE_DOWN, &first);
    if (rotated) {
        diag_error(diag, place, "%s is rotated by 90 degrees, which the console cannot draw (%zu in all)",
                   first, rotated);
        diag_help(diag, "add the rotated tile to the tileset, and use that; tiles may be flipped");
    } else if (lost) {
        diag_warning(diag, place, "%s is flipped, which a tile number cannot show (%zu in all)", first, lost);
        diag_help(diag, "--attributes FILE writes the flips");
    }
    free(first);
    return !rotated;
}

// Nothing in an infinite map's file tells its author how wide the result is, or where it starts.
static void tell_area(const TileMap *map, const TileLayer *layer, Place place, Diagnostics *diag)
{
    Area area = layer->area;
    bool differs = false;
    for (size_t i = 0; i < map->layer_count; i++) {
        differs |= map->layers[i].cell_count > 0 && memcmp(&map->layers[i].area, &area, sizeof area) != 0;
    }
    diag_note(diag, place,
              "the map is infinite; the output is %" PRId64 "x%" PRId64 " cells from x=%" PRId64
              ", y=%" PRId64,
              area.width, area.height, area.x, area.y);
    if (differs) {
        diag_warning(diag, place,
                     "other layers cover another area, so their outputs will not line up with this one");
        diag_help(diag, "turn off Infinite under Map > Map Properties");
    }
}

bool name_table_append(Buffer *names, Buffer *attributes, const TileMap *map, const TileLayer *layer,
                       const char *path, Diagnostics *diag)
{
    Place place = place_file(path);
    if (!check_flags(layer, attributes != NULL, place, diag)) {
        return false;
    }
    if (map->tile_width && (map->tile_width != TILE_SIZE || map->tile_height != TILE_SIZE)) {
        diag_warning(diag, place,
                     "the map's cells are %" PRId64 "x%" PRId64 " pixels, and the console's are 8x8",
                     map->tile_width, map->tile_height);
    }
    if (layer->cell_count == 0) {
        diag_warning(diag, place, "there are no cells, so the output is empty");
    } else if (map->infinite) {
        tell_area(map, layer, place, diag);
    }
    const Tileset *first_used = NULL;
    bool mixes_tilesets = false;
    for (size_t i = 0; i < layer->cell_count; i++) {
        uint32_t cell = layer->cells[i];
        const Tileset *tileset = tile_map_tileset(map, cell);
        first_used = first_used ? first_used : tileset;
        mixes_tilesets |= tileset && tileset != first_used;
        // Numbers wrap at 256, which maps for the 1024-pattern mode rely on.
        buffer_append_u8(names, tileset ? (uint8_t)((cell & CELL_ID) - tileset->first_id) : 0);
        if (attributes) {
            unsigned flips = (cell & CELL_MIRRORED ? ATTRIBUTE_MIRRORED : 0) |
                             (cell & CELL_UPSIDE_DOWN ? ATTRIBUTE_UPSIDE_DOWN : 0);
            buffer_append_u8(attributes, tileset ? (uint8_t)(ATTRIBUTE_VISIBLE | flips) : 0);
        }
    }
    if (mixes_tilesets) {
        diag_warning(diag, place, "layer \"%s\" uses several tilesets, and each numbers its tiles from 0",
                     layer->path);
    }
    return true;
}
