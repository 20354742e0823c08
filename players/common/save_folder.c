#include "players/common/save_folder.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/file.h"
#include "base/output.h"
#include "base/user_folder.h"

static char *file_in(const char *folder, unsigned save)
{
    return save == ZILCH_SAVE_MAIN ? string_format("%s/save.dat", folder)
                                   : string_format("%s/save%03u.dat", folder, save);
}

// The save's file in a folder, if it is there. A card's file system may have given it a name in capitals.
static char *existing_file_in(const char *folder, unsigned save, time_t *changed)
{
    char *path = folder ? file_in(folder, save) : NULL;
    for (int attempt = 0; path && attempt < 2; attempt++) {
        struct stat status;
        if (stat(path, &status) == 0) {
            *changed = status.st_mtime;
            return path;
        }
        for (char *letter = path + strlen(folder); *letter; letter++) {
            *letter = (char)toupper(*letter);
        }
    }
    free(path);
    return NULL;
}

char *save_folder_find(const SaveFolder *folder, unsigned save)
{
    const char *const places[] = {folder->path, folder->other, folder->original};
    char *newest = NULL;
    time_t newest_time = 0, changed = 0;
    for (int i = 0; i < 3; i++) {
        char *path = existing_file_in(places[i], save, &changed);
        if (path && (!newest || changed > newest_time)) {
            free(newest);
            newest = path;
            newest_time = changed;
        } else {
            free(path);
        }
    }
    return newest;
}

static bool file_holds(const char *path, ZilchBytes content)
{
    Buffer old = {0};
    Diagnostics unheard = {0};
    bool same = file_read_start(path, content.size + 1, &old, &unheard) && old.size == content.size &&
                memcmp(buffer_text(&old), content.data, content.size) == 0;
    buffer_free(&old);
    diag_free(&unheard);
    return same;
}

// Many games save the same bytes again and again, which need not wait for the disk.
static bool write_into(const char *folder, unsigned save, ZilchBytes content, Diagnostics *diag)
{
    if (!folder_make(folder)) {
        return diag_error(diag, place_file(folder), "cannot make the folder for saves: %s", strerror(errno));
    }
    char *path = file_in(folder, save);
    bool ok = file_holds(path, content) || file_write(path, content, diag);
    free(path);
    return ok;
}

static bool copy_earlier_saves(const SaveFolder *folder, const char *into, Diagnostics *diag)
{
    bool ok = true;
    for (unsigned save = 0; ok && save < ZILCH_SAVE_COUNT; save++) {
        char *from = save_folder_find(folder, save), *own = file_in(folder->path, save);
        Buffer content = {0};
        if (from && strcmp(from, own) != 0) {
            ok = file_read_start(from, ZILCH_MAX_SAVE_SIZE, &content, diag) &&
                 write_into(into, save, buffer_bytes(&content), diag);
        }
        buffer_free(&content);
        free(from);
        free(own);
    }
    return ok;
}

// A folder's existence says that the first run is over, so a new one is filled under another name first.
static bool bring_in_earlier_saves(SaveFolder *folder, Diagnostics *diag)
{
    if (!folder->other && !folder->original) {
        return true;
    }
    bool is_new = !file_is_folder(folder->path);
    char *into = string_format("%s%s", folder->path, is_new ? ".part" : "");
    output_sweep(into);
    bool ok = copy_earlier_saves(folder, into, diag);
    if (ok && is_new && file_is_folder(into)) {
        if (rename(into, folder->path) == 0) {
            diag_info(diag, "earlier saves were copied to %s", folder->path);
        } else {
            ok = diag_error(diag, place_file(folder->path), "cannot make the folder for saves: %s",
                            strerror(errno));
        }
    }
    free(into);
    if (ok) {
        free(folder->other);
        free(folder->original);
        folder->other = folder->original = NULL;
    }
    return ok;
}

SaveFolder save_folder_named(const char *path)
{
    output_sweep(path);
    return (SaveFolder){.path = string_format("%s", path)};
}

// Many packages are called game.pkg, so in the user's data folder a game goes by its place as well as its
// name.
static char *folder_in_user_data(const char *home, Span name)
{
    char *place = realpath(home, NULL);
    uLong code = crc32_z(0, (const Bytef *)place, place ? strlen(place) : 0);
    char *relative = string_format("saves/%.*s-%08lx", SPAN_ARGS(name), code);
    char *path = user_data_path(relative);
    free(relative);
    free(place);
    return path;
}

SaveFolder save_folder_for_game(const char *game, Diagnostics *diag)
{
    Span name = span_of(path_name(game)), extension = span_of(path_extension(game));
    name.length -= span_is(extension, ".pkg") ? extension.length : 0;
    char *home = path_beside(game, ".");
    char *beside = string_format("%.*s.saves", (int)(name.start + name.length - game), game);
    char *in_data = folder_in_user_data(home, name);
    bool read_only = in_data && access(file_is_folder(beside) ? beside : home, W_OK) != 0;
    const char *path = read_only ? in_data : beside, *other = read_only ? beside : in_data;

    SaveFolder folder = save_folder_named(path);
    if (other && file_is_folder(other)) {
        folder.other = string_format("%s", other);
    } else if (!file_is_folder(path)) {
        folder.original = string_format("%s", home);
    }
    if (read_only) {
        diag_info(diag, "the game's folder is read-only, so its saves go to %s", path);
    }
    // After a failure they load from where they are, and the next save tries again.
    bring_in_earlier_saves(&folder, diag);
    free(home);
    free(beside);
    free(in_data);
    return folder;
}

bool save_folder_write(SaveFolder *folder, unsigned save, ZilchBytes content, Diagnostics *diag)
{
    return bring_in_earlier_saves(folder, diag) && write_into(folder->path, save, content, diag);
}

void save_folder_free(SaveFolder *folder)
{
    free(folder->path);
    free(folder->other);
    free(folder->original);
    *folder = (SaveFolder){0};
}
