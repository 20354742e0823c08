// Checks a finished world from its cells, patterns and palettes alone. It shares no code with the packer.
#include <string.h>

#include "tools/world/stages.h"

// Slides a window along its rows, counting as a runtime does.
static void count_along(const uint32_t *homes, int columns, int window_columns, int window_rows,
                        uint32_t *uses, uint32_t *counts)
{
    uint32_t present = 0;
    for (int entering = 0; entering < columns; entering++) {
        int leaving = entering - window_columns;
        for (const uint32_t *row = homes; row < homes + (ptrdiff_t)window_rows * columns; row += columns) {
            present -= leaving >= 0 && row[leaving] != NO_HOME && --uses[row[leaving]] == 0;
            present += row[entering] != NO_HOME && uses[row[entering]]++ == 0;
        }
        counts[leaving < 0 ? 0 : leaving + 1] = present;
    }
}

uint32_t *count_palettes(const WorldLimits *limits, const uint32_t *homes, int columns, int rows,
                         size_t palette_count)
{
    int width = smaller(world_window_columns(limits), columns),
        height = smaller(world_window_rows(limits), rows);
    uint32_t *uses = memory_new(palette_count, sizeof *uses),
             *counts = memory_new((size_t)columns * (size_t)rows, sizeof *counts);
    for (ptrdiff_t top = 0; top + height <= rows; top++) {
        memset(uses, 0, palette_count * sizeof *uses);
        count_along(homes + top * columns, columns, width, height, uses,
                    counts + top * (columns - width + 1));
    }
    free(uses);
    return counts;
}

int count_peak_palettes(const WorldLimits *limits, const uint32_t *homes, int columns, int rows,
                        size_t palette_count)
{
    uint32_t *counts = count_palettes(limits, homes, columns, rows, palette_count);
    int peak = 0;
    for (int i = 0; i < columns * rows; i++) {
        peak = larger(peak, (int)counts[i]);
    }
    free(counts);
    return peak;
}

int world_peak_palettes(const World *world)
{
    size_t cells = (size_t)world->columns * (size_t)world->rows;
    uint32_t *homes = memory_new(cells, sizeof *homes);
    for (size_t i = 0; i < cells; i++) {
        homes[i] = world->cells[i].palette;
    }
    int peak = count_peak_palettes(&world->limits, homes, world->columns, world->rows, world->palette_count);
    free(homes);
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
