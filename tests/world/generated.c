// Regions on a grid that is cut so that no window can touch more of them than the peak allows.
#include "tests/world/generated.h"

#include "base/canvas.h"
#include "tests/support/test.h"

// The side of regions, in cells, of which a window of `side` cells touches just `count` at most.
static int region_side(int side, int count)
{
    return count == 1 ? WORLD_MAX_SIDE : (side - 1 + count - 2) / (count - 1);
}

static void make_palette(uint16_t *colours, int count, uint64_t seed)
{
    // Each has a red and green of its own, so that it is full, and a blue that makes it unlike the others.
    uint32_t start = random_next(&seed), step = random_next(&seed) | 1;
    for (int i = 0; i < count; i++) {
        colours[i] = (uint16_t)((start + (uint32_t)i * step) % 1024 << 5 | random_below(&seed, 32));
    }
}

static void draw_cell(GeneratedWorld *world, int column, int row, const uint16_t *colours, int count,
                      uint64_t shape, uint32_t flips)
{
    uint32_t start = random_next(&shape);
    for (uint32_t i = 0; i < WORLD_CELL_PIXELS; i++) {
        uint32_t place = (i < (uint32_t)count ? start + i : random_next(&shape)) % (uint32_t)count;
        int x = column * WORLD_CELL_SIDE + (int)((flips & 1 ? ~i : i) % WORLD_CELL_SIDE);
        int y = row * WORLD_CELL_SIDE + (int)((flips & 2 ? ~i : i) / WORLD_CELL_SIDE % WORLD_CELL_SIDE);
        if (x < world->width && y < world->height) {
            world->pixels[y * world->width + x] = colours[place];
        }
    }
}

GeneratedWorld generate_world(const WorldLimits *limits, WorldRecipe recipe)
{
    GeneratedWorld world = {recipe.width, recipe.height,
                            memory_new((size_t)recipe.width * (size_t)recipe.height, sizeof(uint16_t))};
    int peak = recipe.peak ? recipe.peak : limits->window_palettes;
    int down = peak >= 16 ? 4 : peak >= 9 ? 3 : peak >= 4 ? 2 : 1, across = peak / down;
    int everywhere = peak - across * down;  // palettes that are strewn over all regions
    int width = region_side(world_window_columns(limits), across);
    int height = region_side(world_window_rows(limits), down);
    int columns = (recipe.width + WORLD_CELL_SIDE - 1) / WORLD_CELL_SIDE;
    uint64_t seed = recipe.seed, base = (uint64_t)random_next(&seed) << 32;
    for (int row = 0; row * WORLD_CELL_SIDE < recipe.height; row++) {
        for (int column = 0; column < columns; column++) {
            int palette = everywhere + row / height * ((columns + width - 1) / width) + column / width;
            if (everywhere && random_below(&seed, 8) == 0) {
                palette = (int)random_below(&seed, (uint32_t)everywhere);
            }
            uint16_t colours[WORLD_MAX_COLOURS];
            make_palette(colours, limits->palette_colours,
                         base + (uint64_t)(recipe.palettes ? palette % recipe.palettes : palette));
            uint32_t shape = recipe.tiles ? random_below(&seed, (uint32_t)recipe.tiles)
                                          : (uint32_t)(row * columns + column);
            draw_cell(&world, column, row, colours, limits->palette_colours, ~base - shape,
                      random_next(&seed));
        }
    }
    return world;
}

void generated_world_save(const GeneratedWorld *world, const char *path)
{
    Buffer png = {0};
    pixels_encode_png(world->pixels, world->width, world->height, world->width, &png);
    test_write(path, png.data, png.size);
    buffer_free(&png);
}

void generated_world_view(const GeneratedWorld *world, int left, int top, int width, int height,
                          uint16_t surround, uint16_t *view)
{
    for (int y = top; y < top + height; y++, view += width) {
        int inside = y >= world->height ? 0 : world->width - left < width ? world->width - left : width;
        if (inside > 0) {
            memcpy(view, &world->pixels[y * world->width + left], (size_t)inside * sizeof *view);
        }
        for (int x = inside; x < width; x++) {
            view[x] = surround;
        }
    }
}
