// zilch debug: the monitor, or with --dap the adapter for editors.
#include "cli/debug_adapter.h"
#include "cli/debug_terminal.h"
#include "cli/machine_choice.h"

static const Option options[] = {
    {"--headless", NULL, "no window or sound device, at full speed", NULL},
    {"--input", "SCRIPT", "press the buttons that a pad script gives", NULL},
    {"--frames", "N", "run no further than N frames", NULL},
    {"--load-state", "FILE", "start from a state", NULL},
    {"--symbols", "FILE", "a .sym or .cdb that is not named after the package", NULL},
    {"--save-dir", "DIR", "keep the game's saves in this folder", NULL},
    {"--dap", NULL, "serve an editor: speak the Debug Adapter Protocol on standard input and output", NULL},
    MACHINE_OPTIONS,
    {0},
};

static int run(const Arguments *arguments, Diagnostics *diag)
{
    uint64_t frames = 0;
    if (!arguments_number(arguments, "--frames", 1, UINT32_MAX, &frames, diag)) {
        return EXIT_FAILURE;
    }
    DapLaunch launch = {
        .program = arguments->operand_count ? arguments->operands[0] : ".",
        .input = arguments_value(arguments, "--input"),
        .save_folder = arguments_value(arguments, "--save-dir"),
        .state = arguments_value(arguments, "--load-state"),
        .symbols = arguments_value(arguments, "--symbols"),
        .machine = arguments_value(arguments, "--machine"),
        .display_address = arguments_value(arguments, "--display-address"),
        .has_noise = arguments_has(arguments, "--noise"),
        .frames = (uint32_t)frames,
        .is_headless = arguments_has(arguments, "--headless"),
    };
    bool ok = arguments_has(arguments, "--dap") ? debug_for_editor(&launch, diag)
                                                : debug_in_terminal(&launch, diag);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command command_debug = {
    .name = "debug",
    .summary = "Debug a game, forwards and backwards",
    .usage = "[GAME] [options]",
    .description = "GAME is a project's folder, by default this one, or a .pkg file with its .sym or .cdb\n"
                   "beside it. The game starts stopped. Commands come from standard input: \"help\" lists\n"
                   "them, and Ctrl-C stops a game that is running.",
    .example = "zilch debug my-game\n  zilch debug game.pkg --headless --input play.txt < commands.txt",
    .options = options,
    .max_operands = 1,
    .run = run,
};
