// What the commands that take a project's folder share: building it, and saying what the game uses.
#ifndef ZILCH_CLI_PROJECT_H
#define ZILCH_CLI_PROJECT_H

#include "cli/command.h"
#include "tools/project/build.h"

// The first operand, or else the current folder.
const char *project_folder_of(const Arguments *arguments);

// Tells this Zilch from others, for a project's caches. Free it.
char *stamp_of_program(void);

// Free the build even after a failure.
bool build_folder(Build *build, const char *folder, Diagnostics *diag);

// Builds for a command whose output is something else, and so tells what the game uses in one message.
bool build_folder_briefly(Build *build, const char *folder, Diagnostics *diag);
void build_tell_usage(const Build *build, Diagnostics *diag);

#endif
