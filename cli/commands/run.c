// zilch run: plays a game.
#include "cli/play.h"

static int run(const Arguments *arguments, Diagnostics *diag)
{
    return play_game(arguments->operands[0], arguments, diag);
}

const Command command_run = {
    .name = "run",
    .summary = "Play a game, in a window or headless",
    .usage = "GAME [options]",
    .description = "GAME is a .pkg file, or a project's folder, which is built first. Arrows move, X is A,\n"
                   "Z is B, Space is START and Esc is SELECT; F1 lists the other keys. Saves go to\n"
                   "NAME.saves/ beside NAME.pkg, or game.saves/ in a project, but a headless run keeps\n"
                   "them in memory unless --save-dir is given.\n"
                   "With --machine oled, GAME is a .bin, .ihx or z80_rom.h, and A is the board's button.",
    .example = "zilch run game.pkg\n  zilch run game.pkg --headless --frames 600 --screenshot last.png\n"
               "  zilch run z80_rom.h --machine oled --i2c -",
    .options = play_options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
