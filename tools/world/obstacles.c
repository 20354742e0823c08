// A shape becomes a list of points. Each line through the middles of a row or a column of cells is cut
// against that, and the stretches inside are marked as thin boxes, so that even a thin, slanting wall has no
// gaps.
#include "tools/world/obstacles.h"

#include <math.h>
#include <string.h>

enum { ELLIPSE_POINTS = 32, HALF_CELL = WORLD_CELL_SIDE / 2 };
#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define FAR_AWAY 1e9

// The cells, along one side, whose middles a stretch covers; or else the one that its own middle is in.
static void cells_under(double start, double size, int count, int *first, int *end)
{
    double from = ceil((start - HALF_CELL) / WORLD_CELL_SIDE),
           to = ceil((start + size - HALF_CELL) / WORLD_CELL_SIDE);
    if (from >= to) {
        from = floor((start + size / 2) / WORLD_CELL_SIDE);
        to = from + 1;
    }
    *first = (int)fmin(fmax(from, 0), count);
    *end = (int)fmin(fmax(to, 0), count);
}

void mark_box(CellPicture *picture, Offset corner, Offset size)
{
    int left, right, top, bottom;
    cells_under(corner.x, size.x, picture->columns, &left, &right);
    cells_under(corner.y, size.y, picture->rows, &top, &bottom);
    for (int row = top; row < bottom && left < right; row++) {
        memset(&picture->solid[row * picture->columns + left], true, (size_t)(right - left));
    }
}

static Offset swapped_if(bool swaps, Offset point)
{
    return swaps ? (Offset){point.y, point.x} : point;
}

static Offset outline_point(const MapShape *shape, size_t i)
{
    Offset corner = shape->corner, size = shape->size;
    if (shape->kind == SHAPE_RECTANGLE) {
        return (Offset){corner.x + (i == 1 || i == 2 ? size.x : 0), corner.y + (i >= 2 ? size.y : 0)};
    }
    if (shape->kind == SHAPE_ELLIPSE) {
        double angle = (double)i * 360 / ELLIPSE_POINTS * RADIANS_PER_DEGREE;
        return (Offset){corner.x + size.x * (1 + cos(angle)) / 2, corner.y + size.y * (1 + sin(angle)) / 2};
    }
    return shape->points[i];
}

// To a 256th of a pixel, so that a quarter turn is exact.
static double tidied(double number)
{
    return round(fmin(fmax(number, -FAR_AWAY), FAR_AWAY) * 256) / 256;
}

static void trace_outline(const MapShape *shape, TilePlace place, Offset *points, size_t count)
{
    double cosine = cos(shape->rotation * RADIANS_PER_DEGREE),
           sine = sin(shape->rotation * RADIANS_PER_DEGREE);
    Offset size = swapped_if(place.cell & CELL_DIAGONAL, place.size);
    for (size_t i = 0; i < count; i++) {
        Offset own = outline_point(shape, i);
        Offset at =
            swapped_if(place.cell & CELL_DIAGONAL, (Offset){shape->origin.x + own.x * cosine - own.y * sine,
                                                            shape->origin.y + own.x * sine + own.y * cosine});
        points[i] = (Offset){tidied(place.corner.x + (place.cell & CELL_MIRRORED ? size.x - at.x : at.x)),
                             tidied(place.corner.y + (place.cell & CELL_UPSIDE_DOWN ? size.y - at.y : at.y))};
    }
}

static int compare_numbers(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

typedef struct Outline {
    Offset *points, low, high;
    size_t count;
    bool is_closed;
    double *cuts;  // room for one a point
} Outline;

// Goes by rows or, swapping x and y, by columns. Returns whether any met the outline.
static bool mark_cuts(Obstacles *obstacles, const Outline *outline, bool by_columns)
{
    CellPicture *picture = obstacles->picture;
    Offset low = swapped_if(by_columns, outline->low), high = swapped_if(by_columns, outline->high);
    int line, end;
    cells_under(low.y, high.y - low.y, by_columns ? picture->columns : picture->rows, &line, &end);
    bool met = false;
    for (; line < end && obstacles->work <= MAX_OBSTACLE_WORK; line++) {
        double y = line * WORLD_CELL_SIDE + HALF_CELL, *cuts = outline->cuts;
        size_t count = 0, step = outline->is_closed ? 2 : 1;
        for (size_t i = outline->is_closed ? 0 : 1; i < outline->count; i++) {
            Offset a = swapped_if(by_columns, outline->points[(i ? i : outline->count) - 1]);
            Offset b = swapped_if(by_columns, outline->points[i]);
            if ((a.y <= y) != (b.y <= y)) {
                cuts[count++] = a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
            }
        }
        qsort(cuts, count, sizeof *cuts, compare_numbers);
        for (size_t i = 0; i + step <= count; i += step) {
            mark_box(picture, swapped_if(by_columns, (Offset){cuts[i], y}),
                     swapped_if(by_columns, (Offset){cuts[i + step - 1] - cuts[i], 0}));
        }
        obstacles->work +=
            outline->count + 16 * count + (uint64_t)(fmin(high.x - low.x, WORLD_MAX_SIDE) / WORLD_CELL_SIDE);
        met |= count > 0;
    }
    return met;
}

void mark_shape(Obstacles *obstacles, const MapShape *shape, TilePlace place)
{
    obstacles->work++;
    if (shape_is_empty(shape) || obstacles->work > MAX_OBSTACLE_WORK) {
        return;
    }
    size_t count = shape->kind == SHAPE_RECTANGLE ? 4
                   : shape->kind == SHAPE_ELLIPSE ? ELLIPSE_POINTS
                                                  : shape->point_count;
    Outline outline = {memory_new(count, sizeof(Offset)),
                       {FAR_AWAY, FAR_AWAY},
                       {-FAR_AWAY, -FAR_AWAY},
                       count,
                       shape->kind != SHAPE_LINE,
                       memory_new(count, sizeof(double))};
    trace_outline(shape, place, outline.points, count);
    for (const Offset *point = outline.points; point < outline.points + count; point++) {
        outline.low = (Offset){fmin(outline.low.x, point->x), fmin(outline.low.y, point->y)};
        outline.high = (Offset){fmax(outline.high.x, point->x), fmax(outline.high.y, point->y)};
    }
    obstacles->work += 8 * count;
    bool met_rows = mark_cuts(obstacles, &outline, false), met_columns = mark_cuts(obstacles, &outline, true);
    if (!met_rows && !met_columns) {
        Offset middle = {(outline.low.x + outline.high.x) / 2, (outline.low.y + outline.high.y) / 2};
        mark_box(obstacles->picture, middle, (Offset){0});
    }
    free(outline.points);
    free(outline.cuts);
}
