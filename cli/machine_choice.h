// Which machine a command runs a game on, by its options and the project, and the game's bytes for it.
#ifndef ZILCH_CLI_MACHINE_CHOICE_H
#define ZILCH_CLI_MACHINE_CHOICE_H

#include "base/machine.h"
#include "cli/project.h"

// clang-format off
#define MACHINE_OPTIONS                                                                            \
    {"--machine", "NAME", "console, oled or oled-32k; a project's is in its zilch.json", NULL},    \
    {"--display-address", "N", "OLED board: strap the display to 0x3D in place of 0x3C", NULL},    \
    {"--noise", NULL, "OLED board: power up with noise in RAM and the display, as chips do", NULL}
// clang-format on

// What the person asked for. A string that they left out is NULL.
typedef struct MachineWish {
    const char *name, *display_address;
    bool has_noise;
} MachineWish;

MachineWish machine_wish_of(const Arguments *arguments);

// `build` is NULL unless the game is a project's. Reports one that is for a machine that Zilch does not have.
bool machine_choose(MachineWish wish, const Build *build, MachineModel *model, Diagnostics *diag);

// Reads a package or a ROM into an empty buffer, which the caller frees whether or not this succeeds.
bool machine_read_game(const MachineModel *model, const char *path, Buffer *game, Diagnostics *diag);

#endif
