#include "cli/source_guard.h"

#include "base/file.h"
#include "core/bytes.h"

bool check_not_source(const char *output, const Command *command, Diagnostics *diag)
{
    static const char *const endings[] = {".bmp", ".png", ".ase", ".aseprite", ".csv", ".tmx", ".tmj",
                                          ".wav", ".bgm", ".mml", ".nsf",      ".vgm", ".vgz"};
    for (size_t i = 0; output && i < COUNT_OF(endings); i++) {
        if (span_is(span_of(path_extension(output)), endings[i]) && file_exists(output)) {
            diag_error(diag, place_file(output), "this file is given as an output, and would be overwritten");
            diag_help(diag, "usage: zilch %s %s", command->name, command->usage);
            return false;
        }
    }
    return true;
}
