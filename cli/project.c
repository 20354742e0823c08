// Runs a project's build with this program's SDK, and puts its result into words.
#include "cli/project.h"

#include <sys/stat.h>

#include "cli/progress.h"
#include "cli/sdk_path.h"
#include "tools/assets/palette.h"
#include "tools/project/code.h"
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
static char *stamp_of_program(void)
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

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

void build_format_usage(const Build *build, Buffer *text)
{
    const Usage *usage = &build->usage;
    buffer_append_printable(text, span_of(build->package));
    buffer_printf(text, ": %zu of %d KiB\n", (usage->package_size + 1023) / 1024,
                  ZILCH_MAX_PACKAGE_SIZE / 1024);
    buffer_printf(text, "  ROM      %8zu of %d banks\n", usage->banks, ZILCH_MAX_BANKS);
    buffer_printf(text, "    code   %8zu bytes in %zu bank%s", usage->code_size, usage->code_banks,
                  plural(usage->code_banks));
    if (usage->spare_banks > 0) {
        buffer_printf(text, ", with %zu more kept for it", usage->spare_banks);
    }
    buffer_printf(text, "\n    assets %8zu bytes in %zu bank%s\n", usage->asset_size, usage->asset_banks,
                  plural(usage->asset_banks));
    buffer_printf(text, "  RAM      %8zu of %d bytes, and the stack\n", usage->ram_size, CODE_RAM_SIZE);
    buffer_printf(text, "  palettes %8zu of %d\n", usage->palettes, PALETTE_COUNT);
    buffer_printf(text, "  music    %8zu bytes in %zu song%s\n", usage->music_size, usage->songs,
                  plural(usage->songs));
    buffer_printf(text, "  effects  %8zu bytes in %zu sound%s\n", usage->effects_size, usage->sounds,
                  plural(usage->sounds));
}

void build_tell_usage(const Build *build, Diagnostics *diag)
{
    const Usage *usage = &build->usage;
    diag_info(diag, "built %s: %zu of %d banks, %zu bytes of code, %zu of %d of RAM, %zu of %d palettes",
              build->package, usage->banks, ZILCH_MAX_BANKS, usage->code_size, usage->ram_size, CODE_RAM_SIZE,
              usage->palettes, PALETTE_COUNT);
}

bool build_folder_briefly(Build *build, const char *folder, Diagnostics *diag)
{
    bool ok = build_folder(build, folder, diag);
    if (ok) {
        build_tell_usage(build, diag);
    }
    return ok;
}

bool project_check_outputs(const Build *build, const Arguments *arguments, Diagnostics *diag)
{
    bool ok = true;
    for (int i = 0; ok && i < arguments->option_count; i++) {
        const GivenOption *given = &arguments->options[i];
        if (word_is_among(span_of(given->option->name),
                          "--save-state --record --frame-log --screenshot --animation "
                          "--viewers --wav --table --flame --frame-times --graph")) {
            ok = check_outputs(&given->value, 1, build->inputs.items, (int)build->inputs.count, diag);
        }
    }
    return ok;
}
