// zilch makebgm: music files into a bgm.dat.
#include "base/file.h"
#include "cli/command.h"
#include "cli/dat_command.h"
#include "core/bytes.h"
#include "tools/assets/gzip.h"

enum { VGM_REST_SIZE_AT = 4 };

// Of the three formats, only VGM states its size. The song's header has been checked.
static bool is_cut_short(ZilchBytes song)
{
    return zilch_music_kind(song) == ZILCH_MUSIC_VGM &&
           read_le32(song.data + VGM_REST_SIZE_AT) > song.size - VGM_REST_SIZE_AT;
}

// A song that cannot be played is packed all the same, so that those after it keep their numbers.
static void check_song(const char *path, ZilchBytes song, Diagnostics *diag)
{
    ZilchMusicStatus status = zilch_music_check(song);
    if (status != ZILCH_MUSIC_OK) {
        bool is_source = span_is(span_of(path_extension(path)), ".mml");
        diag_warning(diag, place_file(path), "this song will be silent: %s", zilch_music_status_text(status));
        diag_help(diag, "%s",
                  is_source ? "compile it with `zilch vgsmml`, and pack the .bgm file"
                            : zilch_music_status_remedy(status));
    } else if (is_cut_short(song)) {
        diag_warning(diag, place_file(path),
                     "this song may break off: the file is shorter than its header says");
        diag_help(diag, "export or copy the file again");
    } else if (zilch_music_missing_chip(song)) {
        diag_warning(diag, place_file(path), "this song will play without its %s, which the console lacks",
                     zilch_music_missing_chip(song));
    }
}

static bool read_song(const char *path, Buffer *song, Diagnostics *diag)
{
    if (!file_read(path, ZILCH_MAX_PACKAGE_SIZE, song, diag) ||
        !gzip_inflate(song, ZILCH_MAX_PACKAGE_SIZE, path, diag)) {
        return false;
    }
    check_song(path, buffer_bytes(song), diag);
    return true;
}

static int run(const Arguments *arguments, Diagnostics *diag)
{
    return dat_command_run(arguments, ZILCH_MUSIC_DAT_SIGNATURE, read_song, diag);
}

const Command command_makebgm = {
    .name = "makebgm",
    .summary = "Pack .bgm, NSF and VGM files as a game's music",
    .usage = "OUT.dat SONG...",
    .description =
        "Songs are numbered from 0 in the order given, up to 256 of them. A .vgz file is inflated.",
    .example = "zilch makebgm bgm.dat title.bgm stage.vgz",
    .min_operands = 2,
    .max_operands = ANY_NUMBER,
    .run = run,
};
