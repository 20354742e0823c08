// Joins a game and a prebuilt player into one file to ship. docs/shipping.md describes the results.
#ifndef ZILCH_TOOLS_BUNDLE_BUNDLE_H
#define ZILCH_TOOLS_BUNDLE_BUNDLE_H

#include "tools/bundle/icon.h"

enum { BUNDLE_MAX_TITLE = 200, BUNDLE_MAX_ID = 80, BUNDLE_MAX_PLAYER = 64 << 20 };  // bytes

typedef struct BundleGame {
    ZilchBytes package;  // a game.pkg that has been checked
    const char *title;   // UTF-8 with no control character; it may hold quotes and markup
    const char *id;      // keeps its saves apart from other games': UTF-8, and a file's name on any system
    const Image *icon;   // never NULL
} BundleGame;

// A file of the players' folder, which is players/ in a build folder and share/zilch/players/ once installed.
typedef struct BundlePlayer {
    const char *path;  // for messages, and for finding any further files beside it
    ZilchBytes content;
} BundlePlayer;

// Fills an empty buffer with the file to ship, or reports why not.
typedef bool BundleFunction(const BundleGame *game, const BundlePlayer *player, Buffer *file,
                            Diagnostics *diag);

BundleFunction bundle_web, bundle_linux, bundle_windows;

// ---- Titles and ids

// A new string: what a package or a project with no title is called, going by its path.
char *bundle_title_from_path(const char *path);

// A new string: the title itself if that makes a good id, and otherwise a likeness that no other title has.
char *bundle_id_from_title(const char *title);

// These report what is wrong.
bool bundle_check_title(const char *title, Diagnostics *diag);
bool bundle_check_id(const char *id, Diagnostics *diag);

#endif
