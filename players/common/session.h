// A game being played: the console, with its saves, its log, and the pad script that it follows or leaves.
// A window and a headless run differ only in where the buttons come from and when a frame is due.
#ifndef ZILCH_PLAYERS_SESSION_H
#define ZILCH_PLAYERS_SESSION_H

#include "base/diagnostics.h"

typedef enum SaveLocation {
    SAVES_IN_MEMORY,    // none at the start, and none kept
    SAVES_BESIDE_GAME,  // NAME.saves/ beside NAME.pkg, or else in the user's data folder
    SAVES_IN_FOLDER,    // in `save_folder`
} SaveLocation;

// Every path but `game` may be NULL. The strings must outlive the session.
typedef struct SessionOptions {
    const char *game;
    SaveLocation saves;
    const char *save_folder;
    const char *input;                     // a pad script, whose buttons add to the person's
    const char *record, *frame_log, *wav;  // written as the game runs
    const char *screenshot;                // of the last frame
    uint32_t frames;                       // the run's length, or 0 for no end
} SessionOptions;

typedef struct Session Session;

// Returns NULL after reporting why the game cannot start. Later messages go to `diag` too.
Session *session_open(const SessionOptions *options, Diagnostics *diag);

void session_run_frame(Session *session, uint8_t buttons);

// Whether the run has had its frames, or cannot go on because an output has failed.
bool session_is_over(const Session *session);

ZilchConsole *session_console(const Session *session);

// The number of frames run so far.
uint32_t session_frame(const Session *session);

// The game's name for a title or a file: the package's, or its folder's if that is just "game".
const char *session_name(const Session *session);

// A short line for the person, such as that a save failed, or NULL. Each is returned once, and has already
// gone to the diagnostics in full.
const char *session_take_notice(Session *session);

// Ends the session, writing its outputs if `keep` is set. Returns false if one of them, or a save, failed.
bool session_close(Session *session, bool keep);

#endif
