// Joins the viewers, the profiler and the OLED board's instruments to a session, its window and its outputs.
#ifndef ZILCH_CLI_INSTRUMENTS_H
#define ZILCH_CLI_INSTRUMENTS_H

#include "cli/command.h"
#include "players/desktop/desktop.h"
#include "tools/debug/profiler.h"
#include "tools/debug/wire_log.h"

// A zeroed Instruments is ready.
typedef struct Instruments {
    Session *session;
    Symbols symbols;
    Profiler *profiler;  // while one runs
    bool profiles_whole_run, shows_graph;
    uint64_t rows;
    TransferLog transfers;
    WireDump wires;
    bool logs_transfers, dumps_wires;
    uint32_t jumps;      // the session's, when the wires were last heard
    uint32_t lit_frame;  // the last in which the window showed anything on the board's display
    DesktopInstruments for_window;
} Instruments;

// Before the session: adds the reports that the arguments ask for. A profiled run always has its table.
bool instruments_prepare(Instruments *instruments, const Arguments *arguments, bool is_profiled,
                         SessionOptions *options, Diagnostics *diag);

void instruments_attach(Instruments *instruments, Session *session);

// Reads the symbols of a new build of the game, if it has any, while no profiler is running.
void instruments_read_symbols(Instruments *instruments, const char *game);

// At the end of a run on the OLED board, warns of a blank display and of what else the program did wrong.
void instruments_explain(const Instruments *instruments, const char *game, Diagnostics *diag);

// After the session.
void instruments_free(Instruments *instruments);

#endif
