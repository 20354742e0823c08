// Reads a song in any form that a composer has it: MML, .bgm, NSF, VGM or .vgz.
#ifndef ZILCH_CLI_SONG_FILE_H
#define ZILCH_CLI_SONG_FILE_H

#include "base/diagnostics.h"

// Fills an empty buffer with bytes that the console can play, or reports why not and leaves it empty.
bool song_file_read(const char *path, Buffer *song, Diagnostics *diag);

#endif
