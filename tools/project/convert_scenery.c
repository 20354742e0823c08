// Cuts an image or a map into tiles, of which each is stored once however it is mirrored.
#include <inttypes.h>
#include <string.h>

#include "core/bytes.h"
#include "tools/project/asset.h"

enum {
    TILE_AREA = TILE_SIZE * TILE_SIZE,
    MAX_SIDE = 32768,
    MAX_CELLS = ZILCH_MAX_BANKS * ZILCH_BANK_SIZE / 2,
    MAX_TILES = LAYER_CELLS * LAYER_CELLS,  // of a picture that fits a name table
    MAX_LARGE_TILES = 2 * PATTERNS_PER_BANK,
    BUCKETS = 4 * MAX_TILES,
};

bool convert_refuse_colours(Asset *asset, const Drawing *drawing, const char *what)
{
    diag_error(&asset->diag, place_file(asset->path),
               "%s has %zu colours, and a palette holds 15 and transparency", what,
               palette_count_colours(drawing));
    diag_help(&asset->diag,
              "use fewer colours there; smoothing, blending and JPEG add colours that are hard to see");
    return false;
}

bool convert_fit_palettes(Asset *asset, Part *part, const Palette *needs, size_t count, ZeroUse zero,
                          uint8_t *homes)
{
    Palette palettes[PALETTE_COUNT];
    size_t made = palette_fit(palettes, needs, count, zero, homes);
    if (made > PALETTE_COUNT) {
        diag_error(&asset->diag, place_file(asset->path), "its colours do not fit the console's %d palettes",
                   PALETTE_COUNT);
        diag_help(&asset->diag,
                  "use fewer colours; or save it indexed, with each tile's colours in one row of 16");
        return false;
    }
    buffer_append(&part->palettes, palettes, made * sizeof(Palette));
    return true;
}

void convert_add_patterns(Part *part, const Drawing *drawing, uint8_t home)
{
    palette_append_patterns(&part->patterns, drawing, &part_palettes(part)[home]);
    buffer_fill(&part->owners, home, drawing_area(drawing) / TILE_AREA);
}

// ---- The different tiles

typedef struct Tile {
    Ink inks[TILE_AREA];
    int x, y;  // where it is first used
} Tile;

typedef struct Cell {
    uint16_t tile;
    uint8_t flips;
} Cell;

typedef struct Cutter {
    Asset *asset;
    Part *part;
    Cell *cells;
    Tile tiles[MAX_TILES + 1];
    size_t tile_count;
    uint16_t buckets[BUCKETS];  // each a tile's number plus 1
    uint8_t homes[MAX_TILES];
} Cutter;

static Drawing drawing_of(Tile *tile)
{
    return (Drawing){TILE_SIZE, TILE_SIZE, tile->inks};
}

// The bucket that has the tile, or would have it.
static uint16_t *find_bucket(Cutter *cutter, const Tile *tile)
{
    uint64_t hash = 0;
    for (int i = 0; i < TILE_AREA; i++) {
        hash += tile->inks[i] * (UINT64_C(0x9E3779B97F4A7C15) >> i % 29) * (unsigned)(2 * i + 1);
    }
    for (size_t at = (size_t)(hash ^ hash >> 24) % BUCKETS;; at = (at + 1) % BUCKETS) {
        uint16_t *bucket = &cutter->buckets[at];
        if (*bucket == 0 || memcmp(cutter->tiles[*bucket - 1].inks, tile->inks, sizeof tile->inks) == 0) {
            return bucket;
        }
    }
}

static Cell cut_cell(Cutter *cutter, const Drawing *band, int x, int y)
{
    Tile *tile = &cutter->tiles[cutter->tile_count];
    Drawing drawing = drawing_of(tile);
    for (uint8_t flips = 0; flips <= (FLIP_X | FLIP_Y); flips += FLIP_Y) {
        drawing_cut(&drawing, band, x, 0, flips);
        uint16_t known = *find_bucket(cutter, tile);
        if (known) {
            return (Cell){(uint16_t)(known - 1), flips};
        }
    }
    drawing_cut(&drawing, band, x, 0, 0);
    tile->x = x;
    tile->y = y;
    *find_bucket(cutter, tile) = (uint16_t)(cutter->tile_count + 1);
    return (Cell){(uint16_t)cutter->tile_count++, 0};
}

static bool has_clear(const Drawing *band, int width, int height)
{
    for (int y = 0; y < height && y < band->height; y++) {
        for (int x = 0; x < width; x++) {
            if (band->inks[y * band->width + x] == INK_CLEAR) {
                return true;
            }
        }
    }
    return false;
}

static bool cut_cells(Cutter *cutter, const Scenery *scenery)
{
    PartFacts *facts = &cutter->part->facts;
    bool small = part_is_small(facts), ok = true;
    Drawing band = drawing_new(facts->width, TILE_SIZE);
    for (int row = 0; ok && row < facts->rows; row++) {
        int top = row * TILE_SIZE, left_below = facts->height - top;
        memset(band.inks, 0, drawing_area(&band) * sizeof(Ink));
        band.height = left_below < 0 ? 0 : left_below < TILE_SIZE ? left_below : TILE_SIZE;
        scenery->draw(scenery->context, &band, top);
        facts->covers_screen &= !has_clear(&band, facts->width, left_below);
        for (int column = 0; ok && column < facts->columns; column++) {
            int at = small ? (row + 1) % LAYER_CELLS * LAYER_CELLS + (column + 1) % LAYER_CELLS
                           : row * facts->columns + column;
            cutter->cells[at] = cut_cell(cutter, &band, column * TILE_SIZE, top);
            ok = small || cutter->tile_count <= MAX_LARGE_TILES;
        }
    }
    free(band.inks);
    if (!ok) {
        const Tile *extra = &cutter->tiles[MAX_LARGE_TILES];
        diag_error(&cutter->asset->diag, place_file(cutter->asset->path),
                   "there are over %d different 8x8 tiles; the first too many is at x=%d, y=%d",
                   MAX_LARGE_TILES, extra->x, extra->y);
        diag_help(&cutter->asset->diag,
                  "repeat more tiles, or split it; only up to 256x256 pixels may all differ");
    }
    return ok;
}

static bool colour_tiles(Cutter *cutter)
{
    Asset *asset = cutter->asset;
    ZeroUse zero = cutter->part->facts.covers_screen ? ZERO_SOLID : ZERO_BACKGROUND;
    Palette needs[MAX_TILES];
    for (size_t i = 0; i < cutter->tile_count; i++) {
        Tile *tile = &cutter->tiles[i];
        Drawing drawing = drawing_of(tile);
        if (!palette_of(&needs[i], &drawing, zero, asset->background)) {
            char *what = string_format("the 8x8 tile at x=%d, y=%d", tile->x, tile->y);
            convert_refuse_colours(asset, &drawing, what);
            free(what);
            return false;
        }
    }
    return convert_fit_palettes(asset, cutter->part, needs, cutter->tile_count, zero, cutter->homes);
}

// Writes a run of cells that share patterns, with those patterns from the start of a bank.
static void write_cells(Cutter *cutter, const Cell *cells, size_t count)
{
    Part *part = cutter->part;
    size_t padding = -part->owners.size % PATTERNS_PER_BANK;
    buffer_fill(&part->patterns, 0, padding * PATTERN_SIZE);
    buffer_fill(&part->owners, 0, padding);
    uint16_t numbers[MAX_TILES] = {0}, used = 0;  // each a pattern's number plus 1
    for (const Cell *cell = cells; cell < cells + count; cell++) {
        uint8_t home = cutter->homes[cell->tile];
        if (numbers[cell->tile] == 0) {
            Drawing drawing = drawing_of(&cutter->tiles[cell->tile]);
            convert_add_patterns(part, &drawing, home);
            numbers[cell->tile] = ++used;
        }
        int number = numbers[cell->tile] - 1, bank = number >= PATTERNS_PER_BANK ? ATTRIBUTE_NEXT_BANK : 0;
        uint8_t *entry = buffer_extend(&part->table, 2);
        entry[0] = (uint8_t)number;
        entry[1] = (uint8_t)(ATTRIBUTE_VISIBLE | cell->flips | bank | home);
    }
}

bool convert_scenery(Asset *asset, const Scenery *scenery)
{
    if (scenery->width > MAX_SIDE || scenery->height > MAX_SIDE ||
        scenery->width * scenery->height / TILE_AREA > MAX_CELLS) {
        diag_error(&asset->diag, place_file(asset->path),
                   "at %" PRId64 "x%" PRId64 " pixels, this is too large", scenery->width, scenery->height);
        diag_help(&asset->diag, "a side may have %d pixels, and the ROM holds fewer than %d cells; split it",
                  MAX_SIDE, MAX_CELLS);
        return false;
    }
    Part *part = asset_add_part(asset, PART_PICTURE, span_of(scenery->in_front ? "front" : ""));
    PartFacts *facts = &part->facts;
    facts->width = (int)scenery->width;
    facts->height = (int)scenery->height;
    facts->columns = cells_for(facts->width);
    facts->rows = cells_for(facts->height);
    facts->covers_screen =
        !scenery->in_front && facts->width >= ZILCH_SCREEN_WIDTH && facts->height >= ZILCH_SCREEN_HEIGHT;
    // It is padded to a name table, or else to the screen.
    bool small = part_is_small(facts);
    int columns = small ? LAYER_CELLS : cells_for(ZILCH_SCREEN_WIDTH);
    int rows = small ? LAYER_CELLS : cells_for(ZILCH_SCREEN_HEIGHT);
    facts->columns = facts->columns < columns ? columns : facts->columns;
    facts->rows = facts->rows < rows ? rows : facts->rows;

    size_t count = (size_t)facts->columns * (size_t)facts->rows;
    Cutter *cutter = memory_new(1, sizeof(Cutter));
    cutter->asset = asset;
    cutter->part = part;
    cutter->cells = memory_new(count, sizeof(Cell));
    bool ok = cut_cells(cutter, scenery) && colour_tiles(cutter);
    facts->in_strips = cutter->tile_count > MAX_LARGE_TILES;
    size_t run = facts->in_strips ? PATTERNS_PER_BANK : count;
    for (size_t at = 0; ok && at < count; at += run) {
        write_cells(cutter, cutter->cells + at, run);
    }
    free(cutter->cells);
    free(cutter);
    return ok;
}
