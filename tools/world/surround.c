// Fills the screen round a map that is too small to. This comes after packing, and takes only what the map
// left spare: where no palette has room for the background, the nearest colour stands in.
#include <string.h>

#include "tools/world/stages.h"

// A new cell takes the palette of the nearest old one, which every window that holds the new one holds too.
static void enlarge(CellPicture *picture, Packing *packing, int columns, int rows)
{
    CellPicture grown = {picture->width, picture->height, columns, rows, NULL, NULL, NULL};
    size_t count = cell_count(&grown);
    grown.pixels = memory_new(count, sizeof *grown.pixels);
    grown.solid = memory_new(count, sizeof(bool));
    grown.in_front = memory_new(count, sizeof(bool));
    uint32_t *homes = memory_new(count, sizeof *homes);
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        bool is_new = column >= picture->columns || row >= picture->rows;
        int old = (row < picture->rows ? row : picture->rows - 1) * picture->columns +
                  (column < picture->columns ? column : picture->columns - 1);
        memcpy(grown.pixels[i], picture->pixels[old], sizeof *grown.pixels);
        grown.solid[i] = is_new || picture->solid[old];
        grown.in_front[i] = !is_new && picture->in_front[old];
        homes[i] = packing->homes[old];
    }
    cell_picture_free(picture);
    *picture = grown;
    free(packing->homes);
    packing->homes = homes;
}

// Finds, or else makes, a palette for the background alone, if every window has room for it.
static uint32_t background_palette(const CellPicture *picture, Packing *packing, const WorldOptions *options)
{
    uint32_t *trial = memory_new(cell_count(picture), sizeof *trial);
    uint32_t found = NO_HOME;
    for (uint32_t home = 0;
         found == NO_HOME && home <= packing->palette_count && home < options->limits.max_palettes; home++) {
        ColourSet palette = home < packing->palette_count ? packing->palettes[home] : (ColourSet){0};
        if (!set_add(&palette, options->background, options->limits.palette_colours)) {
            continue;
        }
        for (size_t i = 0; i < cell_count(picture); i++) {
            trial[i] = cell_has_pixel(picture, i, 0) ? packing->homes[i] : home;
        }
        if (count_peak_palettes(&options->limits, trial, picture->columns, picture->rows,
                                packing->palette_count + 1) <= options->limits.window_palettes) {
            size_t capacity = packing->palette_count;
            packing->palettes = memory_grow(packing->palettes, &capacity, home + 1, sizeof palette);
            packing->palettes[found = home] = palette;
            packing->palette_count += home == packing->palette_count;
        }
    }
    free(trial);
    return found;
}

void surround_picture(CellPicture *picture, Packing *packing, const WorldOptions *options)
{
    const WorldLimits *limits = &options->limits;
    if (picture->width >= limits->screen_width && picture->height >= limits->screen_height) {
        return;
    }
    size_t own_cells = cell_count(picture);
    enlarge(picture, packing, larger(picture->columns, limits->screen_width / WORLD_CELL_SIDE),
            larger(picture->rows, limits->screen_height / WORLD_CELL_SIDE));
    uint32_t spare =
        cell_count(picture) > own_cells ? background_palette(picture, packing, options) : NO_HOME;
    for (size_t i = 0; i < cell_count(picture); i++) {
        if (cell_has_pixel(picture, i, WORLD_CELL_PIXELS - 1)) {
            continue;
        }
        if (spare != NO_HOME && !cell_has_pixel(picture, i, 0)) {
            packing->homes[i] = spare;
        }
        ColourSet *palette = &packing->palettes[packing->homes[i]];
        set_add(palette, options->background, limits->palette_colours);
        uint16_t colour = set_nearest(palette, options->background);
        for (int pixel = 0; pixel < WORLD_CELL_PIXELS; pixel++) {
            picture->pixels[i][pixel] =
                cell_has_pixel(picture, i, pixel) ? picture->pixels[i][pixel] : colour;
        }
    }
}
