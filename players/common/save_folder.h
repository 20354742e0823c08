// Where a game's saves are kept, and how earlier ones get there: docs/saves.md.
#ifndef ZILCH_PLAYERS_SAVE_FOLDER_H
#define ZILCH_PLAYERS_SAVE_FOLDER_H

#include "base/diagnostics.h"

typedef struct SaveFolder {
    char *path;
    // Folders whose saves are yet to be copied in, or NULL: the game's other folder, and the original's.
    char *other, *original;
} SaveFolder;

// The folder that the person named.
SaveFolder save_folder_named(const char *path);

// The folder for a package. Brings in earlier saves if there are any; otherwise it is made by the first save.
SaveFolder save_folder_for_game(const char *game, Diagnostics *diag);

// A new string: the file from which to load a save, or NULL if there is none.
char *save_folder_find(const SaveFolder *folder, unsigned save);

// Replaces a save, all or nothing.
bool save_folder_write(SaveFolder *folder, unsigned save, ZilchBytes content, Diagnostics *diag);

void save_folder_free(SaveFolder *folder);

#endif
