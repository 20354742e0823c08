// Finds the files that a manifest lists, without those that editors and systems leave lying about.
#ifndef ZILCH_PROJECT_FILES_H
#define ZILCH_PROJECT_FILES_H

#include "base/file.h"
#include "tools/project/manifest.h"

#define BUILD_FOLDER "build"

enum { PROJECT_MAX_FILES = 20000, PROJECT_MAX_NESTING = 32 };

typedef struct ProjectFile {
    const char *path;   // from the project's folder
    const char *below;  // the end of that path: what lies below the folder that was listed, or else its name
} ProjectFile;

typedef struct FileSearch {
    const char *folder;  // the project's
    Arena *memory;
    Strings *visited;            // gets the folders that were looked in, from the current one
    LIST_OF(ProjectFile) found;  // in order of path, each once
    size_t folder_count;
    bool is_full;  // it has passed a limit, and said so
} FileSearch;

bool files_find(FileSearch *search, const Listing *listing, Diagnostics *diag);

bool path_is_pattern(const char *path);

#endif
