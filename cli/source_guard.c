#include "cli/source_guard.h"

#include <sys/stat.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/assets/file_kind.h"

enum { SIGNATURE_SIZE = 8 };

static const struct {
    const char *endings;
    SourceKind kind;
} sources[] = {
    {".bmp .png .ase .aseprite .nes .csv .tmx .tmj .json .tsx .tsj .tx .tj .mml .nsf .vgm .vgz", SOURCE_ART},
    {".c .h .asm .inc .ino", SOURCE_CODE},
    {".wav", SOURCE_WAV},
    {".bgm", SOURCE_BGM},
};

static SourceKind kind_by_name(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (path_has_extension(path, sources[i].endings)) {
            return sources[i].kind;
        }
    }
    return SOURCE_NONE;
}

// Whatever its name, nothing is lost with an empty file or with one that a packing tool wrote.
static bool holds_work(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return false;
    }
    Buffer start = {0};
    Diagnostics unheard = {0};
    file_read_start(path, SIGNATURE_SIZE, &start, &unheard);
    FileKind kind = file_kind(buffer_bytes(&start));
    buffer_free(&start);
    diag_free(&unheard);
    return kind != FILE_SONGS && kind != FILE_EFFECTS && kind != FILE_PACKAGE;
}

bool check_not_source(const char *output, SourceKind writes, const Command *command, Diagnostics *diag)
{
    SourceKind kind = output ? kind_by_name(output) : SOURCE_NONE;
    if (kind == SOURCE_NONE || kind == writes || !holds_work(output)) {
        return true;
    }
    diag_error(diag, place_file(output), "this file is given as an output, and would be overwritten");
    diag_help(diag, "usage: zilch %s %s", command->name, command->usage);
    diag_help(diag, "if you do mean to replace it, delete it first");
    return false;
}
