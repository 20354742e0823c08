// A game being played: the machine, with its saves, its log, and the pad script that it follows or leaves.
// A window and a headless run differ only in where the buttons come from and when a frame is due.
#ifndef ZILCH_PLAYERS_SESSION_H
#define ZILCH_PLAYERS_SESSION_H

#include "players/common/state_file.h"

typedef enum SaveLocation {
    SAVES_IN_MEMORY,    // none at the start, and none kept
    SAVES_BESIDE_GAME,  // NAME.saves/ beside NAME.pkg, or else in the user's data folder
    SAVES_IN_FOLDER,    // in `save_folder`
} SaveLocation;

enum { SESSION_MAX_REPORTS = 7 };

// A file that the caller makes when the run ends, and that is put in place with the run's other outputs.
typedef struct SessionReport {
    const char *path;
    void (*make)(void *context, Buffer *bytes);
    void *context;
    void (*stream)(void *context,
                   Buffer *bytes);  // if set, gives some of it after each frame, and `make` the rest
} SessionReport;

// Every path but `game` may be NULL. The strings must outlive the session.
typedef struct SessionOptions {
    const char *game;
    MachineModel model;  // zeroed, the console
    ZilchBytes package;  // if set, the game itself, and `game` only names it; only a console's can be read
    const char *home;    // if set, it stands for `game` in naming the game and placing its saves
    SaveLocation saves;
    const char *save_folder;
    const char *input;                     // a pad script, whose buttons add to the person's
    const char *record, *frame_log, *wav;  // written as the game runs
    const char *screenshot;                // of the last frame
    const char *animation;                 // of every frame
    const char *load_state, *save_state;   // before the first frame, and after the last
    SessionReport reports[SESSION_MAX_REPORTS];
    uint32_t frames;  // the run's length, or 0 for no end
} SessionOptions;

enum { SESSION_OUTPUT_COUNT = 6 + SESSION_MAX_REPORTS };

// Lists every file that a session would write, with NULL for each that is not asked for.
void session_list_outputs(const SessionOptions *options, const char *paths[SESSION_OUTPUT_COUNT]);

typedef struct Session Session;

// Returns NULL after reporting why the game cannot start. Later messages go to `diag` too.
Session *session_open(const SessionOptions *options, Diagnostics *diag);

void session_run_frame(Session *session, uint8_t buttons);

// Something that runs frames in the machine's place, such as a profiler. A zeroed one is none.
typedef struct SessionRunner {
    void (*run_frame)(void *context, uint32_t frame, uint8_t buttons);
    void *context;
} SessionRunner;

void session_set_runner(Session *session, SessionRunner runner);

// ---- Going elsewhere in time. The pad's record follows; the game's saves on disk stay as they are.

// Appends a state file.
void session_save_state(Session *session, Buffer *file);

// A state that is refused changes nothing. Rewind starts afresh from one that is not.
ZilchStateStatus session_load_state(Session *session, ZilchBytes file);

// Keeps a history from now on.
void session_allow_rewind(Session *session);

// Goes back a frame, with its picture and samples. Returns false at the history's start.
bool session_rewind(Session *session);

// Starts another game from its first frame, in the same machine, and takes its bytes. One that is refused
// changes nothing.
bool session_change_game(Session *session, Buffer *file);

// ---- How things stand

// Whether the run has had its frames, or cannot go on because an output has failed.
bool session_is_over(const Session *session);
bool session_output_has_failed(const Session *session);

Playthrough *session_playthrough(Session *session);
Machine session_machine(const Session *session);
const MachineModel *session_model(const Session *session);

// The number of the last frame. It goes on from a state's, and goes back with a rewind.
uint32_t session_frame(const Session *session);

// How often the run has gone elsewhere in time, or to another game.
uint32_t session_jumps(const Session *session);

// What the pad script holds down in a frame.
uint8_t session_script_buttons(const Session *session, uint32_t frame);

// The frames that this session has run.
uint32_t session_frames_run(const Session *session);

// Its `path` is NULL if saves stay in memory.
const SaveFolder *session_save_folder(const Session *session);

// The game's name for a title or a file: the package's, or its folder's if that is just "game".
const char *session_name(const Session *session);

// A short line for the person, such as that a save failed, or NULL. Each is returned once, and has already
// gone to the diagnostics in full. It lasts until the session is next used.
const char *session_take_notice(Session *session);

// Ends the session, writing its outputs if `keep` is set. Returns false if one of them, or a save, failed.
bool session_close(Session *session, bool keep);

#endif
