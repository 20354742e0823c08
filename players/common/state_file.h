// State files: a machine's state, with what else a run needs to go on from it. docs/states.md has the format.
#ifndef ZILCH_PLAYERS_STATE_FILE_H
#define ZILCH_PLAYERS_STATE_FILE_H

#include "base/machine.h"
#include "players/common/pad_script.h"
#include "players/common/saves.h"

enum { STATE_FILE_MAX_SIZE = 64 << 20, STATE_FILE_MAX_CONTENT = 256 << 20 };

// A run, as far as it has got.
typedef struct Playthrough {
    Machine machine;
    uint32_t frame;
    PadScript pad;  // all that was pressed since the first frame
    Saves saves;
} Playthrough;

// Appends the file.
void state_file_encode(Playthrough *run, Buffer *file);

// Checks the whole file first, so one that is refused changes nothing.
ZilchStateStatus state_file_decode(Playthrough *run, ZilchBytes file);

// Reports a refusal, with its remedy. Returns whether the status is ZILCH_STATE_OK.
bool state_file_report(ZilchStateStatus status, const char *path, Diagnostics *diag);

#endif
