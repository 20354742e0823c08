// zilch world: a picture or a Tiled map into a program that scrolls over it.
#include "tools/world/world.h"

#include <string.h>

#include "base/canvas.h"
#include "base/output_set.h"
#include "cli/progress.h"
#include "cli/sdk_path.h"
#include "cli/source_guard.h"
#include "core/bytes.h"
#include "tools/world/console.h"
#include "tools/world/gbc.h"

typedef struct Request {
    const char *map, *output, *preview, *faults;
    WorldOptions options;
    bool (*make_viewer)(const World *world, const char *sdk_folder, Buffer *viewer, Diagnostics *diag);
    Progress progress;
    Diagnostics *diag;
    Arena memory;
} Request;

// Only as a map is read does it turn out which files are inputs.
static bool read_input(void *context, const char *path, size_t limit, Buffer *content, Source *source)
{
    Request *request = context;
    const char *const outputs[] = {request->output, request->preview, request->faults};
    return check_outputs(outputs, COUNT_OF(outputs), &path, 1, request->diag) &&
           file_reader_read(&(FileReader){0}, path, limit, content, source, request->diag);
}

static void show_progress(void *context, unsigned percent)
{
    Progress *progress = context;
    if (percent < 100) {
        progress_update(progress, percent);
    } else {
        progress_end(progress);
    }
}

// Reads "#rrggbb". Without the option, `*rgb` stays as it is.
static bool read_colour(const Arguments *arguments, const char *name, int32_t *rgb, Diagnostics *diag)
{
    const char *text = arguments_value(arguments, name);
    return !text || colour_parse(text, rgb) ||
           diag_error(diag, NOWHERE, "%s takes a colour such as ff00ff, not \"%s\"", name, text);
}

static bool read_request(Request *request, const Arguments *arguments, Diagnostics *diag)
{
    request->map = arguments->operands[0];
    request->output = arguments_value(arguments, "-o");
    if (!request->output || file_is_folder(request->output)) {
        diag_error(diag, NOWHERE, "world needs -o and the name of a file: a .pkg for the console, or a .gbc");
        diag_help(diag, "for example: %s", arguments->command->example);
        return false;
    }
    const char *extension = path_extension(request->output);
    bool is_gbc = span_is(span_of(extension), ".gbc") || span_is(span_of(extension), ".gb");
    request->make_viewer = is_gbc ? world_gbc_viewer : world_console_viewer;
    request->preview = arguments_value(arguments, "--preview");
    char *faults = string_format("%.*s.faults.png", (int)(extension - request->output), request->output);
    request->faults = arena_string(&request->memory, span_of(faults));
    free(faults);
    WorldOptions *options = &request->options;
    *options = (WorldOptions){
        .limits = is_gbc ? world_gbc_limits : world_console_limits,
        .files = {.read = read_input, .context = request},
        .transparent = arguments_value(arguments, "--transparent"),
        .reduce_colours = arguments_has(arguments, "--reduce-colours"),
        .reduce_hint = "add --reduce-colours",
        .progress = show_progress,
        .progress_context = &request->progress,
    };
    int32_t background = 0, key;
    uint64_t palettes = (uint64_t)options->limits.window_palettes;
    bool ok = read_colour(arguments, "--background", &background, diag) &&
              read_colour(arguments, "--transparent", &key, diag) &&
              arguments_number(arguments, "--palettes", 1, palettes, &palettes, diag) &&
              check_not_source(request->output, SOURCE_NONE, arguments->command, diag);
    options->background = colour_from_rgb((uint32_t)background);
    options->limits.window_palettes = (int)palettes;
    return ok;
}

static void draw_preview(const World *world, Buffer *png)
{
    uint16_t *pixels = memory_new((size_t)world->width * (size_t)world->height, sizeof *pixels);
    for (int i = 0; i < world->width * world->height; i++) {
        pixels[i] = world_pixel(world, i % world->width, i / world->width);
    }
    pixels_encode_png(pixels, world->width, world->height, world->width, png);
    free(pixels);
}

static bool write_results(const Request *request, const World *world, Diagnostics *diag)
{
    char *sdk = sdk_path(".");
    if (!sdk) {
        return diag_error(diag, NOWHERE, "the SDK is missing from this installation: install Zilch again");
    }
    Buffer viewer = {0}, preview = {0};
    bool ok = request->make_viewer(world, sdk, &viewer, diag);
    if (ok) {
        if (request->preview) {
            draw_preview(world, &preview);
        }
        OutputSet outputs = {0};
        output_set_add(&outputs, request->output, buffer_bytes(&viewer), diag);
        output_set_add(&outputs, request->preview, buffer_bytes(&preview), diag);
        ok = output_set_commit(&outputs, diag);
    }
    buffer_free(&viewer);
    buffer_free(&preview);
    free(sdk);
    return ok;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void tell_result(const World *world, Diagnostics *diag)
{
    diag_info(diag, "%dx%d pixels: %zu tile%s and %zu palette%s; no screen needs more than %d of the %d",
              world->width, world->height, world->pattern_count, plural(world->pattern_count),
              world->palette_count, plural(world->palette_count), world->peak_palettes,
              world->limits.window_palettes);
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    Request request = {.progress = progress_begin("per cent", 100), .diag = diag};
    Buffer faults = {0};
    World world = {0};
    bool ok = read_request(&request, arguments, diag);
    request.options.fault_picture = &faults;
    ok = ok && world_convert(&world, request.map, &request.options, diag) &&
         write_results(&request, &world, diag);
    if (ok) {
        tell_result(&world, diag);
    } else if (faults.size > 0 && file_write(request.faults, buffer_bytes(&faults), diag)) {
        diag_info(diag, "%s marks the places: " WORLD_FAULT_LEGEND, request.faults);
    }
    world_free(&world);
    buffer_free(&faults);
    arena_free(&request.memory);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"-o", "OUT", "the viewer to write: a .pkg for the console, or a .gbc for the Game Boy Color", NULL},
    {"--reduce-colours", NULL, "change colours where the map does not fit as it is", "--reduce-colors"},
    {"--palettes", "N", "let a screen use only N palettes, as in a game that keeps some for sprites", NULL},
    {"--background", "COLOUR", "what transparent pixels become, as 203040; black unless given", NULL},
    {"--transparent", "COLOUR", "a colour that counts as transparent", NULL},
    {"--preview", "PNG", "also write the whole map as the machine will show it", NULL},
    {0},
};

const Command command_world = {
    .name = "world",
    .summary = "Make a picture or a Tiled map into a world to scroll over",
    .usage = "MAP -o OUT [options]",
    .description =
        "MAP is a PNG, BMP or Aseprite picture or a Tiled map, of up to 4096x4096 pixels. The pad moves\n"
        "the viewer, quickly while A is down. If the colours do not fit, no viewer is written, and a\n"
        "picture named like OUT but ending in .faults.png marks the places.",
    .example = "zilch world island.png -o island.pkg",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
