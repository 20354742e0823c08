// Draws a memory with rows as the sheet that it is: a grid for each scene, and a key to them all.
#include <string.h>

#include "tools/layout/drawing.h"

enum { CELL = 20, LABELS = 6 * LETTER, PAGE_WIDTH = 1200, KEY_WIDTH = 60 * LETTER };

typedef struct Grid {
    Picture *picture;
    const LayoutMemory *memory;
    int x, y, units;
    const Region *owners[LAYOUT_MAX_GRID];
} Grid;

static Box box_of(const Grid *grid, int unit)
{
    int row = grid->memory->row;
    return (Box){grid->x + unit % row * CELL, grid->y + unit / row * CELL, CELL, CELL};
}

static int unit_after(const Grid *grid, Stretch stretch)
{
    int64_t end = round_up(stretch.end, grid->memory->unit_bytes) / grid->memory->unit_bytes;
    return end < grid->units ? (int)end : grid->units;
}

static void find_owners(Grid *grid, size_t scene)
{
    const LayoutMemory *memory = grid->memory;
    for (size_t i = 0; i < memory->regions.count; i++) {
        const Region *region = memory->regions.items[i];
        for (size_t k = 0; is_shown(region, scene) && !region->is_gap && k < region->stretches.count; k++) {
            Stretch stretch = region->stretches.items[k];
            for (int64_t unit = stretch.start / memory->unit_bytes; unit < unit_after(grid, stretch);
                 unit++) {
                grid->owners[unit] = region;
            }
        }
        if (is_shown(region, scene) && region->has_sheets) {
            region_pack(region, scene, region->start.value, grid->owners);
        }
    }
}

// The units from this one on, within its row, that have its owner.
static int run_at(const Grid *grid, int unit)
{
    int length = 1;
    while ((unit + length) % grid->memory->row != 0 && unit + length < grid->units &&
           grid->owners[unit + length] == grid->owners[unit]) {
        length++;
    }
    return length;
}

// A line runs between any two units whose owners differ.
static void draw_outlines(const Grid *grid)
{
    Buffer *out = &grid->picture->body;
    int row = grid->memory->row;
    buffer_printf(out, "<path fill=\"none\" stroke=\"#1c2128\" d=\"");
    for (int unit = 0; unit < grid->units + row; unit++) {
        Box box = box_of(grid, unit);
        bool is_inside = unit < grid->units;
        if (unit < row || !is_inside || grid->owners[unit - row] != grid->owners[unit]) {
            buffer_printf(out, "M%d %dh%d", box.x, box.y, CELL);
        }
        if (is_inside && unit % row == 0) {
            buffer_printf(out, "M%d %dv%d", box.x, box.y, CELL);
        }
        if (is_inside && run_at(grid, unit) == 1) {
            buffer_printf(out, "M%d %dv%d", box.x + CELL, box.y, CELL);
        }
    }
    buffer_printf(out, "\"/>\n");
}

static bool takes(const Region *region, Stretch stretch)
{
    for (size_t i = 0; i < region->stretches.count; i++) {
        if (region->stretches.items[i].start < stretch.end &&
            stretch.start < region->stretches.items[i].end) {
            return true;
        }
    }
    return false;
}

static void draw_clashes(const Grid *grid, size_t scene)
{
    const Layout *layout = grid->picture->layout;
    int64_t bytes = grid->memory->unit_bytes;
    for (int unit = 0; unit < grid->units; unit++) {
        Stretch stretch = {unit * bytes, (unit + 1) * bytes};
        bool clashes = false;
        for (size_t i = 0; i < layout->clashes.count && !clashes; i++) {
            const Clash *clash = &layout->clashes.items[i];
            clashes = clash->first->memory == grid->memory && scenes_have(clash->scenes, scene) &&
                      takes(clash->first, stretch) && takes(clash->second, stretch);
        }
        if (clashes) {
            draw_patch(grid->picture, box_of(grid, unit), COLOUR_CLASH, NULL);
        }
    }
}

// A piece is named on its top row.
static void draw_names(const Grid *grid)
{
    for (int unit = 0, length; unit < grid->units; unit += length) {
        const Region *owner = grid->owners[unit];
        length = run_at(grid, unit);
        bool is_top = true;
        for (int above = unit - grid->memory->row; above >= 0 && above < unit + length - grid->memory->row;
             above++) {
            is_top &= grid->owners[above] != owner;
        }
        Box box = box_of(grid, unit);
        bool is_rest = owner && (owner->sheets.count || owner->parts.count);
        if (is_top) {
            draw_text(grid->picture, (Box){box.x + 3, box.y, length * CELL - 4, CELL},
                      owner && !is_rest ? "" : "faint",
                      is_rest ? "spare"
                      : owner ? owner->name
                              : "free");
        }
    }
}

static void draw_grid(Grid *grid, size_t scene)
{
    Picture *picture = grid->picture;
    const LayoutMemory *memory = grid->memory;
    find_owners(grid, scene);
    for (int unit = 0; unit < grid->units; unit += run_at(grid, unit)) {
        const Region *owner = grid->owners[unit];
        Box box = box_of(grid, unit);
        if (unit % memory->row == 0) {
            draw_text(picture, (Box){box.x - LABELS - 4, box.y, LABELS, CELL}, "faint right",
                      words_position(picture->layout, memory, unit * memory->unit_bytes));
        }
        box.width *= run_at(grid, unit);
        draw_patch(picture, box, owner ? colour_of(owner) : COLOUR_FREE,
                   owner ? tip_of(picture, owner) : "free");
    }
    draw_clashes(grid, scene);
    draw_outlines(grid);
    draw_names(grid);
}

static void draw_key(Picture *picture, const LayoutMemory *memory)
{
    Layout *layout = picture->layout;
    int lines = ((int)memory->regions.count + 1) / 2;
    for (int i = 0; i < (int)memory->regions.count; i++) {
        const Region *region = memory->regions.items[i];
        Box box = {MARGIN + i / lines * KEY_WIDTH, picture->y + i % lines * LINE, 28 * LETTER, LINE};
        draw_box(picture, (Box){box.x, box.y + 3, LINE - 6, LINE - 6}, colour_of(region),
                 tip_of(picture, region));
        box.x += LINE;
        draw_text(picture, box, "", region->path);
        box.x += box.width;
        const char *size = words_taken(layout, region);
        draw_text(picture, box, "faint",
                  region_has_place(region) ? words_format(layout, "%s at %s", size,
                                                          words_position(layout, memory, region->start.value))
                                           : size);
    }
    picture->y += lines * LINE;
}

void draw_grids(Picture *picture, const LayoutMemory *memory, const FreeSpace *spaces)
{
    Layout *layout = picture->layout;
    int units = (int)(memory->size / memory->unit_bytes), x = MARGIN;
    int width = memory->row * CELL > 40 * LETTER ? memory->row * CELL : 40 * LETTER;
    int height = (units + memory->row - 1) / memory->row * CELL + 2 * LINE;
    for (size_t scene = 0; scene < picture->scene_count; scene++, x += LABELS + width + MARGIN) {
        if (scene > 0 && x + LABELS + width > PAGE_WIDTH) {
            x = MARGIN;
            picture->y += height;
        }
        const char *free_space =
            words_format(layout, "%s free", words_size(layout, memory, spaces[scene].total));
        Box heading = {x + LABELS, picture->y, width, LINE};
        draw_text(picture, heading, "right", free_space);
        heading.width -= (int)(words_width(span_of(free_space)) + 1) * LETTER;
        draw_text(picture, heading, "strong", layout->scene_names.items[scene]);
        draw_grid(&(Grid){.picture = picture,
                          .memory = memory,
                          .x = x + LABELS,
                          .y = picture->y + LINE,
                          .units = units},
                  scene);
    }
    picture->y += height;
    draw_key(picture, memory);
}
