#include "players/desktop/screenshot.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/output.h"

// Claims a name by making an empty file of it, which nobody else can then do. On failure, errno has the
// cause.
static char *claim_path(const char *folder, const char *name)
{
    char *full_folder = folder_make(folder) ? realpath(folder, NULL) : NULL, *path = NULL;
    FILE *claim = NULL;
    for (unsigned number = 1; full_folder && !claim && (number == 1 || errno == EEXIST); number++) {
        free(path);
        path = string_format("%s/%s-%03u.png", full_folder, name, number);
        claim = fopen(path, "wbx");
    }
    free(full_folder);
    if (!claim) {
        free(path);
        return NULL;
    }
    fclose(claim);
    return path;
}

char *screenshot_save(ZilchBytes png, const char *folder, const char *name, Diagnostics *diag)
{
    char *path = claim_path(folder ? folder : ".", name);
    if (!path) {
        diag_warning(diag, place_file(folder), "cannot write a screenshot in %s folder: %s",
                     folder ? "this" : "the current", strerror(errno));
        diag_help(diag, "name another as \"screenshot_folder\" in the settings file");
        return NULL;
    }
    if (!file_write(path, png, diag)) {
        remove(path);
        free(path);
        path = NULL;
    }
    return path;
}
