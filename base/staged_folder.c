#include "base/staged_folder.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output.h"

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
}

static void remove_abandoned_stages(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing) {
        return;
    }
    for (struct dirent *entry; (entry = readdir(listing));) {
        if (output_is_abandoned(entry->d_name)) {
            char *path = string_format("%s/%s", folder, entry->d_name);
            folder_remove(path);
            free(path);
        }
    }
    closedir(listing);
}

bool staged_folder_begin(StagedFolder *stage, const char *target, Diagnostics *diag)
{
    Span name = span_of(target);
    while (name.length > 1 && (span_ends(name, "/") || span_ends(name, "/."))) {
        name.length--;
    }
    *stage = (StagedFolder){.target = string_format("%.*s", SPAN_ARGS(name))};
    char *parent = path_beside(stage->target, ".");
    bool ok = folder_make(parent);
    // A folder that exists may be a disk of its own, or lie in one that cannot be written.
    char *holder = string_format("%s/", file_is_folder(stage->target) ? stage->target : parent);
    if (ok) {
        remove_abandoned_stages(holder);
        stage->path = output_hidden_path(holder);
        ok = mkdir(stage->path, 0777) == 0;
    }
    if (!ok) {
        diag_error(diag, place_file(target), "cannot make the folder: %s", strerror(errno));
        free(stage->path);
        stage->path = NULL;
    }
    free(parent);
    free(holder);
    return ok;
}

// A rehearsal moves nothing, and finds what would stop the move half way.
static bool move(const char *from, const char *to, bool is_rehearsal, Diagnostics *diag)
{
    bool is_folder = file_is_folder(from), joins = file_is_folder(to);
    struct stat status;
    if (is_folder != joins && lstat(to, &status) == 0) {
        return diag_error(diag, place_file(to), "this is in the way of a %s", is_folder ? "folder" : "file");
    }
    DIR *listing = joins && access(to, W_OK) == 0 ? opendir(from) : NULL;
    if (!listing) {
        return (!joins && (is_rehearsal || rename(from, to) == 0)) ||
               diag_error(diag, place_file(to), "cannot write here: %s", strerror(errno));
    }
    bool ok = true;
    for (struct dirent *entry; ok && (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            char *inner_from = string_format("%s/%s", from, entry->d_name);
            char *inner_to = string_format("%s/%s", to, entry->d_name);
            ok = move(inner_from, inner_to, is_rehearsal, diag);
            free(inner_from);
            free(inner_to);
        }
    }
    closedir(listing);
    return ok;
}

bool staged_folder_end(StagedFolder *stage, bool is_whole, Diagnostics *diag)
{
    bool ok = stage->path && is_whole && move(stage->path, stage->target, true, diag) &&
              move(stage->path, stage->target, false, diag);
    if (stage->path) {
        folder_remove(stage->path);
    }
    free(stage->path);
    free(stage->target);
    *stage = (StagedFolder){0};
    return ok;
}
