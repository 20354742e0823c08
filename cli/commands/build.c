// zilch build: a project's folder into its package.
#include <stdio.h>

#include "cli/project.h"

static int run(const Arguments *arguments, Diagnostics *diag)
{
    Build build;
    bool ok = build_folder(&build, project_folder_of(arguments), diag);
    if (ok) {
        Buffer usage = {0};
        buffer_append_printable(&usage, span_of(build.package));
        printf("%s: %s", buffer_text(&usage), build.usage);
        printf("Converted %zu asset%s and compiled %zu C file%s.\n", build.converted,
               build.converted == 1 ? "" : "s", build.compiled, build.compiled == 1 ? "" : "s");
        buffer_free(&usage);
    }
    build_free(&build);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command command_build = {
    .name = "build",
    .summary = "Build a project's game.pkg",
    .usage = "[DIR]",
    .description =
        "DIR, or else the current folder, holds zilch.json. The game goes to DIR/build/game.pkg,\n"
        "and the names of its assets to DIR/build/generated/. Only what has changed is made again.",
    .example = "zilch build my-game",
    .max_operands = 1,
    .run = run,
};
