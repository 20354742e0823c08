// Builds a project's package from its folder: docs/projects.md.
#ifndef ZILCH_PROJECT_BUILD_H
#define ZILCH_PROJECT_BUILD_H

#include "tools/project/manifest.h"

typedef struct BuildOptions {
    const char *folder, *sdk_folder;
    const char *stamp;  // tells this Zilch from others, whose cached work it must not use

    // Called as each C file is compiled. May be NULL.
    void (*progress)(void *context, size_t done, size_t total);
    void *context;
} BuildOptions;

typedef struct Build {
    ProjectMachine machine;
    const char *package;          // its path
    const char *home;             // where it would be beside the manifest, which is where its saves go
    size_t converted, compiled;   // the assets and the C files that this build had to work on
    const char *usage, *summary;  // what the game takes of its machine: as a table, and in one line
    Strings inputs;  // the files and folders that bear on the result, even of a failure; some may be missing
    Arena memory;
} Build;

// Free the build even after a failure, which leaves the last package as it was.
bool project_build(Build *build, const BuildOptions *options, Diagnostics *diag);
void build_free(Build *build);

#endif
