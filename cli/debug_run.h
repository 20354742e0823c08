// A game under the debugger: its session, its symbols, and the loop that serves both it and a front end.
#ifndef ZILCH_CLI_DEBUG_RUN_H
#define ZILCH_CLI_DEBUG_RUN_H

#include "cli/instruments.h"
#include "players/common/host_journal.h"
#include "tools/debug/dap.h"

// A zeroed DebugRun is closed. It must not move while it is open.
typedef struct DebugRun {
    Buffer game;
    Session *session;
    Debugger *debugger;
    Symbols symbols;
    HostJournal journal;
    Instruments instruments;
    Arena memory;
    LIST_OF(const char *) inputs;  // the files that no command may overwrite
} DebugRun;

// The prompt, or the editor.
typedef struct FrontEnd {
    void *context;
    // Does whatever has been asked, waiting that long at most for it. Returns false when the game should end.
    bool (*attend)(void *context, int milliseconds);
} FrontEnd;

// Builds the game if it is a project, opens it, and gives the monitor its debugger and files.
// The caller closes the run in any case.
bool debug_run_open(DebugRun *run, const DapLaunch *launch, Monitor *monitor, Diagnostics *diag);

// Puts a session that is someone else's under a debugger, until debug_run_detach.
void debug_run_attach(DebugRun *run, Session *session);
void debug_run_detach(DebugRun *run);

// Goes on until the front end or the person ends it. With no `window` it is headless.
// Returns false, after a report, if the window cannot be opened.
bool debug_run_play(DebugRun *run, FrontEnd front_end, const DesktopOptions *window, Diagnostics *diag);

// The same, but it goes on headless if there is no display.
void debug_run_play_anyhow(DebugRun *run, FrontEnd front_end, bool is_headless, Diagnostics *diag);

// Returns false if a save could not be written.
bool debug_run_close(DebugRun *run);

#endif
