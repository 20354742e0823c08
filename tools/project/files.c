// Walks folders and patterns. The result is sorted by bytes, so that it is the same on every machine.
#include "tools/project/files.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

bool path_is_pattern(const char *path)
{
    return strpbrk(path, "*?[") != NULL;
}

static bool is_stray(const char *name)
{
    return strchr(".#~", name[0]) || name[strlen(name) - 1] == '~' ||
           word_is_among(span_of(name), "Thumbs.db desktop.ini __MACOSX Icon\r") ||
           path_has_extension(name, ".bak .orig .rej .swp .tmp .old .part .crdownload .tiled-session") ||
           strstr(name, ":Zone.Identifier");
}

static bool walk(FileSearch *search, const char *path, size_t root_length, int depth, Diagnostics *diag);

static bool walk_folder(FileSearch *search, const char *path, size_t root_length, int depth,
                        Diagnostics *diag)
{
    const char *full = project_path(search->memory, search->folder, path);
    if (depth > PROJECT_MAX_NESTING) {
        diag_error(diag, place_file(full), "folders nest over %d deep here", PROJECT_MAX_NESTING);
        diag_help(diag, "look for a link that leads back to a folder above it");
        return false;
    }
    LIST_ADD(search->memory, *search->visited) = full;
    DIR *folder = opendir(full);
    if (!folder) {
        return diag_error(diag, place_file(full), "cannot read the folder: %s", strerror(errno));
    }
    bool ok = true;
    for (struct dirent *entry; ok && (entry = readdir(folder));) {
        const char *inner = project_path(search->memory, path, entry->d_name);
        if (!is_stray(entry->d_name) && strcmp(inner, BUILD_FOLDER) != 0) {
            ok = walk(search, inner, root_length, depth + 1, diag);
        }
    }
    closedir(folder);
    return ok;
}

static bool walk(FileSearch *search, const char *path, size_t root_length, int depth, Diagnostics *diag)
{
    struct stat status;
    bool exists = stat(project_path(search->memory, search->folder, path), &status) == 0;
    bool is_folder = exists && S_ISDIR(status.st_mode);
    if ((is_folder ? search->folder_count++ : search->found.count) == PROJECT_MAX_FILES) {
        diag_error(diag, place_file(search->folder), "the project lists over %d %s", PROJECT_MAX_FILES,
                   is_folder ? "folders" : "files");
        diag_help(diag, "list only the folders that the game needs");
        search->is_full = true;
        return false;
    }
    if (is_folder) {
        return walk_folder(search, path, root_length, depth, diag);
    }
    if (!exists || S_ISREG(status.st_mode)) {  // a broken link is reported by whatever wants to read it
        ProjectFile file = {path, depth == 0 ? path_name(path) : path + root_length};
        LIST_ADD(search->memory, search->found) = file;
    }
    return true;
}

static bool walk_root(FileSearch *search, const char *path, Diagnostics *diag)
{
    return walk(search, path, strlen(project_path(search->memory, path, "")), 0, diag);
}

// Returns the number of matches, or -1 after an error.
static int walk_pattern(FileSearch *search, const char *pattern, Diagnostics *diag)
{
    const char *prefix = *pattern == '/' ? "" : project_path(search->memory, search->folder, "");
    Buffer escaped = {0};
    for (const char *c = prefix; *c; c++) {
        buffer_printf(&escaped, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
    }
    buffer_printf(&escaped, "%s", pattern);
    glob_t matches = {0};
    int count = glob(buffer_text(&escaped), 0, NULL, &matches) == 0 ? (int)matches.gl_pathc : 0;
    for (int i = 0; i < count; i++) {
        const char *path = arena_string(search->memory, span_of(matches.gl_pathv[i] + strlen(prefix)));
        if (!is_stray(path_name(path)) && !walk_root(search, path, diag)) {
            count = -1;
        }
    }
    globfree(&matches);
    buffer_free(&escaped);
    return count;
}

static bool find_listed(FileSearch *search, Listed listed, Diagnostics *diag)
{
    const char *full = project_path(search->memory, search->folder, listed.path);
    if (file_exists(full)) {
        return walk_root(search, listed.path, diag);
    }
    bool is_pattern = path_is_pattern(listed.path);
    char *holder = path_beside(full, ".");
    const char *watched = is_pattern ? arena_string(search->memory, span_of(holder)) : full;
    LIST_ADD(search->memory, *search->visited) = watched;
    free(holder);
    int matches = is_pattern ? walk_pattern(search, listed.path, diag) : 0;
    if (matches == 0 && listed.place.span.start) {
        diag_error(diag, listed.place,
                   is_pattern ? "no file matches \"%s\"" : "there is no file or folder \"%s\"", listed.path);
        diag_help(diag, "paths start from the folder that holds " MANIFEST_NAME ", and letter case counts");
        return false;
    }
    return matches >= 0;
}

static int compare_files(const void *a, const void *b)
{
    const ProjectFile *first = a, *second = b;
    int order = strcmp(first->path, second->path);
    return order ? order : (int)strlen(first->below) - (int)strlen(second->below);
}

bool files_find(FileSearch *search, const Listing *listing, Diagnostics *diag)
{
    bool ok = true;
    for (size_t i = 0; i < listing->count && !search->is_full && !diag_is_full(diag); i++) {
        ok &= find_listed(search, listing->items[i], diag);
    }
    ProjectFile *files = search->found.items;
    if (files) {
        qsort(files, search->found.count, sizeof *files, compare_files);
        size_t kept = 1;
        for (size_t i = 1; i < search->found.count; i++) {
            if (strcmp(files[i].path, files[kept - 1].path) != 0) {
                files[kept++] = files[i];
            }
        }
        search->found.count = kept;
    }
    return ok;
}
