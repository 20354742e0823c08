// zilch vgsmml: compiles MML to a .bgm file.
#include "base/output.h"
#include "cli/command.h"
#include "cli/source_guard.h"
#include "tools/mml/mml.h"

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *input = arguments->operands[0], *output = arguments->operands[1];
    Buffer bgm = {0};
    bool done = check_outputs(&output, 1, &input, 1, diag) &&
                check_not_source(output, SOURCE_BGM, arguments->command, diag) &&
                mml_compile_file(input, &bgm, diag) && file_write(output, buffer_bytes(&bgm), diag);
    buffer_free(&bgm);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command command_vgsmml = {
    .name = "vgsmml",
    .summary = "Compile a song from MML to a .bgm file",
    .usage = "IN.mml OUT.bgm",
    .description = "`zilch vgsplay` plays either file, and `zilch makebgm` packs songs for a game.",
    .example = "zilch vgsmml title.mml title.bgm",
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
