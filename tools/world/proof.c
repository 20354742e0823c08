// Checks a finished world from its cells, patterns and palettes alone. It shares no code with the packer.
#include <string.h>

#include "tools/world/stages.h"

// Slides a window along a row of places, counting as a runtime does.
static int peak_along(const World *world, int top, int columns, int rows, uint32_t *uses)
{
    int present = 0, peak = 0;
    memset(uses, 0, world->palette_count * sizeof *uses);
    for (int entering = 0; entering < world->columns; entering++) {
        for (int row = top; row < top + rows; row++) {
            if (entering >= columns) {
                present -= --uses[world_cell(world, entering - columns, row)->palette] == 0;
            }
            present += uses[world_cell(world, entering, row)->palette]++ == 0;
        }
        peak = present > peak ? present : peak;
    }
    return peak;
}

int count_peak_palettes(const World *world)
{
    int columns = world_window_columns(&world->limits), rows = world_window_rows(&world->limits), peak = 0;
    rows = rows < world->rows ? rows : world->rows;
    uint32_t *uses = memory_new(world->palette_count, sizeof *uses);
    for (int top = 0; top + rows <= world->rows; top++) {
        int most = peak_along(world, top, columns, rows, uses);
        peak = most > peak ? most : peak;
    }
    free(uses);
    return peak;
}

bool world_shows_picture(const World *world, const CellPicture *picture)
{
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            if (world_pixel(world, x, y) != *cell_pixel_at(picture, x, y)) {
                return false;
            }
        }
    }
    return true;
}
