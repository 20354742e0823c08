// Joins the viewers and the profiler to a session, its window and its outputs.
#ifndef ZILCH_CLI_INSTRUMENTS_H
#define ZILCH_CLI_INSTRUMENTS_H

#include "cli/command.h"
#include "players/desktop/desktop.h"
#include "tools/debug/profiler.h"

// A zeroed Instruments is ready.
typedef struct Instruments {
    Session *session;
    Symbols symbols;
    Profiler *profiler;  // while one runs
    bool profiles_whole_run, shows_graph;
    uint64_t rows;
    DesktopInstruments for_window;
} Instruments;

// Before the session: adds the reports that the arguments ask for. A profiled run always has its table.
bool instruments_prepare(Instruments *instruments, const Arguments *arguments, bool is_profiled,
                         SessionOptions *options, Diagnostics *diag);

void instruments_attach(Instruments *instruments, Session *session);

// After the session.
void instruments_free(Instruments *instruments);

#endif
