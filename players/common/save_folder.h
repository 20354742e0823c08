// Where a game's saves are kept, and how earlier ones get there: docs/saves.md.
#ifndef ZILCH_PLAYERS_SAVE_FOLDER_H
#define ZILCH_PLAYERS_SAVE_FOLDER_H

#include "base/diagnostics.h"

// A save is loaded from the first of these that has it. All but `path` may be NULL.
typedef struct SaveFolder {
    char *away;       // saves made while `path` was read-only, which are yet to be moved into it
    char *path;       // where saves are written
    char *read_only;  // the game's other folder, which stays as it is
    char *original;   // where the original may have left saves that are yet to be copied in
} SaveFolder;

// The folder that the person named.
SaveFolder save_folder_named(const char *path);

// The folder for a package. Brings in earlier saves if there are any; otherwise it is made by the first save.
SaveFolder save_folder_for_game(const char *game, Diagnostics *diag);

// A new string: the file from which to load a save, or NULL if there is none.
char *save_folder_find(const SaveFolder *folder, unsigned save);

// Whether writing to `path` would replace one of the game's saves.
bool save_folder_owns(const SaveFolder *folder, const char *path);

// Replaces a save, all or nothing.
bool save_folder_write(SaveFolder *folder, unsigned save, ZilchBytes content, Diagnostics *diag);

void save_folder_free(SaveFolder *folder);

#endif
