// zilch makese: WAV files into an se.dat.
#include "cli/command.h"
#include "cli/dat_command.h"
#include "tools/assets/recording.h"

static bool read_effect(const char *path, Buffer *effect, Diagnostics *diag)
{
    Recording recording;
    if (!recording_read(&recording, path, diag)) {
        return false;
    }
    recording_append_effect(effect, &recording);
    recording_free(&recording);
    return true;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    return dat_command_run(arguments, ZILCH_EFFECTS_DAT_SIGNATURE, read_effect, diag);
}

const Command command_makese = {
    .name = "makese",
    .summary = "Pack WAV files as a game's sound effects",
    .usage = "OUT.dat SOUND.wav...",
    .description =
        "Effects are numbered from 0 in the order given, up to 256 of them. A sound of any rate, depth\n"
        "or number of channels becomes 16-bit mono at 44100 Hz.",
    .example = "zilch makese se.dat jump.wav coin.wav",
    .min_operands = 2,
    .max_operands = ANY_NUMBER,
    .run = run,
};
