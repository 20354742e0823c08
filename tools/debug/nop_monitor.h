// The original emulator's debug mode: a stop at each NOP, and commands of one letter.
#ifndef ZILCH_DEBUG_NOP_MONITOR_H
#define ZILCH_DEBUG_NOP_MONITOR_H

#include "tools/debug/monitor.h"

// These stand in for monitor_execute and monitor_report_stop.
bool nop_monitor_execute(Monitor *monitor, Span line, Diagnostics *diag);
void nop_monitor_report_stop(Monitor *monitor);

#endif
