// The debugger for an editor, which speaks the Debug Adapter Protocol on standard input and output.
#ifndef ZILCH_CLI_DEBUG_ADAPTER_H
#define ZILCH_CLI_DEBUG_ADAPTER_H

#include "cli/debug_run.h"

// `defaults` stands for whatever the editor's launch leaves out.
bool debug_for_editor(const DapLaunch *defaults, Diagnostics *diag);

#endif
