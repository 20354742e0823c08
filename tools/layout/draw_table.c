// Draws a memory as a table, with a column for each scene and a row wherever anything begins or ends. Rows
// are not to scale, so that one tile can be read beside four hundred; a bar for each scene is.
#include <inttypes.h>
#include <string.h>

#include "tools/layout/drawing.h"

enum {
    BAR_WIDTH = 640,
    LEAST_COLUMN = 120,
    MOST_COLUMN = 330,
    TABLE_WIDTH = 1100,
    PADDING = 5,
    NAME_WIDTH = 24 * LETTER
};

typedef struct Cell {
    const Region *region;  // the innermost, or NULL where it is free
    const Clash *clash;
    bool is_drawn;
} Cell;

typedef struct Table {
    Picture *picture;
    const LayoutMemory *memory;
    int64_t *edges;  // where each row begins, and where the last ends
    size_t rows, columns;
    Cell *cells;
    int left, top, column_width;
} Table;

static Cell *cell_at(const Table *table, size_t row, size_t scene)
{
    return &table->cells[row * table->columns + scene];
}

static int compare_edges(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static void find_edges(Table *table)
{
    const LayoutMemory *memory = table->memory;
    int64_t *edges = table->edges = memory_new(2 * memory->regions.count + 2, sizeof *edges);
    size_t count = 1;
    edges[count++] = memory->size;
    for (size_t i = 0; i < memory->regions.count; i++) {
        const Region *region = memory->regions.items[i];
        if (region_has_place(region) && region->size.value > 0) {
            edges[count++] = region_stretch(region).start;
            edges[count++] = region_stretch(region).end;
        }
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 1; i < count; i++) {
        if (edges[i] != edges[table->rows]) {
            edges[++table->rows] = edges[i];
        }
    }
}

static size_t row_at(const Table *table, int64_t position)
{
    const int64_t *edge = bsearch(&position, table->edges, table->rows + 1, sizeof position, compare_edges);
    return edge ? (size_t)(edge - table->edges) : table->rows;
}

static void fill(const Table *table, Stretch stretch, Scenes scenes, Cell content)
{
    for (size_t row = row_at(table, stretch.start); row < table->rows && table->edges[row] < stretch.end;
         row++) {
        for (size_t scene = 0; scene < table->columns; scene++) {
            if (scenes_have(scenes, scene)) {
                *cell_at(table, row, scene) = content;
            }
        }
    }
}

static void fill_cells(const Table *table)
{
    const Layout *layout = table->picture->layout;
    for (size_t i = 0; i < table->memory->regions.count; i++) {
        const Region *region = table->memory->regions.items[i];
        for (size_t k = 0; k < region->stretches.count && !region->is_gap; k++) {
            fill(table, region->stretches.items[k], region->live, (Cell){.region = region});
        }
    }
    for (size_t i = 0; i < layout->clashes.count; i++) {
        const Clash *clash = &layout->clashes.items[i];
        if (clash->first->memory == table->memory) {
            fill(table, clash->stretch, clash->scenes, (Cell){.clash = clash});
        }
    }
}

// ---- Blocks of cells

static bool is_like(const Cell *cell, Cell other)
{
    return !cell->is_drawn && cell->region == other.region && cell->clash == other.clash;
}

// Whether a run of cells is all alike, and those on either side are not.
static bool is_whole_run(const Table *table, size_t row, size_t scene, size_t width, Cell content)
{
    for (size_t i = scene; i < scene + width; i++) {
        if (!is_like(cell_at(table, row, i), content)) {
            return false;
        }
    }
    return !(scene > 0 && is_like(cell_at(table, row, scene - 1), content)) &&
           !(scene + width < table->columns && is_like(cell_at(table, row, scene + width), content));
}

// What the sheets, or a pool's objects, need at most in some scenes.
static const char *need_label(const Table *table, const Region *region, size_t scene, size_t width)
{
    Layout *layout = table->picture->layout;
    int64_t most = 0;
    for (size_t i = scene; i < scene + width; i++) {
        int64_t size = region_pack(region, i, region->start.value, NULL).size;
        most = size > most ? size : most;
    }
    return words_format(layout, "%" PRId64 " of %s",
                        round_up(most, table->memory->unit_bytes) / table->memory->unit_bytes,
                        words_size(layout, table->memory, region->size.value));
}

// A narrow block drops the names of what holds its region, and then its size.
static void draw_labels(Picture *picture, Box box, const char *style, const char *path, const char *name,
                        const char *size)
{
    box = (Box){box.x + PADDING, box.y, box.width - 2 * PADDING, LINE};
    int spare = box.width - (int)(words_width(span_of(size)) + 1) * LETTER;
    const char *label = (int)words_width(span_of(path)) * LETTER <= spare ? path : name;
    draw_text(picture, box, style, label);
    if ((int)words_width(span_of(label)) * LETTER <= spare) {
        draw_text(picture, box, "faint right", size);
    }
}

static void draw_block(const Table *table, size_t row, size_t scene)
{
    Picture *picture = table->picture;
    Layout *layout = picture->layout;
    Cell content = *cell_at(table, row, scene);
    size_t width = 1, height = 1;
    while (scene + width < table->columns && is_like(cell_at(table, row, scene + width), content)) {
        width++;
    }
    while (row + height < table->rows && is_whole_run(table, row + height, scene, width, content)) {
        height++;
    }
    for (size_t i = 0; i < width * height; i++) {
        cell_at(table, row + i / width, scene + i % width)->is_drawn = true;
    }
    Box box = {table->left + (int)scene * table->column_width, table->top + (int)row * LINE,
               (int)width * table->column_width, (int)height * LINE};
    Stretch stretch = {table->edges[row], table->edges[row + height]};
    const char *size = words_size(layout, table->memory, stretch.end - stretch.start);
    const Region *region = content.region;
    if (content.clash) {
        const char *both =
            words_format(layout, "%s and %s", content.clash->first->path, content.clash->second->path);
        draw_box(picture, box, COLOUR_CLASH, both);
        draw_labels(picture, box, "light", both, both, "");
    } else if (!region) {
        const char *label = stretch.start < table->memory->size ? "free" : "past the end";
        draw_box(picture, box, COLOUR_FREE, words_stretch(layout, table->memory, stretch));
        draw_labels(picture, box, "faint", label, label, size);
    } else {
        draw_box(picture, box, colour_of(region), tip_of(picture, region));
        size = region->sheets.count || region->objects.count ? need_label(table, region, scene, width)
               : region->parts.count                         ? size
                                                             : words_taken(layout, region);
        draw_labels(picture, box, stretch.end > table->memory->size ? "wrong" : "",
                    region->parts.count ? words_format(layout, "%s (the rest)", region->path) : region->path,
                    region->name, size);
    }
}

// ---- Round the table

static void draw_bar(const Table *table, size_t scene, int x, FreeSpace space)
{
    Picture *picture = table->picture;
    Layout *layout = picture->layout;
    int64_t size = table->memory->size;
    draw_text(picture, (Box){MARGIN, picture->y, NAME_WIDTH, LINE}, "", layout->scene_names.items[scene]);
    draw_box(picture, (Box){x, picture->y + 2, BAR_WIDTH, LINE - 4}, COLOUR_FREE, "free");
    int drawn = 0;
    for (size_t row = 0; row < table->rows && table->edges[row] < size; row++) {
        const Cell *cell = cell_at(table, row, scene);
        int end = (int)(table->edges[row + 1] * BAR_WIDTH / size);
        if ((cell->region && end > drawn) || cell->clash) {
            draw_patch(picture, (Box){x + drawn, picture->y + 3, end > drawn ? end - drawn : 1, LINE - 6},
                       cell->clash ? COLOUR_CLASH : hue_of(cell->region), NULL);
        }
        drawn = end + (cell->clash && end <= drawn);
    }
    draw_text(picture, (Box){x + BAR_WIDTH + 2 * PADDING, picture->y, 2 * NAME_WIDTH, LINE}, "",
              words_format(layout, "%s free", words_size(layout, table->memory, space.total)));
    picture->y += LINE;
}

static void draw_positions(Table *table)
{
    Picture *picture = table->picture;
    Layout *layout = picture->layout;
    const LayoutMemory *memory = table->memory;
    int width = (int)(strlen(words_position(layout, memory, table->edges[table->rows])) + 2) * LETTER;
    int heading = (int)(words_width(span_of(memory->unit)) + 2) * LETTER;
    width = heading > width ? heading : width;
    bool has_addresses = memory->unit_bytes > 1 || memory->address > 0;
    table->left = MARGIN + width;
    for (size_t row = 0; row < table->rows; row++) {
        Box box = {MARGIN, table->top + (int)row * LINE, NAME_WIDTH, LINE};
        if (table->edges[row] % memory->unit_bytes == 0) {
            draw_text(picture, box, "", words_position(layout, memory, table->edges[row]));
        }
        if (has_addresses) {
            const char *address =
                words_format(layout, "0x%04" PRIX64, (uint64_t)(memory->address + table->edges[row]));
            box.x += width;
            draw_text(picture, box, "faint", address);
            table->left = box.x + (int)(strlen(address) + 2) * LETTER;
        }
    }
    draw_text(picture, (Box){MARGIN, table->top - LINE, width, LINE}, "faint", memory->unit);
    draw_text(picture, (Box){MARGIN + width, table->top - LINE, table->left - MARGIN - width, LINE}, "faint",
              "address");
}

void draw_table(Picture *picture, const LayoutMemory *memory, const FreeSpace *spaces)
{
    const Layout *layout = picture->layout;
    Table table = {.picture = picture, .memory = memory, .columns = picture->scene_count};
    find_edges(&table);
    table.cells = memory_new(table.rows * table.columns, sizeof(Cell));
    fill_cells(&table);

    int longest = 0;
    for (size_t scene = 0; scene < table.columns; scene++) {
        int width = (int)words_width(span_of(layout->scene_names.items[scene])) * LETTER;
        longest = width > longest ? width : longest;
    }
    for (size_t scene = 0; scene < table.columns; scene++) {
        draw_bar(&table, scene, MARGIN + (longest < NAME_WIDTH ? longest : NAME_WIDTH) + 2 * PADDING,
                 spaces[scene]);
    }

    table.top = picture->y + LINE + LINE / 2;
    assert(table.columns > 0);
    table.column_width = TABLE_WIDTH / (int)table.columns;
    table.column_width = table.column_width < LEAST_COLUMN  ? LEAST_COLUMN
                         : table.column_width > MOST_COLUMN ? MOST_COLUMN
                                                            : table.column_width;
    draw_positions(&table);
    for (size_t scene = 0; scene < table.columns; scene++) {
        Box box = {table.left + (int)scene * table.column_width + PADDING, table.top - LINE,
                   table.column_width - PADDING, LINE};
        draw_text(picture, box, "strong", layout->scene_names.items[scene]);
    }
    for (size_t i = 0; i < table.rows * table.columns; i++) {
        if (!table.cells[i].is_drawn) {
            draw_block(&table, i / table.columns, i % table.columns);
        }
    }
    picture->y = table.top + (int)table.rows * LINE;
    free(table.cells);
    free(table.edges);
}
