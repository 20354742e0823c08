// zilch sdcc: runs SDCC for a Makefile, guarded against lost stores.
#include <stdio.h>

#include "cli/command.h"
#include "tools/code/kit.h"

static int run(const Arguments *arguments, Diagnostics *diag)
{
    Process process;
    if (!kit_run_sdcc(arguments->operands, (size_t)arguments->operand_count, &process, diag)) {
        return EXIT_FAILURE;
    }
    fwrite(buffer_text(&process.out), 1, process.out.size, stdout);
    fwrite(buffer_text(&process.err), 1, process.err.size, stderr);
    process_free(&process);
    return process.status;
}

const Command command_sdcc = {
    .name = "sdcc",
    .summary = "Run SDCC for a Makefile, so that it loses no stores",
    .usage = "-- ARGUMENT...",
    .description =
        "SDCC 4.2 can drop a store to a fixed address. Where it has, this compiles the file again\n"
        "without the faulty optimiser. `zilch build` has the same guard.",
    .example = "zilch sdcc -- -mz80 -c main.c",
    .max_operands = ANY_NUMBER,
    .run = run,
};
