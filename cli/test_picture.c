// Compares the screen with a test's picture by the console's colours, so that the file may be saved in any
// way.
#include <string.h>
#include <unistd.h>

#include "base/canvas.h"
#include "base/file.h"
#include "base/output.h"
#include "cli/test_run.h"
#include "core/bytes.h"
#include "tools/assets/drawing.h"

typedef uint16_t Screen[ZILCH_SCREEN_HEIGHT][ZILCH_PICTURE_PITCH];

typedef struct Comparison {
    Screen expected, difference;
    size_t differing;
    int first_x, first_y;
} Comparison;

static bool read_expected(const MachineType *type, const char *path, Screen expected, Diagnostics *diag)
{
    Image image;
    if (!image_read(&image, path, 0, diag)) {
        return false;
    }
    size_t translucent = 0;
    Drawing drawing = drawing_from_image(&image, NO_COLOUR_KEY, &translucent);
    bool fits = drawing.width == type->width && drawing.height == type->height;
    for (size_t i = 0; fits && i < drawing_area(&drawing); i++) {
        expected[i / (size_t)type->width][i % (size_t)type->width] = drawing.inks[i] & INK_COLOUR;
    }
    if (!fits) {
        diag_error(diag, place_file(path), "the picture is %dx%d pixels, and the screen is %dx%d",
                   drawing.width, drawing.height, type->width, type->height);
        diag_help(diag, "`zilch test --update` replaces it");
    }
    free(drawing.inks);
    image_free(&image);
    return fits;
}

// The difference is a dim grey copy of the screen, with the pixels that differ in magenta.
static void compare(const MachineType *type, Comparison *comparison, const uint16_t *screen)
{
    for (int y = 0; y < type->height; y++) {
        for (int x = 0; x < type->width; x++) {
            int pixel = screen[y * ZILCH_PICTURE_PITCH + x] & INK_COLOUR;
            int grey = ((pixel >> 10) + (pixel >> 5 & 31) + (pixel & 31)) / 8;
            bool differs = pixel != comparison->expected[y][x];
            comparison->difference[y][x] = (uint16_t)(differs ? RGB555(31, 0, 31) : RGB555(grey, grey, grey));
            if (differs && comparison->differing++ == 0) {
                comparison->first_x = x;
                comparison->first_y = y;
            }
        }
    }
}

static bool write_picture(const MachineType *type, const char *path, const uint16_t *pixels,
                          Diagnostics *diag)
{
    Buffer png = {0};
    char *folder = path_beside(path, ".");
    folder_make(folder);  // a failure shows when the file is written
    pixels_encode_png(pixels, type->width, type->height, ZILCH_PICTURE_PITCH, &png);
    bool ok = file_write(path, buffer_bytes(&png), diag);
    buffer_free(&png);
    free(folder);
    return ok;
}

// Writes the pictures that are given, and removes those of an earlier failure.
static void leave_evidence(const TestRun *run, const char *name, const uint16_t *const *pictures,
                           Diagnostics *diag)
{
    static const char *const kinds[] = {"expected", "actual", "difference"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        char *path = string_format("%s.%s.%s.png", run->evidence, name, kinds[i]);
        if (!pictures[i]) {
            unlink(path);
        } else if (write_picture(run->model.type, path, pictures[i], diag)) {
            diag_note(diag, NOWHERE, "%s: %s", kinds[i], path);
        }
        free(path);
    }
}

bool test_check_picture(TestRun *run, const uint16_t *screen, const char *name, bool settled, Place place,
                        Diagnostics *diag)
{
    char *path = string_format("%s.%s.png", run->pictures, name);
    Comparison *comparison = memory_new(1, sizeof(Comparison));
    Diagnostics unheard = {0};
    bool updates = run->updates && !settled, exists = file_exists(path);
    bool readable =
        exists && read_expected(run->model.type, path, comparison->expected, updates ? &unheard : diag);
    compare(run->model.type, comparison, screen);
    bool ok = readable && comparison->differing == 0;
    if (!ok && updates) {
        ok = write_picture(run->model.type, path, screen, diag);
        run->updated += ok;
    } else if (!exists) {
        diag_error(diag, place, "there is no picture %s yet", path);
    } else if (!ok && readable) {
        diag_error(diag, place, "the screen differs from %s in %zu pixel%s, the first at x=%d, y=%d", path,
                   comparison->differing, comparison->differing == 1 ? "" : "s", comparison->first_x,
                   comparison->first_y);
    }
    bool differs = !ok && readable;
    const uint16_t *const pictures[] = {differs ? (const uint16_t *)comparison->expected : NULL,
                                        ok ? NULL : screen,
                                        differs ? (const uint16_t *)comparison->difference : NULL};
    if (!ok || !settled) {
        leave_evidence(run, name, pictures, diag);
    }
    if (!ok && !run->updates) {
        diag_help(diag, "if the actual picture is right, accept it with `zilch test --update`");
    }
    diag_free(&unheard);
    free(comparison);
    free(path);
    return ok;
}
