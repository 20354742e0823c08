// zilch kit: writes a stand-in for the original kit's folder.
#include "tools/code/kit.h"

#include "cli/command.h"
#include "cli/sdk_path.h"

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *folder = arguments->operands[0];
    char *sdk = sdk_path("."), *zilch = program_path();
    bool ok = sdk && zilch ? kit_write(folder, sdk, zilch, diag)
                           : diag_error(diag, NOWHERE, "cannot find Zilch's SDK: install Zilch again");
    char *real = ok ? realpath(folder, NULL) : NULL;
    if (real) {
        diag_info(diag, "wrote the kit. So that SDCC loses no stores, put %s/bin first on the PATH of make",
                  real);
    }
    free(real);
    free(sdk);
    free(zilch);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command command_kit = {
    .name = "kit",
    .summary = "Write the C library and the tools where a VGS-Zero Makefile expects them",
    .usage = "FOLDER",
    .description =
        "FOLDER gets lib/sdcc/vgs0lib.h, a lib/sdcc/vgs0.lib for your SDCC, the tools and the player\n"
        "as links to Zilch, and bin/sdcc, which runs `zilch sdcc`. Run it again after updating either.",
    .example = "zilch kit vgszero && PATH=\"$PWD/vgszero/bin:$PATH\" make",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
