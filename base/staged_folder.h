// Fills a folder all or none. The files are written in a hidden folder, and moved when they are all whole: a
// new folder appears in one step, and one that exists gets its entries one straight after another.
#ifndef ZILCH_BASE_STAGED_FOLDER_H
#define ZILCH_BASE_STAGED_FOLDER_H

#include "base/diagnostics.h"

typedef struct StagedFolder {
    char *path;  // where to write
    char *target;
} StagedFolder;

// End it whether or not this succeeds.
bool staged_folder_begin(StagedFolder *stage, const char *target, Diagnostics *diag);

// If `is_whole`, moves the files to the target, in the place of any of their names. Then removes the stage.
bool staged_folder_end(StagedFolder *stage, bool is_whole, Diagnostics *diag);

// Removes a folder and all that it holds, without following links.
void folder_remove(const char *path);

#endif
