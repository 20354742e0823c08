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
#include "core/bytes.h"

static char *file_in(const char *folder, unsigned save)
{
    return save == ZILCH_SAVE_MAIN ? string_format("%s/save.dat", folder)
                                   : string_format("%s/save%03u.dat", folder, save);
}

// The save's file in a folder, if it is there. A card's file system may have given it a name in capitals.
static char *existing_file_in(const char *folder, unsigned save)
{
    char *path = folder ? file_in(folder, save) : NULL;
    for (int attempt = 0; path && attempt < 2; attempt++) {
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
            return path;
        }
        for (char *letter = path + strlen(folder); *letter; letter++) {
            *letter = (char)toupper(*letter);
        }
    }
    free(path);
    return NULL;
}

// The files' times play no part: a card's clock can be hours out, and copying a folder renews them.
char *save_folder_find(const SaveFolder *folder, unsigned save)
{
    const char *const places[] = {folder->away, folder->path, folder->read_only, folder->original};
    char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(places); i++) {
        path = existing_file_in(places[i], save);
    }
    return path;
}

bool save_folder_owns(const SaveFolder *folder, const char *path)
{
    bool owns = false;
    for (unsigned save = 0; !owns && save < ZILCH_SAVE_COUNT; save++) {
        char *own = file_in(folder->path, save);
        owns = span_is(span_of(path_name(path)), path_name(own)) && file_is_same(path, own);
        free(own);
    }
    return owns;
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

static void forget(char **path)
{
    free(*path);
    *path = NULL;
}

// Copies a save if the first folder has it. A different one that it replaces is kept, as NAME.old.
static bool copy_save(const char *from, const char *into, unsigned save, Diagnostics *diag)
{
    char *source = existing_file_in(from, save), *replaced = source ? existing_file_in(into, save) : NULL;
    Buffer content = {0}, old = {0};
    bool ok = !source || file_read_start(source, ZILCH_MAX_SAVE_SIZE, &content, diag);
    if (ok && replaced && !file_holds(replaced, buffer_bytes(&content))) {
        char *backup = string_format("%s.old", replaced);
        ok = file_read_start(replaced, ZILCH_MAX_SAVE_SIZE, &old, diag) &&
             file_write(backup, buffer_bytes(&old), diag);
        free(backup);
    }
    ok = ok && (!source || write_into(into, save, buffer_bytes(&content), diag));
    buffer_free(&content);
    buffer_free(&old);
    free(source);
    free(replaced);
    return ok;
}

// A folder's existence says that the first run is over, so it is filled under another name first.
static bool copy_original_saves(SaveFolder *folder, Diagnostics *diag)
{
    char *part = string_format("%s.part", folder->path);
    output_sweep(part);
    bool ok = true;
    for (unsigned save = 0; ok && save < ZILCH_SAVE_COUNT; save++) {
        ok = copy_save(folder->original, part, save, diag);
    }
    if (ok && file_is_folder(part)) {
        if (rename(part, folder->path) == 0) {
            diag_info(diag, "the saves beside the game were copied to %s", folder->path);
        } else {
            ok = diag_error(diag, place_file(folder->path), "cannot make the folder for saves: %s",
                            strerror(errno));
        }
    }
    free(part);
    if (ok) {
        forget(&folder->original);
    }
    return ok;
}

static bool move_saves_back(SaveFolder *folder, Diagnostics *diag)
{
    bool ok = true, moved = false;
    for (unsigned save = 0; ok && save < ZILCH_SAVE_COUNT; save++) {
        char *source = existing_file_in(folder->away, save);
        ok = !source || copy_save(folder->away, folder->path, save, diag);
        if (ok && source && remove(source) != 0) {
            ok = diag_error(diag, place_file(source), "cannot move the save: %s", strerror(errno));
        }
        moved |= source != NULL;
        free(source);
    }
    if (ok) {
        if (moved) {
            diag_info(diag, "the saves in %s were moved back to %s", folder->away, folder->path);
        }
        output_sweep(folder->away);
        rmdir(folder->away);
        forget(&folder->away);
    }
    return ok;
}

static bool bring_in_earlier_saves(SaveFolder *folder, Diagnostics *diag)
{
    return (!folder->original || copy_original_saves(folder, diag)) &&
           (!folder->away || move_saves_back(folder, diag));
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
        bool moves_back = !read_only && access(other, W_OK) == 0;
        *(moves_back ? &folder.away : &folder.read_only) = string_format("%s", other);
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
    free(folder->away);
    free(folder->path);
    free(folder->read_only);
    free(folder->original);
    *folder = (SaveFolder){0};
}
