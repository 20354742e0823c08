// zilch makerom: files into a ROM, each starting a bank.
#include "base/file.h"
#include "base/output.h"
#include "cli/command.h"
#include "cli/source_guard.h"
#include "tools/assets/pack.h"

static int run(const Arguments *arguments, Diagnostics *diag)
{
    const char *const *operands = arguments->operands;
    Buffer rom = {0};
    bool ok = check_outputs(operands, 1, operands + 1, arguments->operand_count - 1, diag) &&
              check_not_source(operands[0], SOURCE_NONE, arguments->command, diag);
    for (int i = 1; ok && i < arguments->operand_count; i++) {
        Buffer part = {0};
        ok = file_read(operands[i], ZILCH_MAX_PACKAGE_SIZE, &part, diag) &&
             pack_rom_part(&rom, buffer_bytes(&part), operands[i], diag);
        buffer_free(&part);
    }
    ok = ok && file_write(operands[0], buffer_bytes(&rom), diag);
    buffer_free(&rom);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command command_makerom = {
    .name = "makerom",
    .summary = "Join files into a ROM",
    .usage = "OUT.rom FILE...",
    .description =
        "Each file starts a new 8 KiB bank, and is padded with zeros. A ROM has at most 256 banks.",
    .example = "zilch makerom game.rom program.bin font.chr map.bin",
    .min_operands = 2,
    .max_operands = ANY_NUMBER,
    .run = run,
};
