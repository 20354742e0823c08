#include "cli/song_file.h"

#include "base/file.h"
#include "tools/assets/gzip.h"
#include "tools/mml/mml.h"
#include "zilch_music.h"

static bool check_playable(const char *path, ZilchBytes song, Diagnostics *diag)
{
    ZilchMusicStatus status = zilch_music_check(song);
    const char *chip = zilch_music_missing_chip(song);
    if (status != ZILCH_MUSIC_OK) {
        diag_error(diag, place_file(path), "this file cannot be played: %s%s%s",
                   zilch_music_status_text(status), chip ? "; it is for the " : "", chip ? chip : "");
        diag_help(diag, "%s", zilch_music_status_remedy(status));
        return false;
    }
    if (chip) {
        diag_warning(diag, place_file(path), "the console has no %s, so that part of the song is silent",
                     chip);
    }
    return true;
}

bool song_file_read(const char *path, Buffer *song, Diagnostics *diag)
{
    Buffer content = {0};
    Source source;
    if (!file_read_text(path, MML_MAX_FILE_SIZE, &content, &source, diag)) {
        return false;
    }
    if (zilch_music_check(buffer_bytes(&content)) == ZILCH_MUSIC_FOREIGN && mml_is_text(&source)) {
        bool compiled = mml_compile(&source, song, diag);
        buffer_free(&content);
        return compiled;
    }
    if (!gzip_inflate(&content, ZILCH_MAX_PACKAGE_SIZE, path, diag) ||
        !check_playable(path, buffer_bytes(&content), diag)) {
        buffer_free(&content);
        return false;
    }
    *song = content;
    return true;
}
