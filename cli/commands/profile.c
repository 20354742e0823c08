// zilch profile: finds where a game's time goes.
#include "cli/play.h"

static const Option options[] = {
    {"--frames", "N", "stop after N frames; 600 unless --window is given", NULL},
    {"--input", "SCRIPT", "press the buttons that a pad script gives", NULL},
    {"--load-state", "FILE", "start from a state", NULL},
    {"--save-dir", "DIR", "keep the game's saves in this folder", NULL},
    {"--window", NULL, "play in a window, under the graph, until you quit", NULL},
    {"--headless", NULL, "no window, which is the default", NULL},
    {"--record", "FILE", "write the pad as a script that --input replays", NULL},
    {"--screenshot", "PNG", "write the last frame", NULL},
    {"--rows", "N", "list up to N functions and N lines, in place of 15", NULL},
    {"--table", "FILE", "write the table here, in place of standard output", "-o"},
    {"--flame", "FILE", "write collapsed stacks, for speedscope or flamegraph.pl", NULL},
    {"--frame-times", "CSV", "write each frame's share of its budget", NULL},
    {"--graph", "PNG", "write the last frame, with the graph over it", NULL},
    MACHINE_OPTIONS,
    {0},
};

static int run(const Arguments *arguments, Diagnostics *diag)
{
    return profile_game(arguments->operands[0], arguments, diag);
}

const Command command_profile = {
    .name = "profile",
    .summary = "Find where a game's time goes, and its late frames",
    .usage = "GAME [options]",
    .description = "Counts every T-state by function and source line. GAME is a package or a project's\n"
                   "folder; names come from NAME.sym, NAME.cdb or NAME.noi beside NAME.pkg.",
    .example = "zilch profile game.pkg --input play.txt --frames 3600 --flame stacks.txt\n"
               "  zilch profile game.pkg --window",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
