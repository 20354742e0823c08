// zilch vgs0: the player under the original's name.
#include "cli/play.h"

static int run(const Arguments *arguments, Diagnostics *diag)
{
    return play_game(arguments->operand_count ? arguments->operands[0] : "game.pkg", arguments, diag);
}

const Command command_vgs0 = {
    .name = "vgs0",
    .summary = "Play a game, as the original's emulator is called",
    .usage = "[GAME] [options]",
    .description = "This is `zilch run`, but GAME is game.pkg unless you name another.",
    .example = "zilch vgs0 game.pkg -f -g None",
    .options = play_options,
    .max_operands = 1,
    .run = run,
};
