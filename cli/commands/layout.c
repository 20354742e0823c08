// zilch layout: checks a map of video memory, draws it, and writes its constants.
#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/output_set.h"
#include "cli/project.h"
#include "core/bytes.h"
#include "tools/project/layout_step.h"

// The picture, and then the constants by LayoutLanguage.
static const char *const extensions[] = {".svg", ".h", ".inc", ".equ"};

enum { OUTPUT_COUNT = COUNT_OF(extensions), MARK_WITHIN = 40 };

static bool check_replaceable(const char *path, Diagnostics *diag)
{
    Buffer start = {0};
    bool ok = !file_exists(path) || file_read_start(path, MARK_WITHIN, &start, diag);
    if (ok && file_exists(path) && !strstr(buffer_text(&start), LAYOUT_MARK)) {
        ok = diag_error(diag, place_file(path),
                        "zilch layout did not make this file, and will not replace it");
        diag_help(diag, "move it, or name another folder with -o; --check writes nothing");
    }
    buffer_free(&start);
    return ok;
}

// A layout that has failed is only drawn.
static bool write_outputs(Layout *layout, const char *input, const char *folder, Diagnostics *diag)
{
    const char *name = path_name(input), *stem = folder ? name : input;
    int count = layout->has_passed ? OUTPUT_COUNT : 1;
    char *paths[OUTPUT_COUNT] = {0};
    bool ok = true;
    for (int i = 0; i < count; i++) {
        paths[i] = string_format("%s%s%.*s%s", folder ? folder : "", folder && *path_name(folder) ? "/" : "",
                                 (int)(path_extension(name) - stem), stem, extensions[i]);
        ok &= check_replaceable(paths[i], diag);
    }
    ok = ok && check_outputs((const char *const *)paths, count, &input, 1, diag);
    if (ok && folder && *folder && !folder_make(folder)) {
        ok = diag_error(diag, place_file(folder), "cannot make the folder: %s", strerror(errno));
    }
    OutputSet outputs = {0};
    for (int i = 0; ok && i < count; i++) {
        Buffer text = {0};
        if (i == 0) {
            layout_draw(layout, &text);
        } else {
            layout_write_constants(layout, (LayoutLanguage)(i - 1), &text);
        }
        output_set_add(&outputs, paths[i], buffer_bytes(&text), diag);
        buffer_free(&text);
    }
    ok = ok && output_set_commit(&outputs, diag);
    if (ok && layout->has_passed) {
        diag_info(diag, "wrote %s, %s, %s and %s", paths[0], paths[1], paths[2], paths[3]);
    } else if (ok) {
        diag_info(diag, "%s shows the layout; no constants were written", paths[0]);
    }
    for (int i = 0; i < count; i++) {
        free(paths[i]);
    }
    return ok;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *input = arguments->operands[0];
    const char **settings = memory_new((size_t)arguments->option_count + 1, sizeof *settings);
    char *stamp = stamp_of_program();
    LayoutProject project = {.layout_path = input, .stamp = stamp, .diag = diag};
    LayoutOptions options = {
        .settings = settings, .find_assets = layout_project_find_assets, .context = &project};
    for (int i = 0; i < arguments->option_count; i++) {
        if (strcmp(arguments->options[i].option->name, "--set") == 0) {
            settings[options.setting_count++] = arguments->options[i].value;
        }
    }
    Layout layout;
    bool ok = layout_load(&layout, input, &options, diag);
    if (layout.is_placed) {
        Buffer report = {0};
        layout_report(&layout, &report);
        fputs(buffer_text(&report), stdout);
        fflush(stdout);
        buffer_free(&report);
        ok &= arguments_has(arguments, "--check") ||
              write_outputs(&layout, input, arguments_value(arguments, "-o"), diag);
    }
    layout_free(&layout);
    layout_project_free(&project);
    free(stamp);
    free(settings);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const Option options[] = {
    {"--set", "NAME=VALUE", "set one of the file's variables or options; may be repeated", NULL},
    {"-o", "FOLDER", "write the files there (default: beside FILE)", NULL},
    {"--check", NULL, "only check it, and print the free space", NULL},
    {0},
};

const Command command_layout = {
    .name = "layout",
    .summary = "Check a VRAM layout, draw it, and write its constants",
    .usage = "FILE [options]",
    .description =
        "Checks NAME.json and prints each scene's free space. Then it writes the map as NAME.svg, and the\n"
        "constants as NAME.h for C, NAME.inc for Zilch's assembler and NAME.equ for others.\n"
        "A layout that fails is only drawn. No file is replaced that this command did not make.",
    .example = "zilch layout vram.json --set sheet_cap=376",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
