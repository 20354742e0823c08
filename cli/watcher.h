// Rebuilds a project whenever one of its files changes, and hands each new game to the one being played.
#ifndef ZILCH_CLI_WATCHER_H
#define ZILCH_CLI_WATCHER_H

#include <pthread.h>
#include <stdatomic.h>

#include "cli/instruments.h"
#include "cli/project.h"

// Start with `folder`, `diag` and `replays` set, and the rest zero.
typedef struct Watcher {
    const char *folder;
    Diagnostics *diag;
    bool replays;  // a new game is brought to where the old one was, by the pad so far

    Build build;           // the last, good or not
    uint32_t fingerprint;  // of its inputs just before it
    bool has_built;
    Buffer messages, package;  // the last build's, and the last good one's

    pthread_t thread;
    bool is_running;
    atomic_bool is_stopping;
    pthread_mutex_t lock;  // over the two below
    Buffer fresh_package;
    const char *fresh_trouble;

    Instruments *instruments;  // with the session
    ProjectMachine machine;    // the session's, and the path of its game
    char *game;
    Saves *first_saves;  // as the run found them, for a replay
} Watcher;

// Waits until a build gives another game than the last. Returns false if it is interrupted first.
bool watcher_wait_for_game(Watcher *watcher);

// Goes on watching in the background, for the session of these instruments, which has yet to run a frame.
bool watcher_start(Watcher *watcher, Instruments *instruments);

// A watcher's `reload` for the desktop player.
bool watcher_reload(void *context, const char **trouble);

void watcher_free(Watcher *watcher);

#endif
