// The stages of a conversion, in their order. docs/world-maps.md tells how each works.
#ifndef ZILCH_TOOLS_WORLD_STAGES_H
#define ZILCH_TOOLS_WORLD_STAGES_H

#include "tools/world/pack.h"

// A picture cut into cells. Those that overhang its edge repeat its last pixels.
typedef struct CellPicture {
    int width, height, columns, rows;
    uint16_t (*pixels)[WORLD_CELL_PIXELS];  // for each cell
    bool *solid, *in_front;                 // likewise
} CellPicture;

static inline size_t cell_count(const CellPicture *picture)
{
    return (size_t)picture->columns * (size_t)picture->rows;
}

// Whether a pixel of a cell is within the picture.
static inline bool cell_has_pixel(const CellPicture *picture, size_t cell, int pixel)
{
    return (int)cell % picture->columns * WORLD_CELL_SIDE + pixel % WORLD_CELL_SIDE < picture->width &&
           (int)cell / picture->columns * WORLD_CELL_SIDE + pixel / WORLD_CELL_SIDE < picture->height;
}

static inline int cell_at(const CellPicture *picture, int x, int y)
{
    return y / WORLD_CELL_SIDE * picture->columns + x / WORLD_CELL_SIDE;
}

static inline uint16_t *cell_pixel_at(const CellPicture *picture, int x, int y)
{
    return &picture
                ->pixels[cell_at(picture, x, y)][y % WORLD_CELL_SIDE * WORLD_CELL_SIDE + x % WORLD_CELL_SIDE];
}

// ---- source.c. Free the picture even after a failure.

// Gives `world` its objects.
bool source_read(CellPicture *picture, World *world, const WorldOptions *options, Diagnostics *diag);
bool source_take_pixels(CellPicture *picture, const World *world, const uint16_t *pixels, int width,
                        int height, Diagnostics *diag);
void cell_picture_free(CellPicture *picture);

// A new array: the colours of each cell, or none if they are more than `limit`.
ColourSet *list_cell_colours(const CellPicture *picture, int limit);

// ---- refusal.c

// Reports the cells that have too many colours, and those that the packing left without a home. The
// packing is zeroed if none was tried.
void refuse_colours(const CellPicture *picture, const PackJob *job, const Packing *packing, const char *path,
                    const WorldOptions *options, Diagnostics *diag);

// ---- reduce.c

// Changes the picture's colours, and the packing, until every cell has a palette.
WorldChanges reduce_colours(CellPicture *picture, const PackJob *job, Packing *packing);

// ---- surround.c

// Makes a packed picture as large as the screen, if it is smaller.
void surround_picture(CellPicture *picture, Packing *packing, const WorldOptions *options);

// ---- patterns.c

// Gives a world, which has the picture's size, its cells, patterns and palettes.
void make_patterns(World *world, const CellPicture *picture, const Packing *packing);

// ---- proof.c

// A new array: how many palettes each window of a grid has, in rows of windows. It is as long as the grid.
uint32_t *count_palettes(const WorldLimits *limits, const uint32_t *homes, int columns, int rows,
                         size_t palette_count);

// The most of those.
int count_peak_palettes(const WorldLimits *limits, const uint32_t *homes, int columns, int rows,
                        size_t palette_count);
int world_peak_palettes(const World *world);

// Whether a world shows just the pixels of a picture.
bool world_shows_picture(const World *world, const CellPicture *picture);

#endif
