// Says where a picture's colours do not fit, in words and in a picture: docs/world-maps.md, "Refusals".
#include <inttypes.h>
#include <png.h>
#include <string.h>

#include "tools/world/stages.h"

enum { NAMED_CELLS = 8, NAMED_WINDOWS = 3, SHADES = 32 };

// The picture of faults is in greys, tinted where something is wrong.
typedef enum Mark { MARK_NONE, MARK_WINDOW, MARK_HOMELESS, MARK_OVERFULL, MARK_COUNT } Mark;

typedef struct Refusal {
    const CellPicture *picture;
    const PackJob *job;
    const Packing *packing;
    Place place;
    const WorldLimits *limits;
    Diagnostics *diag;
    uint8_t *marks;              // for each cell
    LIST_OF(Rectangle) windows;  // at fault, worst first, and none overlapping another
    Arena memory;
} Refusal;

// Lists the cells of a part that have a mark, by their top left pixels, and returns their number.
static size_t list_cells(const Refusal *refusal, Rectangle part, Mark mark, Buffer *text)
{
    size_t count = 0;
    for (int y = part.y; y < part.y + part.height; y++) {
        for (int x = part.x; x < part.x + part.width; x++) {
            if (refusal->marks[y * refusal->job->columns + x] == mark && count++ < NAMED_CELLS) {
                buffer_printf(text, "%s(%d, %d)", count > 1 ? ", " : "", x * WORLD_CELL_SIDE,
                              y * WORLD_CELL_SIDE);
            }
        }
    }
    if (count > NAMED_CELLS) {
        buffer_printf(text, " and %zu more", count - NAMED_CELLS);
    }
    return count;
}

static void report_overfull(const Refusal *refusal)
{
    const PackJob *job = refusal->job;
    const uint8_t *first = memchr(refusal->marks, MARK_OVERFULL, job_cells(job));
    if (!first) {
        return;
    }
    int cell = (int)(first - refusal->marks), colours = 0;
    const uint16_t *pixels = refusal->picture->pixels[cell];
    for (int i = 0; i < WORLD_CELL_PIXELS; i++) {
        int earliest = 0;
        while (pixels[earliest] != pixels[i]) {
            earliest++;
        }
        colours += earliest == i;
    }
    diag_error(refusal->diag, refusal->place,
               "the 8x8 cell at x=%d, y=%d has %d colours, and a cell on %s can have %d",
               cell % job->columns * WORLD_CELL_SIDE, cell / job->columns * WORLD_CELL_SIDE, colours,
               refusal->limits->machine, job->colours);
    Buffer text = {0};
    size_t count = list_cells(refusal, (Rectangle){0, 0, job->columns, job->rows}, MARK_OVERFULL, &text);
    if (count > 1) {
        diag_note(refusal->diag, refusal->place, "%zu cells have too many: %s", count, buffer_text(&text));
    }
    buffer_free(&text);
}

// ---- Windows

// Scores each window that has cells left out: first by its palettes, then by how many such cells.
static uint32_t *score_windows(Refusal *refusal, int across, int down)
{
    const PackJob *job = refusal->job;
    uint32_t *scores = count_palettes(refusal->limits, refusal->packing->homes, job->columns, job->rows,
                                      refusal->packing->palette_count);
    int pitch = job->columns + 1;
    uint32_t *sums = arena_new(&refusal->memory, (size_t)pitch * (size_t)(job->rows + 1),
                               sizeof *sums);  // above and to the left
    for (int y = 0; y < job->rows; y++) {
        for (int x = 0; x < job->columns; x++) {
            uint32_t *sum = &sums[(y + 1) * pitch + x + 1];
            *sum = sum[-1] + sum[-pitch] - sum[-pitch - 1] +
                   (refusal->marks[y * job->columns + x] == MARK_HOMELESS);
        }
    }
    for (int i = 0; i < across * down; i++) {
        const uint32_t *top = &sums[i / across * pitch + i % across],
                       *bottom = &top[(ptrdiff_t)job->window_rows * pitch];
        uint32_t homeless = bottom[job->window_columns] - bottom[0] - top[job->window_columns] + top[0];
        scores[i] = homeless ? scores[i] << 16 | homeless : 0;
    }
    return scores;
}

static void find_windows(Refusal *refusal)
{
    const PackJob *job = refusal->job;
    int across = job->columns - job->window_columns + 1, down = job->rows - job->window_rows + 1;
    uint32_t *scores = score_windows(refusal, across, down);
    for (;;) {
        int worst = 0;
        for (int i = 0; i < across * down; i++) {
            worst = scores[i] > scores[worst] ? i : worst;
        }
        if (refusal->windows.count > 0 && scores[worst] >> 16 < (uint32_t)job->palettes) {
            break;
        }
        Rectangle window = {worst % across, worst / across, job->window_columns, job->window_rows};
        LIST_ADD(&refusal->memory, refusal->windows) = window;
        for (int y = window.y < window.height ? 0 : window.y - window.height + 1;
             y < window.y + window.height && y < down; y++) {
            for (int x = window.x < window.width ? 0 : window.x - window.width + 1;
                 x < window.x + window.width && x < across; x++) {
                scores[y * across + x] = 0;
            }
        }
    }
    free(scores);
}

// The palettes of a window, with as many more as its cells that were left out would take.
static int palettes_wanted(Refusal *refusal, Rectangle window)
{
    const PackJob *job = refusal->job;
    int area = window.width * window.height, present = 0, added = 0;
    bool *is_present = arena_new(&refusal->memory, refusal->packing->palette_count, sizeof(bool));
    ColourSet *extra = arena_new(&refusal->memory, (size_t)area, sizeof *extra);
    for (int size = job->colours; size > 0; size--) {
        for (int i = 0; i < area; i++) {
            int cell = (window.y + i / window.width) * job->columns + window.x + i % window.width;
            uint32_t home = refusal->packing->homes[cell];
            if (home != NO_HOME) {
                present += !is_present[home];
                is_present[home] = true;
            } else if (job->needs[cell].count == size) {
                int place = 0;
                while (!set_join(&extra[place], &job->needs[cell], job->colours)) {
                    place++;
                }
                added += place == added;
            }
        }
    }
    return present + added;
}

static void report_window(Refusal *refusal, Rectangle window)
{
    const PackJob *job = refusal->job;
    int wanted = palettes_wanted(refusal, window), least = pack_lower_bound(job, window);
    diag_error(refusal->diag, refusal->place,
               "the screen at x=%d, y=%d (a window of %dx%d cells) needs %d palettes, and the map has %d at "
               "a time on %s",
               window.x * WORLD_CELL_SIDE, window.y * WORLD_CELL_SIDE, window.width, window.height, wanted,
               job->palettes, refusal->limits->machine);
    Buffer text = {0};
    size_t count = list_cells(refusal, window, MARK_HOMELESS, &text);
    diag_note(refusal->diag, refusal->place, "no palette is left for its %s at %s",
              count > 1 ? "cells" : "cell", buffer_text(&text));
    buffer_free(&text);
    if (least <= job->palettes) {
        diag_note(refusal->diag, refusal->place,
                  "that is the best packing that was found in which overlapping screens agree on each cell's "
                  "palette");
    } else if (least < wanted) {
        diag_note(refusal->diag, refusal->place,
                  "that is the best packing that was found, and none can do with fewer than %d", least);
    }
}

static void report_homeless(Refusal *refusal)
{
    if (refusal->packing->palettes_wanted) {
        diag_error(refusal->diag, refusal->place,
                   "the map needs %" PRIu32 " palettes in all, and a world on %s can have %" PRIu32,
                   refusal->packing->palettes_wanted, refusal->limits->machine, refusal->job->max_palettes);
        return;
    }
    find_windows(refusal);
    for (size_t i = 0; i < refusal->windows.count && i < NAMED_WINDOWS; i++) {
        report_window(refusal, refusal->windows.items[i]);
    }
    if (refusal->windows.count > NAMED_WINDOWS) {
        diag_note(refusal->diag, refusal->place, "in all, screens in %zu places have too many palettes",
                  refusal->windows.count);
    }
}

// ---- The picture

static void outline(const CellPicture *picture, uint8_t *pixels, Rectangle cells, int thickness, Mark mark)
{
    int left = cells.x * WORLD_CELL_SIDE, right = left + cells.width * WORLD_CELL_SIDE;
    int top = cells.y * WORLD_CELL_SIDE, bottom = top + cells.height * WORLD_CELL_SIDE;
    right = right < picture->width ? right : picture->width;
    bottom = bottom < picture->height ? bottom : picture->height;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            if (x < left + thickness || x >= right - thickness || y < top + thickness ||
                y >= bottom - thickness) {
                pixels[y * picture->width + x] = (uint8_t)(mark * SHADES + SHADES - 1);
            }
        }
    }
}

// It is indexed and lightly packed, which is several times as quick as a picture in true colour.
static void encode(const CellPicture *picture, const uint8_t *pixels, Buffer *png)
{
    static const uint8_t tints[MARK_COUNT][3] = {{160, 160, 160}, {255, 255, 0}, {255, 0, 0}, {255, 0, 255}};
    uint8_t colours[MARK_COUNT * SHADES][3];
    for (int i = 0; i < MARK_COUNT * SHADES; i++) {
        int floor = i / SHADES == MARK_NONE ? 0 : SHADES / 2;
        for (int channel = 0; channel < 3; channel++) {
            colours[i][channel] =
                (uint8_t)(tints[i / SHADES][channel] * (floor + i % SHADES) / (floor + SHADES - 1));
        }
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .flags = PNG_IMAGE_FLAG_FAST,
                       .colormap_entries = MARK_COUNT * SHADES};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    size_t start = png->size;
    uint8_t *room = buffer_extend(png, size);
    memory_checked(png_image_write_to_memory(&image, room, &size, 0, pixels, 0, colours) ? room : NULL);
    buffer_truncate(png, start + size);
}

static void draw_faults(Refusal *refusal, Buffer *png)
{
    const CellPicture *picture = refusal->picture;
    uint8_t *pixels = arena_new(&refusal->memory, (size_t)picture->width, (size_t)picture->height);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            uint16_t colour = *cell_pixel_at(picture, x, y);
            int grey =
                (2 * colour_channel(colour, 0) + 5 * colour_channel(colour, 1) + colour_channel(colour, 2)) /
                8;
            pixels[y * picture->width + x] =
                (uint8_t)(refusal->marks[cell_at(picture, x, y)] * SHADES + grey);
        }
    }
    for (int cell = 0; cell < picture->columns * picture->rows; cell++) {
        if (refusal->marks[cell] != MARK_NONE) {
            outline(picture, pixels, (Rectangle){cell % picture->columns, cell / picture->columns, 1, 1}, 1,
                    refusal->marks[cell]);
        }
    }
    for (size_t i = 0; i < refusal->windows.count; i++) {
        outline(picture, pixels, refusal->windows.items[i], 2, MARK_WINDOW);
    }
    encode(picture, pixels, png);
}

void refuse_colours(const CellPicture *picture, const PackJob *job, const Packing *packing, const char *path,
                    const WorldOptions *options, Diagnostics *diag)
{
    Refusal refusal = {.picture = picture,
                       .job = job,
                       .packing = packing,
                       .place = place_file(path),
                       .limits = &options->limits,
                       .diag = diag};
    refusal.marks = arena_new(&refusal.memory, job_cells(job), 1);
    for (size_t i = 0; i < job_cells(job); i++) {
        refusal.marks[i] = job->needs[i].count == 0                            ? MARK_OVERFULL
                           : packing->homeless && packing->homes[i] == NO_HOME ? MARK_HOMELESS
                                                                               : MARK_NONE;
    }
    report_overfull(&refusal);
    if (packing->homeless) {
        report_homeless(&refusal);
    }
    diag_help(diag, "use fewer colours there%s%s%s", options->reduce_hint ? ", or " : "",
              options->reduce_hint ? options->reduce_hint : "",
              options->reduce_hint ? " to have them changed until the map fits" : "");
    if (options->fault_picture) {
        draw_faults(&refusal, options->fault_picture);
    }
    arena_free(&refusal.memory);
}
