// The debugger in a terminal, or under a script on standard input.
#ifndef ZILCH_CLI_DEBUG_TERMINAL_H
#define ZILCH_CLI_DEBUG_TERMINAL_H

#include "cli/debug_run.h"

// `zilch debug`
bool debug_in_terminal(const DapLaunch *launch, Diagnostics *diag);

// `zilch vgs0 -d`: plays a session, stopping at each NOP. With no `window` it is headless.
bool debug_at_nops(Session *session, const DesktopOptions *window, Diagnostics *diag);

#endif
