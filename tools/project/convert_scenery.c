// Cuts an image or a map into tiles, of which each is stored once however it is mirrored.
//
// A layer reaches 512 patterns at a time. A large picture with more is stored as pages that overlap by a
// screen, each with its own patterns, so that whatever the screen shows lies within one.
#include <inttypes.h>
#include <string.h>

#include "core/bytes.h"
#include "tools/project/asset.h"

enum {
    TILE_AREA = TILE_SIZE * TILE_SIZE,
    MAX_SIDE = 32768,
    MAX_CELLS = ZILCH_MAX_BANKS * ZILCH_BANK_SIZE / 2,
    MAX_TILES = 8192,
    MAX_PAGES = 250,
    LAYER_TILES = 2 * PATTERNS_PER_BANK,
    BUCKETS = 4 * MAX_TILES,
};

bool convert_refuse_colours(Asset *asset, const Drawing *drawing, const char *what)
{
    diag_error(&asset->diag, place_file(asset->path),
               "%s has %zu colours, and a palette holds 15 and transparency", what,
               palette_count_colours(drawing));
    diag_help(&asset->diag,
              "use fewer colours there; smoothing, blending and JPEG add colours that are hard to see");
    diag_help(&asset->diag,
              "to have an editor reduce them, make the picture indexed with 16 colours: in Aseprite, "
              "New Palette from Sprite and then Sprite > Color Mode; in GIMP, Image > Mode");
    if (asset->kind == ASSET_MAP) {
        diag_help(&asset->diag,
                  "x and y are pixels of the map, and the colours of its visible layers add up there; "
                  "hide a layer, or name it \"front\" to show it on FG with colours of its own");
    }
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
    Palette needs[MAX_TILES];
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
    for (unsigned flips = 0; flips <= (FLIP_X | FLIP_Y); flips += FLIP_Y) {
        drawing_cut(&drawing, band, x, 0, flips);
        uint16_t known = *find_bucket(cutter, tile);
        if (known) {
            return (Cell){(uint16_t)(known - 1), (uint8_t)flips};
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
            ok = cutter->tile_count <= MAX_TILES;
        }
    }
    free(band.inks);
    if (!ok) {
        const Tile *extra = &cutter->tiles[MAX_TILES];
        diag_error(&cutter->asset->diag, place_file(cutter->asset->path),
                   "there are over %d different 8x8 tiles; the first too many is at x=%d, y=%d", MAX_TILES,
                   extra->x, extra->y);
        diag_help(&cutter->asset->diag, "repeat more tiles, or split it");
    }
    return ok;
}

static bool colour_tiles(Cutter *cutter)
{
    Asset *asset = cutter->asset;
    ZeroUse zero = cutter->part->facts.covers_screen ? ZERO_SOLID : ZERO_BACKGROUND;
    Palette *needs = cutter->needs;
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
static void write_cells(Cutter *cutter, Part *part, const Cell *cells, size_t count)
{
    size_t padding = -part->owners.size % PATTERNS_PER_BANK;
    buffer_fill(&part->patterns, 0, padding * PATTERN_SIZE);
    buffer_fill(&part->owners, 0, padding);
    uint16_t numbers[MAX_TILES] = {0}, used = 0;  // each a pattern's number plus 1
    for (const Cell *cell = cells; cell < cells + count; cell++) {
        uint8_t home = cutter->homes[cell->tile];
        if (numbers[cell->tile] == 0) {
            Drawing drawing = drawing_of(&cutter->tiles[cell->tile]);
            palette_append_patterns(&part->patterns, &drawing, &part_palettes(cutter->part)[home]);
            buffer_append_u8(&part->owners, home);
            numbers[cell->tile] = ++used;
        }
        int number = numbers[cell->tile] - 1, bank = number >= PATTERNS_PER_BANK ? ATTRIBUTE_NEXT_BANK : 0;
        uint8_t *entry = buffer_extend(&part->table, 2);
        entry[0] = (uint8_t)number;
        entry[1] = (uint8_t)(ATTRIBUTE_VISIBLE | cell->flips | bank | home);
    }
}

// ---- Pages

static size_t count_tiles(const Cell *cells, size_t count)
{
    bool seen[MAX_TILES] = {0};
    size_t different = 0;
    for (size_t i = 0; i < count; i++) {
        different += !seen[cells[i].tile];
        seen[cells[i].tile] = true;
    }
    return different;
}

// Copies a page's cells, and returns where it is in pixels and how large.
static PartFacts cut_page(const Cutter *cutter, int number, Cell *cells)
{
    const PartFacts *whole = &cutter->part->facts;
    PartFacts page = {PART_PAGE, .x = number % whole->pages_across * whole->page_step,
                      .y = number / whole->pages_across * whole->page_step};
    int left = cells_for(page.x), top = cells_for(page.y);
    page.columns = cells_for(whole->page_step + ZILCH_SCREEN_WIDTH);
    page.rows = cells_for(whole->page_step + ZILCH_SCREEN_HEIGHT);
    page.columns = page.columns < whole->columns - left ? page.columns : whole->columns - left;
    page.rows = page.rows < whole->rows - top ? page.rows : whole->rows - top;
    page.width = page.columns * TILE_SIZE;
    page.height = page.rows * TILE_SIZE;
    for (int row = 0; row < page.rows; row++) {
        memcpy(cells + row * page.columns, cutter->cells + (top + row) * whole->columns + left,
               (size_t)page.columns * sizeof(Cell));
    }
    return page;
}

// Takes the longest step between pages at which each has few enough tiles.
static bool choose_pages(Cutter *cutter, Cell *cells)
{
    static const int steps[] = {240, 160, 96, 48, 16};
    PartFacts *whole = &cutter->part->facts, crowded = {0};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        whole->page_step = steps[i];
        whole->pages_across = excess_over(whole->width, ZILCH_SCREEN_WIDTH) / steps[i] + 1;
        whole->count = whole->pages_across * (excess_over(whole->height, ZILCH_SCREEN_HEIGHT) / steps[i] + 1);
        bool fits = whole->count <= MAX_PAGES;
        for (int number = 0; fits && number < whole->count; number++) {
            PartFacts page = cut_page(cutter, number, cells);
            fits = count_tiles(cells, (size_t)page.columns * (size_t)page.rows) <= LAYER_TILES;
            crowded = fits ? crowded : page;
        }
        if (fits) {
            return true;
        }
    }
    diag_error(&cutter->asset->diag, place_file(cutter->asset->path),
               "the %dx%d pixels from x=%d, y=%d have over %d different 8x8 tiles",
               crowded.width ? crowded.width : whole->width, crowded.width ? crowded.height : whole->height,
               crowded.x, crowded.y, LAYER_TILES);
    diag_help(&cutter->asset->diag,
              "repeat more tiles, or split it; only up to 256x256 pixels may all differ");
    return false;
}

static bool write_pages(Cutter *cutter)
{
    Asset *asset = cutter->asset;
    size_t index = asset->part_count - 1;
    Cell cells[4 * LAYER_CELLS * LAYER_CELLS] = {0};
    bool ok = choose_pages(cutter, cells);
    for (int number = 0; ok && number < cutter->part->facts.count; number++) {
        Part *page = asset_add_part(asset, PART_PAGE, span_of(""));
        cutter->part = &asset->parts[index];
        page->facts = cut_page(cutter, number, cells);
        write_cells(cutter, page, cells, (size_t)page->facts.columns * (size_t)page->facts.rows);
    }
    return ok;
}

// ---- The whole

static bool write_picture(Cutter *cutter, size_t cell_count)
{
    PartFacts *facts = &cutter->part->facts;
    if (cutter->tile_count > LAYER_TILES && !part_is_small(facts)) {
        return write_pages(cutter);
    }
    facts->in_strips = cutter->tile_count > LAYER_TILES;
    size_t run = facts->in_strips ? PATTERNS_PER_BANK : cell_count;
    for (size_t at = 0; at < cell_count; at += run) {
        write_cells(cutter, cutter->part, cutter->cells + at, run);
    }
    return true;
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
    bool ok = cut_cells(cutter, scenery) && colour_tiles(cutter) && write_picture(cutter, count);
    free(cutter->cells);
    free(cutter);
    return ok;
}
