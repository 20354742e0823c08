// Runs a project's build with this program's SDK, and puts its result into words.
#include "cli/project.h"

#include <sys/stat.h>

#include "cli/progress.h"
#include "cli/sdk_path.h"
#include "tools/project/files.h"

const char *project_folder_of(const Arguments *arguments)
{
    return arguments->operand_count > 0 && *arguments->operands[0] ? arguments->operands[0] : ".";
}

static void show_progress(void *context, size_t done, size_t total)
{
    Progress *progress = context;
    progress->total = total;
    progress_update(progress, done);
}

// Two builds of one version differ in their program's size or time.
char *stamp_of_program(void)
{
    char *path = program_path();
    struct stat program = {0};
    stat(path ? path : "", &program);
    free(path);
    return string_format(ZILCH_VERSION " %lld %lld", (long long)program.st_size, (long long)program.st_mtime);
}

bool build_folder(Build *build, const char *folder, Diagnostics *diag)
{
    *build = (Build){0};
    char *sdk = sdk_path(".");
    if (!sdk) {
        diag_error(diag, NOWHERE, "the SDK is missing from this installation");
        diag_help(diag, "install Zilch again; the program finds share/zilch/sdk from its own place");
        return false;
    }
    char *stamp = stamp_of_program();
    Progress progress = progress_begin("files", 0);
    bool ok = project_build(build, &(BuildOptions){folder, sdk, stamp, show_progress, &progress}, diag);
    progress_end(&progress);
    free(stamp);
    free(sdk);
    return ok;
}

void build_tell_usage(const Build *build, Diagnostics *diag)
{
    diag_info(diag, "built %s: %s", build->package, build->summary);
}

bool build_folder_briefly(Build *build, const char *folder, Diagnostics *diag)
{
    bool ok = build_folder(build, folder, diag);
    if (ok) {
        build_tell_usage(build, diag);
    }
    return ok;
}
