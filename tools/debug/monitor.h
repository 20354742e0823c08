// The monitor: a line of text in, text out. docs/debugging.md lists its commands.
#ifndef ZILCH_DEBUG_MONITOR_H
#define ZILCH_DEBUG_MONITOR_H

#include "tools/debug/debugger.h"

// The files that a monitor cannot write by itself.
typedef struct MonitorFiles {
    void *context;
    bool (*write_screenshot)(void *context, const char *path, Diagnostics *diag);
    bool (*write_pad_script)(void *context, const char *path, Diagnostics *diag);
} MonitorFiles;

// Start with the first two fields. The caller shows `out`, empties it, and frees it in the end.
typedef struct Monitor {
    Debugger *debugger;
    MonitorFiles files;
    Buffer out;
    bool quitting;
    unsigned level;  // of the call stack, for looking
    bool moved_by_instruction;
    uint32_t listed_file, listed_line;  // where "list" goes on, or line 0 once the place has changed
} Monitor;

// Carries out a command, or reports why not. One that moves the game only begins the move.
bool monitor_execute(Monitor *monitor, Span line, Diagnostics *diag);

// Says why and where the game has stopped.
void monitor_report_stop(Monitor *monitor);

// The names of the commands, from index 0 up to a NULL.
const char *monitor_command_name(size_t index);

#endif
